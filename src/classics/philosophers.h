/* Dijkstra's dining philosophers. Philosopher n has fork n on the left, and the next on the right.
 */
#ifndef CLASSICS_PHILOSOPHERS_H
#define CLASSICS_PHILOSOPHERS_H

#include "classics/cast.h"

/* Invariant: it has at most one holder, who alone puts it down. */
typedef struct {
    throng_protected guard;
    throng_entry take; /* when nobody holds it */
    int64_t number;
    int64_t holder; /* a philosopher's number, or 0 */
} table_fork;

/* He lets only so many sit down at once. Invariant: 0 <= seated <= seats. */
typedef struct {
    throng_protected guard;
    throng_entry sit; /* when a seat is free */
    int64_t seats, seated;
} footman;

typedef enum { THINKING, SITTING_DOWN, TAKING_FIRST, TAKING_SECOND, EATING, SATED } activity;

/* Only its philosopher writes to it, and others read it only at safepoints. So philosophers share
 * nothing but forks, and those who are not neighbours never wait for each other. */
typedef struct {
    activity doing;
    table_fork *first, *second;
    throng_time hungry_since;
    int64_t eaten; /* from time 0 */

    /* Since warm-up. */
    int64_t meals;
    throng_time waited, longest_wait;
} place;

typedef enum { FIRST_LEFT, FIRST_LOWER } first_fork;

typedef struct {
    int64_t count, meal_limit;
    const throng_formula *think, *eat;
    first_fork first;

    role philosophers;
    table_fork *forks;
    place *places;
    footman door;
    throng_look fork_look; /* THRONG_EMPTY unless it has the picture */

    /* Summed up from the places at safepoints. */
    throng_protected guard;
    throng_level eating, hungry;
    int64_t meals, fewest_meals;
    throng_time waited, longest_wait;
} dinner;

extern const throng_entry_def fork_take, footman_sit;

throng_wait philosopher_step(throng_agent *self);
void philosopher_describe(throng_agent *self, throng_handle agent, throng_report *report);

void dinner_stage(dinner *table);
void dinner_portray(throng_agent *self, const void *object, throng_keyframe *frame);

#endif
