/* A process is an agent whose step resumes a coroutine. In memory it is: process waiter record
 * argument. The first part outlasts it, which is how a stale throng_process is known.
 *
 * A wait is ended by whoever first *claims* it: an entry that serves the process, or an agent that
 * interrupts, kills or resumes it. If it has a timer, claiming clears that, or fails. */
#ifndef KERNEL_PROCESS_H
#define KERNEL_PROCESS_H

#include "base/numbering.h"
#include "kernel/checked.h"
#include "kernel/sim.h"
#include "kernel/stack_pool.h"

#include <string.h>

/* As the deadline of a process's call: none, but the call can be withdrawn all the same. */
#define UNTIL_WITHDRAWN (THRONG_NEVER - 1)

typedef enum { NOT_WAITING, HOLDING, SUSPENDED, CALLING } process_wait;

/* What others have done to a process, and it has yet to see. */
enum { NEWS_INTERRUPTED = 1, NEWS_KILLED = 2, NEWS_RESUMED = 4 };

/* Something to do as a process ends: to release units of a resource, or else to clean up. */
typedef struct {
    void (*clean_up)(throng_agent *self, void *object);
    void *object;
    int64_t units;
} duty;

typedef struct {
    ARRAY_OF(duty) all;
    numbering places; /* of the resources after the first few, from 1 */
} duty_list;

/* For the body of the entry that a process calls. */
typedef union {
    struct {
        int64_t units;
        union {
            throng_time until, since; /* as it asks; and once it waits */
        };
    };
    const void *item_in;
    void *item_out;
    void (*then)(throng_agent *self, void *object);
    struct {
        throng_process joined;
        throng_time deadline;
    };
} process_request;

typedef struct process {
    throng_entry end;  /* where others wait to join it; set up once for the record */
    duty_list *duties; /* may be NULL */
    void *argument;
    stack_pool *stacks;    /* its kind's */
    throng_resource *held; /* the commonest duty: to release `held_units` of one resource */
    process_request request;
    throng_key key;        /* under its lock, as the record's is not */
    int64_t pending_cause; /* under its lock */

    /* The rest starts as zeros. */
    int64_t cause;
    uint64_t starts;
    pooled_stack *stack; /* NULL until it begins */
    int64_t held_units;
    throng_resource *asks_of; /* while it is in that line, or has left it unserved */

    /* All that a hold touches comes last, next to the waiter. */
    coroutine flow;
    /* Under its lock. */
    uint8_t waiting; /* a process_wait */
    bool timed;
    uint8_t outcome; /* of its wait, unless whoever claims that says otherwise */
    uint8_t news;
    /* Its waits begin after it has left its stack, and it is unwound if it is killed. */
    bool careful;
    bool alive, is_joined;
} process;

struct throng_process_kind {
    throng_process_def def;
    throng_kind *agents;
    stack_pool *stacks;
    const throng_sim *sim;
    bool careful;
    uint64_t starts; /* by hooks */
    throng_process_kind *next;
};

/* One that was started before the run. */
typedef struct {
    record *agent;
    throng_time time;
} early_start;

/* What all processes of a simulation share. */
typedef struct processes {
    throng_process_kind *kinds;
    stack_pool *stacks;
    ARRAY_OF(early_start) early;
    struct meeting_places *places;
} processes;

static inline process *process_of(record *agent)
{
    return (process *)waiter_of(agent) - 1;
}

static inline record *record_of_process(process *own)
{
    return (record *)((waiter *)(own + 1) + 1);
}

/* Of one that waits: the registers that it saved, and the frame above them. */
static inline void process_prefetch(record *agent)
{
    const char *top = process_of(agent)->flow.place;
    if (!top)
        return;
    prefetch(top);
    prefetch(top + CACHE_LINE);
}

/* Whether the caller is a process that may wait, with nothing to see to first. One that is not
 * careful takes no locks, and alone looks at its news. */
static inline bool process_is_carefree(const throng_agent *self)
{
    const process *own = self->process;
    return own && !self->entered_count && !own->careful && !own->news;
}

/* On its stack: has its step return the wait. */
static inline throng_outcome process_yield(throng_agent *self, process *own, throng_wait wait)
{
    return coroutine_yield(&own->flow, wait, &self->resumer);
}

/* Under its lock. */
static inline void process_note_wait(process *own, process_wait what, bool timed)
{
    own->waiting = (uint8_t)what;
    own->timed = timed;
    own->outcome = what == HOLDING ? THRONG_DONE : THRONG_TIMED_OUT;
}

static inline void process_note_claim(process *own, throng_outcome outcome)
{
    own->waiting = NOT_WAITING;
    own->outcome = (uint8_t)outcome;
}

/* A user's argument or item, which is mostly one word. NULL stands for zeros. */
static inline void copy_item(void *to, const void *from, size_t size)
{
    if (UNLIKELY(!from))
        memset(to, 0, size);
    else if (size == sizeof(uint64_t))
        memcpy(to, from, sizeof(uint64_t));
    else
        memcpy(to, from, size);
}

/* ---- For the rest of the kernel, and the engines ---- */

/* Under the guard, once a process has been queued by a timed call. False if it has been interrupted
 * or killed, and is not to wait. */
bool process_await_entry(throng_agent *lane, record *caller, throng_time deadline);
/* For an entry by invitation, whose object serves its callers itself. Under the guard, these two
 * queue a process as if by a timed call, and take it off. The third is the first, with its wait. */
void entry_add_process(throng_agent *lane, throng_entry *entry, record *caller);
void entry_remove_process(throng_agent *lane, throng_entry *entry, record *caller);
throng_wait entry_await(throng_agent *lane, throng_entry *entry, record *caller,
                        throng_time deadline);
/* Under the guard, before it is served. False if it is on its way to give up. */
bool process_claim_call(throng_agent *lane, record *caller);
/* In place of throng_end, for one that somebody keeps: it goes on, only to be killed. */
throng_wait process_doom(throng_agent *lane, record *agent);
/* The step of all that are not careful. */
throng_wait process_step(throng_agent *lane);
/* At a safepoint, once counters are settled. */
void processes_settle(throng_agent *observer);
/* Once the engine is closed: ends those that are left, and frees all stacks. */
void processes_close(throng_sim *sim);

/* ---- Among the files of process style ---- */

/* Guards what the struct above says. The key is the process's, or once was. */
void process_lock(throng_agent *lane, const record *agent, throng_key key);
void process_unlock(throng_agent *lane, const record *agent, throng_key key);

/* The process that may wait in `call`. Otherwise it fails the run, and either never returns or
 * returns NULL. */
process *process_that_waits(throng_agent *self, const char *call);
/* After a failure: never returns if `self` is a process that could wait. */
throng_outcome process_halt(throng_agent *self);
/* Whether `self` may reach beyond the grid; if not, it fails the run. */
bool may_reach_afar(throng_agent *self, const char *call);

/* Whether anybody would run those whom `self` readies; if not, it fails the run. */
bool may_wake_others(throng_agent *self, const char *call);
/* Fails the run, and halts, if a resource, store or probe is NULL. */
bool is_given(throng_agent *self, const void *object, const char *what, const char *call);

/* Calls an entry of the process's own choosing, on which it may wait until the deadline. */
throng_outcome process_call(throng_agent *self, process *own, throng_entry *entry,
                            throng_time deadline);
/* When a wait of so many time units ends, at the latest UNTIL_WITHDRAWN; or -1, after failing the
 * run. */
throng_time deadline_after(throng_agent *self, double units, const char *call);
/* Off its stack: begins the wait that a careful process has yielded, or its first. Returns what
 * the engine is to do with it. */
throng_wait process_begin_wait(throng_agent *lane, record *agent, throng_wait wait);
/* As it goes on: why its wait ended, or THRONG_REFUSED if it has been killed. */
throng_outcome process_end_wait(throng_agent *lane, record *agent);
/* Runs one that has its stack, until it waits or ends. */
throng_wait process_run(throng_agent *self, record *agent, throng_outcome outcome);
/* On its stack: the first from any depth, and the second once no frame is left to unwind. */
_Noreturn void process_exit(throng_agent *self, process *own);
void process_leave_stack(throng_agent *self);
/* Does its duties, and returns its end. */
throng_wait process_finish(throng_agent *lane, record *agent);
/* NULL after failing the run. */
duty *process_add_duty(throng_agent *self, process *own, duty added);

/* For those that are careful: what they keep beside their stacks, and their step. */
extern const size_t process_luggage_size;
throng_wait process_step_with_care(throng_agent *lane);
throng_wait process_run_with_care(throng_agent *lane, record *agent, throng_outcome outcome);
/* On its stack: runs its destructors, and leaves. */
void process_unwind(throng_agent *self, process *own);

/* What processes wait at to join each other, for the end of an instant, and for counters. */
struct meeting_places *meeting_places_add(throng_sim *sim);
void meeting_places_close(process *own);
void process_release_joiners(throng_agent *lane, process *own);

/* Outside any lock, for one that has left a resource's line unserved. */
void resource_give_up(throng_agent *lane, process *own);
/* Of a process that ends. */
void resource_take_back(throng_agent *lane, throng_resource *resource, int64_t units);

/* The entity of all processes, which is added with the first kind. NULL after failing the run. */
processes *processes_of(throng_sim *sim);
/* At a safepoint: all that are alive, in turn, and then NULL. */
typedef struct {
    const throng_process_kind *kind;
    throng_cursor at;
} process_census;
process_census process_census_of(const throng_sim *sim);
record *process_census_next(throng_agent *observer, process_census *walk);
void process_describe(throng_agent *self, throng_handle agent, throng_report *report);
/* Gives one that was started before the run its thread and its first wait; or drops it. */
void process_admit(throng_agent *observer, early_start start);
void process_drop(throng_agent *observer, record *agent);
/* As the simulation is destroyed. */
void process_dismiss(throng_agent *lane, record *agent);

#endif
