/* Finds the first tick of a step at which a switch changes, even one that changes back within it.
 */
#include "signals/diagram.h"

#include <math.h>
#include <string.h>

/* After so many probes by Newton's method, halving takes over. */
enum { MOST_GUESSES = 8, ROUNDS_FOR_A_ROOT = 5 };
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

/* Where the cubic through the parabola's points and the witness reaches a bound, from -1 to 1. */
static double root_of(const diagram *d, size_t which, double bound, double limit)
{
    const parabola shape = parabola_of(d, which);
    const double w = 2 * WITNESSED_AT - 1, witness = d->part.end[d->blocks.count + which];
    const double twist =
        (witness - shape.middle - w * (shape.rise + w * shape.bend)) / (w * (w * w - 1));
    const double rise = shape.rise - twist;
    double s = limit;
    for (int round = 0; round < ROUNDS_FOR_A_ROOT; round++)
        s -= (shape.middle - bound + s * (rise + s * (shape.bend + s * twist))) /
             (rise + s * (2 * shape.bend + s * 3 * twist));
    return s;
}

/* Where to look first: the tick before the earliest change that the traces foretell, with its
 * switch and bound; or else the suspect. It only saves probes, and decides nothing. */
static throng_time foretell(diagram *d, throng_time safe, throng_time suspect, double *bound)
{
    const double half = (double)d->plan.length / 2, s = (double)suspect / half - 1;
    throng_time first = suspect;
    for (uint32_t i = 0; i < d->code.switches.count; i++) {
        const switch_state *state = &d->switches[i];
        const parabola shape = parabola_of(d, i);
        const double argument = shape.middle + s * (shape.rise + s * shape.bend);
        if (stays(state, argument))
            continue;
        const double passed = argument < state->low ? state->low : state->high;
        const double tick = floor((root_of(d, i, passed, s) + 1) * half);
        if (tick > (double)safe && tick < (double)first) {
            first = (throng_time)tick;
            *bound = passed;
            d->plan.culprit = i;
        }
    }
    return first;
}

/* The first offset after `safe` at which a switch has changed, or one past the suspect if none has.
 * `part.middle` gets the traced values at each offset that is found safe. */
static throng_time narrow(diagram *d, throng_time safe, throng_time suspect)
{
    double bound = 0;
    throng_time changed = suspect + 1, probe = foretell(d, safe, suspect, &bound);
    for (int guesses = 0;; guesses++) {
        plan_probe(d, (double)probe);
        if (find_culprit(d, &bound)) {
            changed = probe;
        } else {
            safe = probe;
            frame_trace(d, d->part.middle);
        }
        if (changed - safe == 1)
            return changed;
        const double guess = ceil((double)probe - (argument_of(d, d->plan.culprit) - bound) /
                                                      culprit_slope(d, probe));
        if (guesses < MOST_GUESSES && guess >= (double)safe && guess <= (double)changed)
            probe = (throng_time)fmin(fmax(guess, (double)safe + 1), (double)changed - 1);
        if (probe <= safe || probe >= changed)
            probe = changed > suspect ? suspect : safe + (changed - safe) / 2;
    }
}

void crossing_find(diagram *d)
{
    step_plan *plan = &d->plan;
    throng_time safe = 0;
    for (throng_time suspect; (suspect = next_suspect(d, safe)); safe = suspect) {
        const throng_time changed = narrow(d, safe, suspect);
        if (changed > suspect)
            continue;
        plan->to = plan->from + changed;
        plan->flips = true;
        plan->approach = fabs(culprit_slope(d, changed));
        memcpy(plan->seen.end, changed > 1 ? d->part.middle : plan->seen.start,
               d->traced_count * sizeof *d->frame);
        return;
    }
}
