/* A queue: a line and its servers, under one guard.
 *
 * Invariant: no server is idle while the line has an item, but for a moment in which named servers
 * that finish together have not all done so. */
#ifndef NETWORK_QUEUE_H
#define NETWORK_QUEUE_H

#include "network/follower.h"
#include "network/line.h"

typedef enum { WEARS_WORKING, WEARS_ALWAYS } wear_rule;
/* What becomes of a service that something would cut short. */
typedef enum { CUT_NEVER, CUT_RESUME, CUT_RESTART, CUT_RESAMPLE } cut_rule;
typedef enum { FULL_WAIT, FULL_LOSE, FULL_REQUEUE } full_rule;

/* How servers work. A named server's own terms go before its queue's. */
typedef struct {
    const throng_formula *service, *uptime, *repair;
    wear_rule wears;
    throng_schedule shifts;
    throng_time cycle;
    cut_rule at_shift_end;
} terms;

/* clang-format off */
#define TERMS_KEYS(type, service_help, shifts_help)                                                \
    {"service", THRONG_KEY_FORMULA, offsetof(type, terms.service), .unit = "time",                 \
     .of_item = true, .help = (service_help)},                                                     \
    {"shifts", THRONG_KEY_SCHEDULE, offsetof(type, terms.shifts), .max = INT32_MAX,                \
     .topic = "staffing", .help = (shifts_help)},                                                  \
    {"cycle", THRONG_KEY_TIME, offsetof(type, terms.cycle), .group = "staffing",                   \
     .help = "The time after which the shifts repeat."},                                           \
    {"at_shift_end", THRONG_KEY_CHOICE, offsetof(type, terms.at_shift_end), .fixed = true, .fallback = "finish",  \
     .words = "finish resume restart resample", .group = "staffing",                               \
     .help = "A server going off duty finishes its item, or puts it back to be resumed, "          \
             "restarted, or restarted with a new service time."},                                  \
    {"uptime", THRONG_KEY_FORMULA, offsetof(type, terms.uptime), .unit = "time",                   \
     .group = "staffing", .help = "How long each server runs until it fails."},                    \
    {"repair", THRONG_KEY_FORMULA, offsetof(type, terms.repair), .unit = "time",                   \
     .group = "staffing", .help = "How long it is down then; its item waits, and resumes."},       \
    {"wears", THRONG_KEY_CHOICE, offsetof(type, terms.wears), .fallback = "working",               \
     .words = "working always", .group = "staffing",                                               \
     .help = "Whether uptime is spent only while it works, or by the calendar."}
/* clang-format on */

/* How a server's time is counted. One that still has an item is on duty, whatever its shift. */
typedef enum { WORKING, BLOCKED, DOWN, IDLE, OFF_DUTY, ACTIVITIES } activity;

/* How far a server is with its item. Only a managed queue tells the middle four apart. */
typedef enum {
    JOB_NONE,
    JOB_GIVEN, /* it has yet to learn how long the service takes, and cannot be interrupted */
    JOB_RUNNING,
    JOB_PAUSED,
    JOB_DONE,
    JOB_BLOCKED
} job_state;

/* What a server's own thread does next. The last two keep one that a branch has sent home off the
 * bare path, where it would take the next item. */
typedef enum {
    SERVER_FINISHES,
    SERVER_LOOKS,
    SERVER_IS_FREED,
    SERVER_FINISHES_LAST,
    SERVER_LOOKS_LAST,
    SERVER_STAGES
} server_stage;

/* A [server] section. */
typedef struct post {
    terms terms;
    throng_section *section, *of;
    struct post *next; /* of its queue, in file order */
    throng_handle agent, roster;
    throng_points place;

    /* Under the queue's guard. */
    int64_t served;
    throng_time spent_in_warmup[ACTIVITIES];
    bool returns; /* its own shifts have it on duty now or later */
} post;

typedef struct {
    /* Its own thread's, from when it is given an item until it has passed that on. */
    carrier hands;
    server_stage stage;
    throng_time started, buffered_at;
    uint32_t leg;       /* of its item's itinerary, before it is routed */
    station *next_stop; /* of an item that is blocked */

    throng_handle me, colleague, mechanic, next_changed;
    uint32_t rank;
    const terms *terms;
    post *post;

    /* Under the guard. */
    job_state job;
    activity activity;
    bool dozing, changed, rostered, broken, mechanic_dozing;
    throng_time since, spent[ACTIVITIES];
    throng_time ends, left; /* of a running service, and of a paused one */
    int64_t job_rank, job_ticket;
    uint32_t duty_place, reserve_place, finish_place, victim_place;

    throng_durations services;
} server;

/* Servers in one activity. Their time in it is `count` times the time, less `moment`. */
typedef struct {
    int64_t count;
    throng_wide moment;
} head_count;

typedef struct queue {
    line line;

    /* Its servers may be named, interrupted or rostered. Then each change goes through staff.c. */
    bool managed;
    bool hires_on_demand; /* its servers are unlimited */
    struct buffer *buffer;

    /* Under the guard. */
    int64_t served, lost, interrupted;
    lineup idle; /* longest first */
    head_count census[ACTIVITIES];
    throng_handle staff;  /* a list of all */
    int64_t hired, stuck; /* the latter: how many are JOB_BLOCKED */

    /* Likewise, if it is managed. The four lineups are right only after staff_refile. */
    throng_handle changed; /* a list of the servers that it has yet to file */
    bool contested;        /* the line's first item may outrank one in service */
    lineup finishing;      /* rostered, with a service that runs or has just ended; soonest first */
    lineup victims;        /* with `preempt`: the first to be displaced first */
    lineup rostered;       /* with `shifts`: the first to go off duty first */
    lineup reserves;       /* the others: the first to come on first */
    int64_t rostered_count, most_to_come; /* the latter: on any shift from now on */
    throng_time next_shift;
    int64_t paused;                /* how many are JOB_PAUSED */
    int64_t changers;              /* its rosters and mechanics */
    throng_handle roster, foreman; /* while they live */
    throng_level on_duty;

    /* With `staff`, which stands as one shift of all its servers. */
    const throng_formula *staffing;
    throng_period all_hands;
    follower staffer;
    throng_time restaffed_at;
    int64_t restaffings; /* at that time */

    /* Likewise, with a buffer. */
    int64_t buffered;        /* how many of its places it takes, where only the waiting count */
    throng_handle claimant;  /* its longest blocked carrier, if that waits only for the buffer */
    throng_entry inner_room; /* for carriers whose items already have a place in the buffer */

    hope advance, own_room, entry;

    terms terms;
    int64_t servers, initial;
    cut_rule preempt;
    full_rule when_full;
    const throng_formula *resend;
    throng_section *buffer_section;
    post *posts, *last_post;
    post **posts_by_rank;
    double mean_service; /* in ticks, or NAN */
} queue;

static inline server *server_of(throng_agent *self, throng_handle handle)
{
    return throng_state_of(self, handle);
}

extern const throng_kind_def server_agent, mechanic_agent, roster_agent, foreman_agent,
    courier_agent;

throng_wait server_step_bare(throng_agent *self);

/* ---- queue.c ---- */

/* These two are its station_def's. */
bool queue_has_room(const station *at, const station *from);
void queue_admit(throng_agent *self, station *at, throng_handle arriving, const station *from);
void queue_admit_as(throng_agent *self, station *at, throng_handle arriving, const station *from,
                    manner way);
/* Outside any lock: evaluates what its line needs to know of an item. */
void queue_prepare(throng_agent *self, const queue *q, throng_handle arriving);
station *queue_approach(throng_agent *self, station *at, throng_handle traveller);
/* Whatever its buffer says. */
bool queue_has_own_room(const queue *q);

/* Under the guard. */
void queue_count_as(throng_agent *self, queue *q, server *worker, activity next);
/* Gives items to idle servers, as long as there are both. */
void queue_give_out(throng_agent *self, queue *q);
/* After any change: starts what can start, and lets in those for whom there is room. */
void queue_settle(throng_agent *self, station *at);
void queue_rouse(throng_agent *self, server *worker);
server *queue_hire(throng_agent *self, queue *q, post *named);

/* A server's own procedures. Its service is over, and its item has not moved on. */
void queue_note_blocked(throng_agent *self, queue *q, server *worker);
/* Its item has moved on to `to`, or has been lost; or goes to the back of its own line. These
 * return whether it has the next at once. If not, it must doze. */
bool queue_exchange_as(throng_agent *self, queue *q, server *worker, const station *to, manner way);
bool queue_requeue(throng_agent *self, queue *q, server *worker);
/* Before it calls station_lose. */
void queue_note_loss(throng_agent *self, queue *q);

/* ---- staff.c: a managed queue's servers, under its guard ---- */

/* After any of a server's fields has changed. */
void staff_note(throng_agent *self, queue *q, server *worker);
/* The part of that which has it filed anew. */
void staff_file_later(queue *q, server *worker);
/* Brings the queue's lineups up to date. */
void staff_refile(throng_agent *self, queue *q);
/* Whether a server that is rid of its item takes the line's next, whatever others do. */
bool staff_carries_on(throng_agent *self, queue *q, server *worker);
/* Starts what can start, displacing what it may. */
void staff_dispatch(throng_agent *self, queue *q);
/* The server has learnt how long its service takes. */
void staff_begin(throng_agent *self, queue *q, server *worker, throng_time work);
/* After these two, call queue_leave_changed. */
void staff_set_broken(throng_agent *self, queue *q, server *worker, bool broken);
void staff_set_rostered(throng_agent *self, queue *q, server *worker, bool rostered);
/* Ticks, from time 0. */
throng_time staff_time_spent(throng_agent *self, const server *worker, activity doing);

/* ---- mechanic.c, roster.c, foreman.c and courier.c ---- */

/* These two from the queue's `start` or `resume` hook. A roster is of all its servers, or of one
 * named. */
void mechanic_hire(throng_agent *self, queue *q, server *worker);
/* In a branch, for a queue with `staff`. */
void roster_resume(throng_agent *self, queue *q);
void roster_hire(throng_agent *self, queue *q, post *named);
/* In a branch: the uptime begins anew, unless the server is down. */
void mechanic_draw_anew(throng_agent *self, server *worker);
/* From the hook of the queue, or of the named server. */
void roster_keep(throng_archive *archive, queue *q, post *named);
/* Leaves the guard after a change of shift, a failure or a repair, and sees to what follows. */
void queue_leave_changed(throng_agent *self, queue *q);
/* Offers a blocked server's item again and again, and releases the server once it is in. */
void courier_hire(throng_agent *self, queue *q, server *worker);

/* ---- queue_hopes.c: for its station_def ---- */

void queue_init_hopes(queue *q);
hope *queue_hope_of_room(throng_agent *self, station *at, const station *from);
hope *queue_hope_of_item(throng_agent *self, station *at, throng_handle held);
bool queue_expects(throng_agent *self, const station *at);

/* ---- queue_keep.c: the hooks of a queue, a named server and a server's agent ---- */

void queue_keep(throng_archive *archive, void *object);
void post_keep(throng_archive *archive, void *object);
void server_keep(throng_archive *archive, throng_handle agent, void *state);

/* ---- queue_entity.c, queue_metrics.c, terms.c and server_section.c ---- */

extern const throng_entity_def queue_entity;

extern const throng_metric_def queue_metrics[], queue_loss_metrics[], queue_cut_metrics[],
    queue_shift_metrics[];
void queue_restart(throng_agent *self, void *object);
double queue_share_of_duty(throng_agent *self, const queue *q, activity doing);
double queue_utilization(throng_agent *self, const void *object);
double queue_expected_stay(throng_agent *self, const station *at);
double queue_top_rate(const station *at);

/* How many servers are on duty at time 0. */
int64_t queue_first_shift(const queue *q);

/* Refuses keys of one section that contradict each other. */
bool terms_check(const throng_section *section, const terms *given);
int64_t terms_most_on_duty(const terms *given);
/* The most services that `servers` can complete in a time unit, on average; or NAN. */
double terms_top_rate(const terms *given, int64_t servers, throng_time ticks_per_unit);

/* From the queue's `build` hook, once it has its guard. */
bool post_build(post *named, const queue *q);
bool post_add_metrics(post *named, const queue *q);
/* Of the server of this rank, or NULL. */
const char *queue_server_name(const queue *q, uint32_t rank);

#endif
