/* Between time units and ticks. */
#include "throng/units.h"

#include "kernel/sim.h"

#include <math.h>

static COLD throng_time refuse(throng_sim *sim, double units)
{
    if (isnan(units))
        throng_fail(sim, THRONG_BAD_MODEL,
                    "a time is not a number\n  look for a draw with a parameter out of range");
    else if (units < 0)
        throng_fail(sim, THRONG_BAD_MODEL,
                    "a negative time is asked for, %.9g\n  time only runs forwards", units);
    else
        throng_fail(sim, THRONG_BAD_MODEL,
                    "a time of %.9g is too long to count in ticks\n  set a coarser [run] tick",
                    units);
    return 0;
}

throng_time throng_ticks(throng_sim *sim, double units)
{
    const double ticks = units * (double)sim->def.ticks_per_unit;
    if (LIKELY(ticks >= 0 && ticks < 0x1p63))
        return llround(ticks);
    return units == INFINITY ? THRONG_NEVER : refuse(sim, units);
}

double throng_units(const throng_sim *sim, throng_time ticks)
{
    return ticks == THRONG_NEVER ? INFINITY : (double)ticks / (double)sim->def.ticks_per_unit;
}

double throng_clock(const throng_agent *self)
{
    return throng_units(self->sim, self->now);
}

throng_wait throng_sleep_for(throng_agent *self, double units)
{
    const throng_time ticks = throng_ticks(self->sim, units);
    return ticks == THRONG_NEVER ? throng_kept() : throng_sleep(self, ticks);
}
