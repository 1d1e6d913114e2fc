/* The mouth of a path: follows the latest item until it has made room for the next, and tells the
 * path behind how it moves. */
#include "network/deadlock.h"
#include "network/path.h"

/* Only the first pacer is held back by a bound. Those behind it are faster, so each keeps up with
 * it until it leaves, and is first by then. On a slope, the bound itself is as slow as any item. */
static course *pacer_to_hold(path *way)
{
    return way->mixed && DEQUE_LENGTH(way->pacers.all) > 0 ? &DEQUE_FRONT(way->pacers.all)->motion
                                                           : NULL;
}

static HOT void feel_bounds(path *way, exact time)
{
    if (way->bounds_ahead == 0 && !way->mixed)
        return;
    /* Otherwise the one pacer stays, since it may have left without adding a bound. */
    const bool speeds_vary = way->mixed || way->motion == PATH_GRAVITY;
    for (const bound *limit = path_bound_felt(way);; limit++, way->bounds_ahead--) {
        if (speeds_vary)
            pacers_drop(&way->pacers, limit->left);
        const bool last = way->bounds_ahead == 0 || limit[1].tail.when > time + TIME_BLUR;
        if (pacer_to_hold(way))
            bound_hold_back(limit, last ? time : limit[1].tail.when, pacer_to_hold(way));
        if (last)
            return;
    }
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
    if (!course_stands(followed)) {
        turn = or_meeting(turn, followed, &limit->tail, time);
        turn = or_meeting(turn, followed, &limit->overhang, time);
        turn = earlier(turn, pacers_next_meeting(&way->pacers, followed, time));
    }
    if (LIKELY(!outruns_tail(limit)))
        return turn;
    const course parting = bound_parting(limit, limit->tail.speed);
    turn =
        earlier(turn, parting.when > time + TIME_BLUR ? parting.when
                                                      : or_meeting(FAR, followed, &parting, time));
    return pacer_to_hold(way) ? earlier(turn, next_parting(limit, pacer_to_hold(way)->speed, time))
                              : turn;
}

static bool has_follower(const path *way)
{
    return way->behind && way->behind->ahead == way;
}

/* That the item has cleared is news only to a path that it would still hold back. */
static bool follower_awaits_clearing(const path *way)
{
    const path *follower = way->behind;
    if (!has_follower(way))
        return false;
    const course *known = &DEQUE_BACK(follower->bounds)->overhang;
    return course_exists(known) && (follower->motion == PATH_RIGID || course_stands(known) ||
                                    follower->clearance > way->clearance);
}

static bool steers_another(const path *way)
{
    return way->driven && !(way->only_clears && way->steady);
}

static void tell_follower(throng_agent *self, const path *way, exact time, bool cleared)
{
    course overhang = course_from(&way->inflow, time);
    overhang.at -= way->latest_place;
    overhang.when = real_time(way, way->entered - 1, time);
    path_end_follow(self, way->behind, overhang, cleared);
}

static bool differs(const course *one, const course *other, exact time)
{
    const double speed = course_speed(one, time), other_speed = course_speed(other, time);
    return one->acceleration != other->acceleration || is_slower(speed, other_speed) ||
           is_slower(other_speed, speed);
}

static void clear(throng_agent *self, path *way, exact time)
{
    if (follower_awaits_clearing(way))
        tell_follower(self, way, time, true);
    way->behind = NULL;
    way->opens = real_time(way, way->entered, time);
    way->mouth = way->restart_delay > 0 ? MOUTH_CLEARED : MOUTH_OPEN;
    path_set_change(way, way->restart_delay > 0 ? way->opens : FAR, true);
}

/* Decides how the mouth moves from a line time on. */
static void steer(throng_agent *self, path *way, exact time, bool fresh)
{
    feel_bounds(way, time);
    course parting;
    const course *followed =
        pacers_hindmost(&way->pacers, bound_binding(path_bound_felt(way), time, &parting), time);
    const bool clears = way->mouth == MOUTH_TAKEN &&
                        course_place(followed, time) >=
                            way->next_place - course_blur(course_speed(followed, time), time);
    const bool turns = (way->behind || way->driven) && differs(followed, &way->inflow, time);
    way->inflow = *followed;
    followed = &way->inflow; /* on a loop of one path, telling the follower moves the bounds */
    if (way->driven && turns)
        path_end_drive(self, way->driven, course_from(followed, time));
    if (clears)
        clear(self, way, time);
    if (way->mouth != MOUTH_TAKEN && !way->driven)
        return;

    const exact turn = next_turn(way, followed, time);
    const exact room = way->mouth == MOUTH_TAKEN ? course_time(followed, way->next_place) : FAR;
    path_set_change(way, real_time(way, way->entered - 1, earlier(turn, room)), room <= turn);
    if ((fresh || turns) && has_follower(way))
        tell_follower(self, way, time, false);
    if (way->at.perilous && (way->awaited || way->behind) && path_mouth_is_stuck(way))
        deadlock_suspect(self, way->at.net, &way->moves);
}

static void add_pacer(throng_agent *self, path *way, const course *free)
{
    const int64_t rank = way->entered - 1;
    if (!pacers_add(&way->pacers, free, rank, way->length))
        throng_out_of_memory(throng_sim_of(self));
    else if (DEQUE_LENGTH(way->pacers.all) > 1)
        DEQUE_BACK(way->riders)->slower = (uint32_t)(rank - DEQUE_BACK(way->pacers.all)[-1].rank);
}

/* Of an item that has just entered, with no bound on its way back: whether nothing is slower. */
static bool is_unhindered(const path *way, const course *free)
{
    const bound *limit = path_bound_felt(way);
    return DEQUE_LENGTH(way->pacers.all) == 1 && !outruns_tail(limit) &&
           !course_gains_on(free, &limit->tail, free->when) &&
           !course_gains_on(free, &limit->overhang, free->when);
}

/* Whether an item that has just left `from` goes on more slowly than that path would move it. */
static bool holds_back(const path *from, const course *free)
{
    const course *tail = &DEQUE_BACK(from->bounds)->tail;
    return free->acceleration < tail->acceleration || is_slower(free->speed, tail->speed);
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
    if (way->bounds_ahead > 0 || room == 0 || !(way->steady || is_unhindered(way, free))) {
        steer(self, way, free->when, true);
        return;
    }
    way->inflow = *free;
    path_set_change(way, real_time(way, way->entered - 1, course_time(free, way->next_place)),
                    true);
    if (has_follower(way) && holds_back(from, free))
        tell_follower(self, way, free->when, false);
}

void path_mouth_advance(throng_agent *self, path *way)
{
    for (const throng_time now = throng_now(self); way->change_tick <= now;) {
        if (way->mouth == MOUTH_CLEARED) {
            way->mouth = MOUTH_OPEN;
            path_set_change(way, FAR, true);
            continue;
        }
        const exact time = line_time(way, way->entered - 1, way->changes);
        if (way->only_clears && !steers_another(way))
            clear(self, way, time);
        else
            steer(self, way, time, false);
    }
    if (way->awaited && way->mouth == MOUTH_OPEN) {
        way->letting_in = true;
        station_let_in(self, &way->at);
        way->letting_in = false;
        way->awaited = throng_first_caller(&way->at.room);
        if (way->awaited && way->mouth == MOUTH_OPEN && way->at.perilous)
            deadlock_suspect(self, way->at.net, &way->moves);
    }
}

HOT bool path_mouth_is_watched(const path *way)
{
    return way->awaited || steers_another(way) ||
           (way->only_clears ? follower_awaits_clearing(way) : has_follower(way));
}

bool path_mouth_is_stuck(const path *way)
{
    return way->mouth == MOUTH_TAKEN && way->change_tick == THRONG_NEVER;
}
