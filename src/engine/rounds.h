/* The rules of `threads`, whoever carries them out: real threads, or stacks on one.
 *
 * A round is all timers of one time and phase. Its agents race, a few at a time: each lane is a
 * baton, which goes to the next agent that its step readied, or else to the next that is due.
 * Whoever puts down the last baton is alone, so it is at a safepoint, and opens the next round.
 * Summoned agents answer in a round of their own, on one baton.
 *
 * With a skew, a round goes on into later times, and batons that were put down are dealt again. */
#ifndef ENGINE_ROUNDS_H
#define ENGINE_ROUNDS_H

#include "engine/drift.h"

/* An engine's own structure begins with one. */
typedef struct {
    engine common;
    /* Has `lane->current` take its turn on the lane, elsewhere. */
    void (*pass_baton)(throng_agent *lane);
    void (*begin_round)(throng_agent *lane); /* may be NULL */
    /* Under the lock: the turn that a baton takes next, or NULL. Without it, the first due does. */
    record *(*choose_turn)(throng_agent *lane);
    bell finished;

    uint32_t lock; /* guards the next four during a round */
    agenda timers;
    int batons;
    bool lockstep_ran;
    drift clocks;

    /* Set between rounds. */
    throng_time now;
    throng_phase phase;
    bool drifting;
    handle_array summoned; /* not empty only in a round of answers */
    size_t answered;
} rounds;

bool rounds_init(throng_sim *sim);
void rounds_free(throng_sim *sim);

/* For engine_hooks. */
void rounds_set_timer(throng_agent *lane, record *agent, throng_time time);
bool rounds_clear_deadline(throng_agent *lane, record *agent);

/* Under the lock, or between rounds: takes the first turn of this round off the agenda, if any. */
record *rounds_take_due(const throng_agent *lane);

/* These two return who gets the lane next. With NULL it is no longer the caller's, and `finished`
 * has rung if the run is over. */
record *rounds_open(throng_agent *lane);
record *rounds_take_turn(throng_agent *lane, record *agent);

#endif
