/* Reading and printing the results of a run. */
#ifndef THRONG_RESULTS_H
#define THRONG_RESULTS_H

#include "throng/base.h"

#include <stdio.h>

THRONG_BEGIN_API

/* After the run or at a safepoint: a metric such as "desk.wait.mean". Times are in time units. NAN
 * if it has no data, or if there is no such metric; only the latter sets `error`, which may be
 * NULL. */
double throng_read(throng_sim *sim, const char *name, throng_error *error);

/* After the run: how it ended, and a line for each metric; or the object of `throng run --json`.
 * False if a write failed. */
bool throng_print(throng_sim *sim, FILE *file);
bool throng_print_json(throng_sim *sim, FILE *file);

THRONG_END_API

#endif
