/* Schedules: the order in which agents win protected objects. It can be recorded from real threads,
 * replayed, or chosen move by move. Any model gets all three, if its agents learn nothing except
 * through protected operations, their own streams and the time that they are given. */
#ifndef THRONG_SCHEDULE_H
#define THRONG_SCHEDULE_H

#include "throng/sim.h"
#include "throng/watch.h"

THRONG_BEGIN_API

/* The version of the bytes that these two pass. */
enum { THRONG_SCHEDULE_FORMAT = 1 };

/* Gets the schedule in pieces, a few a second. Each ends at a safepoint, so a replay can end after
 * any. It runs at a safepoint, on any thread, and may call throng_fail. */
typedef struct {
    void (*write)(void *context, const uint8_t *bytes, size_t count);
    void *context;
} throng_schedule_writer;

/* Gives the same pieces back, each valid until the next call, and then 0. */
typedef struct {
    size_t (*read)(void *context, const uint8_t **bytes);
    void *context;
} throng_schedule_reader;

/* All of these come before the run, on `threads` or `realtime`, and fail the simulation if they
 * return false. Recording changes no result. */
bool throng_record(throng_sim *sim, throng_schedule_writer writer);
/* The simulation must have the model and the settings of the recorded one. It then runs on the
 * caller's thread alone. One that leaves its schedule fails with THRONG_BROKEN_INVARIANT, and says
 * where; one whose schedule was cut short ends as interrupted. */
bool throng_replay(throng_sim *sim, throng_schedule_reader reader);

/* ---- Choosing, on `threads` ---- */

/* What one lane would do next: take a lock, and go on until it needs the next. */
typedef struct {
    size_t lane;                   /* an index into its round's racers */
    throng_handle agent;           /* whose step it is in, or was in last */
    const throng_protected *guard; /* NULL if it is not a protected object's lock */
    const void *object;            /* moves with different objects commute */
    bool nested;                   /* the lane holds a lock already */
    bool blocked;                  /* another holds this one, so the move cannot be chosen */
} throng_move;

/* The agents that begin a round, a lane each, in the order of their lots. */
typedef struct {
    const throng_handle *racers;
    size_t count;
    /* More are due than there are lanes. They follow on whichever lane comes free, so no two moves
     * are sure to commute. */
    bool crowded;
    /* Its timers were set by racers of this instant, for their own phase or an earlier one. So on
     * `fibers` its agents could have come between those racers. */
    bool cuts_in;
} throng_round;

typedef struct {
    /* Returns the index of a move that is not blocked; there always is one. They are in the order
     * of their lanes, and `self` has the time. */
    size_t (*choose)(void *context, throng_agent *self, const throng_move *moves, size_t count);
    /* May be NULL. At a safepoint: nothing before commutes with anything after. */
    void (*round)(void *context, throng_agent *self, const throng_round *round);
    void *context;

    /* These may be NULL too. They tell what happens in the latest move, or before a round's first:
     * a lock is given back (and its agent now `waits` on an entry), the model says what it does, or
     * it emits an event. */
    void (*release)(void *context, const void *object, bool waits);
    void (*hear)(void *context, throng_agent *self, const char *words);
    void (*witness)(void *context, throng_agent *self, const throng_event *event);
} throng_chooser;

/* Stacks for lanes, which one simulation after another may use. NULL if memory runs out. */
typedef struct throng_stage throng_stage;
throng_stage *throng_stage_create(int lanes);
void throng_stage_destroy(throng_stage *stage);

/* The run then takes place on the caller's thread, with no clock thread. Of agents that are due
 * together, as many as there are workers race, and the others follow by lot. The stage must have
 * that many lanes. It can be recorded too. */
bool throng_conduct(throng_sim *sim, throng_stage *stage, throng_chooser chooser);

THRONG_END_API

#endif
