/* The items on a path that are slower than all behind them, and so may be what holds up its mouth.
 * Courses are in line places and line times. Each operation takes amortised constant time. */
#ifndef NETWORK_PACERS_H
#define NETWORK_PACERS_H

#include "network/course.h"
#include "network/deque.h"

typedef struct {
    course motion;
    int64_t rank;
} pacer;

typedef struct {
    pacer of;
    exact yields; /* when it catches up with the contender before it, or FAR */
} contender;

/* It starts zeroed. */
typedef struct {
    DEQUE_OF(pacer) all; /* in order of entry, and so of speed */
    /* Those after the first that are hindmost, or will be, latest last. One that catches up with
     * another on the path stays behind the first pacer, or a bound, until it is the first itself.
     * One that leaves before it is caught matters only as the first. */
    DEQUE_OF(contender) contenders;
} pacers;

/* Of an item that has just entered a path of this length. False if memory runs out. */
bool pacers_add(pacers *set, const course *free, int64_t rank, exact length);
/* Forgets the items before this rank. */
void pacers_drop(pacers *set, int64_t left);
/* Of them and another course. The time never goes back. */
const course *pacers_hindmost(pacers *set, const course *other, exact time);
/* After that: a time no later than when the hindmost catches up with one of them, or FAR. */
exact pacers_next_meeting(const pacers *set, const course *hindmost, exact time);
void pacers_free(pacers *set);

#endif
