/* Diffusion along lines by the implicit Euler method, which gives a spot exactly the variance 2 D
 * t. */
#include "ecology/field_sweep.h"

#include <string.h>

enum { MOST_PASSES = 8 };

/* Beyond this a line is as even as doubles can tell. */
static const double MOST_EXCHANGE = 1e13;

typedef double bundled[BUNDLE];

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
    if (!sweep_is_water(along, one) || !sweep_is_water(along, other))
        return 0;
    const double a = profile_at(along->mixing, one), b = profile_at(along->mixing, other);
    const double exchange = (a == b ? a : 2 / (1 / a + 1 / b)) * along->exchange_per_mixing;
    return exchange < MOST_EXCHANGE ? exchange : MOST_EXCHANGE;
}

/* In open water with one diffusivity all lines are alike, so one is worked out for all. */
static size_t distinct_lines(const sweep *along)
{
    return along->has_land || along->mixing->values ? BUNDLE : 1;
}

/* Returns in how many passes to go. One is stable, but a fast one leaves too sharp a peak. */
static int factorise(const sweep *along, const size_t *starts, mixer *system)
{
    const size_t last = system->length - 1;
    const size_t lines = distinct_lines(along);
    double greatest = 0;

    for (size_t i = 0; i <= last; i++)
        for (size_t k = 0; k < lines; k++) {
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
    for (size_t k = 0; k < lines; k++) {
        system->around[k] = system->onward[last][k] * share;
        system->onward[last][k] = 0;
        mass[k] = 1;
    }
    for (size_t i = 0; i <= last; i++)
        for (size_t k = 0; k < lines; k++) {
            const double exchange = system->onward[i][k] * share;
            const double inverse = 1 / (mass[k] + exchange);
            system->inverse[i][k] = inverse;
            system->onward[i][k] = exchange * inverse;
            mass[k] = 1 + exchange * inverse * mass[k];
        }
    for (size_t i = 0; lines < BUNDLE && i <= last; i++)
        for (size_t k = 1; k < BUNDLE; k++) {
            system->inverse[i][k] = system->inverse[i][0];
            system->onward[i][k] = system->onward[i][0];
        }
    for (size_t k = lines; k < BUNDLE; k++)
        system->around[k] = system->around[0];
    return passes;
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

void mix_bundle(const sweep *along, const size_t starts[BUNDLE], double *room)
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
