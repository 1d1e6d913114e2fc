/* What one long run says about its own averages: how sure each is, and when it had warmed up. */
#ifndef EXPERIMENT_BATCH_MEANS_H
#define EXPERIMENT_BATCH_MEANS_H

#include "base/array.h"
#include "experiment/steady_state.h"
#include "throng/entity.h"
#include "throng/sim.h"

enum { BATCH_MOST_METRICS = 2000 };

typedef struct {
    throng_metric metric;
    double mean;
    batch_interval interval;
} batch_estimate;

typedef enum { WARMUP_UNKNOWN, WARMUP_ENOUGH, WARMUP_LONGER, WARMUP_NEVER_ENDS } warmup_verdict;

/* Zeroed, it is closed. It must not move while the model runs. */
typedef struct {
    ARRAY_OF(batch_estimate) estimates;
    size_t left_out;     /* averages past the most */
    double batch_length; /* in time units, as is the next */
    double warmup;       /* counted from time 0; NAN unless it is enough, or a longer one */
    warmup_verdict warmed;
    throng_metric slowest; /* the level that decided it, unless that is unknown or enough */

    throng_sim *sim;
    double *totals; /* a row for each reading: each average times the time that it covers */
    size_t readings;
    throng_time origin, interval;
} batch_means;

/* Before the run. Free it whatever this returns. */
bool batch_means_start(batch_means *study, throng_sim *sim, throng_error *error);
/* Once a checkpoint has been restored. The study may be closed. */
bool batch_means_see_all(const batch_means *study, throng_error *error);
/* After the run: fills in all that comes before `sim`. Returns the study, or NULL if it is closed.
 */
const batch_means *batch_means_conclude(batch_means *study);
void batch_means_free(batch_means *study);

size_t batch_means_count(const batch_means *study, batch_verdict verdict);

typedef struct {
    char text[512];
} batch_advice;

/* Whole sentences. The first is empty if no batches are too short. */
batch_advice batch_means_on_length(const batch_means *study);
batch_advice batch_means_on_warmup(const batch_means *study);

#endif
