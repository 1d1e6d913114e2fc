/* What happens at a path's end, as a limit on all items behind, in line places and line times. */
#ifndef NETWORK_BOUND_H
#define NETWORK_BOUND_H

#include "network/course.h"

/* See bound_hull.c. */
typedef struct {
    double turn;        /* the speed, times `side`, above which the next holds an item back more */
    int32_t next, leap; /* how far on the next in its chain is, and a later one */
    uint32_t depth;     /* how many follow it there */
    int8_t side;        /* which way the chain runs; 0 until the rest is set */
} hull_link;

/* From `tail.when` until the next bound, no item gets past either course. */
typedef struct {
    course tail;     /* the latest item to leave, as this path moves it; or the leader, held */
    course overhang; /* that item as the next path moves it, or NO_COURSE */
    int64_t left;    /* how many had left */
    hull_link hull;
} bound;

static inline bool outruns_tail(const bound *limit)
{
    return limit->overhang.acceleration > limit->tail.acceleration;
}

/* Where the overhang outruns the tail: the course of an item that keeps up for as long as it can,
 * from the time when it no longer does, which may be FAR. `speed` is its own, unless it rolls. */
course bound_parting(const bound *limit, double speed);
/* The course that holds items back at this time. It may be put into `parting`. */
const course *bound_binding(const bound *limit, exact time, course *parting);
/* The same, told from this time. */
course bound_course(const bound *limit, exact time);
/* Moves a course of steady speed back, by as much as the bound makes it lose before `until`. */
void bound_hold_back(const bound *limit, exact until, course *own);
/* What is left of an item's free course after these bounds, the last of which lasts `until`. */
course bounds_lag(const bound *first, const bound *last, const course *free, exact until);
/* The same without going through them, for one item after another as each is the leader. */
course bounds_lag_of_leader(bound *first, bound *last, const course *free, exact until,
                            double top_speed);

#endif
