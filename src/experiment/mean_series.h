/* Time series averaged over replications, and thinned to what a plot can show. */
#ifndef EXPERIMENT_MEAN_SERIES_H
#define EXPERIMENT_MEAN_SERIES_H

#include "experiment/sweep_entry.h"

enum { MOST_MEAN_TIMES = 512 };

/* Starts zeroed, but for `width`. It keeps every 2^thinning-th row, of the first points only. */
typedef struct {
    size_t width;
    unsigned thinning;
    double times[MOST_MEAN_TIMES];
    size_t time_count;
    ARRAY_OF(moments *) points;
} mean_series;

/* Points come in their order. False if memory runs out. */
bool mean_series_add(mean_series *means, const sweep_entry *rows);
/* As a sweep_point has it. NULL if memory runs out. */
const mean_interval *mean_series_of(const mean_series *means, size_t point, arena *memory);
void mean_series_free(mean_series *means);

#endif
