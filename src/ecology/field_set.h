/* The insides of numeric fields, and the set in which they all advance together. */
#ifndef ECOLOGY_FIELD_SET_H
#define ECOLOGY_FIELD_SET_H

#include "ecology/current.h"
#include "ecology/numeric_field.h"
#include "ecology/profile.h"

#include <math.h>

typedef struct field_set field_set;

typedef struct field_link {
    numeric_field *field;
    const struct field_link *next;
} field_link;

typedef enum { FIELD_UNVISITED, FIELD_VISITING, FIELD_ORDERED } field_visit;

/* Invariant: land holds 0. Growth, decay and creatures keep a value from `least` to `most`; the
 * current may thin it out or pile it up beyond them. */
struct numeric_field {
    struct {
        const char *unit;
        const throng_formula *value, *initial, *growth, *decay;
        const throng_formula *diffusion, *vertical_diffusion, *inflow, *min, *max;
        const throng_raster *raster;
        double no_data;
        bool carried;
        throng_time step;
    } keys;
    const throng_painting *painting; /* over its first values */
    const throng_section *section;
    throng_grid *grid;
    field_set *set;

    throng_protected guard; /* of all the values: the water's motion joins them */
    double *values;
    double least, most;
    profile mixing, vertical_mixing, inflow;
    double exported; /* through open edges, less what came in */

    const field_link *sources; /* the fields that its `value` or `initial` reads */
    field_visit visit;
    int generation;    /* of a field that a formula gives: how many such it rests on, in a chain */
    bool feeds_growth; /* a growth or a decay may rest on it */
    bool is_integrated;
    size_t slot; /* among the integrated */
    size_t ground;
};

/* Within a step, a field of a later generation keeps the value that it began with. */
enum { MOST_NUMERIC_FIELDS = 200, DEEPEST_FOLLOWED = 3 };

struct field_set {
    throng_grid *grid;
    bool *is_water;      /* NULL without land */
    const current *flow; /* NULL unless a field is carried */
    profile speeds[GRID_AXES];
    numeric_field *fields[MOST_NUMERIC_FIELDS]; /* each after its sources */
    size_t count;
    numeric_field *integrated[MOST_NUMERIC_FIELDS];
    size_t integrated_count;
    throng_time step;
    double step_in_units;
    bool changes; /* by itself */
    throng_kind *stepper;
    bool is_stepping;
    double *scratch; /* each worker's own */
    size_t scratch_per_worker;
};

/* ---- Loading ---- */

/* One that is carried through open edges has the longer list. */
extern const throng_metric_def numeric_field_metrics[], open_field_metrics[];
void numeric_field_portray(throng_agent *self, const void *object, throng_keyframe *frame);

bool numeric_field_build(const throng_section *section, numeric_field *field);
void numeric_field_review(const numeric_field *field);
/* Whether it does by itself, and so keeps a run going. */
bool numeric_field_changes(const numeric_field *field);
/* From a `connect` hook. */
bool field_set_join(numeric_field *field);
/* Adds the set's entity, unless the model has it. */
field_set *field_set_of(const throng_section *section);

/* ---- Running ---- */

void numeric_field_enter(throng_agent *self, numeric_field *field);
void numeric_field_leave(throng_agent *self, numeric_field *field);
/* Copies some values out, under the guard. */
void numeric_field_copy(throng_agent *self, numeric_field *field, size_t index, size_t count,
                        double *values);

double numeric_field_total(const numeric_field *field);

/* Fails the run if the raster has no data there, unless `no_data` says what that means. */
double numeric_field_raster_at(const numeric_field *field, throng_place place);

/* Anything smaller becomes 0, before it slows the processor down. */
#define VANISHING 1e-200

static inline double unless_vanishing(double value)
{
    return fabs(value) < VANISHING ? 0 : value;
}

static inline bool numeric_field_flows_through(const numeric_field *field)
{
    return field->keys.carried && throng_grid_extent(field->grid)->is_open;
}

static inline double numeric_field_bound(const numeric_field *field, double value)
{
    return value < field->least ? field->least : value > field->most ? field->most : value;
}

/* As far from one value toward another as the bounds allow. What lies beyond them is not lost. */
static inline double numeric_field_change(const numeric_field *field, double from, double to)
{
    if (to < field->least)
        return to > from ? to : from < field->least ? from : field->least;
    if (to > field->most)
        return to < from ? to : from > field->most ? from : field->most;
    return to;
}

/* The trial values of the integrated fields, which is what their formulas get as a `creature`. */
typedef struct {
    int32_t first_x;
    const double *values; /* LONGEST_STRETCH for each slot */
} field_trial;

/* These take the fields from now to a step later. */
size_t growth_scratch_size(const field_set *set);
void fields_grow(throng_agent *self, field_set *set);
size_t transport_scratch_size(const field_set *set);
void field_transport(throng_agent *self, numeric_field *field);

#endif
