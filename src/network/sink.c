/* Sinks: where items end, and their times in the system are taken. */
#include "network/sink.h"

#include "network/portrait.h"
#include "network/survey.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SINKS_WITH_GAUGES = 2, MAX_JOURNEYS = 2000000 };

typedef struct {
    const station *from;
    throng_tally time;
} provenance;

typedef struct {
    station at;
    int64_t count;
    throng_time first, last;
    throng_tally time;
    /* In the order of their nodes. A lone origin's tally is `time`, and is not kept twice. */
    provenance *origins;
    size_t origin_count;
} sink;

/* There is none for an item that was under way when a branch closed the way from its origin. */
static OUT_OF_LINE void tally_by_origin(throng_agent *self, const sink *end, uint32_t origin,
                                        throng_time time)
{
    provenance *first = end->origins;
    for (size_t count = end->origin_count; count > 1; count -= count / 2)
        first += first[count / 2].from->node <= origin ? count / 2 : 0;
    if (first->from->node == origin)
        throng_tally_add(self, &first->time, time);
}

HOT void sink_receive_as(throng_agent *self, station *at, throng_handle arriving,
                         const station *from, manner way)
{
    if (way == IN_FULL && UNLIKELY(at == from->net->nowhere)) {
        station_tell(self, THRONG_EVENT_GONE, arriving, from, from, 0);
        item_dismiss(self, arriving);
        return;
    }
    item *leaving = item_of(self, arriving);
    leaving->at = at;
    leaving->errand = ITEM_EXITS;
    if (way == IN_FULL)
        station_tell(self, THRONG_EVENT_MOVE, arriving, from, at, 0);
    throng_release(self, arriving, throng_go_on());
}

HOT void sink_absorb_as(throng_agent *self, station *at, const item *leaving, manner way)
{
    sink *end = (sink *)at;
    station_enter_as(self, &end->at, way);
    const throng_time now = throng_now(self);
    if (UNLIKELY(end->count++ == 0))
        end->first = now;
    end->last = now;
    throng_tally_add(self, &end->time, now - leaving->born);
    if (UNLIKELY(end->origin_count > 1))
        tally_by_origin(self, end, leaving->origin, now - leaving->born);
    station_leave_as(self, &end->at, way);
}

int64_t sink_count(const station *at)
{
    return ((const sink *)at)->count;
}

/* A lone origin has the sink's whole tally, so a branch must not leave it with that of others. */
static void keep(throng_archive *archive, void *object)
{
    sink *end = object;
    station_keep(archive, &end->at);
    throng_keep(archive, "first", &end->first);
    throng_keep(archive, "last", &end->last);
    const uint64_t lone =
        end->origin_count == 1
            ? throng_key_of_name(0, throng_section_name(end->origins[0].from->section)) | 2
            : end->origin_count > 1;
    uint64_t saved = lone;
    throng_keep(archive, "origins", &saved);
    if (end->origin_count == 1 && saved && saved != lone && throng_is_branching(archive))
        throng_section_error(end->at.section, NULL,
                             "it has the times of items from an origin that no longer leads here\n"
                             "  leave that way in its `to` with a tiny share, such as 1e-12");
}

static double throughput(throng_agent *self, const void *end)
{
    return rate_of(self, ((const sink *)end)->count);
}

static double first_exit(throng_agent *self, const void *object)
{
    (void)self;
    const sink *end = object;
    return end->count ? (double)end->first : NAN;
}

static double last_exit(throng_agent *self, const void *object)
{
    (void)self;
    const sink *end = object;
    return end->count ? (double)end->last : NAN;
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const sink *end = object;
    frame->nodes[end->at.node] = portrait_blank(self, end->count);
}

static const throng_metric_def metrics[] = {
    {"count", THRONG_METRIC_COUNT, offsetof(sink, count), NULL, 0, "Items that have left."},
    {"throughput", THRONG_METRIC_COMPUTED, 0, throughput, -1, "Items that left per time unit."},
    {"first", THRONG_METRIC_DERIVED, 0, first_exit, 1, "When the first left."},
    {"last", THRONG_METRIC_DERIVED, 0, last_exit, 1, "When the last left."},
    {"time", THRONG_METRIC_TALLY, offsetof(sink, time), NULL, 1,
     "Time in the system; from.SOURCE.time has it for each origin."},
    {0}};

static bool add_gauges(const throng_section *section)
{
    throng_sim *sim = throng_section_sim(section);
    const char *name = throng_section_name(section);
    const throng_section *other = throng_section_first(section, throng_sink_kind.name);
    for (int rank = 0; rank < SINKS_WITH_GAUGES; rank++, other = throng_section_next(other)) {
        if (other != section)
            continue;
        char label[THRONG_MESSAGE_SIZE];
        snprintf(label, sizeof label, "mean time to %s", name);
        throng_scenery_add_gauge(sim, label, name, "time.mean", 0x56B4E9, false);
        break;
    }
    return !throng_failure(sim);
}

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {.metrics = metrics, .portray = portray, .keep = keep};
    static const station_def def = {.type = THRONG_NODE_SINK};
    station_of(section)->drains = true;
    return station_build(section, &def, (throng_node_def){0}, &entity, NULL) && add_gauges(section);
}

static bool count_origin(const station *origin, station *at)
{
    ((sink *)at)->origin_count++;
    return ++at->net->journeys <= MAX_JOURNEYS ||
           throng_section_error(
               origin->section, "to",
               "more than %d pairs of a source and a sink are linked, and each has "
               "metrics of its own\n  merge some sources or sinks",
               MAX_JOURNEYS);
}

static bool note_origin(const station *origin, station *at)
{
    sink *end = (sink *)at;
    end->origins[end->origin_count++].from = origin;
    return true;
}

static bool find_origins(throng_section *first_sink)
{
    network *net = ((const station *)throng_section_object(first_sink))->net;
    if (!survey_journeys(net, count_origin))
        return false;
    for (const throng_section *each = first_sink; each; each = throng_section_next(each)) {
        sink *end = throng_section_object(each);
        end->origins =
            throng_alloc(throng_section_sim(each), end->origin_count, sizeof(provenance));
        end->origin_count = 0;
        if (!end->origins)
            return false;
    }
    return survey_journeys(net, note_origin);
}

static int by_node(const void *left, const void *right)
{
    const uint32_t a = ((const provenance *)left)->from->node;
    const uint32_t b = ((const provenance *)right)->from->node;
    return (a > b) - (a < b);
}

static bool add_origin_metrics(sink *end, provenance *origin)
{
    static const throng_metric_def time[] = {
        {"time", THRONG_METRIC_TALLY, 0, NULL, 1, "Time in the system."}, {0}};
    static const throng_entity_def entity = {.metrics = time};
    throng_sim *sim = throng_section_sim(end->at.section);
    char *name = NULL;
    if (asprintf(&name, "%s.from.%s", throng_section_name(end->at.section),
                 throng_section_name(origin->from->section)) < 0) {
        throng_out_of_memory(sim);
        return false;
    }
    throng_tally *tally = end->origin_count == 1 ? &end->time : &origin->time;
    const bool added = throng_entity_add(sim, name, &entity, tally, end->at.guard);
    free(name);
    return added;
}

/* Sinks connect last, when all routes are known. The first finds the origins of all. */
static bool connect(throng_section *section)
{
    sink *end = throng_section_object(section);
    const bool is_first = section == throng_section_first(section, throng_sink_kind.name);
    if (is_first && !find_origins(section))
        return false;
    qsort(end->origins, end->origin_count, sizeof(provenance), by_node);
    for (size_t i = 0; i < end->origin_count; i++)
        if (!add_origin_metrics(end, &end->origins[i]))
            return false;
    return true;
}

static const throng_key_def keys[] = {POSITION_KEY, {0}};

const throng_section_kind throng_sink_kind = {.name = "sink",
                                              .help = "Where items leave a queue network.",
                                              .object_size = sizeof(sink),
                                              .keys = keys,
                                              .metrics = metrics,
                                              .build = build,
                                              .connect = connect,
                                              .review = station_review,
                                              .palette = {.heading = "Queues"}};
