/* Applies functions and draws to terms: checks their arguments, and folds what is constant. */
#include "model/call.h"

#include "model/draws.h"
#include "model/empirical.h"
#include "model/loaded.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool call_takes_count(const function_def *function, size_t count)
{
    const size_t least = strlen(function->arguments);
    return count == least ||
           (count > least && function->repeats && (count - least) % function->repeats == 0);
}

static bool shares_dimension(const function_def *function, size_t index)
{
    const size_t least = strlen(function->arguments);
    if (index >= least)
        index = least - function->repeats + (index - least) % function->repeats;
    return function->arguments[index] == 'x';
}

/* Gives `shape` the dimension that the `x` arguments share. */
static bool conform_arguments(compilation *job, const function_def *function, term *arguments,
                              size_t count, term *shape)
{
    bool first = true;
    for (size_t i = 0; i < count; i++) {
        term stand_in = {.dimension = arguments[i].dimension, .source = arguments[i].source};
        if (!shares_dimension(function, i))
            continue;
        if (first)
            *shape = stand_in;
        else if (!term_unify(job, shape, &stand_in, "mix"))
            return false;
        first = false;
    }
    for (size_t i = 0; i < count; i++) {
        const dimension wanted =
            shares_dimension(function, i) ? shape->dimension : (dimension){{0}};
        char role[64] = "";
        if (!term_is_bare(&arguments[i]))
            snprintf(role, sizeof role, "argument %zu of %s", i + 1, function->name);
        if (!term_conform(job, &arguments[i], wanted, role))
            return false;
    }
    return true;
}

static bool shape_result(compilation *job, const function_def *function, term *shape)
{
    if (shape->source == FROM_UNSETTLED)
        shape->dimension = (dimension){{0}};
    const dimension given = shape->dimension;
    switch (function->result) {
    case RESULT_ALIKE:
        break;
    case RESULT_PLAIN:
        *shape = (term){0};
        break;
    case RESULT_ROOT:
        if (dimension_raise(&shape->dimension, 0.5))
            break;
        if (shape->source != FROM_BARE_NUMBER)
            return compilation_refuse(job,
                                      "%s has no square root\n"
                                      "  divide it by a unit first, as in sqrt(now / 1 h)",
                                      dimension_describe(given).text);
        *shape = (term){0};
        break;
    case RESULT_WHOLE:
        if (!dimension_is_pure(given) && !dimension_same(given, dimension_of_time(1)))
            return compilation_refuse(job,
                                      "%s needs pure numbers or times, but has %s\n"
                                      "  put the unit after the brackets, as in integer(1, 5) kg",
                                      function->name, dimension_describe(given).text);
        break;
    }
    return true;
}

static bool all_constant(const term *arguments, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i += stride)
        if (arguments[i].tree)
            return false;
    return true;
}

static number fold_function(const function_def *function, const term *arguments, size_t count)
{
    double value = arguments[0].constant.value;
    if (function->of_one)
        value = isnan(value) ? NAN : function->of_one(value);
    for (size_t i = 1; i < count; i++) {
        const double next = arguments[i].constant.value;
        value = isunordered(value, next) ? NAN : function->of_two(value, next);
    }
    /* min, max and abs pick an argument, which stays exact. */
    for (size_t i = 0; i < count; i++)
        if (arguments[i].constant.value == value && value != floor(value))
            return arguments[i].constant;
    return number_from(value);
}

static bool compile_plain(compilation *job, const function_def *function, term *arguments,
                          size_t count, term *result)
{
    if (all_constant(arguments, count, 1)) {
        result->constant = fold_function(function, arguments, count);
        return true;
    }
    evaluator *apply = function->of_one ? node_apply_to_one : node_apply_in_turn;
    if (!term_branch(job, result, apply, arguments, count))
        return false;
    result->tree->function = function;
    return true;
}

static bool compile_if(compilation *job, term *arguments, term *result)
{
    if (arguments[0].tree || isnan(arguments[0].constant.value))
        return term_branch(job, result, node_if, arguments, 3);
    const term *chosen = &arguments[arguments[0].constant.value != 0 ? 1 : 2];
    result->constant = chosen->constant;
    result->tree = chosen->tree;
    result->mean = chosen->mean;
    return true;
}

static bool compile_varying(compilation *job, const function_def *function, term *arguments,
                            size_t count, term *result)
{
    if (!term_branch(job, result, function->draw ? draw_varying : function->lazy, arguments, count))
        return false;
    result->tree->function = function;
    result->tree->formula = job->formula;
    return true;
}

static bool compile_draw(compilation *job, const function_def *function, term *arguments,
                         size_t count, term *result)
{
    if (!all_constant(arguments, count, 1))
        return compile_varying(job, function, arguments, count, result);
    if (!term_sprout(job, result, function->draw))
        return false;
    double *parameter = result->tree->parameter;
    for (size_t i = 0; i < count; i++)
        parameter[i] = arguments[i].constant.value;
    if (!draw_accepts(function, parameter, &job->cause))
        return false;
    result->mean = function->mean(parameter);
    return true;
}

static bool compile_discrete(compilation *job, const function_def *function, term *arguments,
                             size_t count, term *result)
{
    if (!all_constant(arguments + 1, count - 1, 2))
        return compile_varying(job, function, arguments, count, result);
    outcome *outcomes = ARENA_NEW(&job->model->memory, outcome, count / 2);
    if (!outcomes || !term_sprout(job, result, draw_outcome))
        return compilation_out_of_memory(job);
    double total = 0;
    double weighted = 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i += 2) {
        const double weight = arguments[i + 1].constant.value;
        total += weight;
        if (weight < 0 || !isfinite(total))
            return compilation_refuse(job, "%s", DISCRETE_OBJECTION);
        if (weight == 0)
            continue;
        if (!term_add_operand(job, result, &arguments[i]))
            return false;
        weighted += weight * arguments[i].mean;
        outcomes[kept++] = (outcome){.weight_so_far = total, .value = arguments[i].tree};
    }
    if (!kept)
        return compilation_refuse(job, "%s", DISCRETE_OBJECTION);
    result->tree->outcomes = outcomes;
    result->tree->outcome_count = kept;
    result->mean = weighted / total;
    return true;
}

bool call_is_allowed(compilation *job, const function_def *function)
{
    if (function_draws(function) && job->use != USE_FORMULA)
        return compilation_refuse(job,
                                  "%s draws at random, which cannot be done here\n"
                                  "  give a fixed value",
                                  function->name);
    return true;
}

bool call_compile(compilation *job, const function_def *function, term *arguments, size_t count)
{
    term result = {0};
    if (!call_is_allowed(job, function) ||
        !conform_arguments(job, function, arguments, count, &result) ||
        (!job->postponed && !shape_result(job, function, &result)))
        return false;
    bool compiled = false;
    if (is_empirical(function->draw))
        compiled = empirical_from_terms(job, function, arguments, count, &result);
    else if (function->draw)
        compiled = compile_draw(job, function, arguments, count, &result);
    else if (function->lazy == draw_discrete)
        compiled = compile_discrete(job, function, arguments, count, &result);
    else if (function->lazy == node_if)
        compiled = compile_if(job, arguments, &result);
    else
        compiled = compile_plain(job, function, arguments, count, &result);
    arguments[0] = result;
    return compiled;
}
