/* Turns the rows of a series' file into its knots: times in ticks, and values in one unit. */
#include "model/expression.h"
#include "model/series.h"
#include "model/series_layout.h"

#include <math.h>

/* Spreadsheets count days from 30 December 1899. These are in 1954 and 2119. */
enum { SERIAL_OF_1970 = 25569, EARLIEST_SERIAL = 20000, LATEST_SERIAL = 80000 };

static const char DATE_WORDS[] = "date datum datetime fecha data dato";
static const char ORDER_CURE[] = "add `dates = day_first` or `dates = month_first` to the series";

typedef enum { TIMES_ELAPSED, TIMES_DATED, TIMES_SERIAL } time_form;

/* From what is written to the series' unit. */
typedef struct {
    double offset, factor;
} conversion;

typedef struct {
    throng_series *series;
    const series_layout *layout;
    const char *start;

    time_form form;
    date_order order;
    number time_measure; /* of a bare time, in time units */
    conversion bare;     /* of a bare value */
    bool has_bare_values, takes_cells_unit;

    number first_time, last_time; /* of rows, with a value or not */
    number *times;                /* of those with one; all are in time units */
    throng_period *knots;
    uint32_t *lines;
    size_t count;
    kept_cell gap; /* the first since a value */
} series_reader;

#define REFUSE(in, ...) SHEET_REFUSE(&(in)->layout->sheet, __VA_ARGS__)

static number time_unit_of(const series_reader *in)
{
    return in->layout->sheet.job->model->time_unit;
}

/* ---- Times ---- */

static bool settle_time_measure(series_reader *in)
{
    const column_layout *times = &in->layout->times;
    const span heading = times->heading;
    const heading_unit said = heading_unit_of(heading, time_unit_of(in));
    unit measure = {number_whole(1), dimension_of_time(1)};
    unit spelt;

    if (heading_spells_unit(heading_unit_words(in->layout->time_unit, true), time_unit_of(in),
                            &spelt) ||
        heading_spells_unit(heading, time_unit_of(in), &spelt)) {
        measure = spelt;
    } else if (said.claim == HEADING_STATES) {
        measure = said.measure;
    } else if (span_position(span_letters(heading), "day doy julian yearday tag jour") >= 0) {
        measure.size = number_divide(number_whole(SECONDS_IN_A_DAY), time_unit_of(in));
    } else if (heading_has_word(heading, "month months monat mois mes")) {
        return REFUSE(in, times->heading_line,
                      "months differ in length, so \"%.*s\" is no unit of time\n"
                      "  write dates such as 2024-03-15, or the day of the year",
                      SHOWN(heading));
    } else if (in->layout->time_unit.length || (said.claim && said.measure.size.value != 1)) {
        measure.dimension = (dimension){{0}};
    } else if (numerals_may_be_clocks(&times->numerals, heading, true)) {
        return REFUSE(in, times->first_line,
                      "the times could be clock times or plain numbers\n"
                      "  write clock times as 8:30:00, or put the numbers' unit in the heading, as "
                      "in Time (h)");
    }
    in->time_measure = measure.size;
    return dimension_same(measure.dimension, dimension_of_time(1)) ||
           REFUSE(in, times->heading_line,
                  "the unit of the times under \"%.*s\" is not clear\n"
                  "  put it in brackets, as in Time (%s); or give another `time_column`",
                  SHOWN(heading), in->layout->sheet.job->model->time_unit_name);
}

/* From the first time, if it is a bare number. */
static bool settle_numbers(series_reader *in, span cell, double first, uint32_t line)
{
    const series_dates dates = in->series->keys.dates;
    const span heading = in->layout->times.heading;
    const bool is_like_serial = first >= EARLIEST_SERIAL && first < LATEST_SERIAL;
    const bool says_date = heading_has_word(heading, DATE_WORDS) && dates != DATES_NONE;

    if (dates == DATES_SERIAL || (says_date && is_like_serial))
        in->form = TIMES_SERIAL;
    else if (says_date && calendar_is_date(cell))
        in->form = TIMES_DATED;
    else if (dates != DATES_NONE &&
             (says_date || (is_like_serial && !heading_unit_of(heading, time_unit_of(in)).claim)))
        return REFUSE(in, line,
                      "\"%.*s\" could be a spreadsheet's date or a plain time\n"
                      "  add `dates = serial` or `dates = none` to the series",
                      SHOWN(cell));
    return in->form != TIMES_ELAPSED || settle_time_measure(in);
}

static bool read_cell(const series_reader *in, const column_layout *of, const sheet_row *row,
                      heading_clock clock, unit *value)
{
    const span cell = row_cell(row, of->column);
    cell_reading reading;

    if (!cell_has_value(cell_shape_of(cell).kind))
        return REFUSE(in, row->line, "\"%.*s\" is not a number\n  correct it, or delete the row",
                      SHOWN(cell));
    if (!column_settle_reading(&in->layout->sheet, of, row, clock, &reading))
        return false;
    *value = cell_value(cell, &reading);
    return isfinite(value->size.value) || layout_refuse_cell(&in->layout->sheet, row->line, cell);
}

/* To the second, as a spreadsheet saves only so many decimals. */
static number seconds_of_serial(number serial)
{
    return number_from(round((serial.value - SERIAL_OF_1970) * SECONDS_IN_A_DAY));
}

static bool read_time(series_reader *in, const sheet_row *row, number *time)
{
    const column_layout *times = &in->layout->times;
    const span cell = row_cell(row, times->column);
    const bool is_bare = cell_shape_of(cell).kind == CELL_NUMBER;
    unit value = {0};

    if (in->form != TIMES_DATED &&
        (!read_cell(in, times, row, heading_clock_of(times->heading), &value) ||
         (is_bare && in->form == TIMES_ELAPSED && in->time_measure.value == 0 &&
          !settle_numbers(in, cell, value.size.value, row->line))))
        return false;
    if (in->form == TIMES_ELAPSED) {
        *time = is_bare ? number_multiply(value.size, in->time_measure) : value.size;
        return is_bare || dimension_same(value.dimension, dimension_of_time(1)) ||
               REFUSE(in, row->line, "\"%.*s\" is not a time\n  m is metres, and min is minutes",
                      SHOWN(cell));
    }
    number seconds = seconds_of_serial(value.size);
    if (in->form == TIMES_SERIAL && !is_bare)
        return layout_refuse_cell(&in->layout->sheet, row->line, cell);
    if (in->form == TIMES_DATED &&
        !dates_read_row(&in->layout->sheet, row, times->column, times->next_heading,
                        in->layout->values.column, in->order, &seconds))
        return false;
    *time = number_divide(seconds, time_unit_of(in));
    return true;
}

/* In time units: the series' own `start`, or if it has dates another's, or the first of them. */
static bool find_origin(const series_reader *in, number *origin)
{
    compilation *job = in->layout->sheet.job;
    const bool is_dated = in->form != TIMES_ELAPSED;
    const char *given = is_dated ? in->start : in->series->keys.start;
    const span start = span_of(given ? given : "");
    moment read = {0}, other = {0};

    *origin = !is_dated                                    ? number_whole(0)
              : in->first_time.value < in->last_time.value ? in->first_time
                                                           : in->last_time;
    if (!given)
        return true;
    if (is_dated && calendar_read(start, DAY_FIRST, &read) &&
        calendar_read(start, MONTH_FIRST, &other) && read.seconds.value == other.seconds.value) {
        *origin = number_divide(read.seconds, time_unit_of(in));
        return true;
    }
    const cell_kind kind = cell_shape_of(start).kind;
    const unit value =
        cell_value(start, &(cell_reading){time_unit_of(in), .doubtful_is_decimal = true});
    const bool scales = kind == CELL_NUMBER && in->time_measure.value != 0;
    *origin = scales ? number_multiply(value.size, in->time_measure) : value.size;
    if (!is_dated &&
        (kind == CELL_NUMBER ||
         (cell_has_value(kind) && dimension_same(value.dimension, dimension_of_time(1)))))
        return true;
    return compilation_refuse(
        job, "the file has %s, and `start = %s` does not fit them\n  write %s",
        is_dated ? "dates" : "times without dates", given,
        is_dated ? "it as 2024-03-31, or 2024-03-31 08:30" : "one of its times");
}

static bool count_ticks(const series_reader *in, number origin, size_t i)
{
    compilation *job = in->layout->sheet.job;
    const number since = number_add(in->times[i], number_negate(origin));
    throng_time *ticks = &in->knots[i].from;

    /* Doubled, so that the time between any two knots fits too. */
    const number size = since.value < 0 ? number_negate(since) : since;
    if (!expression_ticks(job, number_add(size, size), ticks) ||
        !expression_ticks(job, size, ticks))
        return REFUSE(in, in->lines[i], "%s", job->cause.message);
    *ticks = since.value < 0 ? -*ticks : *ticks;
    return true;
}

/* A file may have its newest row first. */
static bool put_in_order(const series_reader *in)
{
    throng_period *knots = in->knots;
    const bool falls = knots[0].from > knots[in->count - 1].from && in->form != TIMES_ELAPSED;

    for (size_t i = 1; i < in->count; i++) {
        if (knots[i].from == knots[i - 1].from)
            return REFUSE(in, in->lines[i],
                          "the time is that of line %u too\n"
                          "  keep one row for each time, of one station and depth",
                          in->lines[i - 1]);
        if ((knots[i].from < knots[i - 1].from) != falls)
            return REFUSE(in, in->lines[i],
                          "the time is out of order after line %u\n"
                          "  sort the rows; give dates, or write 1:00 on the next day as 25:00:00",
                          in->lines[i - 1]);
    }
    for (size_t i = 0; falls && i < in->count / 2; i++) {
        const throng_period kept = knots[i];
        knots[i] = knots[in->count - 1 - i];
        knots[in->count - 1 - i] = kept;
    }
    return true;
}

/* ---- Values ---- */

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

static bool settle_value_measure(series_reader *in)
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

/* NAN for a gap. */
static bool read_value(series_reader *in, const sheet_row *row, double *value)
{
    const column_layout *values = &in->layout->values;
    const span cell = row_cell(row, values->column);
    unit read = {0};

    *value = NAN;
    if (series_cell_is_gap(cell))
        return true;
    if (!read_cell(in, values, row, heading_clock_of(values->heading), &read))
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

/* ---- Rows ---- */

static bool read_row(void *context, const sheet_row *row)
{
    series_reader *in = context;
    const column_layout *times = &in->layout->times;
    double value = NAN;

    if (row->line < times->first_line || row->line > times->last_line)
        return true;
    if (!read_time(in, row, &in->times[in->count]) || !read_value(in, row, &value))
        return false;
    if (row->line == times->first_line)
        in->first_time = in->times[in->count];
    in->last_time = in->times[in->count];
    if (isnan(value)) {
        if (!in->gap.line)
            cell_keep(&in->gap, row_cell(row, in->layout->values.column), row->line);
        return true;
    }
    if (in->gap.line && in->count && in->series->keys.gaps == GAPS_REFUSE)
        return REFUSE(in, in->gap.line,
                      "the row has %s%.*s%s, which is a gap\n"
                      "  fill it in, or add `gaps = bridge` to the series to go from the value "
                      "before to the one after",
                      in->gap.length ? "\"" : "no value", SHOWN(kept_text(&in->gap)),
                      in->gap.length ? "\"" : "");
    in->gap.line = 0;
    in->lines[in->count] = row->line;
    in->knots[in->count++].value = value;
    return true;
}

static bool read_rows(series_reader *in)
{
    const series_layout *layout = in->layout;
    const series_dates dates = in->series->keys.dates;
    number origin = {0};

    in->form = layout->has_dates ? TIMES_DATED : TIMES_ELAPSED;
    in->order = dates == DATES_DAY_FIRST     ? DAY_FIRST
                : dates == DATES_MONTH_FIRST ? MONTH_FIRST
                                             : DATE_ORDERS;
    if (!dates_settle(&layout->dates, &layout->sheet, ORDER_CURE, &in->order) ||
        !settle_value_measure(in) || !sheet_walk(&layout->sheet, read_row, in))
        return false;
    if (!in->count)
        return REFUSE(
            in, layout->times.first_line,
            "column %zu has no values\n  give the heading or number of one that has as `column`",
            layout->values.column + 1);
    if (!find_origin(in, &origin))
        return false;
    for (size_t i = 0; i < in->count; i++)
        if (!count_ticks(in, origin, i))
            return false;
    in->series->is_dated = in->form != TIMES_ELAPSED;
    in->series->origin = origin;
    in->series->knots = in->knots;
    in->series->count = in->count;
    return put_in_order(in);
}

static bool choose(compilation *job, const char *text, column_choice *choice)
{
    *choice = (column_choice){0};
    return !text || column_choose(job, span_of(text), choice);
}

bool series_read_file(compilation *job, throng_series *series, const char *start)
{
    column_choice times, values;
    series_layout layout;

    if (!choose(job, series->keys.time_column, &times) ||
        !choose(job, series->keys.column, &values) ||
        !series_layout_find(&layout, job, span_of(series->keys.file), times, values,
                            span_of(series->section->name)))
        return false;
    arena scratch = {0};
    series_reader in = {series,
                        &layout,
                        start,
                        .times = ARENA_NEW(&scratch, number, layout.times.count),
                        .knots = ARENA_NEW(&job->model->memory, throng_period, layout.times.count),
                        .lines = ARENA_NEW(&scratch, uint32_t, layout.times.count)};
    const bool read =
        in.times && in.knots && in.lines ? read_rows(&in) : compilation_out_of_memory(job);
    arena_free(&scratch);
    return read;
}
