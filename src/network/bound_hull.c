/* Finds the bound that holds an item back most, in logarithmic time.
 *
 * At a steady speed, that is where a line of that slope touches the lower convex hull of the bounds
 * since the item entered. Those slide: they are added at one end and expire at the other. So they
 * are kept in two parts, as in a queue made of two stacks. In the older part each bound begins a
 * chain along the hull of those after it; in the newer part, of those before it. When the older
 * part has expired, the newer is linked anew to take its place. */
#include "network/bound.h"

enum { FORTH = 1, BACK = -1, MOST_STEPS = 100 };

/* The course at this speed that just touches a bound, which is not the latest. */
static course touching(const bound *limit, double speed)
{
    const course start = {limit->tail.at, limit->tail.when, speed, 0};
    if (!outruns_tail(limit))
        return start;
    const exact when = fminl(bound_parting(limit, speed).when, limit[1].tail.when);
    const course curve = {course_place(&limit->overhang, when), when, speed, 0};
    return curve.at < course_place(&start, when) ? curve : start;
}

static double slope(const course *early, const course *late)
{
    const double rise = (double)(late->at - early->at), run = (double)(late->when - early->when);
    return run > 0 ? rise / run : copysign(DBL_MAX, rise);
}

/* The speed above which the later holds an item back more than the earlier. On curves that takes
 * Newton's method, which falls back on halving. */
static double common_tangent(const bound *early, const bound *late, double top_speed)
{
    double speed = slope(&early->tail, &late->tail);
    if (!outruns_tail(early) && !outruns_tail(late))
        return speed;
    double low = 0, high = 2 * top_speed;
    for (int step = 0; step < MOST_STEPS && is_slower(low, high); step++) {
        if (!(speed > low && speed < high))
            speed = (low + high) / 2;
        const course one = touching(early, speed), other = touching(late, speed);
        const double better = slope(&one, &other);
        if (!is_slower(better, speed) && !is_slower(speed, better))
            return speed;
        *(better > speed ? &low : &high) = speed;
        speed = better;
    }
    return (low + high) / 2;
}

/* Puts a bound at the head of the chain of its neighbour on one side, or alone. */
static void attach(bound *added, int side, bool alone, double top_speed)
{
    added->hull = (hull_link){.turn = INFINITY, .side = (int8_t)side};
    if (alone)
        return;
    const bound *next = added + side;
    for (;; next += next->hull.next) {
        added->hull.turn = side == FORTH ? common_tangent(added, next, top_speed)
                                         : -common_tangent(next, added, top_speed);
        if (added->hull.turn < next->hull.turn)
            break;
    }
    /* Two leaps of equal length make one, as in a skew-binary list. */
    const bound *far = next + next->hull.leap, *further = far + far->hull.leap;
    const bool joins = next->hull.depth - far->hull.depth == far->hull.depth - further->hull.depth;
    added->hull.next = (int32_t)(next - added);
    added->hull.leap = (int32_t)((joins ? further : next) - added);
    added->hull.depth = next->hull.depth + 1;
}

static void link_all(bound *oldest, bound *newest, double top_speed)
{
    if (oldest->hull.side != FORTH) {
        for (bound *each = newest; each >= oldest; each--)
            attach(each, FORTH, each == newest, top_speed);
        return;
    }
    bound *linked = newest;
    while (!linked->hull.side)
        linked--;
    for (; linked < newest; linked++)
        attach(linked + 1, BACK, linked->hull.side == FORTH, top_speed);
}

/* A curve that ends before the item would part from it leaves that to the next bound's start. */
static void hold_to_chain(const bound *limit, const bound *last, course *own)
{
    const double turn = limit->hull.side * own->speed;
    while (turn > limit->hull.turn)
        limit += turn > limit[limit->hull.leap].hull.turn ? limit->hull.leap : limit->hull.next;
    bound_hold_back(limit, limit[1].tail.when, own);
    if (outruns_tail(limit) && limit + 1 < last)
        bound_hold_back(limit + 1, limit[2].tail.when, own);
}

course bounds_lag_of_leader(bound *first, bound *last, const course *free, exact until,
                            double top_speed)
{
    /* To the one in force as it entered, which is seldom far. */
    for (ptrdiff_t stride = 1; stride > 0;) {
        const bool early = stride <= last - first && first[stride].tail.when <= free->when;
        first += early ? stride : 0;
        stride = early ? stride * 2 : stride / 2;
    }
    course own = *free;
    if (first < last)
        bound_hold_back(first, first[1].tail.when, &own);
    if (first + 1 < last) {
        link_all(first + 1, last - 1, top_speed);
        hold_to_chain(first + 1, last, &own);
        if (last[-1].hull.side == BACK)
            hold_to_chain(last - 1, last, &own);
    }
    bound_hold_back(last, until, &own);
    return own;
}
