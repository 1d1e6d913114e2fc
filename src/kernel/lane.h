/* A lane runs one step at a time, and is the `self` that the step sees. It holds what a step may
 * use without a lock. On `fibers` a lane belongs to a worker; on `threads` it is the baton that
 * agents' threads pass on; on `realtime` a thread borrows one for each step. */
#ifndef KERNEL_LANE_H
#define KERNEL_LANE_H

#include "kernel/record.h"
#include "throng/sim.h"
#include "throng/watch.h"

enum { MAX_NESTED_LOCKS = 8 };

typedef struct {
    throng_protected *guard;
    throng_time clock_outside;
} held_lock;

typedef ARRAY_OF(throng_handle) handle_array;

/* Where a step goes on when its process yields: see coroutine.h. */
typedef struct {
    void *stack, *frame, *code;
} resumer_place;

struct throng_agent {
    /* Of the step that runs `process`. It comes first, so one register points to both. */
    _Alignas(CACHE_LINE) resumer_place resumer;
    record *current;
    throng_time now;
    char *pool_base;
    throng_sim *sim;
    size_t index;
    double ticks_per_unit;
    size_t spares_offset; /* of its own in each kind's array */
    bool threaded;        /* agents have threads */
    bool locking;         /* false where the lane owns every object that it can reach */
    bool plain_locks; /* nobody records, meters or replaces its locks, so it may take a short cut */
    bool unprotected; /* stocks go without their locks */
    bool emitting;    /* a viewer wants events */
    bool attends_births;              /* a newborn needs a thread, or a birth rank */
    record *first_ready, *last_ready; /* from here on, only whoever has the lane looks */
    struct process *process;          /* whose own code is running */
    const double *subject;
    struct journal *journal;  /* while the run is recorded */
    struct lane_meter *meter; /* while it is metered */

    /* Shards, which a safepoint merges. */
    int64_t *counts;
    int64_t births_less_deaths, room_for_agents;
    int64_t steps;
    handle_array summoned;
    ARRAY_OF(throng_event) events;

    throng_slips slips;

    size_t held_count;
    held_lock held[MAX_NESTED_LOCKS];
    int64_t dawdled, next_dawdle; /* on the wall clock */
    const void *site;             /* the throng_site at which a formula is being evaluated */

    /* On every engine: what a user's code has entered, and is yet to leave. See checked.h. */
    size_t entered_count;
    throng_protected *entered[MAX_NESTED_LOCKS];
    struct {
        int64_t until_look, count;
        throng_time time;
    } on_the_spot;    /* see lane_is_stuck */
    record *stand_in; /* for an agent that is not there, once the run has failed */
};

static inline record *record_of(const throng_agent *lane, throng_handle agent)
{
    return (record *)(lane->pool_base + (size_t)agent * HANDLE_UNIT);
}

static inline throng_handle handle_of(const throng_agent *lane, const record *agent)
{
    return (throng_handle)((size_t)((const char *)agent - lane->pool_base) / HANDLE_UNIT);
}

/* Runs an agent's step. The engine counts it, and passes what it returns to lane_dispatch, or does
 * the same itself. */
throng_wait lane_step(throng_agent *lane, record *agent);
/* The whole of a turn whose time has come: counts it, runs it and begins its next wait. */
void lane_take_turn(throng_agent *lane, record *agent);
/* Runs the `answer` of a summoned agent, if it is still alive, and ends the summons. */
void lane_answer(throng_agent *lane, record *agent);

/* throng_spawn in two halves, where no birth needs attending. The second needs the first true. */
bool agent_is_at_hand(const throng_agent *lane, const throng_kind *kind);
record *agent_take_at_hand(throng_agent *lane, throng_kind *kind, throng_key key);
void lane_drop(throng_agent *lane, record *held);
/* Takes over all that a copy of the lane has done in its place. */
void lane_take_over(throng_agent *lane, const throng_agent *copy);

/* Begins an agent's wait. Call outside any lock. */
void lane_dispatch(throng_agent *lane, record *agent, throng_wait wait);
/* The same, once the running step has returned and earlier readied agents have had their turn. */
void lane_defer(throng_agent *lane, record *agent, throng_wait wait);
/* The same for throng_go_on, of an agent that is not in lockstep. */
void lane_ready(throng_agent *lane, record *agent);
/* The next agent that this lane readied, first in first out, or NULL. */
record *lane_next_ready(throng_agent *lane);
/* Where this lane may not step them: gives each a timer for the time at which it was readied. */
void lane_schedule_readied(throng_agent *lane);

/* A lock that steers what agents do: a protected object's, or a smaller one of the kernel's. */
typedef struct {
    uint32_t *word;
    throng_protected *guard; /* or NULL; then no other lock is taken inside it */
    const void *object;      /* what it guards */
    throng_key key;          /* without a guard: something of that which is the same in each run */
} lock_request;

/* Whether a lock may be taken inside the other. */
static inline bool locks_nest(const throng_protected *outer, const throng_protected *inner)
{
    return outer->rank < inner->rank || (outer->rank == inner->rank && outer < inner);
}
void refuse_nesting(throng_sim *sim);

/* As the run begins, once the journal has. */
void lanes_choose_locks(throng_sim *sim);
/* Only where the lane is `locking`. */
void lane_acquire(throng_agent *lane, const lock_request *request);
void lane_release(throng_agent *lane, const lock_request *request);
/* The lock on how an agent is woken. `key` is the agent's, or was before it ended. */
void lane_lock_agent(throng_agent *lane, const record *agent, throng_key key, bool taken);
/* False if its timer has begun to fire. */
bool lane_clear_deadline(throng_agent *lane, record *agent);

/* Makes an entry call for `caller`. Returns what it waits for then, which is never an entry. */
throng_wait entry_call(throng_agent *lane, record *caller, throng_wait call);
/* When an agent's timer fires: withdraws its timed call, if it has one. */
void entry_time_out(throng_agent *lane, record *caller);
/* For a caller that is restored. */
void entry_enqueue(throng_agent *lane, throng_entry *entry, record *caller);
/* Has whoever leaves the entry's guard look at it; and no longer. */
void entry_enlist(throng_entry *entry);
void entry_delist(const throng_entry *entry);

/* A doze is a call of an entry that has no guard. These two are for the two above. */
throng_wait doze_begin(throng_agent *lane, record *agent, throng_wait doze);
void doze_time_out(throng_agent *lane, record *agent);
bool is_doze(const throng_entry *entry);
void doze_keep(throng_archive *archive, waiter *own);

#endif
