/* Runs models with fields, and reads what the fields hold. */
#ifndef ECOLOGY_FIELD_TRIAL_H
#define ECOLOGY_FIELD_TRIAL_H

#include "support/program.h"
#include "support/trial.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define ON_FIBERS(...) ((trial_setup){.engine = THRONG_FIBERS, .workers = 1, .set = {__VA_ARGS__}})
#define assert_refused(text, part)                                                                 \
    assert_contains(trial_error((text), ON_FIBERS(NULL)).message, (part))

static inline void write_map(const char *name, int columns, int rows, const char *values)
{
    FILE *file = fopen(name, "w");
    assert_non_null(file);
    fprintf(file, "ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9\n%s\n",
            columns, rows, values);
    assert_int_equal(fclose(file), 0);
}

static inline const throng_grid *grid_in(trial run)
{
    return throng_grid_of(throng_model_section(run.model, 0));
}

/* The caller frees them. */
static inline double *field_values(trial run, size_t field)
{
    double *values = calloc(throng_grid_extent(grid_in(run))->locations, sizeof *values);
    assert_non_null(values);
    throng_field_read(run.model, field, throng_observer(run.sim), values);
    return values;
}

static inline double field_value(trial run, size_t field, throng_place place)
{
    double *values = field_values(run, field);
    const double value = values[throng_grid_index(grid_in(run), place)];
    free(values);
    return value;
}

/* Along x, y and z, in locations. */
typedef struct {
    double mean[3], variance[3];
} spread;

static inline spread spread_of_weights(const throng_grid *grid, const double *weights)
{
    spread found = {0};
    double total = 0;
    for (size_t i = 0; i < throng_grid_extent(grid)->locations; i++) {
        const throng_place place = throng_grid_place(grid, i);
        const double at[] = {place.x, place.y, place.z};
        const double weight = isnan(weights[i]) ? 0 : weights[i];
        total += weight;
        for (int axis = 0; axis < 3; axis++) {
            found.mean[axis] += weight * at[axis];
            found.variance[axis] += weight * at[axis] * at[axis];
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        found.mean[axis] /= total;
        found.variance[axis] = found.variance[axis] / total - found.mean[axis] * found.mean[axis];
    }
    return found;
}

static inline spread field_spread(trial run, size_t field)
{
    double *values = field_values(run, field);
    const spread found = spread_of_weights(grid_in(run), values);
    free(values);
    return found;
}

#endif
