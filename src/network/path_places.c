/* Where the items on a path are, for those who draw it. Nothing here changes the path. */
#include "network/path.h"

/* As at the mouth: behind the bound, and behind each slower item that has not left by the item's
 * own line time. Only the slowest of those can have fallen behind a bound. */
static exact line_place(path_cursor *cursor, int64_t rank, exact time)
{
    const path *way = cursor->way;
    const bound *first = DEQUE_FRONT(way->bounds);
    for (; cursor->felt > path_bound_felt(way) && cursor->felt->tail.when > time; cursor->felt--)
        cursor->laggard = NULL;
    exact place = fminl(cursor->limit, bound_course(cursor->felt, time).at);

    const rider *slow = path_rider(way, rank);
    for (; slow->slower && rank - slow->slower >= cursor->felt->left; slow -= slow->slower) {
        place = fminl(place, course_place(&slow->free, time));
        rank -= slow->slower;
    }
    if (!way->mixed)
        return fminl(place, course_place(&slow->free, time));
    if (cursor->laggard != slow || outruns_tail(cursor->felt))
        cursor->lagging = bounds_lag(first, cursor->felt, &slow->free, time);
    cursor->laggard = slow;
    return fminl(place, course_place(&cursor->lagging, time));
}

bool path_next_item(throng_agent *self, path_cursor *cursor)
{
    const path *way = cursor->way;
    const int64_t rank = way->left + (int64_t)cursor->index;
    if (rank == way->entered)
        return false;
    const rider *next = path_rider(way, rank);
    if (cursor->index++ == 0) {
        cursor->felt = DEQUE_BACK(way->bounds);
        cursor->limit = next->free.at + way->length;
    }
    /* Where clocks run free, a stop can be dated to before the latest item entered. */
    cursor->limit = fmaxl(line_place(cursor, rank, line_time(way, rank, (exact)throng_now(self))),
                          way->latest_place);
    cursor->item = next->item;
    cursor->metres = (double)(cursor->limit - next->free.at) / NANOMETRES;
    return true;
}
