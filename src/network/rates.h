/* Poisson arrivals whose rate changes with time. */
#ifndef NETWORK_RATES_H
#define NETWORK_RATES_H

#include "throng/model.h"

typedef struct {
    throng_time from;
    double rate;     /* a tick */
    double expected; /* arrivals from the start of the cycle to `from` */
} rate_knot;

typedef struct {
    rate_knot *knots; /* the first is at time 0 */
    size_t count;
    throng_time cycle;
    double per_cycle;
} rate_table;

/* The schedule's rates are for a time unit. */
bool rates_build(rate_table *table, throng_sim *sim, throng_schedule schedule, throng_time cycle);
/* The time at which `expected` arrivals more than at `now` are expected, or THRONG_NEVER. */
throng_time rates_advance(const rate_table *table, throng_time now, double expected);
/* In the long run, a tick. */
double rates_mean(const rate_table *table);

#endif
