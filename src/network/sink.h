/* How items end at sinks. */
#ifndef NETWORK_SINK_H
#define NETWORK_SINK_H

#include "network/station.h"

/* Outside any lock. The network's `nowhere` counts as a sink. */
void sink_receive_as(throng_agent *self, station *at, throng_handle arriving, const station *from,
                     manner way);
/* The item's last step. */
void sink_absorb_as(throng_agent *self, station *at, const item *leaving, manner way);

/* Since the warm-up. */
int64_t sink_count(const station *at);

#endif
