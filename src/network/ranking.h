/* Finding which of several stations has the fewest items present; of equals, the first listed. */
#ifndef NETWORK_RANKING_H
#define NETWORK_RANKING_H

#include "network/station.h"

/* Before the run. A long list gets a ranking, which its stations keep up to date. */
bool ranking_prepare(choice *stops, throng_sim *sim);
/* Outside any lock. */
station *ranking_shortest(throng_agent *self, const choice *stops);
/* Under the station's guard, when its `present` has changed. */
void ranking_update(throng_agent *self, const station *at);

#endif
