/* Finds the first tick of a step at which a switch changes, even one that changes back within it.
 */
#include "signals/diagram.h"

#include <math.h>

/* After so many probes by Newton's method, halving takes over. */
enum { MOST_GUESSES = 8 };
/* A parabola's tip may be wrong by this share of its bend. */
static const double DOUBT = 0.05;

static double just_below(double x)
{
    return nextafter(x, -INFINITY);
}

void switches_arm(diagram *d)
{
    for (size_t i = 0; i < d->code.switches.count; i++) {
        const switch_site *site = &d->code.switches.items[i];
        switch_state *state = &d->switches[i];
        const double side = d->frame[site->result];
        if (isnan(side)) {
            state->low = state->high = NAN;
        } else if (site->op == OP_IS_NEGATIVE) {
            state->low = side != 0 ? -INFINITY : 0;
            state->high = side != 0 ? -__DBL_DENORM_MIN__ : INFINITY;
        } else if (site->op == OP_FLOOR) {
            state->low = side;
            state->high = fmax(just_below(side + 1), side);
        } else {
            const double *knots = d->tables.items + (size_t)d->frame[site->operands[1]];
            state->low = side > 0 ? knots[(size_t)side - 1] : -INFINITY;
            state->high =
                side < d->frame[site->operands[2]] ? just_below(knots[(size_t)side]) : INFINITY;
        }
    }
}

static inline bool stays(const switch_state *state, double argument)
{
    return (argument >= state->low && argument <= state->high) ||
           (isnan(state->low) && isnan(argument));
}

/* A switch's argument through the step, from -1 to 1: middle + rise * s + bend * s * s. */
typedef struct {
    double middle, rise, bend;
} parabola;

static inline parabola parabola_of(const diagram *d, size_t which)
{
    const size_t i = d->blocks.count + which;
    const trace seen = d->plan.seen;
    return (parabola){seen.middle[i], (seen.end[i] - seen.start[i]) / 2,
                      (seen.end[i] + seen.start[i]) / 2 - seen.middle[i]};
}

/* For each tick, so many ticks into the step. */
static double culprit_slope(const diagram *d, throng_time offset)
{
    const double half = (double)d->plan.length / 2;
    const parabola shape = parabola_of(d, d->plan.culprit);
    return (shape.rise + 2 * shape.bend * ((double)offset / half - 1)) / half;
}

/* The first offset after `safe` at which some switch may be on another side, or 0. */
static throng_time next_suspect(const diagram *d, throng_time safe)
{
    const throng_time length = d->plan.length, half = length - length / 2;
    throng_time first = length + 1;
    for (size_t i = 0; i < d->code.switches.count; i++) {
        const switch_state *state = &d->switches[i];
        const parabola shape = parabola_of(d, i);
        if (first > length && safe < length && !stays(state, d->plan.seen.end[d->blocks.count + i]))
            first = length;
        if (first > half && safe < half && !stays(state, shape.middle))
            first = half;
        if (!(fabs(shape.rise) < 2 * fabs(shape.bend)))
            continue;
        const double where = -shape.rise / (2 * shape.bend);
        const throng_time tip = (throng_time)((where + 1) / 2 * (double)length);
        if (tip > safe && tip < first &&
            !stays(state, shape.middle + shape.rise * where / 2 - DOUBT * shape.bend))
            first = tip;
    }
    return first > length ? 0 : first;
}

static double argument_of(const diagram *d, size_t which)
{
    return d->frame[d->traced[d->blocks.count + which]];
}

/* Whether any switch is on another side in the frame. If so, it names the one that seems to have
 * changed first, and the bound that it has passed. */
static bool find_culprit(diagram *d, double *bound)
{
    double soonest = INFINITY;
    for (uint32_t i = 0; i < d->code.switches.count; i++) {
        const switch_state *state = &d->switches[i];
        const double argument = argument_of(d, i), start = d->plan.seen.start[d->blocks.count + i];
        if (stays(state, argument))
            continue;
        const double passed = argument < state->low ? state->low : state->high;
        const double share = fmin((passed - start) / (argument - start), 1);
        if (share < soonest) {
            soonest = share;
            *bound = passed;
            d->plan.culprit = i;
        }
    }
    return soonest < INFINITY;
}

/* The frame is that of `changed`. */
static throng_time narrow(diagram *d, throng_time safe, throng_time changed, double bound)
{
    throng_time probe = changed;
    for (int guesses = 0; changed - safe > 1; guesses++) {
        const double slope = culprit_slope(d, probe);
        const double guess =
            ceil((double)probe - (argument_of(d, d->plan.culprit) - bound) / slope);
        if (guesses < MOST_GUESSES && guess >= (double)safe && guess <= (double)changed)
            probe = (throng_time)fmin(fmax(guess, (double)safe + 1), (double)changed - 1);
        if (probe <= safe || probe >= changed)
            probe = safe + (changed - safe) / 2;
        plan_probe(d, (double)probe);
        if (find_culprit(d, &bound))
            changed = probe;
        else
            safe = probe;
    }
    return changed;
}

void crossing_find(diagram *d)
{
    throng_time safe = 0;
    for (throng_time suspect; (suspect = next_suspect(d, safe)); safe = suspect) {
        double bound = 0;
        plan_probe(d, (double)suspect);
        if (find_culprit(d, &bound)) {
            d->plan.to = d->plan.from + narrow(d, safe, suspect, bound);
            d->plan.flips = true;
            d->plan.approach = fabs(culprit_slope(d, d->plan.to - d->plan.from));
            return;
        }
    }
}
