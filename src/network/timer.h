/* What timers need to be told. */
#ifndef NETWORK_TIMER_H
#define NETWORK_TIMER_H

#include "throng/agent.h"

/* One moment at one station. */
typedef struct point point;

/* Starts and stops the item's timers there. A station's lock may be held. */
void point_pass(throng_agent *self, const point *here, throng_handle subject);

#endif
