/* A sweep as it was asked for, and all that can be known and checked before it runs. */
#ifndef EXPERIMENT_SWEEP_DESIGN_H
#define EXPERIMENT_SWEEP_DESIGN_H

#include "experiment/checkpoint.h"
#include "experiment/metric_catalogue.h"
#include "experiment/replications.h"
#include "experiment/series.h"
#include "experiment/sweep_points.h"

enum {
    USUAL_REPLICATIONS = 10,
    MOST_REPLICATIONS = 1000000000,
    /* To a stated precision. With fewer, a lucky variance would often stop a point too soon. */
    FEWEST_FOR_PRECISION = 20,
    USUAL_MOST_FOR_PRECISION = 10000,
    MOST_TARGETS = 16,
    MOST_SWEEP_WARNINGS = 3
};

/* All that it points to must outlive the design. */
typedef struct {
    const char *path, *restore; /* of a model and a checkpoint; one may be NULL */
    throng_load_options load;
    points_request points;
    size_t replications;  /* 0 for the usual; with precisions, the most */
    text_list precisions; /* each METRIC=WIDTH, or a width for all of `metrics` */
    text_list labels;     /* each NAME=TEXT */
    text_list metrics, requirements;
    series_request series; /* there is none without `every` */
} sweep_request;

/* The widest half-width that will do. */
typedef struct {
    size_t metric;
    double width;
    bool relative; /* to the mean */
} precision_target;

/* Both count from 0. */
typedef struct {
    uint32_t point, replication;
} sweep_run;

static inline size_t run_number(sweep_run run)
{
    return (size_t)run.point << 32 | run.replication;
}

static inline sweep_run run_of_number(size_t packed)
{
    return (sweep_run){(uint32_t)(packed >> 32), (uint32_t)packed};
}

/* It must not move. Once it is made, any thread may read it. */
typedef struct {
    sweep_request request;
    checkpoint saved;
    throng_load_options load; /* the request's, after the checkpoint's overrides */
    sweep_points points;
    throng_model *model; /* of the first point; it never runs */
    uint64_t seed;
    size_t seed_key; /* if run.seed is varied; else SIZE_MAX */
    int cores;       /* --workers, or all that there are */

    arena memory;
    ARRAY_OF(throng_data_file) files; /* that any point reads */
    catalogue metrics, series;
    place_list chosen; /* by --metric and --precision */
    text_list warnings;

    precision_target targets[MOST_TARGETS];
    size_t target_count;
    size_t fewest, most; /* replications of a point */
} sweep_design;

/* Loads every point, so that no slip shows only after hours. Free it whatever this returns. */
bool sweep_design_make(sweep_design *design, const sweep_request *request, throng_error *error);
void sweep_design_free(sweep_design *design);

/* The first replication has the sweep's own seed, and the others count up from a number that is
 * drawn from it. So all points share them, but sweeps of neighbouring seeds share none. */
uint64_t sweep_seed_of(const sweep_design *design, sweep_run run);
void sweep_put_overrides(const sweep_design *design, sweep_run run, FILE *overrides);

typedef struct {
    char text[THRONG_MESSAGE_SIZE];
} key_heading;

/* Its name; after "set." if a metric has the same, as sheep.count does. */
key_heading sweep_key_heading(const sweep_design *design, size_t key);

/* What a run needs of its model besides the overrides. It starts zeroed. */
typedef struct {
    ARRAY_OF(const throng_condition *) requirements;
    series sampler;
} run_fittings;

/* In place of those of an earlier run. */
bool sweep_fit(const sweep_design *design, throng_model *model, run_fittings *fittings,
               throng_error *error);
/* After that, and after all else that is added to the run. */
bool sweep_restore(const sweep_design *design, throng_model *model, throng_error *error);
void fittings_free(run_fittings *fittings);

#endif
