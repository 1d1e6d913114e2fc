/* A path as a station: items enter and leave it, and others ask what to expect of it. */
#include "network/path.h"

#include "network/deadlock.h"

static double speed_of(const path *way, double own)
{
    return way->motion == PATH_SELF_PROPELLED && own < way->top_speed
               ? way->speed * own / way->top_speed
               : way->speed;
}

double path_free_time(const path *way, double own_speed)
{
    const course free = {.speed = speed_of(way, own_speed), .acceleration = way->acceleration};
    return (double)course_time(&free, way->length);
}

/* Where clocks run free, the mouth may hear too late of a stop, so the leader is checked too. */
static bool has_room(const station *at, const station *from)
{
    (void)from;
    const path *way = (const path *)at;
    return way->mouth == MOUTH_OPEN &&
           (path_count(way) == 0 ||
            way->next_place - path_leader(way)->free.at <= way->length + PLACE_BLUR);
}

static void catch_up(throng_agent *self, station *at, bool will_wait)
{
    path *way = (path *)at;
    if (way->change_tick <= throng_now(self))
        path_mouth_advance(self, way);
    else if (!will_wait)
        return;
    if (has_room(at, NULL))
        return;
    way->awaited |= will_wait;
    traffic_book(self, way);
}

/* A time that was worked out for something that happens now, if it is within this tick. */
static exact now_exactly(throng_agent *self, exact expected)
{
    const exact now = (exact)throng_now(self);
    return fabsl(expected - now) < 1 ? expected : now;
}

static exact entry_time(throng_agent *self, const path *way, const path *from)
{
    if (from)
        return now_exactly(self, from->arrives > way->opens ? from->arrives : way->opens);
    return way->letting_in ? now_exactly(self, way->opens) : (exact)throng_now(self);
}

static COLD void refuse_item(const path *way, const double *attributes)
{
    const double size = attributes[THRONG_ITEM_SIZE];
    if (size >= 0 && size <= PATH_LONGEST)
        throng_section_error(way->at.section, "speed",
                             "an item whose own speed is %g would never reach the end\n"
                             "  give item.speed a larger value, or [run] a longer tick",
                             attributes[THRONG_ITEM_SPEED]);
    else
        throng_section_error(way->at.section, NULL,
                             "an item of size %g m cannot travel on it\n"
                             "  keep item.size from 0 to %g m",
                             size, PATH_LONGEST);
}

/* What a rigid belt's odometer reads. The limits matter only where clocks run free. */
static exact belt_place(const path *way, exact time)
{
    exact place = bound_course(DEQUE_BACK(way->bounds), time).at;
    if (path_count(way) > 0 && place > path_leader(way)->free.at + way->length)
        place = path_leader(way)->free.at + way->length;
    return place > way->next_place ? place : way->next_place;
}

static void admit(throng_agent *self, station *at, throng_handle arriving, const station *from)
{
    path *way = (path *)at;
    path *before = from->type == THRONG_NODE_PATH ? (path *)from : NULL;
    const exact time = entry_time(self, way, before);
    const double carried = before ? path_end_release(self, before, time, (path *)at) : 0;

    const double *attributes = details_of(self, arriving)->attributes;
    double size = attributes[THRONG_ITEM_SIZE];
    course free = {way->next_place, line_time(way, way->entered, time),
                   way->motion == PATH_GRAVITY ? carried
                                               : speed_of(way, attributes[THRONG_ITEM_SPEED]),
                   way->acceleration};
    if (UNLIKELY(free.speed < way->speed)) {
        way->mixed = true;
        way->steady = false;
    }
    if (!(size >= 0 && size <= PATH_LONGEST) || (way->mixed && free.speed * 9e18 < way->length)) {
        refuse_item(way, attributes);
        size = 0;
        free.speed = way->speed;
    }
    if (way->motion == PATH_RIGID)
        free.at = belt_place(way, time);

    rider *added = DEQUE_EXTEND(way->riders);
    if (!added) {
        throng_out_of_memory(throng_sim_of(self));
        return;
    }
    *added = (rider){free, arriving, 0};
    way->entered++;
    path_mouth_take(self, way, &free, nanometres_of(size + way->clearance), before);
    if (path_count(way) == 1)
        path_end_plan(self, way);
    else
        traffic_book(self, way);
    if (before && !before->planned)
        path_end_plan(self, before);
    /* It may bring what others wait for, behind a leader that will never move. */
    if (at->net->entangled && throng_level_value(&way->blocked))
        deadlock_suspect(self, at->net, &way->moves);
}

/* A path that it went to has seen to the rest, in the same protected operation as the entry. */
static void vacate(throng_agent *self, station *at, const departure *gone)
{
    path *way = (path *)at;
    if (gone->to->type != THRONG_NODE_PATH) {
        path_end_release(self, way, now_exactly(self, way->arrives), NULL);
        path_end_plan(self, way);
    }
    if (way->awaited && way->mouth == MOUTH_OPEN) {
        path_mouth_advance(self, way);
        traffic_book(self, way);
    }
}

/* A newcomer leaves after all who are on it, each of whom takes as long as those before did; or as
 * long as the leader has been held, if that is longer. */
static double expected_stay(throng_agent *self, const station *at)
{
    const path *way = (const path *)at;
    const double held =
        throng_level_value(&way->blocked) ? (double)(throng_now(self) - way->blocked_since) : 0;
    const double line = (double)path_count(way) * way->holdup;
    return (line > way->free_time ? line : way->free_time) + held;
}

static double top_rate(const station *at)
{
    return at->places == THRONG_UNLIMITED ? INFINITY : NAN;
}

/* ---- Deadlock ---- */

static hope *hope_of_room(throng_agent *self, station *at, const station *from)
{
    (void)self;
    path *way = (path *)at;
    const bool stuck = way->mouth == MOUTH_OPEN ? !has_room(at, from) : path_mouth_is_stuck(way);
    return stuck ? &way->moves : NULL;
}

static hope *hope_of_rider(throng_agent *self, station *at, throng_handle held)
{
    (void)self;
    (void)held;
    return &((path *)at)->moves;
}

void path_explain(throng_agent *self, search *inquiry, void *subject)
{
    path *way = subject;
    const bound *latest = DEQUE_BACK(way->bounds);
    if (way->sent)
        search_offer_departures(inquiry, &way->at);
    else if (way->driver && course_stands(&latest->tail))
        search_offer(inquiry, way->driver->bounds_ahead ? NULL : &way->driver->moves, 1);
    else if (way->ahead && course_stands(&latest->overhang))
        search_offer(inquiry, hope_of_room(self, &way->ahead->at, &way->at), 1);
    else
        search_offer(inquiry, NULL, 1);
}

const station_def path_def = {.type = THRONG_NODE_PATH,
                              .catch_up = catch_up,
                              .has_room = has_room,
                              .admit = admit,
                              .vacate = vacate,
                              .hold_up = traffic_note_refusal,
                              .expected_stay = expected_stay,
                              .hope_of_room = hope_of_room,
                              .hope_of_item = hope_of_rider,
                              .top_rate = top_rate};
