/* Nowak and May's spatial prisoner's dilemma, with an agent at each location. */
#ifndef ECOLOGY_DILEMMA_H
#define ECOLOGY_DILEMMA_H

#include "throng/grid.h"

typedef enum { COOPERATE, DEFECT, STRATEGIES } strategy;
typedef enum { UPDATE_SYNCHRONOUS, UPDATE_POISSON } dilemma_update;
typedef enum { START_CENTRE, START_RANDOM, START_NONE } dilemma_start;

/* A player and its neighbours. */
enum { NEIGHBOURHOOD = 9 };

/* What a location shows to the others. The strategy before the latest turn is kept, so that a
 * synchronous generation needs no barrier: those who have yet to move read that one. */
typedef struct {
    int64_t turns;
    strategy now, before;
} stance;

typedef struct {
    double temptation, share;
    dilemma_start start;
    dilemma_update update;
    throng_painting at;

    const throng_section *section;
    throng_grid *grid;
    throng_kind *kind;
    throng_stock *stances;                        /* under the grid's locks */
    double scores[STRATEGIES][NEIGHBOURHOOD + 1]; /* by the cooperators that it plays */
    throng_look looks[STRATEGIES][STRATEGIES];    /* by the strategy before, and now */
    throng_time turn_length;

    /* On their own clocks, players change these under `guard`. Synchronous ones count their
     * switches, and these follow as counters are settled.
     * Invariant: the levels count the strategies on the grid. */
    throng_protected guard;
    throng_level following[STRATEGIES];
    int64_t switches;
    throng_counter switches_to[STRATEGIES];
    int64_t settled[STRATEGIES];
} dilemma;

extern const throng_section_kind dilemma_kind;

/* At a safepoint, or under the location's lock. */
stance dilemma_stance(const dilemma *game, size_t location);

/* Hooks of its entity. */
void dilemma_begin(throng_agent *self, void *object);
void dilemma_settle(throng_agent *self, void *object);

/* Hooks of its players. */
throng_wait player_turn_in_step(throng_agent *self);
throng_wait player_turn_alone(throng_agent *self);
void player_describe(throng_agent *self, throng_handle agent, throng_report *report);

#endif
