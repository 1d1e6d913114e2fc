/* What a sweep found, for tables, plots and reports. It is a view, and owns nothing. */
#ifndef EXPERIMENT_SWEEP_SUMMARY_H
#define EXPERIMENT_SWEEP_SUMMARY_H

#include "experiment/student.h"
#include "throng/model.h"

typedef enum { SWEEP_GRID, SWEEP_HYPERCUBE, SWEEP_SCENARIOS } sweep_layout;

typedef struct {
    const char *name; /* NAME.KEY, as it was typed */
    /* If its values differ only in one number: the unit of that as typed, perhaps "". Else NULL. */
    const char *unit;
} sweep_key;

typedef struct {
    const char *text; /* as for --set; "" where a scenario leaves the model's own value */
    double number;    /* in the key's unit, or NAN if the key has none */
} sweep_value;

typedef struct {
    const char *name; /* in full */
    int time_power;
} sweep_metric;

typedef struct {
    const char *label;            /* a scenario's name, or "" */
    const sweep_value *set;       /* one for each key */
    size_t runs, failed;          /* the failed are among the runs, but in no statistic */
    const mean_interval *metrics; /* one for each metric; n is 0 if the point lacks it */
    /* Likewise: this point less the first, paired by replication. NULL for the first point. */
    const mean_interval *differences;
    /* Across replications: series[time * series_count + column], for each of the summary's times.
     * NULL without --every, and for points past the memory that is set aside for series. */
    const mean_interval *series;
} sweep_point;

typedef struct {
    size_t point, replication; /* both count from 0; files and messages count from 1 */
    uint64_t seed;
    bool counted; /* it only broke --require, so its values are in the statistics */
    throng_error error;
} sweep_failure;

typedef struct {
    const throng_model *model; /* as loaded for the first point; it has not run */
    uint64_t seed;
    sweep_layout layout; /* in a grid, the last key varies fastest */

    const sweep_key *keys;
    size_t key_count;
    const sweep_metric *metrics; /* of all points together */
    size_t metric_count;
    const size_t *chosen; /* the metrics that --metric names, or else a few that tell the most */
    size_t chosen_count;
    const char *const *labels; /* each NAME=TEXT, for a key or a metric */
    size_t label_count;

    /* Memory is bounded, so these may be only the first of very many. */
    const sweep_point *points;
    size_t point_count, points_in_all;
    const sweep_failure *failures;
    size_t failure_count, failures_in_all;
    size_t runs;

    const sweep_metric *series; /* the columns of the time series */
    size_t series_count;
    const double *times; /* in time units; a long series is thinned */
    size_t time_count;
} sweep_summary;

#endif
