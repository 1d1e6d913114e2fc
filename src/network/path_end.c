/* The end of a path: the bounds that it sets on all items behind, and when the leader arrives. */
#include "network/deadlock.h"
#include "network/path.h"

static bool is_blocked(const bound *limit)
{
    return course_stands(&limit->tail) || course_stands(&limit->overhang);
}

static void note_blockage(throng_agent *self, path *way)
{
    const bool blocked = is_blocked(DEQUE_BACK(way->bounds));
    if (LIKELY(blocked == (throng_level_value(&way->blocked) != 0)))
        return;
    way->blocked_since = throng_now(self);
    level_move_to(&way->blocked, way->blocked_since, blocked);
    if (way->motion == PATH_RIGID)
        station_tell(self, blocked ? THRONG_EVENT_HALT : THRONG_EVENT_RUN, THRONG_NOBODY, &way->at,
                     &way->at, 0);
    if (blocked && way->at.perilous && way->at.net->entangled)
        deadlock_suspect(self, way->at.net, &way->moves);
}

/* The mouth needs the bounds from its own on; a slow leader, those since it entered. */
static void forget_bounds(path *way)
{
    const bool recalls = way->mixed && DEQUE_LENGTH(way->riders) > 0;
    while (
        DEQUE_LENGTH(way->bounds) > way->bounds_ahead + 1 &&
        !(recalls && DEQUE_FRONT(way->bounds)[1].tail.when > DEQUE_FRONT(way->riders)->free.when))
        way->bounds.first++;
}

/* The latest bound is new, or has changed, from this line time. */
static void take_note(throng_agent *self, path *way, exact time)
{
    const bound *latest = DEQUE_BACK(way->bounds);
    way->steady = !way->mixed && way->motion != PATH_GRAVITY && latest->tail.speed == way->speed &&
                  latest->tail.acceleration == 0 && !course_exists(&latest->overhang);
    note_blockage(self, way);
    if (way->mouth != MOUTH_TAKEN && !way->driven)
        return;
    const exact felt = real_time(way, way->entered - 1, time);
    if (felt < way->changes)
        path_set_change(way, felt, false);
    else if (way->driven)
        way->only_clears = false;
}

static HOT void add_bound(throng_agent *self, path *way, course tail, course overhang)
{
    forget_bounds(way);
    bound *added = DEQUE_EXTEND(way->bounds);
    if (!added) {
        throng_out_of_memory(throng_sim_of(self));
        return;
    }
    added->tail = tail;
    added->overhang = overhang;
    added->left = way->left;
    added->hull.side = 0;
    way->bounds_ahead++;
    take_note(self, way, tail.when);
}

bool path_end_start(path *way)
{
    path_set_arrival(way, FAR);
    path_set_change(way, FAR, true);
    way->booked = THRONG_NEVER;
    way->steady = way->motion != PATH_GRAVITY;
    way->inflow = way->steady ? (course){.speed = way->speed} : NO_COURSE;
    bound *first = DEQUE_EXTEND(way->bounds);
    if (first)
        *first = (bound){.tail = way->inflow, .overhang = NO_COURSE};
    return first;
}

/* ---- The leader ---- */

typedef struct {
    exact place, time;
    double speed;
} arrival;

static inline void delay_to(arrival *latest, const course *limit)
{
    const exact time = course_time(limit, latest->place);
    if (time > latest->time) {
        latest->time = time;
        latest->speed = course_speed(limit, time);
    }
}

static void plan_arrival(path *way)
{
    if (path_count(way) == 0) {
        path_set_arrival(way, FAR);
        return;
    }
    const course *own = &path_leader(way)->free;
    bound *limit = DEQUE_BACK(way->bounds);
    arrival latest = {.place = own->at + way->length, .time = -FAR};
    delay_to(&latest, own);
    delay_to(&latest, &limit->tail);
    if (course_exists(&limit->overhang))
        delay_to(&latest, &limit->overhang);
    if (UNLIKELY(outruns_tail(limit))) {
        const course parting = bound_parting(limit, limit->tail.speed);
        if (parting.at < latest.place)
            delay_to(&latest, &parting);
    }
    if (way->mixed) {
        /* A parting counts only if it comes before the end. */
        const course lagging =
            bounds_lag_of_leader(DEQUE_FRONT(way->bounds), limit, own, latest.time, way->speed);
        delay_to(&latest, &lagging);
    }
    path_set_arrival(way, real_time(way, way->left, latest.time));
    way->arrival_speed = latest.speed;
}

void path_end_plan(throng_agent *self, path *way)
{
    if (!way->sent)
        plan_arrival(way);
    way->planned = true;
    traffic_book(self, way);
}

void path_end_hold(throng_agent *self, path *way)
{
    if (way->driver || course_stands(&DEQUE_BACK(way->bounds)->tail))
        return;
    const course held = {.at = path_leader(way)->free.at + way->length,
                         .when = line_time(way, way->left, way->arrives)};
    add_bound(self, way, held, NO_COURSE);
    path_end_plan(self, way);
}

static void count_exit(throng_agent *self, path *way, const course *own, exact time)
{
    way->crossed++;
    const exact entered = real_time(way, way->left, own->when);
    throng_tally_add(self, &way->transit, (int64_t)((double)(time - entered) + 0.5));
    if (!way->at.net->atlas)
        return;
    const exact due = real_time(way, way->left, course_time(own, own->at + way->length));
    way->holdup +=
        ((double)(time - (due > way->last_exit ? due : way->last_exit)) - way->holdup) / 4;
    way->last_exit = time;
}

double path_end_release(throng_agent *self, path *way, exact time, path *next)
{
    const course *own = &path_leader(way)->free;
    const double late = (double)(time - way->arrives);
    const double speed = late < 1 ? way->arrival_speed : 0;
    count_exit(self, way, own, time);
    way->joint = own->at + way->length;
    const course tail = {way->joint, line_time(way, way->left, time),
                         way->motion == PATH_GRAVITY ? speed : own->speed, way->acceleration};
    way->left++;
    const int64_t recalled = way->mixed ? path_bound_felt(way)->left : way->left;
    if (DEQUE_LENGTH(way->riders) > (size_t)(way->entered - recalled))
        way->riders.first = way->riders.count - (size_t)(way->entered - recalled);
    way->sent = way->planned = false;
    way->ahead = way->driver ? NULL : next;
    if (!way->driver && !(way->steady && late <= TIME_BLUR))
        add_bound(self, way, tail, NO_COURSE);
    return speed;
}

/* ---- News from the path ahead ---- */

/* Past this line place, the item that has left is in nobody's way. It holds an empty rigid belt for
 * as long as it lies on it. */
static exact reach_of_overhang(const path *way)
{
    if (path_count(way) > 0)
        return path_leader(way)->free.at + way->length;
    return way->motion == PATH_RIGID ? FAR : way->next_place + way->length;
}

void path_end_follow(throng_agent *self, path *way, course overhang, bool cleared)
{
    overhang.at += way->joint;
    overhang.when = line_time(way, way->left - 1, overhang.when);
    const exact time = overhang.when;
    bound *latest = DEQUE_BACK(way->bounds);
    const exact reach = reach_of_overhang(way) - course_blur(overhang.speed, time);
    /* Where clocks run free, news can be out of step with what was expected. If that moved the
     * item back, a wave could run round a loop for ever and get nowhere. */
    const exact place =
        course_exists(&latest->overhang) ? course_place(&latest->overhang, time) : overhang.at;
    if (place >= reach)
        return;
    if (cleared || overhang.at >= reach)
        overhang = NO_COURSE;
    else if (place > overhang.at + course_blur(latest->overhang.speed, time))
        overhang.at = place;
    if (time <= latest->tail.when + TIME_BLUR) {
        latest->overhang = overhang;
        take_note(self, way, time);
    } else {
        course tail = bound_course(latest, time);
        tail.acceleration = way->acceleration;
        if (way->motion != PATH_GRAVITY)
            tail.speed = latest->tail.speed;
        add_bound(self, way, tail, overhang);
    }
    path_end_plan(self, way);
}

void path_end_drive(throng_agent *self, path *way, course belt)
{
    belt.at = bound_course(DEQUE_BACK(way->bounds), belt.when).at;
    add_bound(self, way, belt, NO_COURSE);
    path_end_plan(self, way);
}
