/* What an agent that waits on a formula needs: what the formula reads, and when time alone next
 * changes its truth. */
#include "model/draws.h"
#include "model/formula.h"
#include "model/operators.h"
#include "model/ranges.h"
#include "throng/equations.h"

#include <math.h>

/* Finding one tick takes about 40 trials, as does each false alarm on the way to it. */
enum { MOST_TRIALS = 600 };
/* After so many searches in a row have given up, the run may need only so many more. */
enum { MOST_FRUITLESS = 4000, MOST_SEARCHES_LEFT = 1000000 };

static const throng_time LAST_TICK = THRONG_NEVER - 1;

bool node_is_draw(const node *at)
{
    return draw_is_plain(at) || at->evaluate == draw_varying || at->evaluate == draw_discrete ||
           at->evaluate == draw_outcome;
}

bool node_draws(const node *at)
{
    if (node_is_draw(at))
        return true;
    for (const node *operand = at->first; operand; operand = operand->next)
        if (node_draws(operand))
            return true;
    return false;
}

bool throng_formula_draws(const throng_formula *formula)
{
    return formula->draws;
}

static bool is_settled(const node *at, const double *attributes)
{
    if (at->reads_clock ||
        (at->evaluate == node_attribute && (!attributes || isnan(attributes[at->attribute]))))
        return false;
    for (const node *operand = at->first; operand; operand = operand->next)
        if (!is_settled(operand, attributes))
            return false;
    return true;
}

double throng_formula_foresee(const throng_formula *formula, throng_agent *self)
{
    const node *root = &formula->root;
    return formula->probe_count == 0 && !formula->draws && is_settled(root, throng_subject(self))
               ? node_value(root, self, NULL)
               : NAN;
}

bool throng_formula_reads_clock(const throng_formula *formula)
{
    return formula->root.reads_clock;
}

bool throng_formula_drifts(const throng_formula *formula)
{
    return formula->drifts;
}

bool throng_formula_reads_signal(const throng_formula *formula)
{
    return formula->reads_signal;
}

const throng_probe *throng_formula_probe(const throng_formula *formula, size_t index)
{
    return index < formula->probe_count ? formula->probes[index] : NULL;
}

/* Each mention of a metric has a probe of its own. */
static double limit_under(const node *at, const throng_probe *probe)
{
    double limit = NAN;
    for (const node *operand = at->first; operand && isnan(limit); operand = operand->next) {
        const node *other = operand == at->first ? at->last : at->first;
        const bool compared = operand->evaluate == node_probe && operand->probe == probe &&
                              at->evaluate == node_apply_in_turn && is_comparison(at->function) &&
                              other->evaluate == node_constant;
        limit = compared ? other->parameter[0] : limit_under(operand, probe);
    }
    return limit;
}

double throng_formula_limit(const throng_formula *formula, const throng_probe *probe)
{
    return limit_under(&formula->root, probe);
}

static verdict verdict_between(const throng_formula *formula, stretch *times, throng_time from,
                               throng_time to)
{
    times->from = from;
    times->to = to;
    return verdict_over(&formula->root, times);
}

/* `truth` is that of now, and does not surely hold for ever. False if it gave up. */
static bool search(const throng_formula *formula, stretch *times, verdict truth)
{
    throng_time safe = throng_now(times->self); /* the truth holds up to and including this */
    /* Strides double until one is in doubt, which is then halved down to a tick. */
    throng_time stride = formula->section->model->ticks_per_unit;
    throng_time doubt = safe;
    int trial = 0;
    for (; trial < MOST_TRIALS && safe < LAST_TICK; trial++) {
        const bool striding = doubt <= safe;
        const throng_time length = striding ? stride : (doubt - safe + 1) / 2;
        const throng_time end = length < LAST_TICK - safe ? safe + length : LAST_TICK;
        if (verdict_between(formula, times, safe + 1, end) == truth) {
            safe = end;
            stride *= striding && stride < LAST_TICK / 2 ? 2 : 1;
        } else if (end == safe + 1) {
            break;
        } else {
            doubt = end;
        }
    }
    times->seen.change = safe + 1;
    return trial < MOST_TRIALS;
}

/* Ranges cannot see that the two sides of `now > now + 1` move together, so such a search creeps.
 */
static void refuse_creeping(const throng_formula *formula, throng_agent *self, throng_time change)
{
    const throng_time now = throng_now(self);
    const throng_time left = throng_sim_settings(throng_sim_of(self))->until - now;
    if (left / (change - now) <= MOST_SEARCHES_LEFT)
        return;
    throng_error cause = {0};
    throng_error_set(&cause, THRONG_BAD_MODEL,
                     "the search for when \"%.*s\" changes would not end, as `now` seems to cancel "
                     "itself\n  write it with `now` once in each comparison, as in now > 10 or "
                     "mod(now, 24 h) < 8 h",
                     SHOWN(formula->given.value));
    formula_fail_now(formula, self, &cause);
}

static bool still_holds(const throng_forecast *last, throng_agent *self)
{
    if (last->change <= throng_now(self) || last->count > THRONG_FORECAST_READINGS)
        return false;
    for (size_t i = 0; i < last->count; i++) {
        const double value = node_value(last->readings[i].of, self, NULL);
        if (value != last->readings[i].value && !(isnan(value) && isnan(last->readings[i].value)))
            return false;
    }
    return true;
}

throng_time throng_forecast_change(throng_forecast *last, const throng_formula *formula,
                                   throng_agent *self)
{
    const throng_time now = throng_now(self);
    if (!formula->root.reads_clock || now >= LAST_TICK)
        return THRONG_NEVER;
    if (still_holds(last, self))
        return last->change;
    if (throng_formula_draws(formula))
        return now + 1;
    stretch times = {.self = self};
    const verdict truth = verdict_between(formula, &times, now, now);
    const bool lasts = verdict_between(formula, &times, now + 1, LAST_TICK) == truth;
    /* That is quick to find again, so it does not displace what took a search. */
    if (lasts && last->change > now && last->change != THRONG_NEVER)
        return THRONG_NEVER;
    times.seen.change = THRONG_NEVER;
    if (!lasts && !search(formula, &times, truth))
        times.seen.fruitless = last->fruitless + (last->change <= now);
    *last = times.seen;
    if (last->fruitless > MOST_FRUITLESS)
        refuse_creeping(formula, self, last->change);
    return last->change;
}

throng_time throng_formula_next_change(const throng_formula *formula, throng_agent *self)
{
    return throng_forecast_change(&(throng_forecast){0}, formula, self);
}

throng_time throng_forecast_excess(throng_forecast *last, const throng_formula *formula,
                                   throng_agent *self, double level, throng_time due)
{
    if (!formula->root.reads_clock)
        return THRONG_NEVER;
    node limit = {node_constant, .parameter = {level}}, value = formula->root;
    value.next = &limit;
    throng_formula is_within = *formula;
    is_within.root = (node){node_apply_in_turn, .function = infix_at(span_of("<="))->comparison,
                            .first = &value, .last = &limit, .reads_clock = true};
    if (verdict_between(&is_within, &(stretch){.self = self}, throng_now(self),
                        due < LAST_TICK ? due : LAST_TICK) == SURELY_TRUE)
        return THRONG_NEVER;
    last->change = 0; /* that was for another level */
    return throng_forecast_change(last, &is_within, self);
}
