/* Least-time routing: an A* search over the stations as they stand now. It goes on through those
 * where the item chooses or has one way on, and ends at the goal or where chance decides. From
 * there the time is the mean over further searches. */
#include "network/atlas.h"
#include "network/lineup.h"
#include "network/path.h"
#include "network/queue.h"
#include "network/source.h"

/* The ticks that missing the goal counts for: more than any journey, so the surest way wins. */
static const double missed = 1e21;
/* Those of a wait that may never end. */
static const double endless = 1e18;
/* Of equally good stations, this takes the nearest to the goal first, and spares the rest. */
static const double haste = 1 + 1e-9;
/* Waits change as an item travels, and could lure it to and fro. After so many choices that lead
 * no nearer to its goal than it has been, it takes only stops that do lead nearer. */
enum { MAX_DETOURS = 16 };

typedef struct {
    const station *goal;
    double nearest;
    uint32_t count;
} detours;

typedef struct {
    throng_agent *self;
    atlas *maps;
    notebook *book;
    uint64_t number;
    const station *goal, *destination;
    const double *chart;
    double own_speed;
    const station *holder;
    bool wants_room; /* in the stop that it chooses */
} query;

typedef struct {
    double ticks; /* INFINITY if no way leads there */
    uint32_t first;
    const station *end; /* the goal, or where chance takes over */
} journey;

static HOT double stay_at(const query *asked, const station *at)
{
    reckoning *known = &asked->book->reckonings[at->node];
    if (known->priced == asked->number)
        return known->stay;
    double stay = 0;
    if (at->def->expected_stay) {
        throng_enter(asked->self, at->guard);
        stay = at->def->expected_stay(asked->self, at);
        throng_leave_quietly(asked->self, at->guard);
    }
    if (!isnan(asked->own_speed) && at->type == THRONG_NODE_PATH)
        stay = fmax(stay, path_free_time((const path *)at, asked->own_speed));
    known->priced = asked->number;
    return known->stay = (stay > endless ? endless : stay > 0 ? stay : 0) + 1;
}

/* How likely a `when` is to hold for this item. Evens, if nothing tells. */
static double chance_of(const query *asked, const throng_formula *condition)
{
    const double value = throng_formula_foresee(condition, asked->self);
    if (!isnan(value))
        return value != 0;
    const double mean = throng_formula_mean(condition);
    return mean >= 0 && mean <= 1 ? mean : 0.5;
}

static bool is_free_choice(const station *at, const choice *stops)
{
    return stops->count <= 1 || at->onward.rule == CHOOSE_FASTEST;
}

/* The stops that the item may take from here; false if chance decides. */
static HOT bool stops_after(const query *asked, station *at, hop *forced, choice *stops)
{
    const throng_family *conditions = &at->onward.conditions;
    for (size_t i = 0; i < conditions->count; i++) {
        const double chance = chance_of(asked, conditions->items[i].formula);
        if (chance > 0) {
            forced->to = station_of(conditions->items[i].section);
            *stops = (choice){.hops = forced, .count = 1};
            return chance == 1;
        }
    }
    const choice *listed = routing_stops(&at->onward, asked->destination);
    *stops = (choice){.hops = listed->hops, .count = listed->count};
    return is_free_choice(at, stops);
}

static journey search_from(const query *asked, const choice *stops, double within, size_t depth);

typedef struct {
    const station *at;
    double ticks, returning; /* the latter: the chance of coming straight back to `at` */
} prospect;

static void weigh(const query *asked, prospect *sum, double chance, choice stops, size_t depth)
{
    if (chance == 0)
        return;
    const journey best = search_from(asked, &stops, INFINITY, depth);
    sum->ticks += chance * fmin(best.ticks, missed);
    sum->returning += best.end == sum->at ? chance : 0;
}

/* The expected ticks from leaving a station where chance decides. Until that is known, searches
 * that come back to it use its lower bound. */
static double forecast(const query *asked, station *at, size_t depth)
{
    reckoning *known = &asked->book->reckonings[at->node];
    if (known->forecast == asked->number)
        return known->rest;
    const double least = asked->chart[at->node];
    if (depth == ATLAS_MAX_DEPTH)
        return least;
    known->forecast = asked->number;
    known->rest = least;

    prospect sum = {.at = at};
    double left = 1;
    const throng_family *conditions = &at->onward.conditions;
    for (size_t i = 0; i < conditions->count; i++) {
        const double chance = left * chance_of(asked, conditions->items[i].formula);
        hop forced = {.to = station_of(conditions->items[i].section)};
        weigh(asked, &sum, chance, (choice){.hops = &forced, .count = 1}, depth);
        left -= chance;
    }
    const choice *stops = routing_stops(&at->onward, asked->destination);
    if (is_free_choice(at, stops))
        weigh(asked, &sum, left, (choice){.hops = stops->hops, .count = stops->count}, depth);
    else
        for (size_t i = 0; i < stops->count; i++)
            weigh(asked, &sum, left * stops->hops[i].share,
                  (choice){.hops = &stops->hops[i], .count = 1}, depth);

    /* Each return starts the same prospect again, which makes a geometric series. */
    if (sum.returning < 1 - 1e-9)
        sum.ticks = (sum.ticks - sum.returning * least) / (1 - sum.returning);
    return known->rest = fmin(fmax(sum.ticks, least), missed);
}

static void reach(const query *asked, frontier *level, uint64_t number, const station *at,
                  double entered_at, uint32_t first)
{
    const bool arrived = is_goal(at, asked->goal);
    const double rest = arrived ? 0 : asked->chart[at->node];
    if (isinf(rest))
        return;
    const double left_at = entered_at + (arrived ? 0 : stay_at(asked, at));
    waypoint *point = &level->waypoints[at->node];
    /* A gain of rounding error alone would set off the whole search again from here. */
    if (point->search == number && point->left_at <= left_at * haste)
        return;
    *point = (waypoint){number, left_at, first, arrived};
    heap_file(&level->open, at->node, lineup_rank_of(left_at + rest * haste));
}

static bool loses_items(const station *at)
{
    return (at->type == THRONG_NODE_SOURCE && ((const source *)at)->when_full == WHEN_FULL_LOSE) ||
           (at->type == THRONG_NODE_QUEUE && ((const queue *)at)->when_full != FULL_WAIT);
}

/* Of a stop that leads to the goal. A path's start is taken for a moment by each item, and a longer
 * wait for it is part of its stay; so that counts only if the item cannot wait. */
static bool is_full(const query *asked, station *stop)
{
    while (!stop->def->admit && stop->only_choice && !is_goal(stop, asked->goal))
        stop = stop->only_choice;
    if (!stop->def->has_room || (stop->type == THRONG_NODE_PATH && !loses_items(asked->holder)))
        return false;
    throng_enter(asked->self, stop->guard);
    if (stop->def->catch_up)
        stop->def->catch_up(asked->self, stop, false);
    const bool full = !station_has_room(stop, asked->holder);
    throng_leave(asked->self, stop->guard);
    return full;
}

/* Whether a way leads on from here to the goal that takes no longer than charted. The search would
 * follow it, so this goes depth first and spares it the side turnings. It tries no station twice,
 * and none that the search has reached. */
static OUT_OF_LINE bool has_clear_run(query asked, const waypoint *reached, uint64_t number,
                                      station *at)
{
    reckoning *known = asked.book->reckonings;
    known[at->node].scouted = number;
    known[at->node].came_from = NULL;
    hop forced;
    for (choice next; at && stops_after(&asked, at, &forced, &next);) {
        const double allowed = asked.chart[at->node] * (1 + 2 * DBL_EPSILON);
        for (size_t i = 0; allowed == 0 && i < next.count; i++)
            if (is_goal(next.hops[i].to, asked.goal))
                return reached[next.hops[i].to->node].search != number;
        station *from = at;
        at = known[from->node].came_from;
        for (size_t i = 0; i < next.count; i++) {
            station *to = next.hops[i].to;
            const uint32_t node = to->node;
            if (asked.chart[node] < allowed && known[node].scouted != number &&
                reached[node].search != number &&
                asked.chart[node] + stay_at(&asked, to) <= allowed) {
                known[node].scouted = number;
                known[node].came_from = from;
                at = to;
                break;
            }
        }
    }
    return false;
}

/* The starting stop whose stations a search has been taking, and a key that no other's is below. */
typedef struct {
    uint32_t first;
    int64_t bar;
} lead;

/* Whether the station taken is ahead of all other stops' by more than rounding can undo. */
static bool leads_clearly(lead *held, uint32_t first, int64_t key)
{
    enum { ROUNDINGS = 1024 };
    if (first != held->first || key > held->bar)
        *held = (lead){first, key};
    return key < held->bar - ROUNDINGS;
}

/* Through those of the stops that are less than `within` from the goal. */
static journey search_from(const query *asked, const choice *stops, double within, size_t depth)
{
    frontier *level = atlas_frontier(asked->self, asked->maps, asked->book, depth);
    const uint64_t number = ++asked->book->serial;
    for (uint32_t i = 0; level && i < stops->count; i++) {
        station *to = stops->hops[i].to;
        if ((is_goal(to, asked->goal) || asked->chart[to->node] < within) &&
            !(depth == 0 && asked->wants_room && is_full(asked, to)))
            reach(asked, level, number, to, 0, i);
    }
    /* A recording holds each lock that a search takes, so there it must take them all. */
    const bool scouts = depth == 0 && !throng_takes_locks(asked->self);
    for (lead held = {0}; level && !heap_is_empty(&level->open);) {
        const int64_t key = heap_least_key(&level->open);
        station *at = asked->maps->net->by_node[heap_pop(&level->open)];
        waypoint *point = &level->waypoints[at->node];
        if (point->final) {
            const double rest = is_goal(at, asked->goal) ? 0 : forecast(asked, at, depth + 1);
            return (journey){point->left_at + rest, point->first, at};
        }
        if (scouts && leads_clearly(&held, point->first, key) &&
            has_clear_run(*asked, level->waypoints, number, at))
            return (journey){point->left_at + asked->chart[at->node], point->first, asked->goal};
        hop forced;
        choice next;
        if (stops_after(asked, at, &forced, &next)) {
            for (size_t i = 0; i < next.count; i++)
                reach(asked, level, number, next.hops[i].to, point->left_at, point->first);
        } else {
            point->final = true;
            heap_file(&level->open, at->node,
                      lineup_rank_of(point->left_at + forecast(asked, at, depth + 1)));
        }
    }
    return (journey){.ticks = INFINITY};
}

/* Conditions further on see the item's attributes, but for those that may be set again by then. */
static void present(const query *asked, const station *from, const double *attributes)
{
    for (size_t i = 0; i < from->net->attribute_count; i++) {
        const station *setter = asked->maps->setters[i];
        asked->book->attributes[i] = !setter || setter == from ? attributes[i] : NAN;
    }
    throng_set_subject(asked->self, asked->book->attributes);
}

/* A stop that is full is taken only if no other surely leads to the goal. */
static journey choose_with_room(query *asked, const choice *stops, double within)
{
    const journey best = search_from(asked, stops, within, 0);
    if (isinf(best.ticks) || !is_full(asked, stops->hops[best.first].to))
        return best;
    asked->wants_room = true;
    const journey other = search_from(asked, stops, within, 0);
    asked->wants_room = false;
    return other.ticks < endless ? other : best;
}

static journey choose_within_detours(query *asked, const station *from, const choice *stops,
                                     detours *taken)
{
    const double distance = asked->chart[from->node];
    if (taken->count == 0 || taken->goal != asked->goal || distance < taken->nearest)
        *taken = (detours){asked->goal, distance, 0};
    taken->count += taken->count <= MAX_DETOURS;
    if (taken->count > MAX_DETOURS) {
        const journey onward = choose_with_room(asked, stops, distance);
        if (onward.ticks < missed)
            return onward;
    }
    return choose_with_room(asked, stops, INFINITY);
}

static COLD void refuse(const station *from, const station *goal)
{
    throng_section_error(from->section, "choose",
                         "an item cannot reach %s from here, by any of the stops\n"
                         "  add a way there, or check the routes and conditions further on",
                         goal ? throng_section_name(goal->section) : "a sink");
}

static void keep_detours(throng_archive *archive, const item_trait *trait, throng_handle kept)
{
    detours *taken = trait_of(throng_archive_self(archive), trait, kept);
    throng_keep_group(archive, "detours");
    station_keep_pointer(archive, "goal", &taken->goal);
    throng_keep(archive, "nearest", &taken->nearest);
    throng_keep(archive, "count", &taken->count);
    throng_keep_close(archive);
}

bool wayfinding_prepare(station *at)
{
    return atlas_of(at, (item_trait){.size = sizeof(detours), .keep = keep_detours});
}

station *wayfinding_choose(throng_agent *self, station *from, const choice *stops,
                           throng_handle traveller)
{
    const item_details *details = details_of(self, traveller);
    atlas *maps = from->net->atlas;
    query asked = {.self = self,
                   .maps = maps,
                   .book = atlas_borrow(self, maps),
                   .goal = item_goal(self, traveller),
                   .destination = details->destination,
                   .holder = item_of(self, traveller)->at,
                   .own_speed = details->attributes[THRONG_ITEM_SPEED]};
    if (!asked.book)
        return from->net->nowhere;
    asked.number = ++asked.book->serial;
    asked.chart = atlas_chart(self, maps, asked.book, asked.goal);
    journey best = {.ticks = INFINITY};
    if (asked.chart) {
        present(&asked, from, details->attributes);
        best =
            choose_within_detours(&asked, from, stops, trait_of(self, &maps->detours, traveller));
        item_present(self, traveller);
    }
    atlas_return(self, maps, asked.book);
    if (best.ticks < missed * (1 - 1e-9))
        return stops->hops[best.first].to;
    refuse(from, asked.goal);
    return from->net->nowhere;
}
