/* The [release] section: passing items return resources. */
#include "network/portrait.h"
#include "network/resource.h"

#include <math.h>

static station *approach(throng_agent *self, station *at, throng_handle traveller)
{
    release *point = (release *)at;
    throng_enter(self, at->guard);
    point->count++;
    throng_leave(self, at->guard);
    if (point->returned.count)
        holdings_return(self, point, traveller);
    else
        holdings_return_all(self, point->trait, traveller);
    return at;
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const release *point = object;
    frame->nodes[point->at.node] = portrait_blank(self, point->count);
}

static void verify(throng_agent *self, const void *at)
{
    station_verify_count(self, at, 0);
}

static const throng_metric_def metrics[] = {
    {"count", THRONG_METRIC_COUNT, offsetof(release, count), NULL, 0, "Items that have passed."},
    {0}};

static bool build(throng_section *section)
{
    static const station_def def = {.type = THRONG_NODE_RELEASE, .approach = approach};
    static const throng_entity_def entity = {
        .metrics = metrics, .verify = verify, .portray = portray, .keep = station_keep};
    release *point = throng_section_object(section);
    const throng_section *first = throng_section_first(section, throng_resource_kind.name);
    if (!first)
        return throng_section_error(section, NULL,
                                    "the model has nothing to release\n"
                                    "  add a [resource] and a [seize], or remove this section");
    point->trait = &((const resource *)throng_section_object(first))->trait;
    return station_build(section, &def, (throng_node_def){0}, &entity, NULL) &&
           amounts_build(&point->returned, &point->at, point->listed);
}

static const throng_key_def keys[] = {
    {"resources", THRONG_KEY_LIST, offsetof(release, listed), .fixed = true, .words = "resource",
     .min = 1, .max = INT32_MAX,
     .help = "What an item returns, such as crane, fitter: 2; without this, all that it holds."},
    ROUTING_KEYS,
    POSITION_KEY,
    {0}};

const throng_section_kind throng_release_kind = {
    .name = "release",
    .help = "A point at which items return resources, without stopping.",
    .object_size = sizeof(release),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .connect = station_connect,
    .review = station_review,
    .palette = {.heading = "Flow"}};
