/* The picture of a variance study: every run, and the two shares with their intervals. */
#ifndef DRAW_VARIANCE_CHART_H
#define DRAW_VARIANCE_CHART_H

#include "throng/base.h"

typedef struct {
    const char *title, *metric, *unit; /* the unit may be empty */
    const double *values;              /* a row for each seed */
    size_t seeds, shuffles;
    double share, low, high; /* the schedule's; NAN if nothing varies */
} variance_chart;

/* As snapshot_write. */
bool variance_chart_write(const variance_chart *shown, const char *path, throng_error *error);

#endif
