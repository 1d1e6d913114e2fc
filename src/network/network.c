/* The network as an entity: it is made on first use, and readies all stations as the run starts. */
#include "network/deadlock.h"
#include "network/knots.h"
#include "network/portrait.h"
#include "network/queue.h"
#include "network/resource.h"
#include "network/source.h"
#include "throng/equations.h"
#include "throng/turns.h"

#include <math.h>
#include <stdlib.h>

static size_t aligned(size_t size)
{
    return (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

static void lay_out_items(throng_sim *sim, network *net)
{
    net->item_size = sizeof(item);
    if (!net->detailed)
        return;
    net->item_size += sizeof(item_details) + network_attributes(net) * sizeof(double);
    for (item_trait *trait = net->traits; trait; trait = trait->next) {
        trait->offset = net->item_size;
        net->item_size += aligned(trait->size);
    }
    net->blank_details = throng_alloc(sim, 1, net->item_size - sizeof(item));
    if (net->blank_details)
        item_blank_attributes(net->blank_details, net);
}

static void ready(station *at)
{
    at->items = at->net->items;
    at->tracked = at->net->tracked;
    at->detailed = at->net->detailed;
    station_open(at);
    routing_start(at);
}

static INLINES_ALL void take_bare_turns(throng_agent *self)
{
    throng_take_turns(self, server_step_bare, source_step_bare);
}

static void add_busiest_kinds(throng_sim *sim, network *net)
{
    throng_kind_def items = item_agent, sources = source_agent, servers = server_agent;
    items.state_size = net->item_size;
    items.shared = net;
    /* Bare arrivals tell no lookout, and signals and processes may follow any metric. */
    if (!net->detailed && !net->tracked && !net->elaborate &&
        !throng_section_has_equations(net->run) && !throng_has_processes(sim) &&
        throng_sim_settings(sim)->engine == THRONG_FIBERS) {
        sources.step = source_step_bare;
        servers.step = server_step_bare;
        throng_set_turns(sim, take_bare_turns);
    }
    net->items = throng_kind_add(sim, &items);
    net->sources = throng_kind_add(sim, &sources);
    net->servers = throng_kind_add(sim, &servers);
}

/* It is the first of the network's entities, so all others are prepared after it. */
static void prepare(throng_agent *self, void *object)
{
    network *net = object;
    throng_sim *sim = throng_sim_of(self);
    lay_out_items(sim, net);
    add_busiest_kinds(sim, net);
    net->by_node = throng_alloc(sim, throng_scenery_of(sim)->node_count + 1, sizeof(station *));
    for (station *at = net->stations; at && net->by_node; at = at->next) {
        net->by_node[at->node] = at;
        ready(at);
    }
    ready(net->nowhere);
    net->entangled |= resources_may_deadlock(net, false);
    knots_mark_perils(net);
}

static void inspect(throng_agent *self, void *net)
{
    deadlock_inspect(self, net);
}

/* One whose room comes with time may not have noticed yet. */
static bool will_have_room(throng_agent *self, station *at)
{
    return at->def->catch_up ? !hope_of_entry(self, at, at->net->nowhere)
                             : station_has_room(at, at->net->nowhere);
}

static bool station_expects(throng_agent *self, station *at)
{
    return (at->retriers > 0 && will_have_room(self, at)) ||
           (at->inner_retriers > 0 && station_has_room(at, at)) ||
           (at->def->expects && at->def->expects(self, at));
}

/* It asks round from the last that did, since items mostly move on through the file. */
static bool expects(throng_agent *self, void *object)
{
    network *net = object;
    for (size_t asked = 0; asked < net->station_count; asked++) {
        net->expectant = net->expectant ? net->expectant : net->stations;
        if (station_expects(self, net->expectant))
            return true;
        net->expectant = net->expectant->next;
    }
    return false;
}

static void destroy(void *object)
{
    network *net = object;
    for (station *at = net->stations; at; at = at->next) {
        free(at->links.items);
        free(at->feeders);
    }
    deadlock_free(net);
}

static const throng_entity_def network_entity = {.prepare = prepare,
                                                 .keep = network_keep,
                                                 .resume = network_resume,
                                                 .inspect = inspect,
                                                 .expects = expects,
                                                 .destroy = destroy};

static throng_kind *add_kind(throng_sim *sim, network *net, throng_kind_def def)
{
    def.shared = net;
    return throng_kind_add(sim, &def);
}

static network *create(const throng_section *section)
{
    static const station_def no_sink = {.type = THRONG_NODE_SINK};
    throng_sim *sim = throng_section_sim(section);
    network *net = throng_alloc(sim, 1, sizeof *net);
    station *nowhere = throng_alloc(sim, 1, sizeof *nowhere);
    if (!net || !nowhere || !throng_entity_add(sim, NULL, &network_entity, net, NULL))
        return NULL;
    *nowhere = (station){.type = no_sink.type, .def = &no_sink, .net = net};
    const throng_counts limits = throng_section_limits(section);
    *net = (network){.porters = throng_kind_add(sim, &porter_agent),
                     .ushers = throng_kind_add(sim, &usher_agent),
                     .mechanics = add_kind(sim, net, mechanic_agent),
                     .rosters = throng_kind_add(sim, &roster_agent),
                     .foremen = throng_kind_add(sim, &foreman_agent),
                     .bearers = throng_kind_add(sim, &bearer_agent),
                     .couriers = add_kind(sim, net, courier_agent),
                     .nowhere = nowhere,
                     .run = throng_section_first(section, "run"),
                     .attribute_count = throng_section_attribute_count(section),
                     .arrivals.limit = limits.arrivals,
                     .entries.limit = limits.entries,
                     .exits.limit = limits.exits};
    net->detailed = net->attribute_count > 0;
    /* A count that a deadlock has put out of reach would keep the run going for ever. */
    const bool ends_by_count =
        throng_sim_settings(sim)->until == THRONG_NEVER &&
        (limits.entries != THRONG_UNLIMITED || limits.exits != THRONG_UNLIMITED);
    net->stops_on_deadlock = throng_section_on_deadlock(section) == THRONG_DEADLOCK_STOP ||
                             (ends_by_count && !throng_section_has(net->run, "on_deadlock"));
    portrait_name_attributes(section, net);
    net->tracked = net->has_history = limits.arrivals != THRONG_UNLIMITED ||
                                      limits.entries != THRONG_UNLIMITED ||
                                      limits.exits != THRONG_UNLIMITED;
    throng_protected_init(&net->history_guard, THRONG_RANK_INNERMOST);
    throng_label_guard(sim, &net->history_guard, "the history of items");
    throng_protected_init(&net->suspects_guard, THRONG_RANK_INNERMOST);
    throng_label_guard(sim, &net->suspects_guard, "the suspicions of deadlock");
    return throng_failure(sim) ? NULL : net;
}

network *network_of(const throng_section *section)
{
    network *net = throng_entity_find(throng_section_sim(section), &network_entity);
    return net ? net : create(section);
}

void network_add_trait(network *net, item_trait *trait)
{
    net->detailed = true;
    item_trait **last = &net->traits;
    while (*last)
        last = &(*last)->next;
    *last = trait;
    trait->next = NULL;
}

bool throng_network_record(throng_model *model, throng_recorder recorder)
{
    network *net = throng_entity_find(throng_model_sim(model), &network_entity);
    if (!net)
        return false;
    net->recorder = recorder;
    net->tracked = net->has_history = true;
    net->detailed_for_history |= !net->detailed;
    net->detailed = true;
    return true;
}

double rate_of(throng_agent *self, int64_t count)
{
    const throng_time observed = throng_observed_time(self);
    return observed > 0 ? (double)count / (double)observed : NAN;
}

bool section_add_metrics(const throng_section *section, const throng_entity_def *entity,
                         void *object, throng_protected *guard)
{
    return throng_entity_add(throng_section_sim(section), throng_section_name(section), entity,
                             object, guard);
}
