/* The [branch] section: a place that holds nothing, where items get attributes and part ways. */
#include "network/portrait.h"
#include "network/station.h"

typedef struct {
    station at;
    int64_t passed; /* under the guard */
} branch;

static station *approach(throng_agent *self, station *at, throng_handle traveller)
{
    (void)traveller;
    throng_enter(self, at->guard);
    ((branch *)at)->passed++;
    throng_leave(self, at->guard);
    return at;
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const branch *fork = object;
    frame->nodes[fork->at.node] = portrait_blank(self, fork->passed);
}

static const throng_metric_def metrics[] = {{"passed", THRONG_METRIC_COUNT,
                                             offsetof(branch, passed), NULL, 0,
                                             "Items that were routed through it."},
                                            {0}};

static bool build(throng_section *section)
{
    static const station_def def = {.type = THRONG_NODE_BRANCH, .approach = approach};
    static const throng_entity_def entity = {
        .metrics = metrics, .portray = portray, .keep = station_keep};
    return station_build(section, &def, (throng_node_def){0}, &entity, NULL);
}

static const throng_key_def keys[] = {ROUTING_KEYS, POSITION_KEY, {0}};

const throng_section_kind throng_branch_kind = {
    .name = "branch",
    .help = "A junction that takes no time and holds nothing: it sets attributes and routes.",
    .object_size = sizeof(branch),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .connect = station_connect,
    .review = station_review,
    .palette = {.heading = "Queues"}};
