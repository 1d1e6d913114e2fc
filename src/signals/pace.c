/* Guards against a run that would never end, or not in reasonable time. */
#include "signals/diagram.h"

#include <math.h>
#include <stdio.h>

/* A switch chatters if it changes so often in a row, each time within a few ticks or this share of
 * a time unit. */
enum { MOST_HURRIED_FLIPS = 200, FEW_TICKS = 4 };
static const double AT_ONCE = 1e-6;
/* With inertia in its loop it flutters instead: it changes ever faster as its argument's swing dies
 * away, until being up to a tick late keeps that alive. A gap is short beside both its longest and
 * [run] step, and a swing is small beside the argument's extent. */
enum { MOST_FLUTTERS = 1000 };
static const double SOON = 1e-2, SMALL_SWING = 1e-5;
static const double MOST_FLIPS_LEFT = 1e6;
/* After so many steps, the run may need only so many more at their pace, unless [run] step asks
 * for nearly that. */
enum { STEPS_IN_A_LAP = 100000 };
static const double MOST_STEPS_LEFT = 1e8;

static bool lacks_until(const diagram *d)
{
    return throng_sim_settings(d->sim)->until == THRONG_NEVER;
}

static bool can_stop(const diagram *d)
{
    for (size_t i = 0; i < d->jumps.count; i++)
        if (d->jumps.items[i].causes == EFFECT_STOP)
            return true;
    return false;
}

/* Beside a network, signals keep a run going only for a breakpoint that is to end it. */
bool diagram_persists(const diagram *d)
{
    return (lacks_until(d) && can_stop(d)) ||
           (!throng_section_first(d->run, "source") && !throng_section_first(d->run, "queue"));
}

void diagram_warn_if_endless(const diagram *d)
{
    bool moves = d->flows;
    for (size_t i = 0; i < d->inputs.count; i++)
        moves |= d->inputs.items[i].period != THRONG_NEVER;
    if (moves && lacks_until(d) && !can_stop(d) && diagram_persists(d))
        throng_section_warn(d->blocks.items[0]->section, NULL,
                            "signals never stop, so the run goes on until it is interrupted\n"
                            "  set [run] until, or add a [breakpoint] with `stop = yes`");
}

static double ticks_left(const diagram *d)
{
    return lacks_until(d) ? 1e3 * d->ticks_per_unit
                          : (double)(throng_sim_settings(d->sim)->until - d->plan.from);
}

static bool flutters(const diagram *d, const switch_state *state, double gap)
{
    return gap < SOON * fmin((double)state->longest_gap, (double)d->stepping.longest) &&
           d->plan.approach * gap < SMALL_SWING * d->extents[d->blocks.count + d->plan.culprit] &&
           ticks_left(d) > MOST_FLIPS_LEFT * gap;
}

static void note_flip(diagram *d)
{
    static const char CURE[] =
        "give it two thresholds with a [relay], or read its input through a [sample]; a bounce or "
        "dry friction needs a speed below which it rests";
    switch_state *state = &d->switches[d->plan.culprit];
    const uint32_t owner = d->code.switches.items[d->plan.culprit].owner;
    const throng_time gap = d->plan.from - state->flipped_at;
    const double at_once =
        fmax(FEW_TICKS, AT_ONCE * fmin(d->ticks_per_unit, (double)d->stepping.longest));
    state->hurried = (double)gap <= at_once ? state->hurried + 1 : 0;
    state->fluttering = flutters(d, state, (double)gap) ? state->fluttering + 1 : 0;
    state->flipped_at = d->plan.from;
    if (gap > state->longest_gap)
        state->longest_gap = gap;
    if (state->hurried > MOST_HURRIED_FLIPS)
        diagram_fail(d, owner, "it switches back and forth, and no time passes in between", CURE);
    else if (state->fluttering > MOST_FLUTTERS)
        diagram_fail(d, owner,
                     "it switches back and forth ever faster, and would do so over a million times",
                     CURE);
}

void pace_note_step(diagram *d)
{
    if (d->plan.flips)
        note_flip(d);
    d->pace.flips += d->plan.flips;
    if (++d->pace.steps < STEPS_IN_A_LAP)
        return;
    const throng_time now = d->plan.from;
    const double step = (double)(now - d->pace.since) / STEPS_IN_A_LAP;
    const bool switches = d->pace.flips > STEPS_IN_A_LAP / 10;
    d->pace.since = now;
    d->pace.steps = d->pace.flips = 0;
    if (ticks_left(d) < MOST_STEPS_LEFT * step || step > (double)d->stepping.longest / 1e3)
        return;
    char cause[128], cure[192];
    snprintf(cause, sizeof cause,
             "it needs steps of %.2g %s, so the run would take over 100 million",
             step / d->ticks_per_unit, throng_sim_settings(d->sim)->time_unit);
    snprintf(cure, sizeof cure, "%s; to wait for it, set [run] step to that length",
             switches ? "if it switches back and forth, use a [relay]"
                      : "lengthen its shortest time constant, or write that part as a [signal]");
    diagram_fail(d, switches ? d->code.switches.items[d->plan.culprit].owner : d->plan.worst, cause,
                 cure);
}
