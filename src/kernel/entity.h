/* The table of entities, with the counters and probes that safepoints keep up to date. */
#ifndef KERNEL_ENTITY_H
#define KERNEL_ENTITY_H

#include "base/array.h"
#include "base/hash_table.h"
#include "throng/entity.h"

typedef struct {
    const char *name;
    const throng_entity_def *def;
    void *object;
    throng_protected *guard;
} entity;

struct throng_probe {
    throng_metric metric;
    throng_protected *guard;
    const int64_t *whole; /* where its value lies, if that is a plain count */
    double sampled;
    bool continuous; /* as its entity is */
};

typedef struct {
    int64_t total, at_warmup;
} counter_sum;

typedef struct {
    hash_key key;
    uint32_t index;
} entity_slot;

typedef struct {
    ARRAY_OF(entity) all;
    HASH_TABLE_OF(entity_slot) by_name;  /* those with metrics */
    HASH_TABLE_OF(entity_slot) by_def;   /* the first of each definition */
    ARRAY_OF(size_t) settling;           /* those with a `settle` hook */
    ARRAY_OF(throng_probe *) sampled;    /* probes that lockstep agents cannot read live */
    ARRAY_OF(size_t) vigilant;           /* those with an `inspect` or `expects` hook */
    ARRAY_OF(throng_lookout *) lookouts; /* on entities without a guard */
    ARRAY_OF(counter_sum) counters;
} entities;

/* Adds the entity `run`. */
bool entities_init(throng_sim *sim);
void entities_free(entities *table);

/* ---- At safepoints. Each sets the observer's clock. ---- */

/* Makes the counters' shards and runs the `prepare` hooks. False if that fails the run. */
bool entities_prepare(throng_sim *sim);
/* The same, and then the `start` hooks. */
void entities_start(throng_sim *sim);
/* As a lockstep phase begins, and all the while on `realtime`. */
void entities_sample(throng_sim *sim, throng_time now);
/* As a lockstep phase or the run ends. */
void entities_settle(throng_sim *sim, throng_time now);
/* Ends the warm-up. */
void entities_restart(throng_sim *sim, throng_time now);
void entities_verify(throng_sim *sim, throng_time now);
/* Runs the `inspect` hooks, if that has been asked for. */
void entities_inspect(throng_sim *sim, throng_time now);
bool entities_expect(throng_sim *sim, throng_time now);

/* Lets throng_metric_find find the metrics of the latest entity. False if memory runs out. */
bool metrics_index_latest(entities *table);
/* The value of a metric as `self` sees it, without taking its guard. */
double metric_read(throng_agent *self, throng_metric metric);
double probe_peek(throng_agent *self, const throng_probe *probe);

#endif
