/* What can be told of a network without running it: what reaches what, and how much. */
#include "network/survey.h"

#include "network/knots.h"
#include "network/overload.h"
#include "network/queue.h"
#include "network/source.h"

#include <math.h>

enum { MAX_FLOW_WORK = 20000000 };
static const double flow_tolerance = 1e-12;

static bool makes_first_items(const station *at)
{
    return at->makes_items && (at->type == THRONG_NODE_SOURCE || at->type == THRONG_NODE_QUEUE);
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
        if (upstream ? at->makes_items && !visit(at, start)
                     : at->type == THRONG_NODE_SINK && !visit(start, at))
            return false;
        for (size_t i = 0; i < (upstream ? at->feeder_count : at->links.count); i++)
            last = include(last, upstream ? at->feeders[i] : at->links.items[i].to, net->walks);
    }
    return true;
}

/* Each walk may cross the whole network, so they start from whichever end has fewer. */
bool survey_journeys(network *net, bool (*visit)(const station *origin, station *sink))
{
    size_t origins = 0;
    size_t sinks = 0;
    for (const station *at = net->stations; at; at = at->next) {
        origins += at->makes_items;
        sinks += at->type == THRONG_NODE_SINK;
    }
    const bool upstream = sinks < origins;
    for (station *at = net->stations; at; at = at->next)
        if ((upstream ? at->type == THRONG_NODE_SINK : at->makes_items) &&
            !walk_from(at, upstream, visit))
            return false;
    return true;
}

static bool never_stops(const station *at)
{
    return at->type == THRONG_NODE_SOURCE && at->def->top_rate(at) != 0;
}

static bool is_way_out(const station *at)
{
    return at->drains;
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
        for (size_t i = 0; i < (upstream ? at->feeder_count : at->links.count); i++)
            last = include(last, upstream ? at->feeders[i] : at->links.items[i].to, net->walks);
    return head.next_to_visit;
}

/* The most that it can take in a time unit, or NAN if that is unknown. */
static double top_rate(const station *at)
{
    if (at->def->top_rate)
        return at->def->top_rate(at);
    return at->def->admit ? NAN : INFINITY;
}

/* How much surely leaves a station. What gets through one that can fill, or that items give up on,
 * depends on chance, so it counts as nothing, and no warning rests on it. */
static double outflow_of(const station *at)
{
    if (at->type == THRONG_NODE_SOURCE)
        return fmax(top_rate(at), 0);
    /* Items that circle for ever would keep the rounds from settling. */
    if (!at->drains || at->thins || at->places != THRONG_UNLIMITED)
        return 0;
    const double top = top_rate(at);
    const double gain = at->def->gain ? at->def->gain(at) : 1;
    return isnan(top) || isnan(gain) ? 0 : fmin(at->inflow, top) * gain;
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
            for (size_t i = 0; i < at->links.count; i++, work++)
                at->links.items[i].to->inflow += more * fmax(at->links.items[i].share, 0);
        }
    }
}

/* A load of exactly 1 is stable only if nothing is random, which a constant service hints at. */
static bool is_overloaded(const station *at)
{
    const throng_formula *service =
        at->type == THRONG_NODE_QUEUE ? ((const queue *)at)->terms.service : NULL;
    double constant = 0;
    const double slack = !service || throng_formula_constant(service, &constant) ? 1e-9 : -1e-9;
    return at->places == THRONG_UNLIMITED && !at->thins && at->inflow / top_rate(at) > 1 + slack;
}

static bool ends_below_its_peak(const terms *given)
{
    const throng_schedule shifts = given->shifts;
    return shifts.count && !given->cycle &&
           shifts.items[shifts.count - 1].value < (double)terms_most_on_duty(given);
}

static const char *cure_for_overload(const station *at)
{
    if (at->type != THRONG_NODE_QUEUE)
        return "let more items through, or give it a capacity";
    const queue *q = (const queue *)at;
    bool lacks_cycle = ends_below_its_peak(&q->terms);
    for (const post *named = q->posts; named; named = named->next)
        lacks_cycle |= ends_below_its_peak(&named->terms);
    return lacks_cycle ? "the last of the shifts lasts for ever; to repeat them, add a cycle, such "
                         "as `cycle = 24 h`"
                       : "add servers, shorten the service, or give it a capacity";
}

static void review_stop(const station *at)
{
    /* Without `fed` it is a closed network, whose few items are meant to stay. */
    if (at->fed && !at->drains)
        throng_section_warn(at->section, "to",
                            "a source keeps feeding it, but no item can reach a sink from here\n"
                            "  name a sink in this `to`, or in that of a queue after it");
    else if (is_overloaded(at))
        throng_section_warn(
            at->section, at->type == THRONG_NODE_QUEUE ? "service" : NULL,
            "it is unstable: %.4g items arrive in a time unit and it can serve %.4g, "
            "so its line grows without bound\n  %s",
            at->inflow, top_rate(at), cure_for_overload(at));
}

/* The most items that there can be at once. */
static double supply_of(const network *net)
{
    double supply = 0;
    for (const station *at = net->stations; at; at = at->next) {
        if (at->type == THRONG_NODE_QUEUE)
            supply += (double)((const queue *)at)->initial;
        if (at->type == THRONG_NODE_SOURCE)
            supply += source_supply((const source *)at);
        if (at->type == THRONG_NODE_SPLIT)
            return INFINITY;
    }
    return supply;
}

/* An item passes a release as it chooses its next stop, so one that is sent back would be served
 * again without its resources. */
static void refuse_requeues_to_releases(network *net)
{
    station head = {0};
    station *last = &head;
    net->walks++;
    for (station *at = net->stations; at; at = at->next)
        if (at->type == THRONG_NODE_RELEASE)
            last = include(last, at, net->walks);
    for (const station *at = head.next_to_visit; at; at = at->next_to_visit) {
        for (size_t i = 0; i < at->feeder_count; i++) {
            station *feeder = at->feeders[i];
            if (feeder->type == THRONG_NODE_BRANCH)
                last = include(last, feeder, net->walks);
            if (feeder->type == THRONG_NODE_QUEUE &&
                ((const queue *)feeder)->when_full == FULL_REQUEUE)
                throng_section_error(feeder->section, "when_full",
                                     "it leads straight to a release, so an item that is requeued "
                                     "would have returned its resources already\n"
                                     "  use `wait` here, or put a queue before the release");
        }
    }
}

static void survey(network *net)
{
    refuse_requeues_to_releases(net);
    for (station *at = list_reachable(net, is_way_out, true); at; at = at->next_to_visit)
        at->drains = true;
    for (station *at = list_reachable(net, never_stops, false); at; at = at->next_to_visit)
        at->fed = true;
    station *reachable = list_reachable(net, makes_first_items, false);
    for (station *at = reachable; at; at = at->next_to_visit)
        at->reached = true;
    solve_flows(reachable);
    overload_review(net);
    knots_review(net, supply_of(net));
    net->reviewed = true;
}

void station_review(throng_section *section)
{
    const station *at = station_of(section);
    if (!at->net->reviewed)
        survey(at->net);

    const throng_counts limits = throng_section_limits(section);
    const bool has_an_end =
        throng_sim_settings(throng_section_sim(section))->until != THRONG_NEVER ||
        limits.arrivals != THRONG_UNLIMITED || limits.entries != THRONG_UNLIMITED ||
        limits.exits != THRONG_UNLIMITED;
    if (!at->reached)
        throng_section_warn(section, NULL,
                            "it is unreachable: no item ever comes here\n"
                            "  name it in the `to` of a source or queue, or remove it");
    else if (at->def->admit)
        review_stop(at);
    else if (never_stops(at) && !has_an_end)
        throng_section_warn(section, NULL,
                            "it never stops, so the run goes on until it is interrupted\n"
                            "  give it a limit, or set [run] until");
}
