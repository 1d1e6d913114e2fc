/* Times in the simulation's time unit, for those who would rather not count ticks. */
#ifndef THRONG_UNITS_H
#define THRONG_UNITS_H

#include "throng/agent.h"

THRONG_BEGIN_API

/* To the nearest tick. INFINITY is THRONG_NEVER. A time that is negative, NAN or too long fails the
 * simulation, and gives 0. */
throng_time throng_ticks(throng_sim *sim, double units);
double throng_units(const throng_sim *sim, throng_time ticks);

/* As throng_now and throng_sleep. */
double throng_clock(const throng_agent *self);
throng_wait throng_sleep_for(throng_agent *self, double units) THRONG_TO_RETURN;

THRONG_END_API

#endif
