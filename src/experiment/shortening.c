/* Shortening by bisection of the rounds, by leaving out ever smaller runs of detours, and by
 * merging pairs of them. */
#include "experiment/shortening.h"

#include <stdlib.h>

static const cutoff no_curfew = {.deadline = WALL_NEVER};

/* Invariants are checked when a run ends, so one that was cut must be cut in the same place. */
static int64_t last_round_of(const attempt *outcome)
{
    return outcome->found == FOUND_BROKEN_INVARIANT ? outcome->rounds : 0;
}

static bool is_alike(const attempt *one, const attempt *other)
{
    return one->found == other->found &&
           (one->found != FOUND_UNMET_REQUIREMENT || one->requirement == other->requirement);
}

static void drop_detours_after_finding(detour_list *route, const attempt *outcome)
{
    while (route->count && route->items[route->count - 1].move >= outcome->moves)
        route->count--;
}

void counterexample_transcribe(attempt_runner *own, counterexample *example,
                               const choice_tape *tape)
{
    guide lead = {.tape = tape, .taken = &example->route};
    attempt again;
    attempt_run(own,
                &(attempt_def){guide_chooser(&lead), example->lanes,
                               last_round_of(&example->outcome), no_curfew, NULL},
                &again);
    if (again.found != FOUND_ERROR && !is_alike(&again, &example->outcome)) {
        again = (attempt){.found = FOUND_ERROR};
        throng_error_set(&again.error, THRONG_BROKEN_INVARIANT,
                         "throng: a schedule failed once, but not when it was repeated: %s\n"
                         "  an agent learns something outside protected operations",
                         example->outcome.error.message);
    }
    example->outcome = again;
    drop_detours_after_finding(&example->route, &again);
}

/* A change to a route: the detours from `from` up to `to` give way to `instead`, or to none. */
typedef struct {
    size_t from, to;
    const detour *instead;
} edit;

/* The copy is in the order of places. */
static bool copy_route(const detour_list *whole, edit change, detour_list *copy)
{
    for (size_t i = 0; i < whole->count; i++)
        if ((i < change.from || i >= change.to) && !ARRAY_PUSH(*copy, whole->items[i]))
            return false;
    if (change.instead && !ARRAY_PUSH(*copy, *change.instead))
        return false;
    detour_list_sort_by_place(copy);
    return true;
}

typedef struct {
    attempt_runner *room;
    counterexample *best;
    const cutoff *stop;
} cutter;

static void run_variant(const cutter *own, edit change, int64_t last_round, guide lead,
                        attempt *result)
{
    detour_list route = {0};
    lead.route = &route;
    if (copy_route(&own->best->route, change, &route))
        attempt_run(
            own->room,
            &(attempt_def){guide_chooser(&lead), own->best->lanes, last_round, *own->stop, NULL},
            result);
    else
        attempt_lacks_memory(result);
    free(route.items);
}

/* Adopts the variant if it shows the fault no later, and has fewer detours or rounds. */
static bool try_variant(const cutter *own, edit change, int64_t last_round)
{
    counterexample *best = own->best;
    detour_list taken = {0};
    attempt result = {0};
    run_variant(own, change, last_round, (guide){.taken = &taken}, &result);
    drop_detours_after_finding(&taken, &result);
    const bool better =
        is_alike(&result, &best->outcome) &&
        (result.time <= best->outcome.time || result.found == FOUND_UNMET_REQUIREMENT) &&
        (taken.count < best->route.count ||
         (taken.count == best->route.count && result.rounds < best->outcome.rounds));
    free(better ? best->route.items : taken.items);
    if (better)
        *best = (counterexample){taken, best->lanes, result};
    return better;
}

static void end_earlier(const cutter *own)
{
    int64_t sound = 0;
    while (last_round_of(&own->best->outcome) > sound + 1 && !cutoff_has_come(own->stop)) {
        const int64_t middle = (sound + own->best->outcome.rounds) / 2;
        if (!try_variant(own, (edit){0}, middle))
            sound = middle;
    }
}

static bool drop_runs_of(const cutter *own, size_t length)
{
    bool dropped = false;
    for (size_t from = 0; from < own->best->route.count && !cutoff_has_come(own->stop);) {
        if (try_variant(own, (edit){from, from + length, NULL}, last_round_of(&own->best->outcome)))
            dropped = true;
        else
            from += length;
    }
    return dropped;
}

/* Two detours in one round may do what one would, if another racer began. */
static bool merge_pair(const cutter *own, size_t first)
{
    const int64_t round = own->best->route.items[first].round;
    if (own->best->route.items[first + 1].round != round)
        return false;
    detour_list offers = {0};
    attempt result;
    edit change = {first, first + 2, NULL};
    run_variant(own, change, round + 1, (guide){.offers = &offers, .offers_round = round}, &result);
    bool merged = false;
    for (size_t i = 0; i < offers.count && !merged && !cutoff_has_come(own->stop); i++) {
        change.instead = &offers.items[i];
        merged = try_variant(own, change, last_round_of(&own->best->outcome));
    }
    free(offers.items);
    return merged;
}

bool counterexample_shorten(attempt_runner *own, counterexample *example, const cutoff *stop)
{
    const cutter shears = {own, example, stop};
    for (bool shorter = true; shorter;) {
        end_earlier(&shears);
        shorter = false;
        for (size_t length = example->route.count; length > 0; length /= 2)
            shorter |= drop_runs_of(&shears, length);
        for (size_t i = 0; !shorter && i + 1 < example->route.count && !cutoff_has_come(stop); i++)
            shorter = merge_pair(&shears, i);
    }
    return !cutoff_has_come(stop);
}

void counterexample_repeat(attempt_runner *own, const counterexample *example, guide_wrapper wrap,
                           void *context, const char *record, attempt *result)
{
    detour_list route = {0};
    guide lead = {.route = &route};
    if (copy_route(&example->route, (edit){0}, &route))
        attempt_run(own,
                    &(attempt_def){wrap(context, guide_chooser(&lead)), example->lanes,
                                   last_round_of(&example->outcome), no_curfew, record},
                    result);
    else
        attempt_lacks_memory(result);
    free(route.items);
}
