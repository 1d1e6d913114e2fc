/* Entities are the named parts of a model. Each registers its metrics and hooks once, and the
 * summary, JSON, expressions and screen all read them from here. */
#ifndef THRONG_ENTITY_H
#define THRONG_ENTITY_H

#include "throng/protected.h"
#include "throng/stats.h"

THRONG_BEGIN_API

typedef struct throng_keyframe throng_keyframe;

/* What lies at `offset` in the entity's object. The end of warm-up restarts all but the last
 * two. */
typedef enum {
    THRONG_METRIC_COUNT,    /* int64_t */
    THRONG_METRIC_COUNTER,  /* throng_counter */
    THRONG_METRIC_LEVEL,    /* throng_level: NAME, and NAME.mean, sd, max and max_at */
    THRONG_METRIC_TALLY,    /* throng_tally: NAME.mean, sd, min, max, p50, p95 and p99 */
    THRONG_METRIC_COMPUTED, /* what `compute` gets, which gives the value, or NAN for no data */
    THRONG_METRIC_DERIVED   /* the same, for one that the mere passing of time never changes */
} throng_metric_type;

typedef struct {
    const char *name;
    throng_metric_type type;
    size_t offset;
    double (*compute)(throng_agent *self, const void *object);
    int time_power; /* 1 for a time, -1 for a rate: kept in ticks, reported in time units */
    const char *help;
} throng_metric_def;

/* Those of the entity `run`, which every simulation has. */
extern const throng_metric_def throng_run_metrics[];

/* Hooks may be NULL. They run at safepoints, when no step is in progress, so they need no locks;
 * `self` is then the simulation itself, which has a clock but no state. */
typedef struct {
    const throng_metric_def *metrics; /* ends with a NULL name */
    /* At time 0, in the order of adding: spawns the first agents. */
    void (*start)(throng_agent *self, void *object);
    /* After counters are settled: brings levels up to date. */
    void (*settle)(throng_agent *self, void *object);
    /* At the end of warm-up: restarts what computed metrics rest on. */
    void (*restart)(throng_agent *self, void *object);
    /* Calls throng_fail if an invariant is broken. */
    void (*verify)(throng_agent *self, const void *object);
    /* Before time goes on, if anybody has called throng_ask_inspection. */
    void (*inspect)(throng_agent *self, void *object);
    /* When only background timers are left: whether one of its own may yet lead to anything. */
    bool (*expects)(throng_agent *self, void *object);
    /* Adds the entity to a picture, changing nothing. */
    void (*portray)(throng_agent *self, const void *object, throng_keyframe *frame);
    /* With the simulation: frees what did not come from throng_alloc. */
    void (*destroy)(void *object);

    /* Before any `start` or `keep` hook: sets up what a fresh run and a restored one both need. */
    void (*prepare)(throng_agent *self, void *object);
    /* Saves its state, or restores it in place of `start`: see keep.h. */
    void (*keep)(throng_archive *archive, void *object);
    /* Once all is restored: works out what was not kept, and carries out a branch's changes. It may
     * spawn and rouse agents, and keeps nothing. */
    void (*resume)(throng_archive *archive, void *object);
    /* A debugger's `set`: gives one of its metrics, such as an integrator's `value`, another value
     * from now on. It may rouse agents. False if it cannot, perhaps with a cause and a cure. */
    bool (*assign)(throng_agent *self, void *object, const char *metric, double value,
                   throng_error *error);

    /* Its DERIVED metrics are signals: they move between events, and its lookouts look whenever a
     * formula that is awaited may have changed. Lockstep agents read it as their phase began. */
    bool continuous;
} throng_entity_def;

/* Before the run; `name` is copied, and may be NULL if there are no metrics. A step reads the
 * metrics under `guard`. If that is NULL only lockstep agents may change the entity, and they read
 * it as it was when their phase began. */
bool throng_entity_add(throng_sim *sim, const char *name, const throng_entity_def *def,
                       void *object, throng_protected *guard);

/* The object of the first entity with this definition, or NULL. */
void *throng_entity_find(const throng_sim *sim, const throng_entity_def *def);
void throng_ask_inspection(throng_agent *self);

/* One reported value, such as desk.wait.mean. The fields are private. */
typedef struct {
    uint32_t entity;
    uint16_t metric, statistic;
} throng_metric;

/* Its full name is entity.metric, or entity.metric.statistic if that is not empty. */
typedef struct {
    const char *entity, *metric, *statistic;
    int time_power;
    bool drifts;    /* it may change between events, as a mean over time does */
    bool is_signal; /* it drifts, but a formula that reads it can be awaited all the same */
    throng_metric_type type;
    const char *help;
} throng_metric_info;

/* Visit every metric, grouped by entity in the order of adding:
 *   for (throng_metric m = throng_first_metric(); throng_is_metric(sim, m);
 *        m = throng_next_metric(sim, m)) */
throng_metric throng_first_metric(void);
bool throng_is_metric(const throng_sim *sim, throng_metric metric);
throng_metric throng_next_metric(const throng_sim *sim, throng_metric metric);
throng_metric_info throng_metric_describe(const throng_sim *sim, throng_metric metric);
bool throng_metric_same(throng_metric a, throng_metric b);
/* By full name, spelt exactly. */
bool throng_metric_find(throng_sim *sim, const char *name, throng_metric *found);

/* At a safepoint or after the run. Times are in time units; NAN means no data. */
double throng_metric_value(throng_sim *sim, throng_metric metric);

/* A metric that steps may read, outside any protected object. Made before the run. */
typedef struct throng_probe throng_probe;
throng_probe *throng_probe_add(throng_sim *sim, throng_metric metric);
throng_metric throng_probe_metric(const throng_probe *probe);
double throng_probe_read(throng_agent *self, const throng_probe *probe);

/* From a `start` hook: rouses the agent whenever the metric has changed, as seen when somebody
 * leaves its guard with throng_leave or, without a guard, when counters are settled. NULL if the
 * run has failed.
 *
 * Where many entities share a guard, give each a `crew` that starts as NULL. Its lookouts then look
 * only at the first leaving after somebody, under the guard, has alerted it. */
typedef struct throng_lookout throng_lookout;
throng_lookout *throng_probe_watch(throng_agent *self, const throng_probe *probe,
                                   throng_handle watcher, throng_lookout **crew);
void throng_lookouts_alert(throng_lookout *crew);
/* Where no locks are taken: until the next call, the agent need not be roused while the metric
 * stays on this side of the limit. NAN is no limit. Any number of such lookouts on one metric cost
 * little, if they were posted one after another. */
void throng_lookout_set_limit(throng_agent *self, throng_lookout *post, double limit);
/* At a safepoint: when it last saw a change, or 0. */
throng_time throng_lookout_last_change(const throng_lookout *post);

/* The `self` of hooks, for evaluating things before the run or after it. */
throng_agent *throng_observer(throng_sim *sim);
/* Ticks that statistics cover so far: from the end of warm-up to throng_now. */
throng_time throng_observed_time(const throng_agent *self);

THRONG_END_API

#endif
