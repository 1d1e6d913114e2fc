/* The values of a series' file: their unit, and which cells are gaps. */
#include "model/series_reader.h"

#include <math.h>

static bool adopt_measure(series_reader *in, unit measure, span words, uint32_t line,
                          double *factor)
{
    throng_series *series = in->series;

    if (!series->has_unit && !in->has_bare_values) {
        series->has_unit = true;
        series->measure = measure;
    }
    if (!series->has_unit || !dimension_same(measure.dimension, series->measure.dimension))
        return REFUSE(in, line, "\"%.*s\" is %s, but the series is %s\n  make their units agree",
                      SHOWN(words), dimension_describe(measure.dimension).text,
                      series->has_unit ? dimension_describe(series->measure.dimension).text
                                       : "of bare numbers");
    *factor = number_divide(measure.size, series->measure.size).value;
    return true;
}

bool series_settle_value_measure(series_reader *in)
{
    const column_layout *values = &in->layout->values;
    const unit celsius = {number_whole(1), {{[AXIS_TEMPERATURE] = 1}}};
    const span words =
        heading_unit_words(in->layout->value_unit.length ? in->layout->value_unit : values->heading,
                           in->layout->value_unit.length > 0);
    const bool is_warmth =
        heading_has_word(values->heading, "t temp temperature temperatur sst") ||
        (in->series->has_unit && dimension_same(in->series->measure.dimension, celsius.dimension));
    const bool is_fahrenheit = span_position(words, "°f ºf ℉ degf degree_f fahrenheit") >= 0 ||
                               (is_warmth && span_is(words, "f"));
    const bool is_kelvin = span_is(words, "kelvin") || (is_warmth && span_is(words, "k"));
    unit measure = celsius;

    in->bare = (conversion){is_fahrenheit ? -32 : is_kelvin ? -273.15 : 0, 1};
    if (is_fahrenheit)
        measure.size = number_ratio(5, 9);
    if (is_fahrenheit || is_kelvin || heading_spells_unit(words, time_unit_of(in), &measure)) {
        if (!in->series->has_unit && dimension_same(measure.dimension, celsius.dimension))
            adopt_measure(in, celsius, words, values->heading_line, &in->bare.factor);
        return adopt_measure(in, measure, words, values->heading_line, &in->bare.factor);
    }
    const bool hints =
        words.length ||
        heading_unit_of(values->heading, time_unit_of(in)).claim == HEADING_STATES ||
        heading_has_word(values->heading, "kg g mg ug µg μg ng cm km f fahrenheit kelvin");
    return !hints || in->series->has_unit ||
           REFUSE(
               in, values->heading_line,
               "\"%.*s\" seems to give a unit, but none that is clear or known\n"
               "  add `unit = ...` to the series: one from `throng help units`, or 1 to take the "
               "numbers as they are",
               SHOWN(words.length ? words : values->heading));
}

/* What loggers and archives write where nothing was measured. */
static bool stands_for_nothing(double value)
{
    static const double markers[] = {-999,   -9999,   -99999, -99.9, -99.99,
                                     -999.9, -999.99, -32767, -32768};

    for (size_t i = 0; i < COUNT_OF(markers); i++)
        if (value == markers[i])
            return true;
    return fabs(value) >= 1e20;
}

bool series_read_value(series_reader *in, const sheet_row *row, double *value)
{
    const column_layout *values = &in->layout->values;
    const span cell = row_cell(row, values->column);
    unit read = {0};

    *value = NAN;
    if (series_cell_is_gap(cell))
        return true;
    if (!series_read_cell(in, values, row, heading_clock_of(values->heading), &read))
        return false;
    conversion to_own = in->bare;
    if (cell_shape_of(cell).kind != CELL_NUMBER) {
        /* Such a cell is read in the units of expressions, which the series then has. */
        to_own.offset = 0;
        in->takes_cells_unit |= !in->series->has_unit;
        if (!adopt_measure(in, (unit){number_whole(1), read.dimension}, cell, row->line,
                           &to_own.factor))
            return false;
    } else if (stands_for_nothing(read.size.value)) {
        return true;
    } else if (read.size.value != 0) {
        in->has_bare_values = true;
        if (in->takes_cells_unit)
            return REFUSE(in, row->line,
                          "\"%.*s\" has no unit, though other values do\n"
                          "  give every cell a unit, or put the unit in the heading",
                          SHOWN(cell));
    }
    *value = (read.size.value + to_own.offset) * to_own.factor;
    return isfinite(*value) || layout_refuse_cell(&in->layout->sheet, row->line, cell);
}
