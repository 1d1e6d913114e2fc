/* The timers of a virtual-time engine. Those of the future are ordered by time alone, which is all
 * that most need. When several fall on one instant they move to a second queue, ordered by phase
 * and then by precedence. Not thread-safe. */
#ifndef ENGINE_AGENDA_H
#define ENGINE_AGENDA_H

#include "engine/tournament.h"
#include "kernel/lane.h"

typedef struct {
    tournament future; /* deadlines of timed calls are marked */
    tournament due;
    throng_time instant; /* of those that are due */
    uint64_t salt;
    bool shuffled;
} agenda;

bool agenda_init(agenda *timers, const throng_sim *sim);
void agenda_free(agenda *timers);

void agenda_set(agenda *timers, throng_agent *lane, record *agent, throng_time time,
                bool is_deadline);
/* Removes a timer that is due, or a deadline. False if it has been removed already. */
bool agenda_clear(agenda *timers, record *agent);

/* For a timer that the caller has put on a leaf of `future` itself, or has taken from there. */
void agenda_note_leaf(record *agent, uint32_t leaf);
void agenda_note_taken(record *agent);
/* For one that it keeps off the agenda. That stays in hand until it is cleared. */
void agenda_note_in_hand(record *agent);
bool agenda_is_in_hand(record *agent);

size_t agenda_count(const agenda *timers);
/* THRONG_NEVER if no timer is set. */
throng_time agenda_next_time(const agenda *timers);
/* Makes due all timers of the next time, those that were set for it since the last call too. */
void agenda_gather(agenda *timers, throng_agent *lane);
/* The first that is due, or NULL. */
record *agenda_first_due(const agenda *timers, const throng_agent *lane);

typedef void (*timer_visitor)(void *context, throng_handle agent, throng_time time);
/* In no meaningful order. */
void agenda_visit(const agenda *timers, timer_visitor visit, void *context);

/* Where clocks drift, a timer may be set for before those that are due. The three above are then
 * right only after this, which undoes the gathering. */
void agenda_rewind(agenda *timers, throng_agent *lane);
/* The first of all timers and its time, wherever it was set; or NULL. It may be cleared. */
record *agenda_peek(agenda *timers, throng_agent *lane, throng_time *time);

#endif
