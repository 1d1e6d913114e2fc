/* Metrics that have a unit of their own, and the public form of dimensions. */
#include "model/measures.h"

#include "base/append.h"
#include "model/expression.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

_Static_assert((int)THRONG_AXES == AXIS_COUNT && (int)THRONG_BARE == FROM_BARE_NUMBER &&
                   (int)THRONG_OF_MODEL == FROM_MODEL && (int)THRONG_HAS_UNIT == FROM_UNIT &&
                   (int)THRONG_UNSETTLED == FROM_UNSETTLED,
               "a measure is a term's dimension and source");

enum { GRAMS_IN_A_KILOGRAM = 1000 };

const throng_measure throng_plain_number = {.size = 1};

static dimension dimension_of(throng_measure measure)
{
    dimension found;
    memcpy(found.power, measure.power, sizeof found.power);
    return found;
}

static throng_measure measure_of(dimension measured, throng_footing footing, double size)
{
    throng_measure measure = {.footing = footing, .size = size};
    memcpy(measure.power, measured.power, sizeof measure.power);
    return measure;
}

unit unit_of_measure(throng_measure measure)
{
    return (unit){number_from(measure.size), dimension_of(measure)};
}

throng_measure measure_of_term(const term *part)
{
    return measure_of(part->dimension, (throng_footing)part->source,
                      pow(GRAMS_IN_A_KILOGRAM, part->dimension.power[AXIS_MASS]));
}

throng_measure throng_measure_of_unit(const throng_section *any, const char *name)
{
    compilation job;
    compilation_start(&job, any->model, USE_CONSTANT, name);
    return measure_of(job.place.dimension, THRONG_HAS_UNIT, job.place.size.value);
}

throng_measure throng_measure_times(throng_measure one, throng_measure other, int power)
{
    throng_measure product =
        measure_of(dimension_times(dimension_of(one), dimension_of(other), power),
                   one.footing > other.footing ? one.footing : other.footing,
                   one.size * pow(other.size, power));
    product.is_unclear = one.is_unclear || other.is_unclear;
    return product;
}

throng_measure throng_measure_in_time(throng_measure measure, int power)
{
    return throng_measure_times(measure, measure_of(dimension_of_time(1), THRONG_BARE, 1), power);
}

void throng_measure_spell(const throng_section *any, throng_measure measure,
                          char text[THRONG_UNIT_SIZE])
{
    const char *const symbols[] = {"kg", "m", any->model->time_unit_name, "degC"};
    *text = '\0';
    for (int sign = 1; sign >= -1; sign -= 2)
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            const int power = sign * measure.power[axis];
            if (power <= 0)
                continue;
            const char *joint = sign > 0 ? (*text ? "·" : "") : (*text ? "/" : "1/");
            append_text(text, THRONG_UNIT_SIZE, "%s%s%s%.0d", joint, symbols[axis],
                        power > 1 ? "^" : "", power > 1 ? power : 0);
        }
}

static bool find_measure(const throng_model *model, throng_metric metric, throng_measure *measure)
{
    const throng_metric_info info = throng_metric_describe(model->sim, metric);
    const throng_section *owner = throng_model_find(model, info.entity);
    if (!owner || !owner->kind->measure)
        return false;
    *measure = owner->kind->measure(owner, info.metric);
    return true;
}

unit unit_of_metric(const throng_model *model, throng_metric metric)
{
    throng_measure measure;
    if (find_measure(model, metric, &measure))
        return unit_of_measure(measure);
    return (unit){number_whole(1),
                  dimension_of_time(throng_metric_describe(model->sim, metric).time_power)};
}

bool measure_metric(compilation *job, throng_metric metric, term *reader)
{
    throng_measure measure;
    if (!find_measure(job->model, metric, &measure))
        return true;
    term size = term_of_number(number_from(measure.size));
    if (measure.size != 1 && !term_compute(job, ARITHMETIC_MULTIPLY, reader, &size))
        return false;
    reader->dimension = dimension_of(measure);
    reader->source = (dimension_source)measure.footing;
    /* A bare number beside it would be in metres and grams, and its results are not. */
    if (measure.size != 1)
        job->unclear = reader->dimension;
    return true;
}
