/* Which timers may fire while clocks drift apart, in a round of `threads` that has a skew.
 *
 * Timers are taken in their usual order, but need not wait for lanes that are less than the skew
 * behind. When a safepoint is wanted, only those behind the furthest clock are still taken. So all
 * clocks have met again as the round ends, and the gate sees what it would without a skew.
 *
 * Not thread-safe. */
#ifndef ENGINE_DRIFT_H
#define ENGINE_DRIFT_H

#include "engine/engine.h"

typedef struct {
    throng_time time; /* THRONG_NEVER for a lane that is idle */
    throng_phase phase;
} moment;

typedef struct {
    moment *lanes; /* of the timer that each took last */
    moment opening;
    throng_time furthest;
    size_t taken;
} drift;

bool drift_init(drift *clocks, throng_sim *sim);
/* At a safepoint, once the gate has let `opening` pass. */
void drift_begin(drift *clocks, moment opening);
/* Gives the lane the next agent, and that agent's time; or NULL, and the lane is idle. */
record *drift_take(drift *clocks, agenda *timers, throng_agent *lane);

static inline bool drift_is_idle(const drift *clocks, size_t lane)
{
    return clocks->lanes[lane].time == THRONG_NEVER;
}

#endif
