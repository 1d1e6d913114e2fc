/* How many replications a point gets: a set number, or enough for a stated precision. */
#ifndef EXPERIMENT_PRECISION_H
#define EXPERIMENT_PRECISION_H

#include "experiment/sweep_design.h"

/* Sets the design's targets and its bounds on replications, once its metrics are chosen. */
bool precision_read(sweep_design *design, throng_error *error);

/* How many times as many replications the worst target seems to need; at most 1 if all are met,
 * and INFINITY if one has too few values to tell. `samples` has one for each target. */
double precision_shortfall(const sweep_design *design, const moments *samples);

#endif
