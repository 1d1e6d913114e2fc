/* Moves a field's content with the current and by diffusion, along one axis at a time. Both only
 * hand content from one location of water to another, so the total changes by rounding alone, and
 * both are stable at any rate. Several lines go together, which hides the delay of each division.
 */
#include "ecology/field_set.h"

#include <math.h>
#include <string.h>

enum { BUNDLE = 8, LOCATIONS_PER_TASK = 32768, MOST_PASSES = 8 };

/* Beyond this a line is as even as doubles can tell. */
static const double MOST_EXCHANGE = 1e13;
static const double VANISHING = 1e-200;

typedef double bundled[BUNDLE];

typedef struct {
    numeric_field *field;
    size_t length, stride, lines; /* of the lines along the axis, and their number */
    size_t bundles_per_task;
    bool wraps, has_land;
    const profile *speed, *mixing; /* either may be NULL */
    double locations_per_speed, exchange_per_mixing;
} sweep;

static size_t longest_side(const throng_extent *extent)
{
    const int32_t across = extent->width > extent->height ? extent->width : extent->height;
    return (size_t)(across > extent->depth ? across : extent->depth);
}

size_t transport_scratch_size(const field_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        const numeric_field *field = set->fields[i];
        if (field->keys.carried || field->mixing.formula || field->vertical_mixing.formula)
            return longest_side(throng_grid_extent(set->grid)) * 4 * BUNDLE;
    }
    return 0;
}

static size_t start_of_line(const sweep *along, size_t line)
{
    return line / along->stride * along->stride * along->length + line % along->stride;
}

static bool is_water(const sweep *along, size_t index)
{
    return !along->has_land || along->field->set->is_water[index];
}

/* ---- The current. A location's content goes where a creature there would go on average. ---- */

/* Carries the content of the water from `first` to `last`, which count on past the end of a ring.
 * It stops at those ends unless `is_ring`. */
static void carry_between(const sweep *along, size_t start, int64_t first, int64_t last,
                          bool is_ring, double *arrived)
{
    const int64_t length = (int64_t)along->length;
    const double *values = along->field->values;

    for (int64_t from = first; from <= last; from++) {
        const size_t index = start + (size_t)(from < length ? from : from - length) * along->stride;
        const double way = current_shorten(
            profile_at(along->speed, index) * along->locations_per_speed, (int32_t)length);
        const int64_t whole = (int64_t)way - (way < (double)(int64_t)way);
        const double further = values[index] * (way - (double)whole);
        const double parts[] = {values[index] - further, further};

        for (int64_t i = 0; i < 2; i++) {
            int64_t to = from + whole + i;
            if (!is_ring)
                to = to < first ? first : to > last ? last : to;
            if (to < 0 || to >= length)
                to = (to % length + length) % length;
            arrived[to] += parts[i];
        }
    }
}

static void carry_line(const sweep *along, size_t start, double *arrived)
{
    const size_t length = along->length;
    size_t shore = 0; /* a ring is cut at its first land */

    memset(arrived, 0, length * sizeof *arrived);
    while (along->wraps && shore < length && is_water(along, start + shore * along->stride))
        shore++;
    if (shore == length)
        carry_between(along, start, 0, (int64_t)length - 1, true, arrived);
    for (size_t first = shore, end; shore < length && first < shore + length; first = end + 1) {
        end = along->has_land ? first : length;
        while (end < shore + length &&
               is_water(along, start + (end < length ? end : end - length) * along->stride))
            end++;
        carry_between(along, start, (int64_t)first, (int64_t)end - 1, false, arrived);
    }
    for (size_t i = 0; i < length; i++)
        along->field->values[start + i * along->stride] =
            fabs(arrived[i]) < VANISHING ? 0 : arrived[i];
}

/* ---- Diffusion, by the implicit Euler method, which gives a spot exactly the variance 2 D t ----
 */

/* The tridiagonal system of a bundle of lines, factorised without a subtraction. */
typedef struct {
    size_t length;
    bundled *onward, *inverse;
    bundled around;  /* the exchange between the ends of a ring */
    bundled *dipole; /* what becomes of 1 at the first location and -1 at the last */
} mixer;

/* What two neighbours exchange in a step, as a multiple of their difference. */
static double exchange_between(const sweep *along, size_t one, size_t other)
{
    if (!is_water(along, one) || !is_water(along, other))
        return 0;
    const double a = profile_at(along->mixing, one), b = profile_at(along->mixing, other);
    const double exchange = (a == b ? a : 2 / (1 / a + 1 / b)) * along->exchange_per_mixing;
    return exchange < MOST_EXCHANGE ? exchange : MOST_EXCHANGE;
}

/* Returns in how many passes to go. One is stable, but a fast one leaves too sharp a peak. */
static int factorise(const sweep *along, const size_t *starts, mixer *system)
{
    const size_t last = system->length - 1;
    double greatest = 0;

    for (size_t i = 0; i <= last; i++)
        for (size_t k = 0; k < BUNDLE; k++) {
            const size_t index = starts[k] + i * along->stride;
            const double exchange =
                i < last || along->wraps
                    ? exchange_between(along, index, i < last ? index + along->stride : starts[k])
                    : 0;
            system->onward[i][k] = exchange;
            greatest = exchange > greatest ? exchange : greatest;
        }
    const int passes = 2 * greatest < MOST_PASSES - 1 ? 1 + (int)(2 * greatest) : MOST_PASSES;
    const double share = 1.0 / passes;
    bundled mass;
    for (size_t k = 0; k < BUNDLE; k++) {
        system->around[k] = system->onward[last][k] * share;
        system->onward[last][k] = 0;
        mass[k] = 1;
    }
    for (size_t i = 0; i <= last; i++)
        for (size_t k = 0; k < BUNDLE; k++) {
            const double exchange = system->onward[i][k] * share;
            const double inverse = 1 / (mass[k] + exchange);
            system->inverse[i][k] = inverse;
            system->onward[i][k] = exchange * inverse;
            mass[k] = 1 + exchange * inverse * mass[k];
        }
    return passes;
}

static inline double unless_vanishing(double value)
{
    return fabs(value) < VANISHING ? 0 : value;
}

static void solve(const mixer *system, bundled *restrict values)
{
    const bundled *onward = (const bundled *)system->onward;
    const bundled *inverse = (const bundled *)system->inverse;
    const size_t last = system->length - 1;

    for (size_t i = 1; i <= last; i++)
        for (size_t k = 0; k < BUNDLE; k++)
            values[i][k] = unless_vanishing(values[i][k] + onward[i - 1][k] * values[i - 1][k]);
    for (size_t k = 0; k < BUNDLE; k++)
        values[last][k] *= inverse[last][k];
    for (size_t i = last; i-- > 0;)
        for (size_t k = 0; k < BUNDLE; k++)
            values[i][k] =
                unless_vanishing(values[i][k] * inverse[i][k] + onward[i][k] * values[i + 1][k]);
}

static void find_dipole(const mixer *system)
{
    memset(system->dipole, 0, system->length * sizeof *system->dipole);
    for (size_t k = 0; k < BUNDLE; k++) {
        system->dipole[0][k] = 1;
        system->dipole[system->length - 1][k] = -1;
    }
    solve(system, system->dipole);
}

/* Adds what flows between the ends, after Sherman and Morrison. */
static void close_ring(const mixer *system, bundled *values)
{
    const size_t last = system->length - 1;
    bundled flux;

    for (size_t k = 0; k < BUNDLE; k++)
        flux[k] = system->around[k] * (values[last][k] - values[0][k]) /
                  (1 + system->around[k] * (system->dipole[0][k] - system->dipole[last][k]));
    for (size_t i = 0; i <= last; i++)
        for (size_t k = 0; k < BUNDLE; k++)
            values[i][k] += flux[k] * system->dipole[i][k];
}

static void mix_bundle(const sweep *along, const size_t *starts, double *room)
{
    const size_t length = along->length;
    bundled *values = (bundled *)room;
    mixer system = {length, values + length, values + 2 * length, .dipole = values + 3 * length};
    double *content = along->field->values;
    const int passes = factorise(along, starts, &system);

    for (size_t i = 0; i < length; i++)
        for (size_t k = 0; k < BUNDLE; k++)
            values[i][k] = content[starts[k] + i * along->stride];
    if (along->wraps)
        find_dipole(&system);
    for (int pass = 0; pass < passes; pass++) {
        solve(&system, values);
        if (along->wraps)
            close_ring(&system, values);
    }
    /* Closing a ring subtracts, and so may round to just under 0. */
    const double floor = along->field->least >= 0 ? 0 : -INFINITY;
    for (size_t i = 0; i < length; i++)
        for (size_t k = 0; k < BUNDLE; k++)
            content[starts[k] + i * along->stride] = values[i][k] > floor ? values[i][k] : floor;
}

/* ---- Sweeps ---- */

static void sweep_bundles(throng_agent *self, void *context, size_t worker, size_t task)
{
    const sweep *along = context;
    const field_set *set = along->field->set;
    double *room = set->scratch + worker * set->scratch_per_worker;
    const size_t lines_per_task = along->bundles_per_task * BUNDLE;

    for (size_t first = task * lines_per_task;
         first < (task + 1) * lines_per_task && first < along->lines; first += BUNDLE) {
        size_t starts[BUNDLE]; /* a short bundle repeats its first line */
        for (size_t k = 0; k < BUNDLE; k++)
            starts[k] = start_of_line(along, first + k < along->lines ? first + k : first);
        numeric_field_enter(self, along->field);
        for (size_t k = 0; along->speed && k < BUNDLE && first + k < along->lines; k++)
            carry_line(along, starts[k], room);
        if (along->mixing)
            mix_bundle(along, starts, room);
        numeric_field_leave(self, along->field);
    }
}

static void sweep_axis(throng_agent *self, numeric_field *field, grid_axis axis)
{
    const field_set *set = field->set;
    const throng_extent *extent = throng_grid_extent(field->grid);
    const int32_t lengths[] = {extent->width, extent->height, extent->depth};
    const size_t strides[] = {1, (size_t)extent->width, extent->area};
    const double metres[] = {extent->cell_width, extent->cell_height, extent->layer_thickness};
    const size_t length = (size_t)lengths[axis];
    const profile *mixing = axis == AXIS_DOWN ? &field->vertical_mixing : &field->mixing;
    const bool carried = field->keys.carried && !profile_is_zero(&set->speeds[axis]);
    sweep along = {.field = field,
                   .length = length,
                   .stride = strides[axis],
                   .lines = extent->locations / length,
                   .bundles_per_task = LOCATIONS_PER_TASK / BUNDLE / length + 1,
                   .wraps = extent->wraps && axis != AXIS_DOWN,
                   .has_land = extent->water < extent->locations,
                   .speed = carried ? &set->speeds[axis] : NULL,
                   .mixing = profile_is_zero(mixing) ? NULL : mixing,
                   .locations_per_speed =
                       carried ? current_scale(set->flow, axis) * set->step_in_units : 0,
                   .exchange_per_mixing = set->step_in_units / (metres[axis] * metres[axis])};

    if (length > 1 && (along.speed || along.mixing))
        throng_share_work(self, (along.lines - 1) / (along.bundles_per_task * BUNDLE) + 1,
                          sweep_bundles, &along);
}

void field_transport(throng_agent *self, numeric_field *field)
{
    profile_refresh(self, &field->mixing, field->set->step / 2);
    profile_refresh(self, &field->vertical_mixing, field->set->step / 2);
    for (grid_axis axis = 0; axis < GRID_AXES; axis++)
        sweep_axis(self, field, axis);
}
