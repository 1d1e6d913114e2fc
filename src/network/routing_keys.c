/* Reads a station's routing keys into lists of stops, and links it to them. */
#include "network/ranking.h"

#include <math.h>
#include <stdlib.h>

bool choice_build(choice *built, const throng_section *section, throng_shares list)
{
    built->hops = throng_alloc(throng_section_sim(section), list.count, sizeof *built->hops);
    double so_far = 0;
    for (size_t i = 0; built->hops && i < list.count; i++) {
        const double share = list.items[i].share;
        so_far += share;
        if (share > 0)
            built->hops[built->count++] = (hop){station_of(list.items[i].target), share, so_far};
    }
    return built->hops;
}

static bool suits_rule(const station *at, const char *key, throng_shares list)
{
    const choice_rule rule = at->onward.rule;
    if (list.count > 1 && rule == CHOOSE_SHARE && !list.weighted)
        return throng_section_error(at->section, key,
                                    "it lists several stops, but not how to choose among them\n"
                                    "  give shares, as in `left: 0.3, right: 0.7`, or add "
                                    "`choose = turn`, `shortest` or `fastest`");
    if (list.count > 1 && rule != CHOOSE_SHARE && list.weighted)
        return throng_section_error(at->section, key,
                                    "it gives shares, but `choose` does not go by chance\n"
                                    "  remove the shares, or the `choose`");
    for (size_t i = 0; list.count > 1 && rule == CHOOSE_SHORTEST && i < list.count; i++)
        if (!station_of(list.items[i].target)->def->admit)
            return throng_section_error(at->section, key,
                                        "%s never holds an item, so it would always be the "
                                        "shortest\n  list only stops where items wait, such as "
                                        "queues and paths",
                                        throng_section_name(list.items[i].target));
    return true;
}

static bool read_list(station *at, const char *key, throng_shares list, choice *stops)
{
    return suits_rule(at, key, list) && choice_build(stops, at->section, list) &&
           (at->onward.rule != CHOOSE_SHORTEST ||
            ranking_prepare(stops, throng_section_sim(at->section)));
}

static int by_destination(const void *left, const void *right)
{
    const uint32_t a = ((const route *)left)->destination->node;
    const uint32_t b = ((const route *)right)->destination->node;
    return (a > b) - (a < b);
}

static bool read_routes(station *at)
{
    routing *onward = &at->onward;
    const throng_family *family = &onward->by_destination;
    if (family->count == 0)
        return true;
    onward->routes = throng_alloc(throng_section_sim(at->section), family->count, sizeof(route));
    if (!onward->routes)
        return false;
    for (size_t i = 0; i < family->count; i++) {
        route *way = &onward->routes[i];
        way->destination = station_of(family->items[i].section);
        if (!read_list(at, family->items[i].key, family->items[i].shares, &way->stops))
            return false;
        for (size_t k = 0; k < way->stops.count; k++)
            if (!station_link(at, way->stops.hops[k].to, NAN))
                return false;
    }
    qsort(onward->routes, family->count, sizeof(route), by_destination);
    return true;
}

static bool link_usual_stops(station *at)
{
    const routing *onward = &at->onward;
    const bool by_chance = !onward->conditions.count && !onward->by_destination.count &&
                           !at->net->has_itineraries &&
                           (onward->rule <= CHOOSE_TURN || onward->stops.count == 1);
    const bool first = at->links.count == 0;
    for (size_t i = 0; i < onward->stops.count; i++) {
        const hop *way = &onward->stops.hops[i];
        if (!(first ? station_add_link : station_link)(at, way->to, by_chance ? way->share : NAN))
            return false;
    }
    return true;
}

bool station_connect(throng_section *section)
{
    station *at = station_of(section);
    routing *onward = &at->onward;
    const bool has_rules = onward->conditions.count || onward->by_destination.count;
    if (!onward->to.count && !has_rules && (!at->net->has_itineraries || onward->rule))
        return throng_section_error(section, NULL,
                                    "it needs the key \"to\"\n"
                                    "  add a line `to = ...` that says where items go next");
    at->net->detailed |= has_rules || onward->rule == CHOOSE_FASTEST;
    if (!read_list(at, "to", onward->to, &onward->stops) || !link_usual_stops(at) ||
        !read_routes(at))
        return false;
    for (size_t i = 0; i < onward->conditions.count; i++)
        if (!station_link(at, station_of(onward->conditions.items[i].section), NAN))
            return false;
    return onward->rule != CHOOSE_FASTEST || wayfinding_prepare(at);
}
