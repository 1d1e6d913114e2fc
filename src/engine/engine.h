/* What the three engines share. Each engine's own structure begins with an `engine`. */
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "engine/agenda.h"
#include "engine/control.h"
#include "kernel/sim.h"

typedef struct {
    size_t size; /* of the engine's own structure, which starts zeroed */
    engine_hooks hooks;
    int lanes_per_core;
    bool has_threads; /* one for each agent */
    bool clockless;   /* nobody paces or interrupts it */
    /* False if memory runs out; `close` follows in any case. */
    bool (*open)(throng_sim *sim);
    /* Runs agents until the gate ends the run. */
    void (*run)(throng_sim *sim);
    /* Ends the engine's threads and frees its memory. */
    void (*close)(throng_sim *sim);
    /* For checkpoints; may be NULL. The timers that are not on its agenda, and its own state. */
    void (*visit_timers)(throng_sim *sim, timer_visitor visit, void *context);
    void (*keep)(throng_archive *archive);
} engine_def;

extern const engine_def threads_engine, realtime_engine, fibers_engine;

typedef struct engine {
    const engine_def *def;
    run_control control;
    bool open, restored;
    const agenda *timers; /* NULL on `realtime` */

    /* The gate's, so changed only at safepoints. */
    throng_time reached;
    throng_time stepping_through; /* the instant of a single step, once it has begun */
    throng_time pause_at;         /* as of the latest permit */
    bool warm;
} engine;

/* Before the run: gives the simulation this engine, in place of any other, or fails it. */
bool engine_install(throng_sim *sim, const engine_def *def);
bool engine_runs_free(const throng_sim *sim);

/* Starts one of the simulation's own threads, or fails the run. Call at a safepoint. */
bool engine_start_thread(throng_sim *sim, pthread_t *thread, const char *name,
                         void *(*body)(void *), void *argument);

/* At a safepoint of a virtual-time engine or a replay, in no meaningful order. */
void engine_visit_timers(throng_sim *sim, timer_visitor visit, void *context);
void engine_describe_schedule(throng_sim *sim, record *agent, throng_report *report);

typedef enum { GATE_GO, GATE_WAIT, GATE_END } gate_verdict;

/* `next` is the earliest time at which an agent is due, and `timers` how many are set. */
bool gate_is_due(const throng_sim *sim, throng_time next, size_t timers);
/* The safepoint, which an engine must pass when it is due. `done` is the latest time at which an
 * agent has run. Here the warm-up ends, keyframes are made, and the run is held back or ended.
 * After GATE_WAIT, try again once sim->attention rings. */
gate_verdict gate_try(throng_sim *sim, throng_time done, throng_time next, size_t timers);
/* Waits as long as the gate says so. False if the run has ended. */
bool gate_pass(throng_sim *sim, throng_time done, throng_time next, size_t timers);
/* The time before which agents may run without the gate's doing anything first. */
throng_time gate_next_boundary(const throng_sim *sim);
void gate_end_warmup(throng_sim *sim, throng_time time);
/* Lets time pass at the pace of run control, and then ends the run, unless that ends it sooner. */
void gate_finish(throng_sim *sim, throng_stop stop, throng_time time);
/* Ends the run at `time`: the last statistics, the invariants and the result. */
void gate_end(throng_sim *sim, throng_stop stop, throng_time time);

#endif
