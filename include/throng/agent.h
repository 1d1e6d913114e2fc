/* Agents: plain state, and a step function that returns what the agent waits for next.
 * The same code runs as a thread of its own or as a record that a worker steps. */
#ifndef THRONG_AGENT_H
#define THRONG_AGENT_H

#include "throng/random.h"

THRONG_BEGIN_API

typedef struct throng_kind throng_kind;
typedef struct throng_entry throng_entry;
typedef struct throng_report throng_report;
typedef struct throng_archive throng_archive;

/* Making a wait does not wait, so compilers warn of one that is dropped. */
#define THRONG_TO_RETURN __attribute__((warn_unused_result))

/* Made by the functions below; the fields are private. */
typedef struct {
    throng_time until;
    throng_entry *entry;
} throng_wait;

/* The order within an instant. Lots depend on these numbers, and so do the results of a seed. */
typedef enum {
    THRONG_PHASE_SIGNALS,      /* a block diagram ends its step */
    THRONG_PHASE_CAPACITY = 1, /* fields renew, shifts change, servers fail and are repaired */
    THRONG_PHASE_FOUNDERS,
    THRONG_PHASE_CREATURES,     /* the first of many: a phase for each species, in file order */
    THRONG_PHASE_FIELDS = 996,  /* fields of numbers advance to their next step */
    THRONG_PHASE_HANDOUT = 997, /* the servers that are on duty and sound take items */
    THRONG_PHASE_OPENING,       /* resources and gates let items go */
    THRONG_PHASE_OPENED,        /* all calendars have made their changes */
    THRONG_PHASE_COMPLETION,
    THRONG_PHASE_AT_REST, /* all moves that take no time have been made */
    THRONG_PHASE_PATIENCE,
    THRONG_PHASE_ARRIVAL,
    THRONG_PHASE_OBSERVER
} throng_phase;

enum { THRONG_UNBOUNDED_REACH = INT32_MAX };

typedef struct {
    const char *name;
    size_t state_size; /* states are aligned to 8 bytes */
    throng_wait (*step)(throng_agent *self);
    /* Answers throng_summon, on the agent's own thread, and leaves its wait as it was. */
    void (*answer)(throng_agent *self);
    /* May be NULL. At a safepoint, changing nothing: tells an inspector about one agent. */
    void (*describe)(throng_agent *self, throng_handle agent, throng_report *report);
    void *shared; /* what all agents of the kind have in common: parameters, the grid */
    throng_phase phase;

    /* Lockstep agents live on the grid and take their turns at shared times. `fibers` schedules
     * them by tile, and runs tiles in parallel without locks. So a turn may touch only counters,
     * and what belongs to locations within `reach` of the place where the agent went to sleep.
     * Counters are settled after each phase of lockstep agents. */
    bool lockstep;
    int32_t reach;
    /* A lockstep kind that only ever sleeps and ends may leave this off, for smaller records. */
    bool calls_entries;

    /* Saves or restores an agent's state, which is zeroed before it is restored: see keep.h. An
     * agent that has ended and is retained is kept too. */
    void (*keep)(throng_archive *archive, throng_handle agent, void *state);

    bool serves; /* it waits for work, so to be left at an entry for ever is no deadlock */
} throng_kind_def;

/* Before the run. */
throng_kind *throng_kind_add(throng_sim *sim, const throng_kind_def *def);
/* Until the last `prepare` hook: raises a kind's reach to at least this. */
void throng_kind_widen(throng_kind *kind, int32_t reach);
/* A hint that turns read this array, which has an element for each location. */
void throng_kind_reads(throng_kind *kind, const void *layer, size_t element_size);

/* ---- What a step or an entry's body returns ---- */

throng_wait throng_sleep(throng_agent *self, throng_time duration) THRONG_TO_RETURN;
/* A time in the past means now. */
throng_wait throng_sleep_until(throng_agent *self, throng_time time) THRONG_TO_RETURN;
/* Goes on in this instant, after whoever was readied earlier. */
throng_wait throng_go_on(void) THRONG_TO_RETURN;
/* Waits until somebody passes the agent to throng_release. */
throng_wait throng_kept(void) THRONG_TO_RETURN;
throng_wait throng_end(void) THRONG_TO_RETURN;

/* Sleeps until `time`, which may be THRONG_NEVER, or until somebody rouses the agent; if somebody
 * has since its last doze, it goes on at once. So decide under a lock, leave it and return this,
 * and on waking look again. throng_timed_out tells whether the time came: only then does the agent
 * run in its own phase. Not for lockstep agents. */
throng_wait throng_doze(throng_agent *self, throng_time time) THRONG_TO_RETURN;
/* The same with a background timer, such as a calendar's. Those alone keep a run going only while
 * an entity `expects` something of them. */
throng_wait throng_doze_lightly(throng_agent *self, throng_time time) THRONG_TO_RETURN;

/* ---- The running agent ---- */

void *throng_state(throng_agent *self);
void *throng_shared(throng_agent *self);
throng_handle throng_me(const throng_agent *self);
throng_key throng_my_key(const throng_agent *self);
const throng_kind *throng_my_kind(const throng_agent *self);
throng_sim *throng_sim_of(throng_agent *self);
/* A hook has one too until the run begins, which follows from its section or entity. */
throng_stream *throng_random(throng_agent *self);
/* The agent's own clock; inside a protected object, the later of that and the object's.
 * Under a skew it keeps that time on leaving. */
throng_time throng_now(const throng_agent *self);
throng_place *throng_my_place(throng_agent *self);

/* The attributes that formulas read as item.NAME, until the step ends or they are set again. */
void throng_set_subject(throng_agent *self, const double *attributes);
const double *throng_subject(const throng_agent *self);

/* Runs tasks 0 to count - 1, which must not depend on each other, and returns when all are done.
 * The only agent of a lockstep phase gets all workers for that on `fibers`; anybody else runs them
 * in turn. A task may read the clock and evaluate formulas with the `self` that it is given, and
 * no two run at once with the same `worker`, which is below throng_sharing_workers. */
typedef void throng_task(throng_agent *self, void *context, size_t worker, size_t task);
void throng_share_work(throng_agent *self, size_t count, throng_task *task, void *context);
size_t throng_sharing_workers(const throng_sim *sim);

/* ---- Any agent. Reach another's state only under the protected object that guards it. ---- */

void *throng_state_of(throng_agent *self, throng_handle agent);
void *throng_shared_of(throng_agent *self, throng_handle agent);
throng_key throng_key_of(throng_agent *self, throng_handle agent);
throng_stream *throng_random_of(throng_agent *self, throng_handle agent);
/* Where a lockstep agent is. The grid keeps it for occupants; a rider sets its own. */
throng_place *throng_place_of(throng_agent *self, throng_handle agent);

/* Creates an agent with a zeroed state, kept by the caller, who must then release it.
 * When agents, threads or memory run out, it fails the run and returns THRONG_NOBODY. */
throng_handle throng_spawn(throng_agent *self, throng_kind *kind, throng_key key);
/* Gives a kept agent its next wait. An entry call is made once the running step has returned. */
void throng_release(throng_agent *self, throng_handle agent, throng_wait wait);

/* Ends the doze of an agent that has not ended, or else its next. It runs after the present step.
 */
void throng_rouse(throng_agent *self, throng_handle agent);

/* Has the agent run its kind's `answer` in a further round of this instant, unless it ends. */
void throng_summon(throng_agent *self, throng_handle agent);

/* Keeps an agent's state readable after its end, until the matching drop. */
enum { THRONG_MAX_RETAINS = 60000 };
void throng_retain(throng_agent *self, throng_handle agent);
void throng_drop(throng_agent *self, throng_handle agent);

/* At a safepoint, visits the agents of a kind that have not ended, in no meaningful order. Start
 * with a zeroed cursor; THRONG_NOBODY follows the last. */
typedef struct {
    uint64_t stretches, left; /* private */
} throng_cursor;
throng_handle throng_next_agent(throng_agent *self, const throng_kind *kind, throng_cursor *cursor);

THRONG_END_API

#endif
