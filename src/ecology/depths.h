/* The mean depth of the living, in metres; NAN if there are none. Each takes a census. */
#ifndef ECOLOGY_DEPTHS_H
#define ECOLOGY_DEPTHS_H

#include "throng/agent.h"

double salps_mean_depth(throng_agent *self, const void *salps);
double vibilia_mean_depth(throng_agent *self, const void *amphipods);

#endif
