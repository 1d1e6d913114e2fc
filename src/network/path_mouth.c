/* The mouth of a path: follows the latest item until it has made room for the next, and tells the
 * path behind how it moves. */
#include "network/deadlock.h"
#include "network/path.h"

/* Only the first pacer is held back by a bound. Those behind it are faster, so each keeps up with
 * it until it leaves, and is first by then. On a slope, the bound itself is as slow as any item. */
static course *pacer_to_hold(path *way)
{
    return way->mixed && DEQUE_LENGTH(way->pacers) > 0 ? &DEQUE_FRONT(way->pacers)->motion : NULL;
}

static void feel_bounds(path *way, exact time)
{
    for (const bound *limit = path_bound_felt(way);; limit++, way->bounds_ahead--) {
        while (DEQUE_LENGTH(way->pacers) > 0 && DEQUE_FRONT(way->pacers)->rank < limit->left)
            way->pacers.first++;
        const bool last = way->bounds_ahead == 0 || limit[1].tail.when > time + TIME_BLUR;
        if (pacer_to_hold(way))
            bound_hold_back(limit, last ? time : limit[1].tail.when, pacer_to_hold(way));
        if (last)
            return;
    }
}

static course hindmost(const path *way, exact time)
{
    const course allowed = bound_course(path_bound_felt(way), time);
    const course *found = &allowed;
    for (size_t i = way->pacers.first; i < way->pacers.count; i++)
        found = course_hindmost(found, &way->pacers.items[i].motion, time);
    return *found;
}

static exact earlier(exact one, exact other)
{
    return one < other ? one : other;
}

static exact next_parting(const bound *limit, double speed, exact time)
{
    const exact when = bound_parting(limit, speed).when;
    return when > time + TIME_BLUR ? when : FAR;
}

/* When the course that the mouth follows may give way to another. */
static exact next_turn(path *way, const course *followed, exact time)
{
    const bound *limit = path_bound_felt(way);
    exact turn = way->bounds_ahead > 0 ? limit[1].tail.when : FAR;
    turn = earlier(turn, course_meeting(followed, &limit->tail, time));
    turn = earlier(turn, course_meeting(followed, &limit->overhang, time));
    for (size_t i = way->pacers.first; i < way->pacers.count; i++)
        turn = earlier(turn, course_meeting(followed, &way->pacers.items[i].motion, time));
    if (LIKELY(!outruns_tail(limit)))
        return turn;
    const course parting = bound_parting(limit, limit->tail.speed);
    turn =
        earlier(turn, parting.when > time + TIME_BLUR ? parting.when
                                                      : course_meeting(followed, &parting, time));
    return pacer_to_hold(way) ? earlier(turn, next_parting(limit, pacer_to_hold(way)->speed, time))
                              : turn;
}

static bool has_follower(const path *way)
{
    return way->behind && way->behind->ahead == way;
}

static void tell_follower(throng_agent *self, const path *way, exact time, bool cleared)
{
    course overhang = course_from(&way->inflow, time);
    overhang.at -= way->latest_place;
    overhang.when = real_time(way, way->entered - 1, time);
    path_end_follow(self, way->behind, overhang, cleared);
    path_end_plan(self, way->behind);
}

static bool differs(const course *one, const course *other, exact time)
{
    const double speed = course_speed(one, time), other_speed = course_speed(other, time);
    return one->acceleration != other->acceleration || is_slower(speed, other_speed) ||
           is_slower(other_speed, speed);
}

static void clear(throng_agent *self, path *way, exact time)
{
    if (has_follower(way))
        tell_follower(self, way, time, true);
    way->behind = NULL;
    way->opens = real_time(way, way->entered, time);
    way->mouth = way->restart_delay > 0 ? MOUTH_CLEARED : MOUTH_OPEN;
    way->changes = way->restart_delay > 0 ? way->opens : FAR;
    way->only_clears = true;
}

/* Decides how the mouth moves from a line time on. */
static void steer(throng_agent *self, path *way, exact time, bool fresh)
{
    feel_bounds(way, time);
    const course slowest = hindmost(way, time), *followed = &slowest;
    const bool clears = way->mouth == MOUTH_TAKEN &&
                        course_place(followed, time) >=
                            way->next_place - course_blur(course_speed(followed, time), time);
    const bool turns = (way->behind || way->driven) && differs(followed, &way->inflow, time);
    way->inflow = *followed;
    if (way->driven && turns)
        path_end_drive(self, way->driven, course_from(followed, time));
    if (clears)
        clear(self, way, time);
    if (way->mouth != MOUTH_TAKEN && !way->driven)
        return;

    const exact turn = next_turn(way, followed, time);
    const exact room = way->mouth == MOUTH_TAKEN ? course_time(followed, way->next_place) : FAR;
    way->changes = real_time(way, way->entered - 1, earlier(turn, room));
    way->only_clears = room <= turn;
    if ((fresh || turns) && has_follower(way))
        tell_follower(self, way, time, false);
    if (way->at.perilous && (way->awaited || way->behind) && path_mouth_is_stuck(way))
        deadlock_suspect(self, way->at.net, &way->moves);
}

static void add_pacer(throng_agent *self, path *way, const course *free)
{
    while (DEQUE_LENGTH(way->pacers) > 0 &&
           !is_slower(course_speed(&DEQUE_BACK(way->pacers)->motion, free->when), free->speed))
        way->pacers.count--;
    if (DEQUE_LENGTH(way->pacers) > 0)
        DEQUE_BACK(way->riders)->slower =
            (uint32_t)(way->entered - 1 - DEQUE_BACK(way->pacers)->rank);
    pacer *added = DEQUE_EXTEND(way->pacers);
    if (added)
        *added = (pacer){*free, way->entered - 1};
    else
        throng_out_of_memory(throng_sim_of(self));
}

void path_mouth_take(throng_agent *self, path *way, const course *free, exact room, path *from)
{
    feel_bounds(way, free->when);
    if (way->motion != PATH_RIGID)
        add_pacer(self, way, free);
    way->mouth = MOUTH_TAKEN;
    way->behind = from;
    way->latest_place = free->at;
    way->next_place = free->at + room;
    steer(self, way, free->when, true);
}

void path_mouth_advance(throng_agent *self, path *way)
{
    for (const throng_time now = throng_now(self); path_mouth_tick(way) <= now;) {
        if (way->mouth == MOUTH_CLEARED) {
            way->mouth = MOUTH_OPEN;
            way->changes = FAR;
        } else {
            steer(self, way, line_time(way, way->entered - 1, way->changes), false);
        }
    }
    if (way->awaited && way->mouth == MOUTH_OPEN) {
        way->letting_in = true;
        station_let_in(self, &way->at);
        way->letting_in = false;
        way->awaited = throng_first_caller(&way->at.room);
    }
}

bool path_mouth_is_watched(const path *way)
{
    if (way->awaited || way->driven)
        return true;
    if (!has_follower(way))
        return false;
    /* That it has cleared is news only to a path that would keep further back. */
    const path *follower = way->behind;
    return !way->only_clears || follower->motion == PATH_RIGID ||
           follower->clearance > way->clearance;
}

bool path_mouth_is_stuck(const path *way)
{
    return way->mouth == MOUTH_TAKEN && way->changes >= FAR / 2;
}
