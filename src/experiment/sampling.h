/* Schedules drawn by lot: uniformly at each move, or by probabilistic concurrency testing (PCT). */
#ifndef EXPERIMENT_SAMPLING_H
#define EXPERIMENT_SAMPLING_H

#include "throng/schedule.h"

enum { PCT_MAX_DEPTH = 32 };

/* For one run. The fields are private. */
typedef struct {
    throng_stream lots;
    uint64_t salt, choices;
    size_t change_count;
    uint64_t change_at[PCT_MAX_DEPTH];
    throng_key demoted[PCT_MAX_DEPTH];
    bool changed[PCT_MAX_DEPTH];
} sampler;

throng_chooser sampler_at_random(sampler *own, throng_key seed);

/* Agents get priorities by lot, and the highest that can move always does. At depth - 1 of the
 * run's choices, also drawn by lot, that agent first drops below all who have not dropped. With n
 * agents, a fault that needs `depth` moves to precede certain others is found with a chance of at
 * least 1 / (n * choices^(depth - 1)). */
throng_chooser sampler_by_pct(sampler *own, throng_key seed, int depth, uint64_t choices);

#endif
