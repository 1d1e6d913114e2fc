/* Evaluates formulas as the model runs, and guards the range of what they give. */
#include "base/compiler.h"
#include "kernel/checked.h"
#include "model/draws.h"
#include "model/formula.h"

#include <math.h>
#include <string.h>

COLD double formula_fail(const throng_formula *formula, const char *cause)
{
    throng_section_error(formula->section, formula->given.key->name, "%s", cause);
    return NAN;
}

void formula_fail_now(const throng_formula *formula, const throng_agent *self,
                      const throng_error *cause)
{
    const char *cure = strchrnul(cause->message, '\n');
    throng_section_error(formula->section, formula->given.key->name, "%.*s, at time %.9g %s%s",
                         (int)(cure - cause->message), cause->message,
                         (double)throng_now(self) / formula->ticks_per_unit,
                         formula->section->model->time_unit_name, cure);
}

static bool is_a_number(const throng_formula *formula, double value, throng_error *cause)
{
    return isfinite(value) ||
           throng_error_set(cause, THRONG_BAD_MODEL,
                            "\"%.*s\" gave no finite number\n"
                            "  use if(...) to avoid a division by 0, or a metric without data yet",
                            SHOWN(formula->given.value));
}

COLD static double refuse_value(const throng_formula *formula, const throng_agent *self,
                                double value)
{
    throng_error cause = {0};
    if (is_a_number(formula, value, &cause))
        range_admits(formula->given.key, value, &cause);
    formula_fail_now(formula, self, &cause);
    return fmin(fmax(0, formula->least), formula->most);
}

COLD static throng_time refuse_duration(const throng_formula *formula, const throng_agent *self,
                                        double ticks)
{
    const double time = ticks / formula->ticks_per_unit;
    throng_error cause = {0};
    if (is_a_number(formula, time, &cause) &&
        (time < 0 || range_admits(formula->given.key, time, &cause)))
        time_refuse(formula->section->model,
                    time < 0 ? time : time + (double)throng_now(self) / formula->ticks_per_unit,
                    &cause);
    formula_fail_now(formula, self, &cause);
    /* Not 0 where there is room, so that the instant ends and the failure is noticed. */
    return throng_now(self) < THRONG_NEVER - 1;
}

COLD static int refuse_absence(throng_agent *self)
{
    lane_refuse(self, "evaluates a formula whose key has no value\n"
                      "  give the key a `fallback`, make it `required`, or test it for NULL");
    return 1;
}

HOT double throng_formula_value(const throng_formula *formula, throng_agent *self,
                                throng_stream *stream)
{
    if (UNLIKELY(!formula))
        return refuse_absence(self);
    const double value = node_value(&formula->root, self, stream);
    if (UNLIKELY(!(value >= formula->least && value <= formula->most)))
        return refuse_value(formula, self, value);
    return value;
}

static inline bool is_in_range(const throng_formula *formula, double ticks)
{
    return ticks >= formula->fewest_ticks && ticks <= formula->most_ticks;
}

static inline throng_time nearest_tick(double ticks)
{
    return (throng_time)(ticks + 0.5);
}

static inline bool fits_the_clock(const throng_agent *self, throng_time ticks)
{
    return (uint64_t)ticks < (uint64_t)(THRONG_NEVER - throng_now(self)); /* -1 does not */
}

HOT throng_time throng_formula_duration(const throng_formula *formula, throng_agent *self,
                                        throng_stream *stream)
{
    if (UNLIKELY(!formula))
        return refuse_absence(self);
    throng_time ticks = formula->ticks;
    if (ticks < 0) {
        const double unrounded = node_value(&formula->root, self, stream) * formula->ticks_per_unit;
        if (UNLIKELY(!is_in_range(formula, unrounded)))
            return refuse_duration(formula, self, unrounded);
        ticks = nearest_tick(unrounded);
    }
    if (UNLIKELY(!fits_the_clock(self, ticks)))
        return refuse_duration(formula, self, (double)ticks);
    return ticks;
}

/* Of all draws only this one is cheap enough for a call and a test to matter. The chance of a
 * thousand means is 1e-434. */
static bool is_safely_exponential(const throng_formula *formula)
{
    return draw_is_exponential(&formula->root) && is_in_range(formula, 0) &&
           is_in_range(formula, 1000 * formula->root.parameter[0] * formula->ticks_per_unit);
}

static void stock_exponentials(throng_durations *supply, const throng_formula *formula,
                               throng_stream *stream)
{
    const double mean = formula->root.parameter[0];
    const double ticks_per_unit = formula->ticks_per_unit;
    throng_stream own = *stream;
    for (size_t i = THRONG_DURATIONS_AHEAD; i-- > 0;)
        supply->ahead[i] = nearest_tick(mean * throng_draw_exponential(&own) * ticks_per_unit);
    *stream = own;
}

/* A bad value is refused only when its turn comes, and so is kept in `refused`. */
static void stock_draws(throng_durations *supply, const throng_formula *formula,
                        throng_stream *stream)
{
    bool refuses = false;
    for (size_t i = THRONG_DURATIONS_AHEAD; i-- > 0;) {
        const double unrounded = node_value(&formula->root, NULL, stream) * formula->ticks_per_unit;
        const bool fits = is_in_range(formula, unrounded);
        supply->ahead[i] = LIKELY(fits) ? nearest_tick(unrounded) : -1;
        if (UNLIKELY(!fits) && !refuses) {
            refuses = true;
            supply->refused = unrounded;
        }
    }
}

static OUT_OF_LINE throng_time restock(throng_durations *supply, const throng_formula *formula,
                                       throng_agent *self, throng_stream *stream)
{
    if (supply->left > 0) {
        const throng_time ticks = supply->ahead[--supply->left];
        return refuse_duration(formula, self, ticks < 0 ? supply->refused : (double)ticks);
    }
    const throng_time first = throng_formula_duration(formula, self, stream);
    if (!formula->plain_draw && formula->ticks < 0)
        return first;

    if (formula->ticks >= 0)
        for (size_t i = 0; i < THRONG_DURATIONS_AHEAD; i++)
            supply->ahead[i] = formula->ticks;
    else if (is_safely_exponential(formula))
        stock_exponentials(supply, formula, stream);
    else
        stock_draws(supply, formula, stream);
    supply->left = THRONG_DURATIONS_AHEAD;
    return first;
}

HOT throng_time throng_next_duration(throng_durations *supply, const throng_formula *formula,
                                     throng_agent *self, throng_stream *stream)
{
    if (LIKELY(supply->left > 0)) {
        const throng_time ticks = supply->ahead[supply->left - 1];
        if (LIKELY(fits_the_clock(self, ticks))) {
            supply->left--;
            return ticks;
        }
    }
    return restock(supply, formula, self, stream);
}
