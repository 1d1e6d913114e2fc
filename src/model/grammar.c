/* The grammar of expressions, by recursive descent. Terms are built as the text is read. */
#include "model/grammar.h"

#include "model/call.h"
#include "model/commas.h"
#include "model/empirical_file.h"
#include "model/loaded.h"
#include "model/local_names.h"
#include "model/metric_names.h"
#include "model/operators.h"
#include "model/parameters.h"
#include "model/series.h"
#include "model/syntax_errors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NESTING = 200 };

typedef struct {
    compilation *job;
    span whole;
    span rest; /* never starts with a space */
    int depth;
} parser;

typedef ARRAY_OF(term) term_list;

static bool parse(parser *in, binding weakest, term *result);

static void skip(parser *in, size_t count)
{
    in->rest = span_skip_spaces(span_after(in->rest, count));
}

static bool accept(parser *in, char sign)
{
    if (span_at(in->rest, 0) != sign)
        return false;
    skip(in, 1);
    return true;
}

static bool parse_nested(parser *in, binding weakest, term *result)
{
    if (in->depth == DEEPEST_NESTING)
        return compilation_too_deep(in->job);
    in->depth++;
    const bool parsed = parse(in, weakest, result);
    in->depth--;
    return parsed;
}

static bool close_bracket(parser *in)
{
    return accept(in, ')') || syntax_refuse_leftover(in->job, in->whole, in->rest);
}

static bool parse_arguments(parser *in, const function_def *function, term_list *arguments)
{
    comma_habits commas = {0};
    bool more = span_at(in->rest, 0) != ')';
    while (more) {
        if (!ARRAY_RESERVE(*arguments, arguments->count + 1))
            return compilation_out_of_memory(in->job);
        if (!parse_nested(in, BINDS_AS_OR, &arguments->items[arguments->count++]))
            return false;
        if (span_at(in->rest, 0) == ',')
            commas_note(&commas, in->whole, in->rest.start);
        more = accept(in, ',');
    }
    if (!close_bracket(in))
        return false;
    const bool fits = call_takes_count(function, arguments->count);
    if (commas_are_mixed(&commas) || (!fits && commas.suspect.length))
        return commas_refuse(&commas, true, &in->job->cause);
    return fits ||
           compilation_refuse(in->job, "%s cannot take %zu argument%s\n  write %s(%s)",
                              function->name, arguments->count, arguments->count == 1 ? "" : "s",
                              function->name, function->parameters);
}

static bool parse_call(parser *in, span name, term *result)
{
    const function_def *function = function_find(name);
    if (!function) {
        const local_outcome local = local_compile_call(in->job, name, &in->rest, result);
        return local == LOCAL_UNKNOWN ? syntax_refuse_function(in->job, name)
                                      : local == LOCAL_COMPILED && close_bracket(in);
    }
    if (empirical_names_file(function, in->rest))
        return empirical_from_file(in->job, function, &in->rest, result) && close_bracket(in);
    term_list arguments = {0};
    const bool compiled = parse_arguments(in, function, &arguments) && arguments.items &&
                          call_compile(in->job, function, arguments.items, arguments.count);
    if (compiled)
        *result = arguments.items[0];
    free(arguments.items);
    return compiled;
}

static bool take_unit(parser *in, term *result)
{
    unit measure;
    if (!in->rest.length || in->rest.start[0] == ')' || in->rest.start[0] == ',' ||
        !unit_take(&in->rest, in->job->model->time_unit, &measure))
        return false;
    skip(in, 0);
    *result = term_of_unit(measure);
    return true;
}

/* With a signal called L, `9.81 m/s^2 / L` could be read in two ways, and `2 m/L` could not. */
static bool signals_spare_unit(compilation *job, span text)
{
    for (size_t i = 1; i + 1 < text.length; i++) {
        if (text.start[i] != '/' || (text.start[i - 1] != ' ' && text.start[i + 1] != ' '))
            continue;
        const span word = span_name(span_skip_spaces(span_after(text, i + 1)));
        if (metric_bare_owner(job, word))
            return compilation_refuse(
                job,
                "\"%.*s\" is a section, and here it reads as a unit too\n"
                "  write / (%.*s) for the section, or /%.*s without spaces for the unit",
                SHOWN(word), SHOWN(word), SHOWN(word));
    }
    return true;
}

/* A unit after a number or a closing bracket binds more tightly than any operator. */
static bool parse_suffix(parser *in, term *result)
{
    term measure;
    const char *start = in->rest.start;
    if (!take_unit(in, &measure))
        return true;
    if (!parameters_spare_unit(in->job, span_between(start, in->rest.start)) ||
        !signals_spare_unit(in->job, span_between(start, in->rest.start)) ||
        !term_compute(in->job, ARITHMETIC_MULTIPLY, result, &measure))
        return false;
    result->source = FROM_UNIT;
    return true;
}

/* Also a time in parts, as in 1 h 30 min. */
static bool parse_quantity(parser *in, number literal, term *result)
{
    *result = term_of_number(literal);
    skip(in, 0);
    if (!parse_suffix(in, result))
        return false;
    while (dimension_same(result->dimension, dimension_of_time(1))) {
        parser ahead = *in;
        if (!number_take(&ahead.rest, &literal))
            break;
        skip(&ahead, 0);
        term part;
        if (!take_unit(&ahead, &part) || !dimension_same(part.dimension, result->dimension))
            break;
        result->constant = number_add(result->constant, number_multiply(literal, part.constant));
        *in = ahead;
    }
    return true;
}

static bool compile_now(compilation *job, term *result)
{
    if (job->use == USE_CONSTANT)
        return compilation_refuse(job, "\"now\" is not a constant, and only a constant fits here\n"
                                       "  give a fixed value");
    return term_of_now(job, result);
}

span dotted_name(span text)
{
    const span first = span_name(text);
    span after_number = text;
    number literal;
    if (!first.length || span_at(text, first.length) != '.' ||
        (number_take(&after_number, &literal) && after_number.start > span_end(first) + 1))
        return (span){text.start, 0};
    const span path = span_path(text);
    return (span){text.start, path.length > first.length ? path.length : 0};
}

/* Its value is read as if it stood here in brackets, but names what it did where it was given. */
static bool parse_parameter(parser *in, const setting *parameter, term *result)
{
    compilation *job = in->job;
    const scope outer = job->scope;
    parser inner = {job, parameter->value, parameter->value, in->depth};
    if (in->depth == DEEPEST_NESTING)
        return compilation_refuse(job, "parameters name each other in a ring, or over 200 deep\n"
                                       "  give one of them a value of its own");
    if (!parameter_enter(job, parameter) || !parse_nested(&inner, BINDS_AS_OR, result))
        return false;
    if (inner.rest.length)
        return syntax_refuse_leftover(job, inner.whole, inner.rest);
    job->scope = outer;
    return parse_suffix(in, result);
}

static bool parse_word(parser *in, term *result)
{
    const span word = span_name(in->rest);
    if (word.length && span_at(span_skip_spaces(span_after(in->rest, word.length)), 0) == '(') {
        skip(in, word.length);
        skip(in, 1);
        return parse_call(in, word, result) && parse_suffix(in, result);
    }
    const setting *parameter = scope_parameter(in->job->scope, word);
    if (parameter) {
        skip(in, word.length);
        return parse_parameter(in, parameter, result);
    }
    const int truth = span_position(word, "false true");
    if (span_position(word, "false true pi now") >= 0 && !in->job->is_unit &&
        (series_named(in->job, word) || metric_bare_owner(in->job, word)))
        return compilation_refuse(in->job,
                                  "`%.*s` has a meaning of its own, and is also a section's name\n"
                                  "  give that section another name",
                                  SHOWN(word));
    if (truth >= 0 || span_is(word, "pi")) {
        skip(in, word.length);
        *result = term_of_number(truth >= 0 ? number_whole(truth) : number_from(M_PI));
        return true;
    }
    if (span_is(word, "now")) {
        skip(in, word.length);
        return compile_now(in->job, result);
    }
    const local_outcome local = local_compile_name(in->job, word, result);
    if (local != LOCAL_UNKNOWN) {
        skip(in, word.length);
        return local == LOCAL_COMPILED;
    }
    const throng_series *series = in->job->is_unit ? NULL : series_named(in->job, word);
    if (series) {
        skip(in, word.length);
        return series_compile(in->job, series, result);
    }
    const throng_section *owner = metric_bare_owner(in->job, word);
    if (owner) {
        skip(in, word.length);
        return metric_compile_bare(in->job, owner, word, result);
    }
    /* Alone, as in 0.1/day, a unit is one of itself; a/m/s then divides from left to right. */
    unit measure;
    if (!unit_take_one(&in->rest, in->job->model->time_unit, &measure))
        return syntax_refuse_operand(in->job, in->whole, in->rest);
    skip(in, 0);
    *result = term_of_unit(measure);
    return true;
}

static bool parse_operand(parser *in, term *result)
{
    if (accept(in, '('))
        return parse_nested(in, BINDS_AS_OR, result) && close_bracket(in) &&
               parse_suffix(in, result);
    const span metric = dotted_name(in->rest);
    if (metric.length) {
        skip(in, metric.length);
        const local_outcome local = local_compile_name(in->job, metric, result);
        if (local != LOCAL_UNKNOWN)
            return local == LOCAL_COMPILED;
        const throng_series *series = series_named(in->job, metric);
        if (series)
            return series_compile(in->job, series, result);
        const throng_section *owner = metric_bare_owner(in->job, metric);
        if (owner)
            return metric_compile_bare(in->job, owner, metric, result);
        return attribute_is_named(in->job, metric) ? attribute_compile(in->job, metric, result)
                                                   : metric_compile(in->job, metric, result);
    }
    number literal;
    if (number_take(&in->rest, &literal))
        return parse_quantity(in, literal, result);

    const span word = span_name(in->rest);
    if (span_is(word, "not") || span_at(in->rest, 0) == '!') {
        skip(in, word.length ? word.length : 1);
        return parse_nested(in, BINDS_AS_COMPARISON, result) && operator_not(in->job, result);
    }
    const infix *sign = word.length ? NULL : infix_at(in->rest);
    if (!sign || sign->binds != BINDS_AS_SUM)
        return parse_word(in, result);
    skip(in, strlen(sign->spelling));
    return parse_nested(in, BINDS_AS_POWER, result) &&
           (sign->operation == ARITHMETIC_ADD || term_negate(in->job, result));
}

/* Reads operands joined by operators that bind at least as tightly as `weakest`. */
static bool parse(parser *in, binding weakest, term *result)
{
    term pair[2];
    if (!parse_operand(in, &pair[0]))
        return false;
    bool compared = false;
    for (const infix *sign; (sign = infix_at(in->rest)) && sign->binds >= weakest;) {
        if (compared && sign->binds == BINDS_AS_COMPARISON)
            return compilation_refuse(in->job, "comparisons cannot be chained\n"
                                               "  join them with `and`, as in 1 < x and x < 3");
        compared = sign->binds == BINDS_AS_COMPARISON;
        skip(in, strlen(sign->spelling));
        const bool parsed = sign->binds == BINDS_AS_POWER
                                ? parse_nested(in, BINDS_AS_POWER, &pair[1])
                                : parse(in, sign->binds + 1, &pair[1]);
        if (!parsed || !infix_apply(in->job, sign, pair))
            return false;
    }
    *result = pair[0];
    return true;
}

bool grammar_read(compilation *job, span text, term *result)
{
    parser in = {.job = job, .whole = text, .rest = span_skip_spaces(text)};
    if (!parse(&in, BINDS_AS_OR, result))
        return false;
    return !in.rest.length || syntax_refuse_leftover(job, text, in.rest);
}
