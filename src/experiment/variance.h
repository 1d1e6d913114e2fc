/* A study of where a metric's variance comes from: several seeds, each under several schedules. */
#ifndef EXPERIMENT_VARIANCE_H
#define EXPERIMENT_VARIANCE_H

#include "experiment/variance_components.h"
#include "throng/model.h"

#include <stdatomic.h>

enum {
    USUAL_SEEDS = 100,
    MOST_SEEDS = 100000,
    USUAL_SHUFFLES = 4,
    FEWEST_SHUFFLES = 2,
    MOST_SHUFFLES = 100
};

/* Both kinds of seed count up from the model's own. */
typedef struct {
    const throng_model *model; /* loaded on `fibers`; it has as many workers as the study may use */
    throng_load_options load;
    const char *metric;
    size_t seeds, shuffles;
    const atomic_bool *stop;                                   /* may be NULL */
    void (*report)(void *context, size_t done, size_t in_all); /* likewise */
    void *context;
} variance_design;

typedef struct {
    const throng_sim_def *settings;   /* of the first run */
    char metric[THRONG_MESSAGE_SIZE]; /* as results spell it */
    int time_power;
    size_t seeds, shuffles; /* fewer seeds than were asked for, if it was stopped */
    double *values;         /* a row for each seed; the caller's to free, whatever happened */
    components parts;       /* between rows is the seed's, and within them the schedule's */
    double wall_seconds;
} variance_study;

/* False, with `error`, if the design is unsound, a run fails or the metric has no value in one.
 * One that is stopped before FEWEST_ROWS seeds are done has no `parts`. */
bool variance_study_run(const variance_design *design, variance_study *study, throng_error *error);

#endif
