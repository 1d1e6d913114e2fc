/* The plots of one run's time series, which are kept in bounded memory as its rows go by. */
#ifndef EXPERIMENT_SERIES_PLOTS_H
#define EXPERIMENT_SERIES_PLOTS_H

#include "experiment/report.h"
#include "experiment/series.h"

enum { SERIES_MOST_PLOTS = 6, SERIES_MOST_POINTS = 512 };

/* Columns of one measure, such as the lengths of several queues. */
typedef struct {
    size_t columns[GRAPH_MAX_LINES];
    size_t count;
    /* Each stands for `stride` rows: their mean time, and their mean, least and greatest values. */
    graph_point points[GRAPH_MAX_LINES][SERIES_MOST_POINTS];
} series_plot;

typedef struct {
    const series *source;
    series_plot plots[SERIES_MOST_PLOTS];
    size_t count, rows, stride;
} series_plots;

/* The caller frees it. NULL if memory runs out. */
series_plots *series_plots_create(const series *source);
void series_plots_add(series_plots *kept, throng_time time, const double *values);
void series_plots_report(const series_plots *kept, report *out);

#endif
