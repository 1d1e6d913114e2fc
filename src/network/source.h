/* Sources, and the agents that make their items. */
#ifndef NETWORK_SOURCE_H
#define NETWORK_SOURCE_H

#include "network/rates.h"
#include "network/station.h"

typedef enum { WHEN_FULL_LOSE, WHEN_FULL_WAIT } when_full;

typedef struct {
    station at;

    /* Under the guard. */
    int64_t created, lost, waiting;
    const carrier *held;   /* the latest of its agents to wait for room, until it has that */
    throng_handle held_up; /* its agent, while that waits for a whole batch to get in */
    int64_t numbered;      /* items since time 0, where they have details */
    int64_t booked;        /* arrivals of a population that are due or done */

    const throng_formula *interval, *first, *batch, *priority, *size;
    throng_times times, filed_times;
    throng_schedule rate;
    throng_time cycle;
    int64_t limit, population;
    when_full when_full;
    const char *stream;
    throng_shares destination_shares, stops;

    bool equips; /* its items get more than any has */
    rate_table rates;
    choice destinations;
    itinerary plan;
} source;

extern const throng_kind_def source_agent, bearer_agent;
throng_wait source_step_bare(throng_agent *self);

/* The most of its items that there can be at once. */
double source_supply(const source *origin);
/* Its entity's hook. */
void source_start(throng_agent *self, void *object);

#endif
