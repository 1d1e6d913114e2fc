/* Where the items on a path are, for those who draw it. Nothing here changes the path. */
#include "network/path.h"

/* An item that is slower than all before it fell behind wherever they sped up. */
static void lag_behind(const path *way, size_t felt, course *own)
{
    const exact entered = own->when;
    const size_t first = way->bounds.first;
    for (size_t i = felt + 1; i-- > first && way->bounds.items[i].tail.when > entered;) {
        const course *tail = &way->bounds.items[i].tail;
        if (course_place(own, tail->when) > tail->at)
            *own = (course){.at = tail->at, .when = tail->when, .speed = own->speed};
        if (tail->speed > 0 && tail->speed <= own->speed)
            return;
    }
}

static exact least(exact place, const course *limit, exact time)
{
    return fminl(place, course_place(limit, fmaxl(time, limit->when)));
}

/* Of the item whose free course this is, at its own line time. */
static exact line_place(path_cursor *cursor, course own, exact time)
{
    const path *way = cursor->way;
    while (cursor->bound > way->bounds.first && way->bounds.items[cursor->bound].tail.when > time)
        cursor->bound--;
    const bound *limit = &way->bounds.items[cursor->bound];
    if (way->mixed && own.speed < cursor->pace.speed)
        lag_behind(way, cursor->bound, &own);
    if (cursor->index == 0 || own.speed < cursor->pace.speed ||
        course_place(&own, time) < course_place(&cursor->pace, time))
        cursor->pace = own;

    exact place = least(least(cursor->limit, &own, time), &cursor->pace, time);
    place = least(least(place, &limit->tail, time), &limit->overhang, time);
    /* After a slow item has left, those far behind it go on at its pace until they notice. */
    for (size_t i = way->pacers.first; i < way->pacers.count; i++) {
        const pacer *slow = &way->pacers.items[i];
        if (slow->rank >= way->left)
            break;
        if (slow->rank >= limit->left)
            place = least(place, &slow->motion, time);
    }
    return place;
}

bool path_next_item(throng_agent *self, path_cursor *cursor)
{
    const path *way = cursor->way;
    if (cursor->index == DEQUE_LENGTH(way->riders))
        return false;
    const rider *next = DEQUE_FRONT(way->riders) + cursor->index;
    if (cursor->index == 0) {
        cursor->bound = way->bounds.count - 1;
        cursor->pace.speed = INFINITY;
        cursor->limit = next->free.at + way->length;
    }
    const int64_t rank = way->left + (int64_t)cursor->index;
    cursor->limit = line_place(cursor, next->free, line_time(way, rank, (exact)throng_now(self)));
    cursor->index++;
    cursor->item = next->item;
    cursor->metres = (double)fmaxl(cursor->limit - next->free.at, 0) / NANOMETRES;
    return true;
}
