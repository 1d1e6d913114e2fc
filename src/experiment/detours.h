/* A schedule, written as its detours from the plain order. A detour names its place by agents and
 * times, not by a count of moves, so it keeps its meaning when an earlier one is left out. */
#ifndef EXPERIMENT_DETOURS_H
#define EXPERIMENT_DETOURS_H

#include "experiment/attempt.h"

typedef struct {
    uint64_t place;   /* a hash of the round, who moved last, and how often it has in the round */
    throng_key racer; /* who began the round on the lane that is to move */
    int64_t round, move; /* how many came before it, when it was last taken */
} detour;

typedef ARRAY_OF(detour) detour_list;

/* For one run: follows `tape` or else `route`, and adds the detours that it takes to `taken`. The
 * route must be in the order of places. With neither, it keeps to the plain order. */
typedef struct {
    const choice_tape *tape;
    const detour_list *route;
    detour_list *taken; /* may be NULL */
    /* May be NULL. Gets the first detours that could have been taken in one round. */
    detour_list *offers;
    int64_t offers_round;

    /* Private, and zero at first. */
    size_t read, last_lane;
    int64_t rounds, moves;
    throng_time instant;
    uint64_t round_hash, place;
    throng_key racers[ATTEMPT_MAX_LANES];
    uint64_t moves_of[ATTEMPT_MAX_LANES];
} guide;

throng_chooser guide_chooser(guide *own);
void detour_list_sort_by_place(detour_list *route);

#endif
