/* Plans a step by the method of Dormand and Prince: of the fifth order, with an estimate of its
 * error and a polynomial of the fourth order for the times within it. Where an implicit step can be
 * far longer, it takes that instead. */
#include "base/compiler.h"
#include "signals/diagram.h"

#include <math.h>
#include <string.h>

static const double NODES[STAGES] = {0, 1. / 5, 3. / 10, 4. / 5, 8. / 9, 1, 1};
static const double WEIGHTS[STAGES][STAGES] = {
    {0},
    {1. / 5},
    {3. / 40, 9. / 40},
    {44. / 45, -56. / 15, 32. / 9},
    {19372. / 6561, -25360. / 2187, 64448. / 6561, -212. / 729},
    {9017. / 3168, -355. / 33, 46732. / 5247, 49. / 176, -5103. / 18656},
    {35. / 384, 0, 500. / 1113, 125. / 192, -2187. / 6784, 11. / 84}};
static const double ERRORS[STAGES] = {71. / 57600,       0,         -71. / 16695, 71. / 1920,
                                      -17253. / 339200., 22. / 525, -1. / 40};
static const double BULGES[STAGES] = {-12715105075. / 11282082432,   0,
                                      87487479700. / 32700410799,    -10690763975. / 1880347072,
                                      701980252875. / 199316789632., -1453857185. / 822651844,
                                      69997945. / 29380423};

/* The stage at WITNESSED_AT, whose traced values show whether a parabola through three others is
 * good enough. */
enum { SHAPE_STAGE = 3 };
/* A state's error is measured against its size, but at least against this share of its peak, and
 * against its floor. */
static const double SMALLEST_SCALE = 1e-4;
/* The same for traced values. */
static const double SHARE_OF_EXTENT = 0.25;
/* How far they may be from their parabolas, times the tolerance to the power 3/5: so both errors
 * ask for like steps, whatever the tolerance. At the default that is 5e-5. */
static const double SHAPE_TOLERANCE = 3;
/* At a pole no step is short enough for that, nor for a low floor, so both give way at this share
 * of the longest. */
static const double SHORTEST_FOR_DETAIL = 1e-7;
static const double SAFETY = 0.9, MOST_GROWTH = 5, MOST_SHRINKING = 0.2;
/* Implicit steps are for diagrams of up to so many states, whose explicit ones are so many times
 * shorter than [run] step. */
enum { MOST_IMPLICIT_STATES = 1000, STIFF_RATIO = 1000 };
/* Trying one takes about this share of the time, unless the steps between two would then be so many
 * that the run is refused for its pace. */
static const double SHARE_FOR_TRIALS = 1. / 32, MOST_STEPS_BETWEEN_TRIALS = 5000;

typedef double pair __attribute__((vector_size(16), aligned(8), may_alias));
typedef int64_t mask __attribute__((vector_size(16)));

static inline pair pair_at(const double *values, size_t i)
{
    return *(const pair *)(values + i);
}

/* base + the sum of the first rates, each times its weight and `scale`. */
static inline __attribute__((always_inline)) void combine(const diagram *d, const double *base,
                                                          const double *weights, size_t count,
                                                          double scale, double *result)
{
    const double *rates[STAGES];
    pair factors[STAGES];
    for (size_t k = 0; k < count; k++) {
        rates[k] = d->plan.rates[k];
        factors[k] = (pair){scale, scale} * weights[k];
    }
    for (size_t i = 0, states = d->state_count; i < states; i += 2) {
        pair sum = factors[0] * pair_at(rates[0], i);
#pragma GCC unroll 7
        for (size_t k = 1; k < count; k++)
            if (k > 1 || count < STAGES - 1) /* the last rows give the second stage no weight */
                sum += factors[k] * pair_at(rates[k], i);
        if (base)
            sum += pair_at(base, i);
        *(pair *)(result + i) = sum;
    }
}

void plan_states(const diagram *d, double offset, double *states)
{
    if (offset == 0 || !d->flows || offset == (double)d->plan.length) {
        memcpy(states, offset == 0 ? d->memory : d->plan.arrival, d->state_count * sizeof *states);
        return;
    }
    const double part = offset / (double)d->plan.length, rest = 1 - part;
    if (d->plan.is_implicit) {
        implicit_states(d, part, states);
        return;
    }
    double weights[STAGES];
    for (size_t k = 0; k < STAGES; k++) {
        const double whole = WEIGHTS[STAGES - 1][k], first = k == 0, last = k == STAGES - 1;
        weights[k] =
            part *
            (whole + rest * (first - whole + part * (2 * whole - first - last + rest * BULGES[k])));
    }
    combine(d, d->memory, weights, STAGES, plan_duration(d), states);
}

void plan_probe(diagram *d, double offset)
{
    plan_states(d, offset, d->frame);
    frame_flow(d, offset);
}

static inline __attribute__((always_inline)) void take_stage(diagram *d, size_t stage)
{
    const double *frame = d->frame;
    const slot *slots = d->rate_slots;
    double *rates = d->plan.rates[stage];
    combine(d, d->memory, WEIGHTS[stage], stage, plan_duration(d), d->frame);
    const bool is_traced = stage == SHAPE_STAGE || stage == STAGES - 1;
    (is_traced ? frame_flow : frame_drive)(d, NODES[stage] * (double)d->plan.length);
    for (size_t i = 0, states = d->state_count; i < states; i += 2)
        *(pair *)(rates + i) = (pair){frame[slots[i]], frame[slots[i + 1]]};
}

static inline pair size_of(pair x)
{
    return (pair)((mask)x & INT64_MAX);
}

static inline bool any(mask x)
{
    return x[0] | x[1];
}

/* Peaks are of the values at the starts of steps, so planning a step again leaves them alone. */
static inline pair raise_peaks(double *peaks, size_t i, pair size)
{
    const pair known = pair_at(peaks, i);
    const mask higher = (size > known) & (size < INFINITY);
    return *(pair *)(peaks + i) = (pair)(((mask)size & higher) | ((mask)known & ~higher));
}

static double shortest_for_detail(const diagram *d)
{
    return fmax(SHORTEST_FOR_DETAIL * fmin((double)d->stepping.longest, d->ticks_per_unit), 1);
}

double plan_error(diagram *d)
{
    const double *errors = d->scratch, *arrival = d->plan.arrival, *start = d->memory;
    const double *floors = d->floors;
    const double leeway = (double)d->plan.length <= shortest_for_detail(d) ? SMALLEST_SIZE : 0;
    double *peaks = d->peaks;
    double worst = 0;
    for (size_t i = 0, states = d->state_count; i < states; i += 2) {
        const pair size = size_of(pair_at(start, i)), error = size_of(pair_at(errors, i));
        const pair scale = (size + size_of(pair_at(arrival, i))) / 2 +
                           SMALLEST_SCALE * raise_peaks(peaks, i, size) + pair_at(floors, i) +
                           leeway;
        for (size_t k = 0; UNLIKELY(any(~(error <= worst * scale))) && k < 2; k++) {
            const double share = isfinite(error[k] + scale[k]) ? error[k] / scale[k] : INFINITY;
            if (share > worst)
                d->plan.worst = d->state_owners[i + k];
            worst = fmax(worst, share);
        }
    }
    return worst;
}

/* Statistics and the search for crossings take each traced value for a parabola within a step. */
static double error_of_shape(diagram *d, const double *witnesses)
{
    const double x = WITNESSED_AT;
    const double of_start = (2 * x - 1) * (x - 1), of_middle = 4 * x * (1 - x),
                 of_end = x * (2 * x - 1);
    const trace seen = d->plan.seen;
    double *extents = d->extents;
    double worst = 0;
    for (size_t i = 0, count = d->traced_count; i < count; i += 2) {
        const pair start = pair_at(seen.start, i), end = pair_at(seen.end, i);
        const pair miss = size_of(of_start * start + of_middle * pair_at(seen.middle, i) +
                                  of_end * end - pair_at(witnesses, i));
        const pair scale = size_of(end) +
                           SHARE_OF_EXTENT * raise_peaks(extents, i, size_of(start)) +
                           pair_at(d->least_extents, i);
        for (size_t k = 0; UNLIKELY(any(miss > worst * scale)) && k < 2; k++)
            if (isfinite(miss[k]))
                worst = fmax(worst, miss[k] / scale[k]);
    }
    return worst / (SHAPE_TOLERANCE * pow(d->stepping.tolerance, 3. / 5));
}

/* As implicit_attempt. */
static double explicit_attempt(diagram *d)
{
    take_stage(d, 1);
    take_stage(d, 2);
    take_stage(d, SHAPE_STAGE);
    frame_trace(d, d->part.end);
    take_stage(d, 4);
    take_stage(d, 5);
    take_stage(d, 6);
    memcpy(d->plan.arrival, d->frame, d->state_count * sizeof *d->frame);
    combine(d, NULL, ERRORS, STAGES, plan_duration(d) / d->stepping.tolerance, d->scratch);
    return plan_error(d);
}

typedef enum { EXPLICIT, IMPLICIT } method;

/* Returns by how much a step could be longer, which is under SAFETY if this one will not do, and 0
 * if it gave no value. */
static double attempt(diagram *d, method by, throng_time length)
{
    step_plan *plan = &d->plan;
    plan->length = length;
    plan->is_implicit = by == IMPLICIT;
    const double growth = SAFETY * (by == IMPLICIT ? pow(implicit_attempt(d), -1. / 4)
                                                   : pow(explicit_attempt(d), -1. / 5));
    if (growth < SAFETY)
        return growth;
    frame_trace(d, plan->seen.end);
    sharps_note(d, STEP_END);
    plan_probe(d, (double)plan->length / 2);
    frame_trace(d, plan->seen.middle);
    sharps_note(d, STEP_MIDDLE);
    const double for_shape = fmin(SAFETY / cbrt(error_of_shape(d, d->part.end)),
                                  sharps_may_hide_pulse(d) ? 0.5 : INFINITY);
    return fmin(growth, fmax(for_shape, shortest_for_detail(d) / (double)plan->length));
}

/* Within a tick of where a formula loses its value, only its rates at the start can be trusted. A
 * switch may well change there, and give it one again. */
static void creep(diagram *d)
{
    step_plan *plan = &d->plan;
    for (size_t k = 1; k < STAGES; k++)
        memcpy(plan->rates[k], plan->rates[0], d->state_count * sizeof *d->frame);
    combine(d, d->memory, (const double[]){1}, 1, plan_duration(d), plan->arrival);
    memcpy(plan->seen.middle, plan->seen.start, d->traced_count * sizeof *d->frame);
    plan_probe(d, 1);
    frame_trace(d, plan->seen.end);
    plan->next_break = plan->from + 1;
}

static throng_time earlier(throng_time a, throng_time b)
{
    return a < b ? a : b;
}

static throng_time next_break(const diagram *d)
{
    const throng_time now = d->plan.from, warmup = throng_sim_settings(d->sim)->warmup;
    throng_time next = warmup > now ? warmup : THRONG_NEVER;
    for (size_t i = 0; i < d->sources.count; i++)
        next = earlier(next, source_next_break(&d->sources.items[i], now));
    for (size_t i = 0; i < d->inputs.count; i++) {
        const throng_time period = d->inputs.items[i].period;
        if (period < THRONG_NEVER - now)
            next = earlier(next, now - now % period + period);
    }
    return next;
}

static throng_time longest_step(const diagram *d)
{
    throng_time longest = d->stepping.longest;
    for (size_t i = 0; i < d->histories.count; i++)
        longest = earlier(longest, d->histories.items[i]->delay / 2);
    return longest;
}

static throng_time stretched(throng_time length, double factor, throng_time longest)
{
    const double wanted = (double)length * factor;
    return wanted < (double)longest ? (throng_time)fmax(wanted, 1) : longest;
}

/* The same for ever shorter steps, until one will do or the shortest will not. */
static double attempt_down(diagram *d, method by, throng_time length, throng_time shortest)
{
    double growth = attempt(d, by, length);
    while (growth < SAFETY && length > shortest && !d->failed) {
        length = stretched(length, fmax(growth, MOST_SHRINKING), length - 1);
        growth = attempt(d, by, length);
    }
    return growth;
}

/* Roughly, as a multiple of an explicit step's. */
static double cost_of_implicit(const diagram *d)
{
    const double states = (double)d->state_count;
    return 8 + states + states * states / 100;
}

/* Now and then, an implicit step that would pay twice over is tried. Only stiff equations allow it,
 * so the steps of all others stay as they are. The times are by lot, which leaves nothing to keep.
 */
static double attempt_leap(diagram *d, throng_time room)
{
    step_plan *plan = &d->plan;
    const double cost = cost_of_implicit(d), worthwhile = cost * (double)plan->stride;
    if (plan->stride > d->stepping.longest / STIFF_RATIO || 2 * worthwhile > (double)room ||
        throng_key_of_child(0, (uint64_t)plan->from) %
            (uint64_t)fmin(cost / SHARE_FOR_TRIALS, MOST_STEPS_BETWEEN_TRIALS))
        return 0;
    plan->next_worthwhile = (throng_time)fmax(worthwhile, 1);
    return attempt(d, IMPLICIT, 2 * plan->next_worthwhile);
}

/* An explicit step is cheaper, so it is always tried first. */
static double attempt_by_best(diagram *d, throng_time first, throng_time room)
{
    step_plan *plan = &d->plan;
    const bool may_be_implicit =
        d->state_count && d->state_count <= MOST_IMPLICIT_STATES && !d->has_first_rules;
    const bool is_stiff = may_be_implicit && plan->worthwhile;
    double growth = 0;
    plan->next_worthwhile = plan->worthwhile;
    if (is_stiff)
        growth = attempt(d, EXPLICIT, first);
    else if (may_be_implicit)
        growth = attempt_leap(d, room);
    if (is_stiff && growth < SAFETY)
        growth = attempt_down(d, IMPLICIT, first, plan->worthwhile);
    if (growth >= SAFETY)
        return growth;
    growth = attempt_down(d, EXPLICIT, is_stiff ? earlier(first, plan->length) : first, 1);
    /* A time constant may be shorter than a tick. */
    plan->next_worthwhile = may_be_implicit && growth > 0 && growth < SAFETY;
    return plan->next_worthwhile ? fmax(attempt_down(d, IMPLICIT, first, 1), growth) : growth;
}

static void integrate(diagram *d)
{
    step_plan *plan = &d->plan;
    const throng_time longest = longest_step(d);
    const throng_time room = earlier(longest, plan->next_break - plan->from);
    const throng_time first = earlier(plan->stride, room);
    const double growth = attempt_by_best(d, first > 0 ? first : 1, room);
    if (growth == 0)
        creep(d);
    else if (growth < SAFETY)
        diagram_fail(d, plan->worst, "it changes too fast to follow, even in steps of one tick",
                     "look for what makes it grow without bound; if it is meant to be so fast, set "
                     "a shorter [run] tick");
    /* A step that a break cut short says little of how long the next may be. */
    plan->next_stride = stretched(plan->length + (plan->length < 16),
                                  fmin(growth, plan->length == first ? MOST_GROWTH : 1), longest);
    if (plan->length == first && growth >= 1 && plan->next_stride < plan->stride)
        plan->next_stride = plan->stride;
}

void plan_step(diagram *d)
{
    step_plan *plan = &d->plan;
    d->viewed_at = d->surveyed_at = -1;
    plan->flips = false;
    plan->to = plan->next_break = next_break(d);
    if (d->flows && !d->failed)
        integrate(d);
    if (d->failed) {
        plan->to = plan->from;
    } else if (d->flows) {
        plan->to = plan->from + plan->length;
        crossing_find(d);
    }
}
