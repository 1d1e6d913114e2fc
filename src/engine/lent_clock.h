/* One thread may be the global clock of many runs. Starting a thread for each would cost more than
 * a small run does. */
#ifndef ENGINE_LENT_CLOCK_H
#define ENGINE_LENT_CLOCK_H

#include "throng/base.h"

/* Before a run at full speed. On `realtime` it keeps a clock of its own all the same. */
void clock_lend(throng_sim *sim);
/* A few times a second: passes on an interrupt, and calls for a safepoint. */
void clock_tick(throng_sim *sim);

#endif
