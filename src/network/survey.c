/* What can be told of a network without running it: what reaches what, and how much. */
#include "network/network.h"

#include <math.h>

enum { MAX_FLOW_WORK = 20000000 };
static const double flow_tolerance = 1e-12;

static bool makes_items(const station *at)
{
    return at->type == THRONG_NODE_SOURCE ||
           (at->type == THRONG_NODE_QUEUE && ((const queue *)at)->initial > 0);
}

static bool find_feeders(network *net, throng_sim *sim)
{
    size_t links = 0;
    for (const station *from = net->stations; from; from = from->next)
        for (size_t i = 0; i < from->hop_count; i++, links++)
            from->hops[i].to->feeder_count++;
    station **store = throng_alloc(sim, links, sizeof(station *));
    if (!store)
        return false;
    for (station *at = net->stations; at; at = at->next) {
        at->feeders = store;
        store += at->feeder_count;
        at->feeder_count = 0;
    }
    for (station *from = net->stations; from; from = from->next) {
        for (size_t i = 0; i < from->hop_count; i++) {
            station *to = from->hops[i].to;
            to->feeders[to->feeder_count++] = from;
        }
    }
    net->mapped = true;
    return true;
}

/* Appends to a walk's list, unless it is there already. Returns the list's end. */
static station *include(station *last, station *found, uint64_t walk)
{
    if (found->walk == walk)
        return last;
    found->walk = walk;
    found->next_to_visit = NULL;
    last->next_to_visit = found;
    return found;
}

static bool walk_from(station *start, bool upstream, bool (*visit)(const station *, station *))
{
    network *net = start->net;
    station head = {0};
    station *last = include(&head, start, ++net->walks);
    for (station *at = start; at; at = at->next_to_visit) {
        if (upstream ? makes_items(at) && !visit(at, start)
                     : at->type == THRONG_NODE_SINK && !visit(start, at))
            return false;
        for (size_t i = 0; i < (upstream ? at->feeder_count : at->hop_count); i++)
            last = include(last, upstream ? at->feeders[i] : at->hops[i].to, net->walks);
    }
    return true;
}

/* Each walk may cross the whole network, so they start from whichever end has fewer. */
bool survey_journeys(network *net, bool (*visit)(const station *origin, station *sink))
{
    size_t origins = 0;
    size_t sinks = 0;
    for (const station *at = net->stations; at; at = at->next) {
        origins += makes_items(at);
        sinks += at->type == THRONG_NODE_SINK;
    }
    const bool upstream = sinks < origins;
    if (upstream && !net->mapped && !find_feeders(net, throng_section_sim(net->stations->section)))
        return false;
    for (station *at = net->stations; at; at = at->next)
        if ((upstream ? at->type == THRONG_NODE_SINK : makes_items(at)) &&
            !walk_from(at, upstream, visit))
            return false;
    return true;
}

static bool never_stops(const station *at)
{
    return at->type == THRONG_NODE_SOURCE && source_rate(at) != 0;
}

static bool is_sink(const station *at)
{
    return at->type == THRONG_NODE_SINK;
}

/* Lists and marks the stations upstream or downstream of those that `starts` picks, nearest first.
 */
static station *list_reachable(network *net, bool (*starts)(const station *), bool upstream)
{
    station head = {0};
    station *last = &head;
    net->walks++;
    for (station *at = net->stations; at; at = at->next)
        if (starts(at))
            last = include(last, at, net->walks);
    for (const station *at = head.next_to_visit; at; at = at->next_to_visit)
        for (size_t i = 0; i < (upstream ? at->feeder_count : at->hop_count); i++)
            last = include(last, upstream ? at->feeders[i] : at->hops[i].to, net->walks);
    return head.next_to_visit;
}

/* The most that a queue can serve in a time unit, or NAN if that is unknown. */
static double top_rate(const queue *line)
{
    if (line->servers == THRONG_UNLIMITED)
        return INFINITY;
    return (double)line->servers / throng_formula_mean(line->service);
}

/* How much surely leaves a station. What gets through a queue that can fill depends on chance, so
 * it counts as nothing, and no warning rests on it. */
static double outflow_of(const station *at)
{
    if (at->type == THRONG_NODE_SOURCE)
        return fmax(source_rate(at), 0);
    /* Items that circle for ever would keep the rounds from settling. */
    if (is_sink(at) || !at->drains)
        return 0;
    const queue *line = (const queue *)at;
    const double top = top_rate(line);
    return isnan(top) || line->places != THRONG_UNLIMITED ? 0 : fmin(at->inflow, top);
}

/* The traffic equations, by rounds that approach their solution from below. */
static void solve_flows(station *reachable)
{
    bool moving = true;
    for (size_t work = 0; moving && work < MAX_FLOW_WORK;) {
        moving = false;
        for (station *at = reachable; at; at = at->next_to_visit, work++) {
            const double more = outflow_of(at) - at->outflow;
            at->outflow += more;
            moving |= more > flow_tolerance * at->outflow;
            for (size_t i = 0; i < at->hop_count; i++, work++)
                at->hops[i].to->inflow += more * at->hops[i].share;
        }
    }
}

static void review_queue(const queue *line)
{
    const double load = line->at.inflow / top_rate(line);
    double constant = 0;
    /* A load of exactly 1 is stable only if nothing is random, which a constant service hints at.
     */
    const double slack = throng_formula_constant(line->service, &constant) ? 1e-9 : -1e-9;
    /* Without `fed` it is a closed network, whose few items are meant to stay. */
    if (line->at.fed && !line->at.drains)
        throng_section_warn(line->at.section, "to",
                            "a source keeps feeding it, but no item can reach a sink from here\n"
                            "  name a sink in this `to`, or in that of a queue after it");
    else if (line->places == THRONG_UNLIMITED && load > 1 + slack)
        throng_section_warn(
            line->at.section, "service",
            "it is unstable: %.4g items arrive in a time unit and it can serve %.4g, "
            "so its line grows without bound\n"
            "  add servers, shorten the service, or give it a capacity",
            line->at.inflow, top_rate(line));
}

/* The last walk's marks stay, and tell which stations items can reach. */
static bool survey(network *net, throng_sim *sim)
{
    if (!net->mapped && !find_feeders(net, sim))
        return false;
    for (station *at = list_reachable(net, is_sink, true); at; at = at->next_to_visit)
        at->drains = true;
    for (station *at = list_reachable(net, never_stops, false); at; at = at->next_to_visit)
        at->fed = true;
    solve_flows(list_reachable(net, makes_items, false));
    net->reviewed = true;
    return true;
}

void survey_review(throng_section *section)
{
    const station *at = throng_section_object(section);
    network *net = at->net;
    if (!net->reviewed && !survey(net, throng_section_sim(section)))
        return;

    const throng_time until = throng_sim_settings(throng_section_sim(section))->until;
    if (at->walk != net->walks)
        throng_section_warn(section, NULL,
                            "it is unreachable: no item ever comes here\n"
                            "  name it in the `to` of a source or queue, or remove it");
    else if (at->type == THRONG_NODE_QUEUE)
        review_queue((const queue *)at);
    else if (never_stops(at) && until == THRONG_NEVER)
        throng_section_warn(section, NULL,
                            "it never stops, so the run goes on until it is interrupted\n"
                            "  give it a limit, or set [run] until");
}
