/* Shortening by bisection of the rounds, and by leaving out ever smaller runs of detours. */
#include "experiment/shortening.h"

#include <stdlib.h>

static const curfew no_curfew = {.deadline = WALL_NEVER};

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

static void drop_detours_after_finding(itinerary *route, const attempt *outcome)
{
    while (route->count && route->items[route->count - 1].move >= outcome->moves)
        route->count--;
}

void counterexample_transcribe(studio *own, counterexample *example, const choice_tape *tape)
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

/* Without those from `from` up to `to`, and in the order of places. */
static bool copy_route(const itinerary *whole, size_t from, size_t to, itinerary *part)
{
    if (!ARRAY_RESERVE(*part, whole->count))
        return false;
    for (size_t i = 0; i < whole->count; i++)
        if (i < from || i >= to)
            part->items[part->count++] = whole->items[i];
    itinerary_sort_by_place(part);
    return true;
}

typedef struct {
    studio *room;
    counterexample *best;
    const curfew *stop;
} cutter;

/* Adopts the variant if it shows the fault no later, and has fewer detours or rounds. */
static bool try_variant(const cutter *own, size_t from, size_t to, int64_t last_round)
{
    counterexample *best = own->best;
    itinerary route = {0}, taken = {0};
    attempt result = {0};
    guide lead = {.route = &route, .taken = &taken};
    if (copy_route(&best->route, from, to, &route))
        attempt_run(own->room,
                    &(attempt_def){guide_chooser(&lead), best->lanes, last_round, *own->stop, NULL},
                    &result);
    free(route.items);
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
    while (last_round_of(&own->best->outcome) > sound + 1 && !curfew_has_come(own->stop)) {
        const int64_t middle = (sound + own->best->outcome.rounds) / 2;
        if (!try_variant(own, 0, 0, middle))
            sound = middle;
    }
}

static bool drop_runs_of(const cutter *own, size_t length)
{
    bool dropped = false;
    for (size_t from = 0; from < own->best->route.count && !curfew_has_come(own->stop);) {
        if (try_variant(own, from, from + length, last_round_of(&own->best->outcome)))
            dropped = true;
        else
            from += length;
    }
    return dropped;
}

bool counterexample_shorten(studio *own, counterexample *example, const curfew *stop)
{
    const cutter shears = {own, example, stop};
    for (bool shorter = true; shorter;) {
        end_earlier(&shears);
        shorter = false;
        for (size_t length = example->route.count; length > 0; length /= 2)
            shorter |= drop_runs_of(&shears, length);
    }
    return !curfew_has_come(stop);
}

void counterexample_repeat(studio *own, const counterexample *example, guide_wrapper wrap,
                           void *context, const char *record, attempt *result)
{
    itinerary route = {0};
    guide lead = {.route = &route};
    if (copy_route(&example->route, 0, 0, &route))
        attempt_run(own,
                    &(attempt_def){wrap(context, guide_chooser(&lead)), example->lanes,
                                   last_round_of(&example->outcome), no_curfew, record},
                    result);
    else
        attempt_lacks_memory(result);
    free(route.items);
}
