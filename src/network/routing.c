/* An item's choice of its next stop. */
#include "network/ranking.h"

/* No routing that ever lets an item stop leads it through this many more than there are. */
enum { MAX_PASSES = 100000 };

HOT station *choice_draw(const choice *stops, throng_stream *stream)
{
    if (stops->count == 1)
        return stops->hops[0].to;
    const double lot = throng_draw_unit(stream);
    const hop *first = stops->hops;
    for (size_t count = stops->count; count > 1; count -= count / 2)
        first += first[count / 2 - 1].up_to <= lot ? count / 2 : 0;
    return first->to;
}

static station *take_turn(throng_agent *self, const station *from, choice *stops)
{
    throng_enter(self, from->guard);
    const uint64_t turn = stops->turn++;
    throng_leave_quietly(self, from->guard);
    return stops->hops[turn % stops->count].to;
}

static OUT_OF_LINE station *choose_among(throng_agent *self, station *from, choice *stops,
                                         throng_handle traveller)
{
    const choice_rule rule = from->onward.rule;
    if (rule == CHOOSE_SHARE)
        return choice_draw(stops, throng_random_of(self, traveller));
    if (rule == CHOOSE_TURN)
        return take_turn(self, from, stops);
    return rule == CHOOSE_SHORTEST ? ranking_shortest(self, stops)
                                   : wayfinding_choose(self, from, stops, traveller);
}

static HOT station *choose(throng_agent *self, station *from, choice *stops,
                           throng_handle traveller)
{
    return stops->count == 1 ? stops->hops[0].to : choose_among(self, from, stops, traveller);
}

choice *routing_stops(routing *onward, const station *destination)
{
    size_t count = onward->by_destination.count;
    if (!destination || count == 0)
        return &onward->stops;
    route *first = onward->routes;
    for (; count > 1; count -= count / 2)
        first += first[count / 2].destination->node <= destination->node ? count / 2 : 0;
    return first->destination == destination ? &first->stops : &onward->stops;
}

static COLD station *strand(const station *from, const item_details *details)
{
    if (details->destination && from->onward.by_destination.count) {
        const char *name = throng_section_name(details->destination->section);
        throng_section_error(from->section, NULL,
                             "it has no route for an item bound for %s\n"
                             "  add `route.%s = ...`, or a `to` for all other items",
                             name, name);
    } else if (details->plan && details->leg < details->plan->count) {
        throng_section_error(from->section, NULL,
                             "an item has left its itinerary, on which %s is next, and has nowhere "
                             "to go from here\n  add `to = ...` to lead such items back to its "
                             "latest stop, or on to that one",
                             throng_section_name(details->plan->stops[details->leg]->section));
    } else {
        throng_section_error(from->section, NULL,
                             "an item has nowhere to go: no condition, route or itinerary gives it "
                             "a next stop\n  add `to = ...` for such items");
    }
    return from->net->nowhere;
}

void station_apply_settings(throng_agent *self, const station *at, throng_handle traveller)
{
    const throng_family *settings = &at->onward.settings;
    for (size_t i = 0; i < settings->count; i++)
        details_of(self, traveller)->attributes[settings->items[i].attribute] =
            item_value(self, traveller, settings->items[i].formula);
}

/* Whether the itinerary leads on from here: from its source, or from its latest stop. */
static bool follows_plan(item_details *details, const station *from)
{
    const itinerary *plan = details->plan;
    if (!plan || details->leg == plan->count)
        return false;
    details->leg += plan->stops[details->leg] == from;
    if (details->leg == 0)
        return from->type == THRONG_NODE_SOURCE;
    return details->leg < plan->count && plan->stops[details->leg - 1] == from;
}

static station *next_stop(throng_agent *self, station *from, throng_handle traveller)
{
    routing *onward = &from->onward;
    if (!from->detailed)
        return choose(self, from, &onward->stops, traveller);

    item_details *details = details_of(self, traveller);
    station_apply_settings(self, from, traveller);
    const bool planned = follows_plan(details, from);
    for (size_t i = 0; i < onward->conditions.count; i++)
        if (item_value(self, traveller, onward->conditions.items[i].formula) != 0)
            return station_of(onward->conditions.items[i].section);
    if (planned && onward->rule != CHOOSE_FASTEST)
        return details->plan->stops[details->leg];
    choice *stops = routing_stops(onward, details->destination);
    return stops->count ? choose(self, from, stops, traveller) : strand(from, details);
}

static HOT station *first_choice(throng_agent *self, station *from, throng_handle traveller)
{
    return from->only_choice ? from->only_choice : next_stop(self, from, traveller);
}

station *station_approach(throng_agent *self, station *from, throng_handle traveller, station *stop)
{
    for (size_t passes = 0; stop->needs_approach; passes++) {
        if (passes > MAX_PASSES + from->net->station_count) {
            throng_section_error(stop->section, NULL,
                                 "an item is sent round and round without ever stopping\n"
                                 "  lead it on to a queue, a path or a sink");
            return from->net->nowhere;
        }
        station *instead = stop->def->approach ? stop->def->approach(self, stop, traveller) : stop;
        if (instead != stop) {
            station_tell(self, THRONG_EVENT_BALK, traveller, from, stop, 0);
            stop = instead;
        } else if (stop->def->admit) {
            break;
        } else {
            station_tell(self, THRONG_EVENT_PASS, traveller, from, stop, 0);
            stop = first_choice(self, stop, traveller);
        }
    }
    return stop;
}

static OUT_OF_LINE station *work_out(throng_agent *self, station *from, throng_handle traveller)
{
    return station_approach(self, from, traveller, first_choice(self, from, traveller));
}

HOT station *station_route(throng_agent *self, station *from, throng_handle traveller)
{
    return LIKELY(from->only_stop) ? from->only_stop : work_out(self, from, traveller);
}

void routing_start(station *at)
{
    const routing *onward = &at->onward;
    if (onward->stops.count != 1 || onward->settings.count || onward->conditions.count ||
        onward->by_destination.count || at->net->has_itineraries)
        return;
    at->only_choice = onward->stops.hops[0].to;
    if (!at->only_choice->needs_approach)
        at->only_stop = at->only_choice;
}
