/* Protected objects, as in Ada: functions read, procedures write, entries wait on a barrier.
 * Embed a throng_protected in the data that it guards. Functions and procedures are plain C
 * between throng_enter and throng_leave. */
#ifndef THRONG_PROTECTED_H
#define THRONG_PROTECTED_H

#include "throng/agent.h"

THRONG_BEGIN_API

/* Nested locks are taken in rising rank; within one rank, in rising address. */
typedef enum {
    THRONG_RANK_DECISION = 5, /* held while metrics are read and acted on */
    THRONG_RANK_DIAGRAM = 7,  /* signals read the metrics that they follow under it */
    THRONG_RANK_CREATURE = 10,
    THRONG_RANK_GRID = 20,
    THRONG_RANK_STATION = 30,
    THRONG_RANK_INNERMOST = 40
} throng_rank;

/* The fields are private. */
typedef struct {
    uint32_t lock;
    uint8_t rank;
    uint8_t winner; /* these two are kept in a recording and its replay */
    uint16_t wins;
    throng_time time;
    throng_entry *awaited; /* the entries that have waiters */
} throng_protected;

/* Both functions run under the lock, on whichever agent holds it, which is `self`. */
typedef struct {
    /* Reads only the guarded data. NULL is always open. */
    bool (*barrier)(const void *object);
    /* Returns what the caller waits for next: throng_go_on to resume it, a call to requeue it
     * (here or on another object), a time, or throng_kept. */
    throng_wait (*body)(throng_agent *self, void *object, throng_handle caller);
} throng_entry_def;

/* The fields are private. An entry must stay in place while it has waiters. */
struct throng_entry {
    const throng_entry_def *def;
    throng_protected *guard;
    void *object;
    throng_entry *next_awaited;
    throng_handle first, last;
};

void throng_protected_init(throng_protected *guard, throng_rank rank);
void throng_entry_init(throng_entry *entry, const throng_entry_def *def, throng_protected *guard,
                       void *object);

void throng_enter(throng_agent *self, throng_protected *guard);
/* First serves, in order, the waiters whose barriers are now open, so no newcomer gets ahead. */
void throng_leave(throng_agent *self, throng_protected *guard);
/* Leaves a function, or a procedure that cannot have opened a barrier. */
void throng_leave_quietly(throng_agent *self, throng_protected *guard);
/* Under the lock: the agent keeps the object's time on leaving, for the rest of its step. */
void throng_keep_clock(throng_agent *self);
/* For an object that only bears witness, such as a log: no agent learns anything from it, and
 * nothing is entered inside it. It keeps no clock and is in no schedule, so a replay may add or
 * omit it. */
void throng_enter_aside(throng_agent *self, throng_protected *guard);
void throng_leave_aside(throng_agent *self, throng_protected *guard);
/* Under the lock: whether leaving it has barriers to test or metrics to look at. */
bool throng_is_awaited(const throng_protected *guard);
/* False where entering does nothing, so that code need not work out which guard it would take. */
bool throng_takes_locks(const throng_agent *self);

/* A step calls an entry by returning one of these. */
throng_wait throng_call(throng_entry *entry) THRONG_TO_RETURN;
/* Gives up at `deadline`, in the phase of the caller's kind, unless the body has begun. The entry
 * and its guard must last until the caller's next step. */
throng_wait throng_call_until(throng_agent *self, throng_entry *entry,
                              throng_time deadline) THRONG_TO_RETURN;
/* Whether the running agent's latest timed call or doze lasted to its deadline. */
bool throng_timed_out(const throng_agent *self);

/* As a barrier: callers wait until whoever holds the lock invites them, and nobody tests it. */
bool throng_by_invitation(const void *object);
/* These two under the lock. Inviting runs the body for the first caller, who must exist. */
throng_handle throng_first_caller(const throng_entry *entry);
void throng_invite(throng_agent *self, throng_entry *entry);

/* A model value under a lock. Loads and stores are relaxed atomics, so that leaving the lock out
 * loses updates and does nothing worse. */
typedef struct {
    int64_t value;
} throng_stock;

int64_t throng_stock_get(const throng_stock *stock);
void throng_stock_set(throng_stock *stock, int64_t value);

THRONG_END_API

#endif
