/* What can be told of a network without running it. */
#ifndef NETWORK_SURVEY_H
#define NETWORK_SURVEY_H

#include "network/network.h"

/* Once all stations are connected: calls `visit` for each origin and each sink that its items can
 * reach, until it returns false. False then. */
bool survey_journeys(network *net, bool (*visit)(const station *origin, station *sink));

#endif
