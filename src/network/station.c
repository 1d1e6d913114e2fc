/* What all stations do: join the network, route items and hand them on. */
#include "base/compiler.h"
#include "network/network.h"

#include <math.h>

static network *create_network(const throng_section *section)
{
    static const throng_kind_def item_agent = {.name = "item",
                                               .state_size = sizeof(item),
                                               .step = item_leave,
                                               .phase = THRONG_PHASE_COMPLETION};
    throng_sim *sim = throng_section_sim(section);
    network *net = throng_alloc(sim, 1, sizeof *net);
    if (!net)
        return NULL;
    net->items = throng_kind_add(sim, &item_agent);
    net->sources = throng_kind_add(sim, &source_agent);
    net->servers = throng_kind_add(sim, &server_agent);
    net->on_deadlock = throng_section_on_deadlock(section);
    throng_protected_init(&net->blockages, THRONG_RANK_INNERMOST);
    return throng_failure(sim) ? NULL : net;
}

/* Whichever station was built first is the first of its kind, and has the network. */
static network *network_of(const throng_section *section)
{
    const throng_section_kind *const kinds[] = {&throng_source_kind, &throng_queue_kind,
                                                &throng_sink_kind, NULL};
    for (size_t i = 0; kinds[i]; i++) {
        const throng_section *first = throng_section_first(section, kinds[i]->name);
        const station *eldest = first ? throng_section_object(first) : NULL;
        if (eldest && eldest->net)
            return eldest->net;
    }
    return create_network(section);
}

bool station_build(throng_section *section, throng_node_def node, const throng_entity_def *entity)
{
    station *at = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    at->net = network_of(section);
    if (!at->net)
        return false;
    at->items = at->net->items;
    at->section = section;
    at->type = node.type;
    at->next = at->net->stations;
    at->net->stations = at;
    node.name = throng_section_name(section);
    at->node = throng_scenery_add_node(sim, node);
    throng_protected_init(&at->guard, THRONG_RANK_STATION);
    return throng_entity_add(sim, node.name, entity, at, &at->guard);
}

bool station_connect(throng_section *section)
{
    station *at = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    at->hops = throng_alloc(sim, at->to.count, sizeof *at->hops);
    if (!at->hops)
        return false;
    double total = 0;
    for (size_t i = 0; i < at->to.count; i++)
        total += at->to.items[i].share;

    double so_far = 0;
    for (size_t i = 0; i < at->to.count; i++) {
        const double share = at->to.items[i].share / total;
        station *to = throng_section_object(at->to.items[i].target);
        if (share == 0)
            continue;
        so_far += share;
        at->hops[at->hop_count++] = (hop){to, share, so_far};
        throng_scenery_add_link(
            sim, (throng_link_def){.from = at->node, .to = to->node, .share = share});
    }
    if (at->hop_count == 1)
        at->only_stop = at->hops[0].to;
    return !throng_failure(sim);
}

HOT station *station_route(throng_agent *self, const station *from, throng_handle traveller)
{
    if (LIKELY(from->only_stop))
        return from->only_stop;
    const double lot = throng_draw_unit(throng_random_of(self, traveller));
    const hop *first = from->hops;
    for (size_t count = from->hop_count; count > 1; count -= count / 2)
        first += first[count / 2 - 1].up_to <= lot ? count / 2 : 0;
    return first->to;
}

HOT bool station_deliver(throng_agent *self, const station *from, throng_handle traveller,
                         station *to)
{
    if (to->type == THRONG_NODE_QUEUE)
        return queue_try_admit(self, (queue *)to, traveller, from);
    item *leaving = throng_state_of(self, traveller);
    leaving->sink = to;
    leaving->last_stop = from->node;
    throng_release(self, traveller, throng_go_on());
    return true;
}

double rate_of(throng_agent *self, int64_t count)
{
    const throng_time observed = throng_observed_time(self);
    return observed > 0 ? (double)count / (double)observed : NAN;
}
