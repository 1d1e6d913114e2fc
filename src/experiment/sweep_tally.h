/* The statistics of a sweep, from its entries in their order, in bounded memory. */
#ifndef EXPERIMENT_SWEEP_TALLY_H
#define EXPERIMENT_SWEEP_TALLY_H

#include "experiment/mean_series.h"

/* It must not move. */
typedef struct {
    const sweep_design *design;
    size_t runs, failed, deadlocked, imprecise, ended_points;
    throng_status gravest;

    /* The point in progress. */
    size_t point_runs, point_failed;
    moments *own, *paired;
    /* The first point's values, for the others to be paired with. */
    FILE *baseline;
    size_t baseline_runs;
    double *partner;

    arena memory;
    sweep_point latest;
    mean_interval *intervals; /* these two serve again for each point that is not kept */
    sweep_value *values;
    ARRAY_OF(sweep_point) points;
    ARRAY_OF(sweep_failure) failures;
    size_t failures_in_all;
    mean_series series;
    place_list chosen;
} sweep_tally;

/* Free it whatever this returns. */
bool sweep_tally_open(sweep_tally *tally, const sweep_design *design, throng_error *error);
void sweep_tally_free(sweep_tally *tally);

bool sweep_tally_add(sweep_tally *tally, const sweep_entry *run, throng_error *error);
/* The point whose runs were added last. It lasts until the next call. NULL if memory runs out. */
const sweep_point *sweep_tally_end_point(sweep_tally *tally);
/* Once, after the last point. It lasts as long as the tally. False if memory runs out. */
bool sweep_tally_summarise(sweep_tally *tally, sweep_summary *summary);

#endif
