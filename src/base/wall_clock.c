/* Reads the system's clocks. */
#include "base/wall_clock.h"

static wall_time read_clock(clockid_t which)
{
    struct timespec now;
    clock_gettime(which, &now);
    return (wall_time)now.tv_sec * WALL_SECOND + now.tv_nsec;
}

wall_time wall_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double seconds_now(void)
{
    return (double)wall_now() / WALL_SECOND;
}

wall_time thread_time_now(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

struct timespec calendar_deadline(wall_time wait)
{
    const wall_time due = read_clock(CLOCK_REALTIME) + wait;
    return (struct timespec){due / WALL_SECOND, due % WALL_SECOND};
}
