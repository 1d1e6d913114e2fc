/* The [buffer] section. */
#include "network/buffer.h"
#include "network/portrait.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static double utilization(throng_agent *self, const void *object)
{
    const buffer *shared = object;
    const double offered =
        (double)shared->capacity * (double)throng_observed_time(self) + shared->offered_otherwise;
    return offered > 0 && shared->capacity != THRONG_UNLIMITED
               ? (double)throng_level_area(&shared->at.present, throng_now(self)) / offered
               : NAN;
}

static const throng_metric_def metrics[] = {
    STATION_METRICS("Places that are taken."),
    {"time", THRONG_METRIC_TALLY, offsetof(buffer, time), NULL, 1,
     "How long an item kept its place."},
    {"utilization", THRONG_METRIC_COMPUTED, 0, utilization, 0, "The share of places taken."},
    {0}};

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const buffer *shared = object;
    throng_node_state *shown = &frame->nodes[shared->at.node];
    *shown = portrait_blank(self, 0);
    shown->working = throng_level_value(&shared->at.present);
    shown->mean_present = portrait_mean(self, &shared->at.present);
    shown->utilization = utilization(self, shared);
    shown->deadlocked = shared->at.deadlocked;
}

static void restart(throng_agent *self, void *object)
{
    (void)self;
    ((buffer *)object)->offered_otherwise = 0;
}

static void keep(throng_archive *archive, void *object)
{
    buffer *shared = object;
    int64_t capacity = shared->capacity;
    station_keep(archive, &shared->at);
    throng_keep(archive, "tickets", &shared->tickets);
    throng_keep(archive, "capacity", &capacity);
    throng_keep(archive, "offered_otherwise", &shared->offered_otherwise);
    shared->offered_otherwise += ((double)capacity - (double)shared->capacity) *
                                 (double)throng_observed_time(throng_archive_self(archive));
}

static void resume(throng_archive *archive, void *object)
{
    const buffer *shared = object;
    if (throng_section_changed(shared->at.section, "capacity") && shared->members.count)
        line_settle(throng_archive_self(archive), &shared->members.items[0]->line);
}

static void destroy(void *object)
{
    buffer *shared = object;
    lineup_free(&shared->claimants);
    free(shared->members.items);
}

static bool build(throng_section *section)
{
    static const station_def def = {.type = THRONG_NODE_BUFFER};
    static const throng_entity_def entity = {.metrics = metrics,
                                             .portray = portray,
                                             .restart = restart,
                                             .keep = keep,
                                             .resume = resume,
                                             .destroy = destroy};
    buffer *shared = throng_section_object(section);
    lineup_use_keys(&shared->claimants, offsetof(carrier, buffer_place));
    shared->place = (hope){.explain = buffer_explain_place, .subject = shared, .section = section};
    if (!station_build(section, &def,
                       (throng_node_def){.capacity = shared->capacity, .outline = shared->outline},
                       &entity, NULL))
        return false;
    shared->at.places = shared->capacity;
    return true;
}

bool buffer_add_member(buffer *shared, queue *q)
{
    throng_sim *sim = throng_section_sim(shared->at.section);
    q->buffer = shared;
    q->line.at.invites = true;
    throng_entry_init(&q->inner_room, &station_room_by_invitation, shared->at.guard, q);
    throng_scenery_add_link(
        sim, (throng_link_def){shared->at.node, q->line.at.node, NAN, .shared = true});
    if (!ARRAY_PUSH(shared->members, q))
        throng_out_of_memory(sim);
    return !throng_failure(sim);
}

static bool connect(throng_section *section)
{
    const buffer *shared = throng_section_object(section);
    int64_t needed = 0;
    for (size_t i = 0; i < shared->members.count; i++) {
        const queue *q = shared->members.items[i];
        const int64_t served_at_once = shared->counts == COUNTS_ALL ? 0 : queue_first_shift(q);
        needed += q->initial > served_at_once ? q->initial - served_at_once : 0;
    }
    return needed <= shared->capacity ||
           throng_section_error(section, "capacity",
                                "its queues' initial items need %" PRId64 " places\n"
                                "  raise it, or start with fewer",
                                needed);
}

static void review(throng_section *section)
{
    if (((const buffer *)throng_section_object(section))->members.count == 0)
        throng_section_warn(section, NULL,
                            "no queue uses it\n  add `buffer = %s` to some, or remove it",
                            throng_section_name(section));
}

static const throng_key_def keys[] = {
    {"capacity", THRONG_KEY_LIMIT, offsetof(buffer, capacity), .required = true, .max = INT32_MAX,
     .help = "How many places its queues have between them."},
    {"counts", THRONG_KEY_CHOICE, offsetof(buffer, counts), .fixed = true, .fallback = "waiting",
     .words = "waiting all",
     .help = "Whether only waiting items take a place, or also those in service and blocked."},
    POSITION_KEY,
    {"outline", THRONG_KEY_POINTS, offsetof(buffer, outline),
     .help = "The corners of a shape that is drawn for it, in metres from where it stands."},
    {0}};

const throng_section_kind throng_buffer_kind = {
    .name = "buffer",
    .help = "Places that several queues share.",
    .object_size = sizeof(buffer),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .connect = connect,
    .review = review,
    .palette = {.heading = "Queues", .starter = "capacity = 10"}};
