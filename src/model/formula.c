/* Formulas: compiles them for their keys, evaluates them, and guards the range of what they give.
 */
#include "model/formula.h"

#include "base/compiler.h"
#include "kernel/checked.h"
#include "model/draws.h"
#include "model/expression.h"
#include "model/hazard.h"
#include "model/setters.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static bool has_range(const throng_key_def *key)
{
    return key->max > key->min;
}

static bool is_duration(const throng_key_def *key)
{
    return key->unit && strcmp(key->unit, "time") == 0;
}

bool range_admits(const throng_key_def *key, double value, throng_error *cause)
{
    if (!has_range(key) || (value >= key->min && value <= key->max))
        return true;
    const bool shows_unit = key->unit && !strstr(key->unit, "time");
    char range[96];
    if (isinf(key->max))
        snprintf(range, sizeof range, "of at least %.15g", key->min);
    else
        snprintf(range, sizeof range, "from %.15g to %.15g", key->min, key->max);
    const char *fault = value < 0 && key->min >= 0 ? "negative"
                        : value < key->min         ? "too small"
                                                   : "too large";
    return throng_error_set(cause, THRONG_BAD_MODEL, "%.15g is %s\n  give a value %s%s%s", value,
                            fault, range, shows_unit ? " " : "", shows_unit ? key->unit : "");
}

bool time_refuse(const throng_model *model, double time, throng_error *cause)
{
    if (time < 0)
        return throng_error_set(cause, THRONG_BAD_MODEL,
                                "the time %.9g %s is negative\n"
                                "  time cannot run backwards; max(0, ...) keeps it from trying",
                                time, model->time_unit_name);
    const double ticks_per_unit = (double)model->ticks_per_unit;
    return throng_error_set(cause, THRONG_BAD_MODEL,
                            "the time %.9g %s does not fit on the clock, which ends at %.3g %s\n"
                            "  set [run] tick to a power of ten of a second above the present %g s",
                            time, model->time_unit_name, 0x1p63 / ticks_per_unit,
                            model->time_unit_name, model->time_unit.value / ticks_per_unit);
}

static bool postpone(throng_formula *formula, const compilation *job)
{
    throng_model *model = formula->section->model;
    formula->reads = job->attributes;
    if (formula->sets != SETS_NOTHING)
        setter_postpone(formula);
    return ARRAY_PUSH(model->unfinished, formula) || model_out_of_memory(model);
}

static bool keep_probes(throng_formula *formula, const metric_mention *mentions)
{
    throng_model *model = formula->section->model;
    for (const metric_mention *mention = mentions; mention; mention = mention->next) {
        const throng_metric_info info = throng_metric_describe(model->sim, mention->metric);
        formula->drifts |= info.drifts && !info.is_signal;
        formula->reads_signal |= info.is_signal;
        formula->probe_count++;
    }
    formula->probes = ARENA_NEW(&model->memory, const throng_probe *, formula->probe_count);
    if (!formula->probes)
        return model_out_of_memory(model);
    size_t index = formula->probe_count;
    for (const metric_mention *mention = mentions; mention; mention = mention->next)
        formula->probes[--index] = mention->probe;
    return true;
}

bool is_yes_or_no(compilation *job, const node *at)
{
    if (at->evaluate == node_if)
        return is_yes_or_no(job, at->first->next) && is_yes_or_no(job, at->last);
    if (draw_is_continuous(at))
        return compilation_refuse(job, "that draw is never 0, and would always count as true\n"
                                       "  for a chance of 10%%, write bernoulli(0.1)");
    const double value = at->parameter[0];
    if (at->evaluate != node_constant || value == 0 || value == 1)
        return true;
    return compilation_refuse(job,
                              "%.9g is neither true nor false, and would always count as true\n"
                              "  write a comparison, as in desk.length < 3; to send items by "
                              "chance, give shares, as in `to = left: 10%%, right: 90%%`",
                              value);
}

static bool compile(throng_formula *formula)
{
    if (formula->hazard_of)
        return hazard_finish(formula);
    const throng_key_def *key = formula->given.key;
    compilation job;
    term result = {0};
    const char *unit_name = key->unit_in ? key->unit_in(formula->section) : key->unit;
    bool compiled =
        compilation_start_for(&job, formula->section, &formula->given, USE_FORMULA, unit_name);
    job.formula = formula;
    compiled = compiled && (formula->sets == SETS_NOTHING
                                ? expression_compile(&job, formula->given.value, &result)
                                : setter_compile(&job, formula, &result));
    formula->varies_with |= job.varies_with;
    if (compiled && job.postponed)
        return postpone(formula, &job);

    if (compiled && !result.tree)
        compiled =
            (!is_duration(key) || expression_ticks(&job, result.constant, &formula->ticks)) &&
            range_admits(key, result.constant.value, &job.cause);
    if (!compiled)
        return compilation_blame(&job, formula->section, key);
    formula->draws = result.tree && node_draws(result.tree);
    formula->root =
        result.tree ? *result.tree : (node){node_constant, .parameter = {result.constant.value}};
    if (key->is_condition && !is_yes_or_no(&job, &formula->root))
        return compilation_blame(&job, formula->section, key);
    formula->plain_draw = draw_is_plain(&formula->root);
    formula->mean = result.tree ? result.mean : result.constant.value;
    return !job.mentions || keep_probes(formula, job.mentions);
}

const throng_formula *formula_compile_setter(const throng_section *section, const setting *given,
                                             size_t sets)
{
    const throng_key_def *key = given->key;
    throng_formula *formula = ARENA_NEW(&section->model->memory, throng_formula, 1);
    if (!formula) {
        model_out_of_memory(section->model);
        return NULL;
    }
    const double ticks_per_unit = (double)section->model->ticks_per_unit;
    const double least = has_range(key) ? fmax(key->min, -DBL_MAX) : -DBL_MAX;
    const double most = has_range(key) ? fmin(key->max, DBL_MAX) : DBL_MAX;
    *formula = (throng_formula){
        .ticks = TICKS_VARY,
        .ticks_per_unit = ticks_per_unit,
        /* What rounds to no ticks is not negative. */
        .fewest_ticks = least > 0 ? least * ticks_per_unit : -0.5,
        .most_ticks = fmin(most * ticks_per_unit, 0x1p63 - 1024),
        .root = {node_constant, .parameter = {NAN}},
        .least = least,
        .most = most,
        .mean = NAN,
        .section = section,
        .given = *given,
        .sets = sets,
    };
    throng_model *model = section->model;
    model->has_equations |= key->is_equation;
    if (key->is_equation)
        return formula;
    if (key->vocabulary && !model->has_keys)
        return ARRAY_PUSH(model->local_formulas, formula) || model_out_of_memory(model) ? formula
                                                                                        : NULL;
    return compile(formula) ? formula : NULL;
}

bool formulas_compile_local(throng_model *model)
{
    model->has_keys = true;
    for (size_t i = 0; i < model->local_formulas.count; i++)
        if (!compile(model->local_formulas.items[i]) && !model_goes_on(model))
            return false;
    return !model->has_faults;
}

const throng_formula *formula_compile(const throng_section *section, const setting *given)
{
    return formula_compile_setter(section, given, SETS_NOTHING);
}

bool formulas_finish(throng_model *model)
{
    setters_settle(model);
    for (size_t i = 0; i < model->unfinished.count; i++)
        if (!compile(model->unfinished.items[i]) &&
            (model->unfinished.items[i]->sets != SETS_NOTHING || !model_goes_on(model)))
            return false;
    return !model->has_faults && setters_check(model);
}

void formula_review(const throng_formula *formula)
{
    if (is_duration(formula->given.key) &&
        bounds_of(&formula->root).low * formula->ticks_per_unit < -0.5)
        throng_section_warn(
            formula->section, formula->given.key->name,
            "it can give a negative time, which would fail the run\n"
            "  write max(0, %.*s), or use a draw that is never negative, such as lognormal",
            SHOWN(formula->given.value));
}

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

bool throng_formula_constant(const throng_formula *formula, double *value)
{
    if (formula->root.evaluate != node_constant || isnan(formula->mean))
        return false;
    *value = formula->mean;
    return true;
}

double throng_formula_mean(const throng_formula *formula)
{
    return formula->mean;
}

double throng_formula_ceiling(const throng_formula *formula)
{
    return ceiling_of(&formula->root);
}

bool throng_formula_reads_item(const throng_formula *formula)
{
    return formula->reads != NULL;
}
