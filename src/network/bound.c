/* How an item follows a bound, where that gets away faster than the item can. */
#include "network/bound.h"

#include "base/compiler.h"

course bound_parting(const bound *limit, double speed)
{
    const course *tail = &limit->tail, *overhang = &limit->overhang;
    exact when = tail->when;
    if (tail->acceleration == 0)
        when += fmax(speed - course_speed(overhang, when), 0) / overhang->acceleration;
    else if (course_hindmost(tail, overhang, when) == tail)
        when = course_meeting(tail, overhang, when);
    if (when == FAR)
        return (course){.at = FAR, .when = FAR, .speed = DBL_MAX};
    return (course){course_place(overhang, when), when,
                    tail->acceleration == 0 ? speed : course_speed(overhang, when),
                    tail->acceleration};
}

HOT const course *bound_binding(const bound *limit, exact time, course *parting)
{
    const course *found = course_hindmost(&limit->tail, &limit->overhang, time);
    if (LIKELY(!outruns_tail(limit)))
        return found;
    *parting = bound_parting(limit, limit->tail.speed);
    return parting->when <= time + TIME_BLUR ? course_hindmost(found, parting, time) : found;
}

HOT course bound_course(const bound *limit, exact time)
{
    course parting;
    const course *found = bound_binding(limit, time, &parting);
    return course_exists(found) ? course_from(found, time) : NO_COURSE;
}

static void keep_behind(course *own, exact place, exact time)
{
    if (time >= own->when && course_place(own, time) > place) {
        own->at = place;
        own->when = time;
    }
}

void bound_hold_back(const bound *limit, exact until, course *own)
{
    keep_behind(own, limit->tail.at, limit->tail.when);
    if (UNLIKELY(outruns_tail(limit))) {
        const course parting = bound_parting(limit, own->speed);
        if (parting.when <= until + TIME_BLUR)
            keep_behind(own, parting.at, parting.when);
    }
}

/* Nothing counts from before the latest item that was as slow, since it followed that one. */
course bounds_lag(const bound *first, const bound *last, const course *free, exact until)
{
    const bound *limit = last;
    while (limit > first && limit->tail.when > free->when &&
           (limit->tail.speed == 0 || limit->tail.speed > free->speed))
        limit--;
    course own = *free;
    for (; limit < last; limit++)
        bound_hold_back(limit, limit[1].tail.when, &own);
    bound_hold_back(last, until, &own);
    return own;
}
