/* A simulation's life: create it, add entities and agents, run it once, read the result. */
#ifndef THRONG_SIM_H
#define THRONG_SIM_H

#include "throng/base.h"

THRONG_BEGIN_API

typedef enum { THRONG_THREADS, THRONG_REALTIME, THRONG_FIBERS } throng_engine;

/* Of agents that are due at one time and phase: who runs first on `fibers`, and who gets a baton
 * first on `threads`. All but the first make a grid on `fibers` run on one worker. */
typedef enum {
    THRONG_SHUFFLED,     /* by a lot that is drawn anew at each instant */
    THRONG_OLDEST_FIRST, /* in the order in which they were spawned */
    THRONG_NEWEST_FIRST,
    THRONG_BY_PLACE /* row by row from the north-west, and within a location by lot */
} throng_order;

typedef enum {
    THRONG_SPIN_THEN_PARK,
    THRONG_MUTEX,      /* a waiter sleeps at once */
    THRONG_FAIR_QUEUE, /* first come, first served */
    THRONG_LOCK_KINDS
} throng_lock_kind;

/* How much of the grid one lock guards. A tile is 8 x 8 locations. */
typedef enum {
    THRONG_PER_ROW,
    THRONG_PER_GRID,
    THRONG_PER_TILE,
    THRONG_PER_LOCATION,
    THRONG_GRAINS
} throng_grain;

/* Zeroed, it is the default, and the only one that `fibers` takes. */
typedef struct {
    throng_lock_kind kind;
    throng_grain grain;
    bool unprotected; /* see races.h */
} throng_locking;

enum { THRONG_MAX_WORKERS = 256 };

/* Memory for agents, and the system's limits, which one simulation after another may use. That
 * spares each of many small ones all calls to the system. NULL if memory runs out. */
typedef struct throng_lodging throng_lodging;
throng_lodging *throng_lodging_create(void);
void throng_lodging_destroy(throng_lodging *lodging);

/* Revisions of the rules. What was stored keeps those that it was made under, and so its results.
 * The latest rises with any change that gives a model other results, or refuses it. */
enum { THRONG_FIRST_RULES = 1, THRONG_LATEST_RULES = 2 };

typedef struct {
    throng_engine engine;
    int workers; /* how many agents may be in a step at once; 0 suits the machine */
    uint64_t seed;
    throng_time ticks_per_unit;
    const char *time_unit; /* its short name, for display; must outlive the simulation */
    throng_time until;     /* in ticks, or THRONG_NEVER */
    throng_time warmup;
    int64_t max_agents;
    double pace; /* wall seconds for a time unit, on `realtime` and when a viewer paces the run */
    throng_lodging *lodging; /* may be NULL; no other may use it until this one is destroyed */
    throng_order order;
    uint64_t schedule_seed; /* changes the lots, and no agent's stream */
    throng_time skew;       /* on `threads`: how far apart the clocks of running agents may be */
    throng_locking locking;
    uint8_t rules; /* 0 stands for the latest */
} throng_sim_def;

/* A slip is an agent's entering a protected object whose clock has gone past its own. */
typedef struct {
    int64_t count;
    double total; /* of their sizes, in ticks */
    throng_time largest;
} throng_slips;

typedef enum {
    THRONG_STOP_UNTIL,
    THRONG_STOP_LIMIT,
    THRONG_STOP_EMPTY,
    THRONG_STOP_DEADLOCK,
    THRONG_STOP_INTERRUPTED,
    THRONG_STOP_FAILED
} throng_stop;

typedef struct {
    throng_stop stop;
    throng_error error;        /* set when stop is THRONG_STOP_FAILED */
    throng_time time;          /* when the metrics are reported */
    throng_time began;         /* not 0 if the run was restored */
    const char *deadlock;      /* the first deadlock's cycle in words, or NULL */
    bool replayed, played_out; /* it followed a schedule; and to the end of that */
    double wall_seconds;
    int workers;
    int64_t steps;            /* calls of step functions */
    int64_t threads_peak;     /* the simulation's own threads, the clock and workers included */
    int64_t missed_deadlines; /* on `realtime`: turns that began over a time unit late */
    throng_slips slips;       /* under a skew */
} throng_result;

throng_sim_def throng_sim_defaults(void);
throng_sim *throng_sim_create(const throng_sim_def *def, throng_error *error);
void throng_sim_destroy(throng_sim *sim);
const throng_sim_def *throng_sim_settings(const throng_sim *sim);
static inline bool throng_has_first_rules(const throng_sim *sim)
{
    return throng_sim_settings(sim)->rules == THRONG_FIRST_RULES;
}

/* Runs to the end, and checks every entity's invariants there. Metrics can be read afterwards
 * however it ended. */
const throng_result *throng_run(throng_sim *sim);

/* Zeroed memory that lasts as long as the simulation. Not for use in steps. On failure it fails
 * the simulation and returns NULL, as do all calls that add something to a simulation. */
void *throng_alloc(throng_sim *sim, size_t count, size_t size);

/* Ends the run at the next safepoint. The first failure is the one reported. */
void throng_fail(throng_sim *sim, throng_status status, const char *format, ...)
    THRONG_PRINTF(3, 4);
void throng_out_of_memory(throng_sim *sim);
/* The first failure so far, or NULL. */
const throng_error *throng_failure(const throng_sim *sim);

/* Records the run's first deadlock. The run ends when nothing can move, or at once with `stop`. */
void throng_report_deadlock(throng_agent *self, const char *cycle, bool stop);

/* Ends the run at the next safepoint, with THRONG_STOP_LIMIT. */
void throng_reach_limit(throng_agent *self);

/* Has an overflow of a process's or an agent's stack name it on stderr, before SIGSEGV ends the
 * program. It takes that signal unless it has a handler already. throng_main calls it. */
void throng_explain_overflows(void);

/* The words that options and results use. */
const char *throng_engine_name(throng_engine which);
const char *throng_order_name(throng_order order);
const char *throng_stop_name(throng_stop stop);
extern const char *const throng_lock_kind_names[THRONG_LOCK_KINDS];
extern const char *const throng_grain_names[THRONG_GRAINS];

THRONG_END_API

#endif
