/* Exhaustive search with dynamic partial-order reduction, by source sets and sleep sets. Schedules
 * that differ only in the order of moves on different objects end alike, so one of them is enough.
 *
 *   do
 *       run the model anew with reduction_chooser(&search);
 *   while (reduction_advance(&search));
 */
#ifndef EXPERIMENT_PARTIAL_ORDER_REDUCTION_H
#define EXPERIMENT_PARTIAL_ORDER_REDUCTION_H

#include "experiment/attempt.h"

/* A point at which several lanes could move. Sets of lanes have a bit for each. Addresses differ
 * from run to run, so nothing that outlasts a run names an object. */
typedef struct {
    uint64_t enabled;
    uint64_t wanted; /* a race has shown that these must be tried here */
    uint64_t asleep; /* what follows their moves has been tried, here or earlier */
    uint32_t round;
    uint8_t chosen;
} choice_point;

/* A move of the present round. */
typedef struct {
    const void *object;
    size_t lane;
    size_t fork;     /* at which it was chosen, or SIZE_MAX */
    size_t released; /* the move in which its lock was given back */
} past_move;

/* Starts zeroed. But for the last three, the fields are private. */
typedef struct {
    ARRAY_OF(choice_point) path;

    /* The run. */
    size_t depth;
    uint32_t round, first_new_round;
    uint64_t asleep;
    bool redundant; /* all that could move was asleep, so it leads to nothing new */

    /* The round. */
    size_t width, last_lane;
    bool crowded, studied;
    ARRAY_OF(past_move) moves;
    /* For each move and lane: 1 + the lane's latest move that must come before it, or 0. */
    ARRAY_OF(uint32_t) clocks;
    uint32_t latest[ATTEMPT_MAX_LANES]; /* 1 + each lane's latest move */

    /* With any of these, the end of the search proves nothing. */
    bool too_deep;     /* a run had more forks than can be kept */
    bool unrepeatable; /* the same choices led somewhere else */
    bool out_of_memory;
} reduction;

throng_chooser reduction_chooser(reduction *own);
/* After a run: turns to the next schedule. False if none is left. */
bool reduction_advance(reduction *own);
void reduction_free(reduction *own);

#endif
