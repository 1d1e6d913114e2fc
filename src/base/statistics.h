/* Reading and restarting levels and tallies. A statistic without data is NAN. */
#ifndef BASE_STATISTICS_H
#define BASE_STATISTICS_H

#include "throng/stats.h"

typedef struct {
    double mean, sd, max, max_at;
} level_summary;

level_summary level_summarise(const throng_level *level, throng_time now);

/* False if memory ran out. */
bool tally_add(throng_tally *tally, int64_t sample);
double tally_sd(const throng_tally *tally);
/* The smallest sample that at least `share` of all do not exceed, within 0.8%. */
double tally_percentile(const throng_tally *tally, double share);
/* The share of the samples that are below a value. Those in its own bin are taken as spread evenly,
 * or as equal to it if they are a spike. */
double tally_share_below(const throng_tally *tally, double value);
/* Makes `bins` hold every sample. */
void tally_settle(throng_tally *tally);
/* Also frees its memory. */
void tally_restart(throng_tally *tally);

#endif
