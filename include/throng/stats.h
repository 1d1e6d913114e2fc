/* Statistics that models keep as they run. All start zeroed; the fields are private. */
#ifndef THRONG_STATS_H
#define THRONG_STATS_H

#include "throng/base.h"

THRONG_BEGIN_API

__extension__ typedef unsigned __int128 throng_wide;

/* A whole number from 0 to 2^31, weighted by time. Its sums are exact. */
typedef struct {
    int64_t value;
    throng_time since;
    throng_wide moment, square_moment; /* each change, of the value and its square, times when */
    int64_t max;
    throng_time max_at, start;
} throng_level;

void throng_level_set(throng_level *level, throng_time now, int64_t value);
void throng_level_add(throng_level *level, throng_time now, int64_t change);
int64_t throng_level_value(const throng_level *level);
/* Its integral over ticks, from the end of warm-up to `now`. */
throng_wide throng_level_area(const throng_level *level, throng_time now);
/* Forgets its past. The end of warm-up does this to levels that are metrics. */
void throng_level_restart(throng_level *level, throng_time now);

/* Samples that are not negative, such as durations in ticks. Percentiles are within 1%. */
typedef struct {
    int64_t count;
    double origin, sum, square_sum; /* sums are about the first sample, against cancellation */
    double min, max;
    uint32_t first_bin, bin_count;
    int64_t *bins;
    uint32_t first_inner,
        inner_count; /* the bins that lie strictly between those of the extremes */
    uint32_t owed;   /* a bin that is one short, or 0 */
} throng_tally;

void throng_tally_add(throng_agent *self, throng_tally *tally, int64_t sample);
int64_t throng_tally_count(const throng_tally *tally);
/* NAN without samples. */
double throng_tally_mean(const throng_tally *tally);

/* A sum that any agent adds to without a lock, in a shard of its worker's. */
typedef struct {
    uint32_t index;
} throng_counter;

/* Before the run. */
throng_counter throng_counter_add(throng_sim *sim);
void throng_count(throng_agent *self, throng_counter counter, int64_t amount);
/* The total from time 0 to the end of the latest lockstep phase. */
int64_t throng_counter_total(throng_agent *self, throng_counter counter);

THRONG_END_API

#endif
