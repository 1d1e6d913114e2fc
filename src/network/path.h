/* Paths: stations that items take time and room to cross.
 *
 * An item's place is that of its front. It stays behind the place that the item before it had one
 * restart delay ago, less that item's size and the clearance. Two changes of coordinates turn this
 * into "nobody passes anybody":
 *
 *   line place = distance from the start + the sizes and clearances of all earlier items
 *   line time  = time - the restart delay * the number of earlier items
 *
 * So a whole line that moves in step has one course, and only two items are ever worked out: the
 * leader, for when it reaches the end, and the latest, for when it has cleared the mouth. Both
 * follow the path's `bounds`, the history of what happened at its end.
 *
 * An item that has moved on to another path still sticks out behind, until it has cleared that
 * one's mouth. The mouth tells the path behind whenever its speed changes, and that path assumes
 * that nothing changes otherwise. So each stop and start crosses each joint once, and steady
 * motion costs nothing. On a rigid belt the line place is an odometer, and counts the empty belt
 * too.
 *
 * All paths of a model share one guard. */
#ifndef NETWORK_PATH_H
#define NETWORK_PATH_H

#include "network/bound.h"
#include "network/pacers.h"
#include "network/station.h"

/* In metres, of a path or an item. More would not fit in nanometres. */
#define PATH_LONGEST 1e9

typedef enum { PATH_ACCUMULATING, PATH_RIGID, PATH_SELF_PROPELLED, PATH_GRAVITY } path_motion;

typedef struct {
    course free; /* from its entry, had nothing been in its way */
    throng_handle item;
    uint32_t slower; /* how many items before it the latest slower one entered, or 0 */
} rider;

typedef enum {
    MOUTH_OPEN,
    MOUTH_TAKEN,
    MOUTH_CLEARED /* but within the restart delay */
} mouth_state;

typedef struct traffic traffic;

typedef struct path {
    station at;

    /* As the file gives them. */
    path_motion motion;
    double metres, top_speed, clearance, slope, friction;
    throng_time restart_delay;

    /* In nanometres and ticks. */
    exact length;
    double speed, acceleration;
    double free_time; /* of an item that has no speed of its own */
    traffic *all;
    uint32_t index;
    struct path *driver, *driven; /* the rigid belts after and before it that run as one with it */

    /* The rest is under the guard. */
    DEQUE_OF(rider) riders; /* with some that have left, while others may not have noticed */
    int64_t entered, left;
    exact next_place; /* the least line place of the next to enter */

    bool mixed; /* an item has been slower than the path allows */

    /* The end. */
    DEQUE_OF(bound) bounds;   /* never empty */
    struct path *ahead;       /* where the latest to leave went, while it may be in the way */
    exact joint;              /* the line place at which it left */
    exact arrives;            /* when the leader reaches the end, or FAR */
    throng_time arrival_tick; /* never, once it has been sent */
    double arrival_speed;
    /* Items all have the path's speed, and the latest bound lets them keep it. Then one that leaves
     * on time adds no bound: whoever follows it is no nearer than it has been all along. */
    bool steady;
    bool planned; /* since the last item left */
    bool sent;    /* the leader is at the end, and has been sent on */
    bool refused; /* and is on the warden's list */

    /* The mouth, which is brought up to date only when that matters. */
    mouth_state mouth;
    pacers pacers;
    size_t bounds_ahead; /* how many of the latest bounds have not yet come back to it */
    course inflow;       /* of the latest to enter */
    exact latest_place;  /* where that one entered */
    exact changes;       /* when the mouth must next be looked at, or FAR */
    throng_time change_tick;
    exact opens;      /* when it last opened, or will */
    bool only_clears; /* nothing else happens at `changes` */
    bool awaited;     /* somebody has found it taken */
    bool letting_in;
    struct path *behind; /* where the latest to enter came from, until it has cleared the mouth */

    throng_time booked;
    hope moves; /* that its end will be free */

    int64_t crossed;
    throng_tally transit;
    throng_level blocked;
    throng_time blocked_since;
    exact last_exit;
    double holdup; /* for routing: a running mean of the time that an item adds to a line */
} path;

static inline int64_t path_count(const path *way)
{
    return way->entered - way->left;
}

static inline const rider *path_rider(const path *way, int64_t rank)
{
    return &way->riders.items[way->riders.count - (size_t)(way->entered - rank)];
}

static inline const rider *path_leader(const path *way)
{
    return path_rider(way, way->left);
}

/* The latest bound that has come back to the mouth. */
static inline const bound *path_bound_felt(const path *way)
{
    return DEQUE_BACK(way->bounds) - way->bounds_ahead;
}

static inline exact line_time(const path *way, int64_t rank, exact time)
{
    return way->restart_delay ? time - (exact)way->restart_delay * (exact)rank : time;
}

static inline exact real_time(const path *way, int64_t rank, exact time)
{
    return way->restart_delay ? time + (exact)way->restart_delay * (exact)rank : time;
}

/* The tick of a time. Mouths round down from a little higher than items do, so that an item which
 * is due just as a mouth opens never finds it shut. */
static inline throng_time tick_of(exact time, exact rounding)
{
    return time < 9e18L ? (throng_time)(time + rounding) : THRONG_NEVER;
}

static inline void path_set_arrival(path *way, exact time)
{
    way->arrives = time;
    way->arrival_tick = tick_of(time, 0.5 + TIME_BLUR);
}

static inline void path_set_change(path *way, exact time, bool only_clears)
{
    way->changes = time;
    way->change_tick = tick_of(time, 0.5 - TIME_BLUR);
    way->only_clears = only_clears;
}

static inline exact nanometres_of(double metres)
{
    /* Downwards, so that what fits in metres still fits; but not below what was meant. */
    return (exact)(int64_t)(metres * (NANOMETRES * (1 + 1e-15)) + 1e-3);
}

/* ---- path.c ---- */

extern const station_def path_def;
/* Of path.moves. */
void path_explain(throng_agent *self, search *inquiry, void *subject);
/* The ticks that an item takes if nothing is in its way. Its item.speed may be NAN. */
double path_free_time(const path *way, double own_speed);

/* ---- path_end.c, under the guard ---- */

/* Before the run; false if memory runs out. */
bool path_end_start(path *way);
/* After any change: works out when the leader arrives, and books what is next. */
void path_end_plan(throng_agent *self, path *way);
/* The leader has been at the end for a whole instant. */
void path_end_hold(throng_agent *self, path *way);
/* The leader has left, for a path or NULL. Returns its speed. Plan afterwards. */
double path_end_release(throng_agent *self, path *way, exact time, path *next);
/* From the path ahead, in real time and distance past the joint. */
void path_end_follow(throng_agent *self, path *way, course overhang, bool cleared);
/* From the driver. */
void path_end_drive(throng_agent *self, path *way, course belt);

/* ---- path_mouth.c, under the guard ---- */

/* An item has entered on this course, and needs `room` behind its front. */
void path_mouth_take(throng_agent *self, path *way, const course *free, exact room, path *from);
/* Works through whatever is due, and lets in those who wait. */
void path_mouth_advance(throng_agent *self, path *way);
/* Whether `changes` needs a timer. */
bool path_mouth_is_watched(const path *way);
/* Whether it will stay taken until something changes at the end. */
bool path_mouth_is_stuck(const path *way);

/* ---- traffic.c ---- */

/* From a `build` hook: enrols the path, and gives the guard of all; NULL on failure. */
throng_protected *traffic_enrol(path *way, const throng_section *section);
/* Under the guard. */
void traffic_book(throng_agent *self, path *way);
void traffic_note_refusal(throng_agent *self, station *at);

/* From the path's hook. */
void traffic_keep_booking(throng_archive *archive, path *way);

/* ---- path_keep.c ---- */

void path_keep(throng_archive *archive, void *object);

/* ---- path_layout.c ---- */

/* Once all stations are linked: settles its length, and its course on the plan. */
bool path_lay_out(path *way);

/* ---- path_places.c ---- */

/* At a safepoint, goes through the items from the leader back. Set `way`, and zero the rest. */
typedef struct {
    const path *way;
    throng_handle item;
    double metres; /* from the start to its front */

    size_t index;
    const bound *felt;
    exact limit;
    const rider *laggard; /* whose course under `felt` is `lagging`, or NULL */
    course lagging;
} path_cursor;

bool path_next_item(throng_agent *self, path_cursor *cursor);

#endif
