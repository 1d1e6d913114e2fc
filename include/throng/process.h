/* Processes: agents that are straight-line code, and may wait at any depth of calls. They run on
 * every engine, beside step agents and events, and share data only through protected objects.
 *
 * A process's `self` is valid for its whole life, and serves every call that takes one. Delays are
 * in time units, and are rounded to the nearest tick. */
#ifndef THRONG_PROCESS_H
#define THRONG_PROCESS_H

#include "throng/entity.h"

#ifdef __cplusplus
#include <cxxabi.h>
#endif

THRONG_BEGIN_API

typedef struct throng_process_kind throng_process_kind;

/* Names one process, and never a later one. The fields are private; zeroed, it names none. */
typedef struct {
    throng_key key;
    throng_handle agent;
} throng_process;

/* Why a wait ended. */
typedef enum {
    THRONG_DONE, /* what it waited for has happened */
    THRONG_TIMED_OUT,
    THRONG_INTERRUPTED,
    THRONG_REFUSED /* the caller may not wait, and the run has failed */
} throng_outcome;

/* As a patience: the wait never times out. */
#define THRONG_FOREVER (__builtin_inf())

enum { THRONG_DEFAULT_STACK = 128 << 10 };

typedef struct throng_process_def {
    const char *name;
    void (*body)(throng_agent *self, void *argument);
    void *shared; /* what throng_shared gives */
    /* With 0, the body gets the very pointer that it was started with. Else it gets its own copy of
     * so many bytes, aligned to 8, which is also its throng_state. */
    size_t argument_size;
    size_t stack_size;  /* 0 is THRONG_DEFAULT_STACK; only the pages that it touches take memory */
    bool serves;        /* it waits for work, so to be left waiting for ever is no deadlock */
    throng_phase phase; /* in which its holds end; 0 is THRONG_PHASE_COMPLETION */
    throng_key key;     /* such as a section's; 0 takes it from the seed and the name */

    /* Private: where C++ keeps the exceptions that are being handled. */
#ifdef __cplusplus
    abi::__cxa_eh_globals *(*exceptions)() = abi::__cxa_get_globals;
#else
    struct __cxa_eh_globals *(*exceptions)(void);
#endif
} throng_process_def;

/* Before the run. */
throng_process_kind *throng_process_kind_add(throng_sim *sim, const throng_process_def *def);

/* ---- From any agent or event, a `start` or `settle` hook, or throng_observer before the run ----
 */

/* It begins in this instant, once the caller waits. Its key, and so its random stream, follows from
 * a process's key and the order of its starts, or from one draw from any other agent's stream. */
throng_process throng_start(throng_agent *self, throng_process_kind *kind, const void *argument);
/* Until it begins, it has no stack. */
throng_process throng_start_after(throng_agent *self, double delay, throng_process_kind *kind,
                                  const void *argument);

/* Whether it has been started and has not ended. */
bool throng_is_alive(throng_agent *self, throng_process other);

/* Ends its wait, or else the next in which it would block, with THRONG_INTERRUPTED. One that has
 * not begun begins now. Interrupts that it has yet to see count as one, with the first cause. */
void throng_process_interrupt(throng_agent *self, throng_process other, int64_t cause);
/* Its wait never returns: it ends in this instant, as by throng_exit. */
void throng_process_kill(throng_agent *self, throng_process other);
/* Ends its throng_suspend, or else its next. */
void throng_process_resume(throng_agent *self, throng_process other);

/* Those three fail the run if the process has ended. These return false instead. */
bool throng_process_try_interrupt(throng_agent *self, throng_process other, int64_t cause);
bool throng_process_try_kill(throng_agent *self, throng_process other);
bool throng_process_try_resume(throng_agent *self, throng_process other);

/* ---- From a process, outside any protected object ---- */

throng_outcome throng_hold(throng_agent *self, double duration);
/* As throng_clock counts. A time in the past means now. */
throng_outcome throng_hold_until(throng_agent *self, double when);

/* Calls an entry, and goes straight on if it is open. It can time out, be interrupted or be killed
 * until the body begins, and after that only if the body requeues it with throng_call_until. */
throng_outcome throng_call_entry(throng_agent *self, throng_entry *entry, double patience);

/* Both functions run under the guard, on whichever agent holds it. */
typedef struct {
    throng_protected *guard;
    bool (*holds)(const void *object); /* reads only what the guard protects, and not the clock */
    void *object;
    /* May be NULL. Runs while the condition holds, before anybody else can change that. */
    void (*then)(throng_agent *self, void *object);
} throng_predicate;

/* The condition is tested at once, and then at every throng_leave of its guard, in the order of
 * waiting. So no change is missed, but others may have made more by the time the process runs. */
throng_outcome throng_wait_until(throng_agent *self, throng_predicate condition, double patience);
/* Until a metric, such as a queue's length or a species' count, is from `least` to `most`. It must
 * be one that the mere passing of time does not change. */
throng_outcome throng_wait_for_metric(throng_agent *self, const throng_probe *probe, double least,
                                      double most, double patience);

/* Until all else that is due in this instant has happened. Such waits end in their order. */
throng_outcome throng_wait_last(throng_agent *self);
/* Until the other has ended, in any way. */
throng_outcome throng_join(throng_agent *self, throng_process other, double patience);
/* Until throng_process_resume. */
throng_outcome throng_suspend(throng_agent *self, double patience);

throng_process throng_this_process(throng_agent *self);
/* Of the latest interrupt that ended one of its waits. */
int64_t throng_interrupt_cause(throng_agent *self);

/* Ends the process from any depth: C++ destructors run, and then its clean-ups. */
void throng_exit(throng_agent *self);
/* Has `clean_up` run as the process ends, last added first: when it returns, exits or is killed, or
 * else in throng_sim_destroy. It may not wait, and `object` may not be a local variable. */
void throng_at_end(throng_agent *self, void (*clean_up)(throng_agent *self, void *object),
                   void *object);

/* ---- A counted resource, first come first served ----
 *
 * Its metrics are the levels NAME.busy (units) and NAME.waiting (processes), the tally NAME.wait,
 * NAME.served, NAME.gave_up and NAME.utilization. */

typedef struct throng_resource throng_resource;

/* Before the run. */
throng_resource *throng_resource_add(throng_sim *sim, const char *name, int64_t capacity);
/* With THRONG_DONE, the process holds the units until it releases them or ends. */
throng_outcome throng_resource_acquire(throng_agent *self, throng_resource *resource, int64_t units,
                                       double patience);
void throng_resource_release(throng_agent *self, throng_resource *resource, int64_t units);

/* ---- A bounded queue of items, which are copied in and out ----
 *
 * Its metrics are the level NAME.length, the tally NAME.wait (of items), NAME.put and NAME.taken.
 */

typedef struct throng_store throng_store;

/* Before the run. INT64_MAX is a capacity without limit. */
throng_store *throng_store_add(throng_sim *sim, const char *name, int64_t capacity,
                               size_t item_size);
throng_outcome throng_store_put(throng_agent *self, throng_store *store, const void *item,
                                double patience);
throng_outcome throng_store_take(throng_agent *self, throng_store *store, void *item,
                                 double patience);
/* These never wait, so step agents, events and hooks may call them too. */
bool throng_store_try_put(throng_agent *self, throng_store *store, const void *item);
bool throng_store_try_take(throng_agent *self, throng_store *store, void *item);

THRONG_END_API

#endif
