/* The simulation as the kernel sees it, and the hooks that an engine fills. */
#ifndef KERNEL_SIM_H
#define KERNEL_SIM_H

#include "base/futex.h"
#include "kernel/entity.h"
#include "kernel/event_buffer.h"
#include "kernel/namesakes.h"
#include "kernel/pool.h"
#include "kernel/races.h"
#include "kernel/scenery.h"
#include "kernel/stepping.h"
#include "kernel/visits.h"
#include "throng/labels.h"
#include "throng/schedule.h"

#define OUT_OF_MEMORY "out of memory\n  make the model smaller, or give the process more memory"

enum { DOZE_LOCKS = 61 };

/* Any lane may call these, holding protected objects or not. */
typedef struct {
    /* Runs the agent's step at `time`, in its kind's phase. */
    void (*set_timer)(throng_agent *lane, record *agent, throng_time time);
    /* The same for a timed call. Clearing fails if the timer has begun to fire. */
    void (*set_deadline)(throng_agent *lane, record *agent, throng_time time);
    bool (*clear_deadline)(throng_agent *lane, record *agent);
    /* Where agents are threads: finds one for a newborn, or fails the run; and takes it back. */
    bool (*adopt)(throng_agent *lane, record *agent);
    void (*retire)(throng_agent *lane, record *agent);
} engine_hooks;

/* Take the place of a plain lock on the request's word, unless they are NULL. */
typedef struct {
    void (*acquire)(throng_agent *lane, const lock_request *request);
    void (*release)(throng_agent *lane, const lock_request *request);
} lock_hooks;

struct throng_sim {
    /* Before anything at or after this time happens, the engine must stop at a safepoint and ask
     * run control. sim_alert lowers it to 0, so the engine needs no other test. */
    _Atomic throng_time horizon;
    engine_hooks hooks;
    lock_hooks locks;
    throng_chooser chooser; /* zeroed unless the run is conducted */
    stepper stepper;
    struct journal *journal;
    struct engine *engine;
    struct shared_work *shared_work;
    /* May be NULL. Makes the work the one above and has every lane run the job, unless they are
     * busy. */
    bool (*lend_lanes)(throng_agent *lane, struct shared_work *work,
                       void (*job)(throng_agent *lane));
    /* The engine's part of a report, at a safepoint. */
    void (*describe_schedule)(throng_sim *sim, record *agent, throng_report *report);
    throng_sim_def def;
    /* A model file's part of a checkpoint. Restoring, it tells whether the run is a branch. */
    struct {
        bool (*keep)(throng_archive *archive, void *object);
        void *object;
    } settings;

    /* `def.workers` lanes for steps, then the observer's, which runs the hooks. */
    void (*turns)(throng_agent *self); /* see turns.h; may be NULL */
    throng_agent *lanes;
    pool pool;
    ARRAY_OF(throng_kind *) kinds;
    ARRAY_OF(throng_label_def) labels;
    ARRAY_OF(void *) allocations;
    atomic_size_t memory_left; /* for those and the pool */

    /* Changed only at safepoints. */
    int64_t alive, threads;
    throng_time observed_from;
    entities entities;
    scenery scenery;
    appointments visits;
    struct processes *processes;   /* NULL without any kind of process */
    struct event_list *event_list; /* NULL without any callback */
    throng_result result;
    bool begun;                /* the `start` hooks have run */
    bool settling;             /* the `settle` hooks are running */
    throng_stream hook_stream; /* what throng_random gives until the run begins */
    bool has_users_steps;
    bool ended;
    bool leaves_affinity; /* `threads` does not choose the cores of its threads */
    namesake_table namesakes;
    const char *unkept; /* the name of a user's entity or section that has no `keep` hook */

    event_buffer buffer;
    bell attention; /* wakes an engine that waits at a safepoint */
    atomic_bool interrupted, at_limit, inspection_wanted;

    uint32_t doze_locks[DOZE_LOCKS]; /* each guards the dozing of some agents */
    atomic_size_t background_timers;
    _Atomic uint64_t spawned; /* counted only where births are ranked */
    races races;

    /* Each flag is set once, after the data that it announces, under the lock. */
    uint32_t outcome_lock;
    atomic_bool failed, deadlocked;
    throng_error failure;
    char deadlock[THRONG_MESSAGE_SIZE];
    throng_time deadlock_at;
    bool stop_on_deadlock;
};

/* `def->workers` is the number of lanes. NULL if memory runs out. */
throng_sim *sim_create(const throng_sim_def *def);
void sim_destroy(throng_sim *sim);

static inline bool sim_ranks_births(const throng_sim_def *def)
{
    return def->order == THRONG_OLDEST_FIRST || def->order == THRONG_NEWEST_FIRST;
}

static inline bool sim_runs_users_code(const throng_sim *sim)
{
    return sim->has_users_steps || sim->processes || sim->event_list;
}

/* Gives the hooks that run next a stream that no other's draws have changed. */
void sim_seed_hooks(throng_sim *sim, throng_key owner, const char *hook);

/* Asks for a safepoint. Safe in a signal handler. */
void sim_alert(throng_sim *sim);
/* False if that much is not left. */
bool sim_spend_memory(throng_sim *sim, size_t bytes);
/* Text that lasts as long as the simulation, or NULL after failing it. */
const char *sim_keep_text(throng_sim *sim, const char *text);

/* ---- At safepoints ---- */

/* Sums the lanes' births and deaths, and enforces max_agents. */
void sim_take_census(throng_sim *sim);
void sim_refuse_agents(throng_sim *sim);
/* Moves the lanes' summonses into `summoned`, in the order of the agents' keys. */
void sim_collect_summoned(throng_sim *sim, handle_array *summoned);

#endif
