/* Statistics of a process that has been averaged over equal slices of time. */
#ifndef EXPERIMENT_STEADY_STATE_H
#define EXPERIMENT_STEADY_STATE_H

#include <stddef.h>

enum { STEADY_BATCHES = 20, STEADY_FEWEST_SLICES = 640, STEADY_MOST_SLICES = 1280 };

typedef enum { BATCHES_TOO_SHORT, BATCHES_LONG_ENOUGH, BATCHES_ALL_EQUAL } batch_verdict;

typedef struct {
    batch_verdict verdict;
    double ci95;        /* the half-width for the mean of all; NAN unless they are long enough */
    double correlation; /* of neighbouring slices, or NAN */
} batch_interval;

/* Of STEADY_MOST_SLICES at most. */
batch_interval steady_interval(const double *slices, size_t count);

/* How many slices to leave out, by MSER-5; or `count` if the process has not settled by half-way.
 * There must be STEADY_FEWEST_SLICES. */
size_t steady_warmup(const double *slices, size_t count);

#endif
