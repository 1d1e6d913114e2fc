/* A step for stiff equations, by the method Radau IIA: the cubic whose slope is the rate at three
 * times, the last of them the end. It is of the fifth order, and stable at any length. */
#include "signals/diagram.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS = 3, MOST_ITERATIONS = 10 };
static const double TIMES[POINTS] = {0.15505102572168222, 0.6449489742783178, 1};
/* The cubic's slopes at those, from how far it has moved at each. */
static const double SLOPES[POINTS][POINTS] = {
    {3.224744871391589, 1.1678400846904056, -0.25319726474218074},
    {-3.5678400846904053, 0.7752551286084111, 1.0531972647421808},
    {5.531972647421807, -7.531972647421807, 5}};
/* That matrix's real eigenvalue and one of its complex pair, with their vectors from the left and
 * the right. They part Newton's system into two, each of the size of the states. */
enum { REAL_MODE, COMPLEX_MODE, MODES };
static const struct {
    double complex value, left[POINTS], right[POINTS];
} EIGEN[MODES] = {
    {3.637834252744496,
     {4.178718591551904, 0.32768282076106225, 0.5233764454994496},
     {0.09443876248897526, 0.2502131229653332, 1}},
    {2.6810828736277523 + 3.050430199247411 * I,
     {-2.089359295775952 - 0.25143631747289386 * I, -0.16384141038053113 + 1.285963474927803 * I,
      0.2383117772502753 - 0.2980196024141126 * I},
     /* twice over, for its conjugate */
     {-0.2825105900419084 + 0.060058388210294764 * I, 0.40825870458759988 - 0.76588422551452374 * I,
      2}}};
/* Of the error that is allowed. */
static const double CONVERGED = 1e-3;
/* A state is nudged by these shares of itself and of its floor, to see how the rates answer. */
static const double NUDGE = 1e-7, LEAST_NUDGE = 1e-10;

/* Of the plan's rates, those between the first and the last are free for this. */
static double *const *moves_of(const diagram *d)
{
    return d->plan.rates + 1;
}

static double *defect_of(const diagram *d)
{
    return d->plan.rates[1 + POINTS];
}

/* Each mode has a square matrix, and then one more row to solve in. */
static double complex *row_of(const diagram *d, size_t mode, size_t row)
{
    return d->systems + (mode * (d->state_count + 1) + row) * d->state_count;
}

/* ---- The linear systems ---- */

/* Sets each to its eigenvalue over the duration, less the Jacobian at those states. Leaves their
 * rates as the plan's last. */
static void linearise(diagram *d, const double *states, double offset)
{
    const size_t count = d->state_count;
    double *rates = d->plan.rates[STAGES - 1];
    memcpy(d->frame, states, count * sizeof *states);
    frame_drive(d, offset);
    for (size_t i = 0; i < count; i++)
        rates[i] = d->frame[d->rate_slots[i]];
    for (size_t by = 0; by < count; by++) {
        d->frame[by] += NUDGE * fabs(states[by]) + LEAST_NUDGE * d->floors[by];
        frame_drive(d, offset);
        for (size_t i = 0; i < count; i++)
            row_of(d, REAL_MODE, i)[by] = row_of(d, COMPLEX_MODE, i)[by] =
                (rates[i] - d->frame[d->rate_slots[i]]) / (d->frame[by] - states[by]);
        for (size_t mode = 0; mode < MODES; mode++)
            row_of(d, mode, by)[by] += EIGEN[mode].value / plan_duration(d);
        d->frame[by] = states[by];
    }
}

/* Gaussian elimination, which leaves each pivot's reciprocal in its place. A real pivot that is not
 * positive means that some states would grow many times over within the step. The method would
 * damp them, so it returns false; and that makes exchanges of rows needless. */
static bool factor(const diagram *d, size_t mode)
{
    const size_t count = d->state_count;
    for (size_t k = 0; k < count; k++) {
        double complex *above = row_of(d, mode, k);
        if (mode == REAL_MODE && !(creal(above[k]) > 0))
            return false;
        above[k] = 1 / above[k];
        for (size_t i = k + 1; i < count; i++) {
            double complex *row = row_of(d, mode, i);
            row[k] *= above[k];
            for (size_t j = k + 1; j < count && row[k] != 0; j++)
                row[j] -= row[k] * above[j];
        }
    }
    return true;
}

static void solve(const diagram *d, size_t mode)
{
    const size_t count = d->state_count;
    double complex *x = row_of(d, mode, count);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < i; k++)
            x[i] -= row_of(d, mode, i)[k] * x[k];
    for (size_t i = count; i-- > 0;) {
        for (size_t k = i + 1; k < count; k++)
            x[i] -= row_of(d, mode, i)[k] * x[k];
        x[i] *= row_of(d, mode, i)[i];
    }
}

/* ---- The cubic ---- */

/* The weights of the moves in its value at a share of the step, and in its slope there. */
static void weigh(double part, double *of_value, double *of_slope)
{
    for (size_t k = 0; k < POINTS; k++) {
        const double a = TIMES[(k + 1) % POINTS], b = TIMES[(k + 2) % POINTS];
        const double at_own = TIMES[k] * (TIMES[k] - a) * (TIMES[k] - b);
        of_value[k] = part * (part - a) * (part - b) / at_own;
        of_slope[k] = (part * (3 * part - 2 * (a + b)) + a * b) / at_own;
    }
}

static double sum_of_moves(const diagram *d, const double *weights, size_t state)
{
    double *const *moves = moves_of(d);
    return weights[0] * moves[0][state] + weights[1] * moves[1][state] +
           weights[2] * moves[2][state];
}

void implicit_states(const diagram *d, double part, double *states)
{
    double of_value[POINTS], of_slope[POINTS];
    weigh(part, of_value, of_slope);
    for (size_t i = 0; i < d->state_count; i++)
        states[i] = d->memory[i] + sum_of_moves(d, of_value, i);
}

/* By how much the rates exceed its slope, at a share of the step. */
static void find_defect(diagram *d, double part, const double *of_slope)
{
    implicit_states(d, part, d->frame);
    frame_flow(d, part * (double)d->plan.length);
    for (size_t i = 0; i < d->state_count; i++)
        defect_of(d)[i] =
            d->frame[d->rate_slots[i]] - sum_of_moves(d, of_slope, i) / plan_duration(d);
}

/* One round of Newton's method. Returns its size, as a multiple of the error that is allowed. */
static double improve(diagram *d)
{
    const size_t count = d->state_count;
    double complex *const x[MODES] = {row_of(d, REAL_MODE, count), row_of(d, COMPLEX_MODE, count)};
    for (size_t k = 0; k < POINTS; k++) {
        find_defect(d, TIMES[k], SLOPES[k]);
        for (size_t mode = 0; mode < MODES; mode++)
            for (size_t i = 0; i < count; i++)
                x[mode][i] = (k ? x[mode][i] : 0) + EIGEN[mode].left[k] * defect_of(d)[i];
    }
    solve(d, REAL_MODE);
    solve(d, COMPLEX_MODE);
    for (size_t i = 0; i < count; i++) {
        d->scratch[i] = 0;
        for (size_t k = 0; k < POINTS; k++) {
            const double change = creal(EIGEN[REAL_MODE].right[k] * x[REAL_MODE][i] +
                                        EIGEN[COMPLEX_MODE].right[k] * x[COMPLEX_MODE][i]);
            moves_of(d)[k][i] += change;
            d->scratch[i] += fabs(change) / d->stepping.tolerance;
        }
        d->plan.arrival[i] = d->memory[i] + moves_of(d)[POINTS - 1][i];
    }
    return plan_error(d);
}

static bool converge(diagram *d)
{
    for (size_t k = 0; k < POINTS; k++)
        memset(moves_of(d)[k], 0, d->state_count * sizeof *d->memory);
    double size = improve(d);
    for (int round = 1; round < MOST_ITERATIONS && size > CONVERGED && isfinite(size); round++)
        size = improve(d);
    return size <= CONVERGED;
}

/* The error that the defect causes: a slow state sums it over the step, and a fast one over its
 * time constant. So this holds within the step as well as at its end. */
static double error_of_defect(diagram *d)
{
    double complex *x = row_of(d, REAL_MODE, d->state_count);
    for (size_t i = 0; i < d->state_count; i++)
        x[i] = defect_of(d)[i];
    solve(d, REAL_MODE);
    for (size_t i = 0; i < d->state_count; i++)
        d->scratch[i] = creal(x[i]) / d->stepping.tolerance;
    return plan_error(d);
}

/* Stiffness may come and go within the step, so it is judged by the Jacobians at both ends. */
double implicit_attempt(diagram *d)
{
    const size_t count = d->state_count;
    if (!d->systems && !(d->systems = calloc(MODES * (count + 1) * count, sizeof *d->systems))) {
        d->failed = !diagram_out_of_memory(d);
        return INFINITY;
    }
    linearise(d, d->memory, 0);
    if (!factor(d, REAL_MODE) || !factor(d, COMPLEX_MODE) || !converge(d))
        return INFINITY;
    double of_value[POINTS], of_slope[POINTS];
    weigh(WITNESSED_AT, of_value, of_slope);
    find_defect(d, WITNESSED_AT, of_slope);
    frame_trace(d, d->part.end);
    const double error = error_of_defect(d);
    if (error > 1)
        return error;
    linearise(d, d->plan.arrival, (double)d->plan.length);
    plan_probe(d, (double)d->plan.length);
    return factor(d, REAL_MODE) ? fmax(error, error_of_defect(d)) : INFINITY;
}
