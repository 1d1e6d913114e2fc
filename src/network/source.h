/* Sources, and the agents that make their items. */
#ifndef NETWORK_SOURCE_H
#define NETWORK_SOURCE_H

#include "network/follower.h"
#include "network/rates.h"
#include "network/station.h"

typedef enum { WHEN_FULL_LOSE, WHEN_FULL_WAIT } when_full;

typedef struct {
    station at;

    /* Under the guard. */
    int64_t created, lost, waiting;
    const carrier *held;   /* the latest of its agents to wait for room, until it has that */
    throng_handle held_up; /* its agent, while that waits for a whole batch to get in */
    int64_t numbered;    /* items since time 0; without a population, as `agent` ends or is kept */
    throng_handle agent; /* without a population, while it lives */
    int64_t booked;      /* arrivals of a population that are due or done */

    const throng_formula *interval, *first, *batch, *priority, *size;
    throng_times times, filed_times;
    throng_schedule rate;
    throng_time cycle;
    int64_t limit, population;
    when_full when_full;
    const char *stream;
    throng_shares destination_shares, stops;

    bool equips; /* its items get more than any has */
    /* Its `rate` if that is a formula, or the hazard of its `interval`; or NULL. */
    const throng_formula *pace;
    const throng_formula *gap; /* its `interval`, unless it has a pace */
    throng_forecast outlook;   /* of its pace */
    bool drew_its_interval;    /* the saved run did, where this one follows it */
    rate_table rates;
    follower rate_watch;
    choice destinations;
    itinerary plan;
} source;

typedef enum {
    MAKER_ARRIVES,
    MAKER_GOES_ON,
    MAKER_WAS_HELD_UP,
    MAKER_AWAITS_BEARERS,
    MAKER_IS_BACK,
    MAKER_DRAWS_ANEW, /* in a branch, or as its pace begins */
    MAKER_MAY_ARRIVE  /* it follows its pace */
} maker_stage;

typedef struct {
    carrier hands;
    maker_stage stage;
    bool lets_it_move; /* its last item went to a line that may pass it on at once */
    int64_t made;
    int64_t batches, owed;    /* the latter: of the present one */
    int64_t occasions;        /* of a list of times, that have passed */
    throng_key lineage;       /* its items' streams follow from it */
    int64_t instant_arrivals; /* in a row, at `instant` */
    throng_time instant;
    double ceiling; /* of its pace, until it is roused; 0 if no candidate is due */
    throng_durations intervals;
} maker;

extern const throng_kind_def source_agent, bearer_agent;
throng_wait source_step_bare(throng_agent *self);
void maker_keep(throng_archive *archive, throng_handle agent, void *state);
void bearer_keep(throng_archive *archive, throng_handle agent, void *state);
/* A kept agent for one member, or for a source without a population; NULL if the run has failed. */
maker *maker_hire(throng_agent *self, source *origin, uint64_t member, throng_handle *hired);

/* Once the model has loaded: whether its `interval` gives it a pace; and whether its pace can be
 * followed, or else the model has failed. */
bool source_follows_interval(const source *origin);
bool source_can_follow(const source *origin);

/* The most of its items that there can be at once. */
double source_supply(const source *origin);
/* Its entity's hooks. */
void source_prepare(throng_agent *self, void *object);
void source_start(throng_agent *self, void *object);
void source_keep(throng_archive *archive, void *object);
void source_resume(throng_archive *archive, void *object);

#endif
