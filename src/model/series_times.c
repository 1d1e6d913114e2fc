/* The times of a series' file: elapsed times in some unit, dates, or a spreadsheet's day numbers.
 */
#include "model/series_reader.h"

#include <math.h>

/* Spreadsheets count days from 30 December 1899. These are in 1954 and 2119. */
enum { SERIAL_OF_1970 = 25569, EARLIEST_SERIAL = 20000, LATEST_SERIAL = 80000 };

static const char DATE_WORDS[] = "date datum datetime fecha data dato";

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

/* To the second, as a spreadsheet saves only so many decimals. */
static number seconds_of_serial(number serial)
{
    return number_from(round((serial.value - SERIAL_OF_1970) * SECONDS_IN_A_DAY));
}

bool series_read_time(series_reader *in, const sheet_row *row, number *time)
{
    const column_layout *times = &in->layout->times;
    const span cell = row_cell(row, times->column);
    const bool is_bare = cell_shape_of(cell).kind == CELL_NUMBER;
    unit value = {0};

    if (in->form != TIMES_DATED &&
        (!series_read_cell(in, times, row, heading_clock_of(times->heading), &value) ||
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

bool series_find_origin(const series_reader *in, number *origin)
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
