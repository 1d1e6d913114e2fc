/* Turns the rows of a series' file into its knots: times in ticks, and values in one unit. */
#include "model/expression.h"
#include "model/series_reader.h"

#include <math.h>

static const char ORDER_CURE[] = "add `dates = day_first` or `dates = month_first` to the series";

bool series_read_cell(const series_reader *in, const column_layout *of, const sheet_row *row,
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
                          "  keep one row for each time, of one station and depth, with the whole "
                          "date in one column",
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

static bool read_row(void *context, const sheet_row *row)
{
    series_reader *in = context;
    const column_layout *times = &in->layout->times;
    double value = NAN;

    if (row->line < times->first_line || row->line > times->last_line)
        return true;
    if (!series_read_time(in, row, &in->times[in->count]) || !series_read_value(in, row, &value))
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
    if (!in->count)
        in->opening_gap = in->gap.line;
    in->gap.line = 0;
    in->lines[in->count] = row->line;
    in->knots[in->count++].value = value;
    return true;
}

static bool opens_in_time(const series_reader *in)
{
    const throng_series *series = in->series;

    return !in->opening_gap || in->knots[0].from <= 0 || series->keys.cycle ||
           series->keys.beyond == BEYOND_HOLD ||
           REFUSE(
               in, in->opening_gap,
               "the row has no value, and none comes before the run begins\n"
               "  fill it in, give a later `start`, or take the first value with `beyond = hold`");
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
        !series_settle_value_measure(in) || !sheet_walk(&layout->sheet, read_row, in))
        return false;
    if (!in->count)
        return REFUSE(
            in, layout->times.first_line,
            "column %zu has no values\n  give the heading or number of one that has as `column`",
            layout->values.column + 1);
    if (!series_find_origin(in, &origin))
        return false;
    for (size_t i = 0; i < in->count; i++)
        if (!count_ticks(in, origin, i))
            return false;
    in->series->is_dated = in->form != TIMES_ELAPSED;
    in->series->origin = origin;
    in->series->knots = in->knots;
    in->series->count = in->count;
    return put_in_order(in) && opens_in_time(in);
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
