/* Compiles formulas for their keys, and tells what is known of them before the run. */
#include "model/formula.h"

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
