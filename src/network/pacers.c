/* The lower envelope of the pacers' courses. */
#include "network/pacers.h"

#include "base/compiler.h"

#include <stdlib.h>

static bool is_caught_by(const pacer *ahead, const course *free)
{
    return is_slower(course_speed(&ahead->motion, free->when), free->speed);
}

static OUT_OF_LINE bool contend(pacers *set, const pacer *latest, exact length)
{
    const course *free = &latest->motion;
    exact yields = FAR;
    for (; DEQUE_LENGTH(set->contenders) > 0; set->contenders.count--) {
        const contender *rival = DEQUE_BACK(set->contenders);
        const course *ahead = &rival->of.motion;
        if (!is_caught_by(&rival->of, free))
            continue;
        const exact meeting = course_meeting(free, ahead, free->when);
        if (meeting < rival->yields && course_place(ahead, meeting) <= ahead->at + length) {
            yields = meeting;
            break;
        }
    }
    contender *added = DEQUE_EXTEND(set->contenders);
    if (added)
        *added = (contender){*latest, yields};
    return added;
}

HOT bool pacers_add(pacers *set, const course *free, int64_t rank, exact length)
{
    while (DEQUE_LENGTH(set->all) > 0 && !is_caught_by(DEQUE_BACK(set->all), free))
        set->all.count--;
    pacer *added = DEQUE_EXTEND(set->all);
    if (!added)
        return false;
    *added = (pacer){*free, rank};
    if (DEQUE_LENGTH(set->all) > 1)
        return contend(set, added, length);
    set->contenders.count = set->contenders.first;
    return true;
}

void pacers_drop(pacers *set, int64_t left)
{
    while (DEQUE_LENGTH(set->all) > 0 && DEQUE_FRONT(set->all)->rank < left)
        set->all.first++;
    while (DEQUE_LENGTH(set->contenders) > 0 && DEQUE_FRONT(set->contenders)->of.rank < left)
        if (++set->contenders.first < set->contenders.count)
            DEQUE_FRONT(set->contenders)->yields = FAR;
}

static OUT_OF_LINE const course *hindmost_contender(pacers *set, const course *other, exact time)
{
    while (DEQUE_BACK(set->contenders)->yields <= time + TIME_BLUR)
        set->contenders.count--;
    return course_hindmost(other, &DEQUE_BACK(set->contenders)->of.motion, time);
}

HOT const course *pacers_hindmost(pacers *set, const course *other, exact time)
{
    if (DEQUE_LENGTH(set->all) == 0)
        return other;
    other = course_hindmost(other, &DEQUE_FRONT(set->all)->motion, time);
    return DEQUE_LENGTH(set->contenders) > 0 ? hindmost_contender(set, other, time) : other;
}

HOT exact pacers_next_meeting(const pacers *set, const course *hindmost, exact time)
{
    /* What does not gain on the slowest gains on none. */
    if (DEQUE_LENGTH(set->all) == 0 ||
        !course_gains_on(hindmost, &DEQUE_FRONT(set->all)->motion, time))
        return FAR;
    const exact first = course_meeting(hindmost, &DEQUE_FRONT(set->all)->motion, time);
    if (DEQUE_LENGTH(set->contenders) == 0)
        return first;
    const contender *nearest = DEQUE_BACK(set->contenders);
    return or_meeting(earlier(first, nearest->yields), hindmost, &nearest->of.motion, time);
}

void pacers_free(pacers *set)
{
    free(set->all.items);
    free(set->contenders.items);
}
