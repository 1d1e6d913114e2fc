/* What happens at a path's end, as a limit on all items behind, in line places and line times. */
#ifndef NETWORK_BOUND_H
#define NETWORK_BOUND_H

#include "network/course.h"

/* From `tail.when` until the next bound, no item gets past either course. */
typedef struct {
    course tail;     /* the latest item to leave, as this path moves it; or the leader, held */
    course overhang; /* that item as the next path moves it, or NO_COURSE */
    int64_t left;    /* how many had left */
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

#endif
