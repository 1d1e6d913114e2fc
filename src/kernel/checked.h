/* Misuse of the API by a user's code, which fails the run with a message that names it. */
#ifndef KERNEL_CHECKED_H
#define KERNEL_CHECKED_H

#include "kernel/lane.h"

/* Fails the run, with the words that follow who is running. */
void lane_refuse(const throng_agent *self, const char *format, ...) THRONG_PRINTF(2, 3);

/* Returns `early`. If that is false, the call came too late in the simulation's life. */
bool is_in_time(throng_sim *sim, bool early, const char *call);

static inline bool lane_is_inside(const throng_agent *lane)
{
    return lane->entered_count | lane->held_count;
}

/* Counts a wait of a user's code that may take no time. True if there have been far too many in one
 * instant; it has then failed the run, and the agent is to go no further. */
bool lane_look_at_clock(throng_agent *lane);
static inline bool lane_is_stuck(throng_agent *lane)
{
    return UNLIKELY(--lane->on_the_spot.until_look < 0) && lane_look_at_clock(lane);
}

/* For an agent that stops running while it is inside a protected object, as `what` ("ends its
 * step") says. Leaves all that it holds, so that nobody hangs. */
void lane_refuse_inside(throng_agent *lane, const char *what);

#endif
