/* The points of a sweep: each scenario, crossed with a grid or a hypercube of the varied keys. */
#ifndef EXPERIMENT_SWEEP_POINTS_H
#define EXPERIMENT_SWEEP_POINTS_H

#include "experiment/scenarios.h"

enum { MOST_HYPERCUBE_POINTS = 100000 };

typedef ARRAY_OF(const char *) text_list;

typedef struct {
    text_list variations;  /* each NAME.KEY=VALUES */
    const char *scenarios; /* a path, or NULL */
    size_t hypercube;      /* how many points to sample; 0 for a full grid */
} points_request;

/* It must not move. */
typedef struct {
    arena memory;
    scenario_sheet sheet; /* its factors go on with those of the variations */
    size_t first_varied;
    size_t hypercube;
    size_t count, per_scenario;
    sweep_key *keys; /* one for each factor, once they are placed */
} sweep_points;

/* Until they are placed only the first point is there, with ranges at their low ends. Call
 * points_free afterwards, whatever it returns. */
bool points_lay_out(sweep_points *points, const points_request *request, throng_error *error);

/* The outcome of loading the model with this one override more. */
typedef throng_status override_test(void *context, const char *override);
/* A hypercube follows from the seed and its keys' names. It takes whole numbers from a range
 * between two, if the model takes no others. */
bool points_place(sweep_points *points, uint64_t seed, override_test *loads, void *context,
                  throng_error *error);
void points_free(sweep_points *points);

size_t points_key_count(const sweep_points *points);
sweep_value points_value(const sweep_points *points, size_t point, size_t key);
/* NULL without a sheet. */
const scenario *points_scenario(const sweep_points *points, size_t point);
const char *points_label(const sweep_points *points, size_t point);
/* Writes NAME.KEY=VALUE and a zero byte for each key that the point sets. */
void points_put_overrides(const sweep_points *points, size_t point, FILE *overrides);

#endif
