/* How a station joins the network, and is linked to others. */
#include "network/deadlock.h"

#include <math.h>

static bool is_basic(throng_node_type type)
{
    return type == THRONG_NODE_SOURCE || type == THRONG_NODE_QUEUE || type == THRONG_NODE_SINK ||
           type == THRONG_NODE_BRANCH || type == THRONG_NODE_BUFFER;
}

bool station_build(throng_section *section, const station_def *def, throng_node_def node,
                   const throng_entity_def *entity, throng_protected *guard)
{
    station *at = station_of(section);
    throng_sim *sim = throng_section_sim(section);
    network *net = network_of(section);
    if (!net)
        return false;
    if (at->place.count > 1 && def->type != THRONG_NODE_PATH)
        return throng_section_error(section, "position",
                                    "it has %zu points\n  give one, as `position = 10, 20`",
                                    at->place.count);
    throng_protected_init(&at->own_guard, THRONG_RANK_STATION);
    at->guard = guard ? guard : &at->own_guard;
    at->def = def;
    at->type = def->type;
    at->net = net;
    at->section = section;
    at->places = THRONG_UNLIMITED;
    at->needs_approach = def->approach || (!def->admit && def->type != THRONG_NODE_SINK);
    net->elaborate |= def->type == THRONG_NODE_BRANCH;
    at->unstuck = (hope){.explain = deadlock_explain_station, .subject = at};

    *(net->stations ? &net->last_station->next : &net->stations) = at;
    net->last_station = at;
    net->station_count++;
    net->detailed |= !is_basic(def->type);

    node.name = throng_section_name(section);
    node.type = def->type;
    node.rotation = at->rotation;
    if (!node.place.count)
        node.place = at->place;
    at->node = throng_scenery_add_node(sim, node);
    return throng_entity_add(sim, node.name, entity, at, at->guard);
}

/* Through whichever list is shorter, so that a wide fan costs no more than its width. */
static hop *find_link(const station *from, const station *to)
{
    bool linked = from->links.count <= to->feeder_count;
    for (size_t i = 0; !linked && i < to->feeder_count; i++)
        linked = to->feeders[i] == from;
    for (size_t i = 0; linked && i < from->links.count; i++)
        if (from->links.items[i].to == to)
            return &from->links.items[i];
    return NULL;
}

bool station_add_link(station *from, station *to, double share)
{
    throng_sim *sim = throng_section_sim(from->section);
    if (!ARRAY_PUSH(from->links, ((hop){.to = to, .share = share})) ||
        (to->feeder_count == to->feeder_capacity &&
         !array_grow(&to->feeders, &to->feeder_capacity, to->feeder_count + 1,
                     sizeof(station *)))) {
        throng_out_of_memory(sim);
        return false;
    }
    to->feeders[to->feeder_count++] = from;
    throng_scenery_add_link(sim,
                            (throng_link_def){.from = from->node, .to = to->node, .share = share});
    return !throng_failure(sim);
}

bool station_link(station *from, station *to, double share)
{
    return find_link(from, to) || station_add_link(from, to, share);
}

bool station_link_aside(station *from, const throng_section *to, const char *reason)
{
    if (!to || find_link(from, station_of(to)))
        return true;
    if (!station_add_link(from, station_of(to), NAN))
        return false;
    throng_scenery_set_reason(throng_section_sim(to), reason);
    return true;
}
