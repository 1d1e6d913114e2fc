/* Whole expressions: the place that one is read for, and what its result must be. */
#include "model/expression.h"

#include "model/formula.h"
#include "model/grammar.h"
#include "model/parameters.h"

#include <math.h>
#include <string.h>

/* Besides units, a key's may be "time", or end with "/time". */
static bool read_place(compilation *job, span name)
{
    if (span_is(name, "time")) {
        job->place.dimension = dimension_of_time(1);
        return true;
    }
    const char *slash = memrchr(name.start, '/', name.length);
    const bool per_time = slash && span_is(span_between(slash + 1, span_end(name)), "time");
    term measure = {0};
    if (!grammar_read(job, per_time ? span_between(name.start, slash) : name, &measure))
        return false;
    job->place = (unit){measure.constant,
                        dimension_times(measure.dimension, dimension_of_time(1), -per_time)};
    return true;
}

bool compilation_start(compilation *job, throng_model *model, expression_use use,
                       const char *unit_name)
{
    *job = (compilation){.model = model, .place = {.size = number_whole(1)}};
    job->is_unit = true;
    if (unit_name && !read_place(job, span_of(unit_name)))
        return false;
    job->is_unit = false;
    job->use = use;
    return true;
}

bool compilation_start_for(compilation *job, const throng_section *section, const setting *given,
                           expression_use use, const char *unit_name)
{
    if (!compilation_start(job, section->model, use, unit_name))
        return false;
    job->of_item = use == USE_FORMULA && given->key->of_item;
    job->vocabulary = use == USE_FORMULA ? given->key->vocabulary : NULL;
    job->is_score = given->key->is_score;
    job->scope = given->scope;
    return true;
}

bool expression_give_unit(compilation *job, term *part, const char *unit_name)
{
    compilation named;
    if (!compilation_start(&named, job->model, USE_CONSTANT, unit_name)) {
        job->cause = named.cause;
        return false;
    }
    return expression_give_measure(job, part, named.place);
}

bool expression_give_measure(compilation *job, term *part, unit measure)
{
    const dimension measured = measure.dimension;
    term size = term_of_number(measure.size);
    if (size.constant.value != 1 && !term_compute(job, ARITHMETIC_MULTIPLY, part, &size))
        return false;
    /* Nobody would guess that a bare number beside mg/m^3 is in grams, so there it is refused. */
    const bool is_plain = dimension_has_plain_unit(measured) ||
                          dimension_same(measured, (dimension){{[AXIS_TEMPERATURE] = 1}});
    if (!is_plain)
        job->unclear = measured;
    part->dimension = measured;
    part->source = is_plain ? FROM_MODEL : FROM_UNIT;
    return true;
}

bool compilation_blame(const compilation *job, const throng_section *section,
                       const throng_key_def *key)
{
    const throng_error cause = parameters_annotate(job);
    return section_blame_parameter(section, key->name, job->scope.parameter, &cause);
}

static bool is_finite(compilation *job, span text, const term *result)
{
    return result->tree || isfinite(result->constant.value) ||
           compilation_refuse(job,
                              "\"%.*s\" is not a finite number\n"
                              "  look for a division by 0, an overflow, or the root or logarithm "
                              "of a negative number",
                              SHOWN(text));
}

bool expression_read(compilation *job, span text, term *result)
{
    return grammar_read(job, text, result) && is_finite(job, text, result);
}

bool expression_compile(compilation *job, span text, term *result)
{
    return grammar_read(job, text, result) && term_settle(job, result) &&
           is_finite(job, text, result);
}

bool expression_constant(compilation *job, span text, number *value)
{
    term result = {0};
    if (!expression_compile(job, text, &result))
        return false;
    /* Only if(0 / 0, a, b) is left as a tree. */
    if (result.tree)
        return compilation_refuse(job, "\"%.*s\" has no value\n  look for a division by 0",
                                  SHOWN(text));
    *value = result.constant;
    return true;
}

bool expression_ticks(compilation *job, number time, throng_time *ticks)
{
    return number_round(number_multiply(time, number_whole(job->model->ticks_per_unit)), ticks) ||
           time_refuse(job->model, time.value, &job->cause);
}
