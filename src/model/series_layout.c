/* Finds a series in a sheet. Its rows are those with a time or a date; above them are titles, the
 * headings and perhaps a row of units, and below them notes. */
#include "model/series_layout.h"

#include "model/comma_survey.h"
#include "model/loaded.h"
#include "model/totals.h"

#include <string.h>

enum { MOST_ROWS_ABOVE = 3 };

static const size_t NOWHERE = SIZE_MAX;

/* The first row of data, and the rows of words just above it. Their cells are copies. */
typedef struct {
    const sheet *from;
    sheet_row above[MOST_ROWS_ABOVE]; /* the nearest first */
    sheet_row first;
    size_t rows; /* from that one on */
    arena memory;
} sheet_top;

bool series_cell_is_gap(span cell)
{
    return !cell.length || cell.start[0] == '#' ||
           span_position(cell,
                         "na n/a n.a. nan nd n.d. null none missing - -- ? . \u2013 \u2014") >= 0;
}

static bool is_instant(span cell)
{
    return cell_shape_of(cell).kind >= CELL_DATE || calendar_is_date(cell);
}

static bool copy_row(sheet_top *top, const sheet_row *row, sheet_row *copy)
{
    span *cells = ARENA_NEW(&top->memory, span, row->count);
    for (size_t i = 0; cells && i < row->count; i++)
        if (!(cells[i] = (span){span_copy(&top->memory, row->cells[i]), row->cells[i].length})
                 .start)
            cells = NULL;
    *copy = *row;
    copy->cells = cells;
    return cells || compilation_out_of_memory(top->from->job);
}

/* Two times or values; or one, just under a row of headings. */
static bool is_data(const sheet_top *top, const sheet_row *row)
{
    size_t instants = 0, gaps = 0, first = 0;

    while (!row->cells[first].length)
        first++;
    for (size_t i = 0; i < row->count; i++) {
        instants += is_instant(row->cells[i]);
        gaps += i > first && series_cell_is_gap(row->cells[i]);
    }
    const bool is_under_headings = top->above[0].filled >= 2 && !row->after_blank;
    return row->cells[first].start[0] != '#' && row->count >= 2 &&
           (instants >= 2 ||
            (instants && is_under_headings && (gaps || is_instant(row->cells[first]))));
}

/* As where a row with the station's position comes first, and then a blank row and the headings. */
static bool ends_a_preamble(const sheet_top *top, const sheet_row *row)
{
    bool has_words_only = top->rows == 1 && row->after_blank && row->filled >= 2;

    for (size_t i = 0; has_words_only && i < row->count; i++)
        has_words_only =
            cell_shape_of(row->cells[i]).kind <= CELL_TEXT && !is_instant(row->cells[i]);
    return has_words_only && !span_same(row->cells[0], row_cell(&top->above[0], 0));
}

static bool seek_data(void *context, const sheet_row *row)
{
    sheet_top *top = context;

    if (top->first.line && !ends_a_preamble(top, row)) {
        top->rows++;
        return true;
    }
    top->first.line = 0;
    top->rows = 1;
    if (is_data(top, row))
        return copy_row(top, row, &top->first);
    memmove(top->above + 1, top->above, sizeof top->above - sizeof *top->above);
    return copy_row(top, row, &top->above[0]);
}

/* As in `UTC, degree_C` or `, (mg/m3)`, under a row of headings that is as wide. */
static bool is_row_of_units(const sheet_top *top)
{
    const sheet_row *row = &top->above[0], *higher = &top->above[1];
    bool has_unit = false;

    for (size_t i = 0; i < row->count; i++) {
        unit measure;
        const span cell = row->cells[i];
        has_unit |= span_at(cell, 0) == '(' || span_at(cell, 0) == '[' ||
                    span_position(cell, "utc -") >= 0 ||
                    (!span_is(cell, "day") && !span_is(cell, "year") && !span_is(cell, "hour") &&
                     heading_spells_unit(cell, top->from->job->model->time_unit, &measure));
    }
    return has_unit && !row->after_blank && higher->filled >= 2 && higher->filled >= row->filled &&
           !row_is_prose(higher);
}

static bool find_named(const sheet_top *top, const sheet_row *headings, span name, size_t *column)
{
    const span written = span_trim(headings->written);

    *column = NOWHERE;
    return layout_seek_name(top->from, headings, name, column) &&
           (*column != NOWHERE ||
            SHEET_REFUSE(top->from, headings->line ? headings->line : top->first.line,
                         "no column is called \"%.*s\"\n  give its number%s%.*s", SHOWN(name),
                         written.length ? ", or one of: " : "", SHOWN(written)));
}

static bool find_times(const sheet_top *top, const sheet_row *headings, column_choice choice,
                       size_t *column)
{
    if (choice.name.length)
        return find_named(top, headings, choice.name, column);
    *column = choice.number ? choice.number - 1 : 0;
    if (choice.number)
        return true;
    for (size_t i = top->first.count; i-- > 0;)
        if (is_instant(top->first.cells[i]) ||
            (!top->first.cells[i].length && row_cell(headings, i).length))
            *column = i;
    /* A date is surer than a number before it, which may count the rows or name the station. */
    for (size_t i = top->first.count; i-- > 0;)
        if (!cell_has_value(cell_shape_of(top->first.cells[i]).kind) &&
            is_instant(top->first.cells[i]))
            *column = i;
    const column_layout first = {.heading = row_cell(headings, *column),
                                 .next_heading = row_cell(headings, *column + 1)};
    return calendar_is_date(top->first.cells[*column]) || top->first.filled < 3 ||
           !column_numbers_the_rows(&first) ||
           SHEET_REFUSE(top->from, headings->line,
                        "the first column seems only to number the rows\n"
                        "  give the heading of the times as `time_column`");
}

static bool find_values(const sheet_top *top, const sheet_row *headings, column_choice choice,
                        span name, size_t times, size_t *column)
{
    size_t candidates = 0;

    *column = choice.number ? choice.number - 1 : NOWHERE;
    if (choice.name.length)
        return find_named(top, headings, choice.name, column);
    if (choice.number || !layout_seek_name(top->from, headings, name, column) || *column != NOWHERE)
        return choice.number || top->from->job->cause.status == THRONG_OK;
    for (size_t i = 0; i < top->first.count || i < headings->count; i++) {
        const span cell = row_cell(&top->first, i);
        const cell_kind kind = cell_shape_of(cell).kind;
        if (i != times && (kind == CELL_NUMBER || kind == CELL_QUANTITY ||
                           (series_cell_is_gap(cell) && row_cell(headings, i).length))) {
            *column = i;
            candidates++;
        }
    }
    const sheet_row *shown = headings->line ? headings : &top->first;
    return candidates == 1 ||
           SHEET_REFUSE(top->from, shown->line,
                        "it is not clear which column of \"%.*s\" has the values\n"
                        "  give its heading or number as `column`",
                        SHOWN(span_trim(shown->written)));
}

/* A dash says that there are none. */
static bool keep_words(const sheet_top *top, span cell, span *kept)
{
    cell.length = span_is(cell, "-") ? 0 : cell.length;
    *kept = (span){span_copy(&top->from->job->model->memory, cell), cell.length};
    return kept->start || compilation_out_of_memory(top->from->job);
}

static bool keep_headings(const sheet_top *top, const sheet_row *headings, column_layout *layout)
{
    layout->heading_line = headings->line;
    return keep_words(top, row_cell(headings, layout->column), &layout->heading) &&
           keep_words(top, row_cell(headings, layout->column + 1), &layout->next_heading);
}

/* ---- The rows ---- */

typedef struct {
    series_layout *found;
    comma_survey commas;
    kept_cell stray; /* in place of a time: it is an error if a row with one follows */
} row_survey;

static bool refuse_time(const sheet *from, uint32_t line, span cell)
{
    if (!cell.length)
        return SHEET_REFUSE(from, line, "the row has no time\n  fill the cell, or delete the row");
    return SHEET_REFUSE(from, line,
                        "\"%.*s\" is not a time or a date\n"
                        "  write one such as 12.5, 8:30:15 or 2024-03-31, or delete the row",
                        SHOWN(cell));
}

static void note_cell(column_layout *layout, span cell)
{
    const cell_shape shape = cell_shape_of(cell);

    marks_note(&layout->marks, shape);
    numerals_note(&layout->numerals, cell, shape);
}

static bool survey_row(void *context, const sheet_row *row)
{
    row_survey *walk = context;
    series_layout *found = walk->found;
    const span time = row_cell(row, found->times.column);
    const span value = row_cell(row, found->values.column);

    if (row->line < found->times.first_line)
        return true;
    if (!is_instant(time)) {
        const bool is_note = totals_are_named(time) || row_is_total(row, found->values.column) ||
                             !cell_has_value(cell_shape_of(value).kind) ||
                             (walk->stray.line && span_letters(time).length);
        if (!walk->stray.line)
            cell_keep(&walk->stray, time, row->line);
        return is_note || refuse_time(&found->sheet, row->line, time);
    }
    if (walk->stray.line)
        return refuse_time(&found->sheet, walk->stray.line, kept_text(&walk->stray));
    found->times.count++;
    found->times.last_line = row->line;
    if (found->has_dates)
        dates_note(&found->dates, time, row->line);
    else
        note_cell(&found->times, time);
    note_cell(&found->values, value);
    if (found->sheet.separator == ',' && !found->sheet.declared)
        comma_survey_values(&walk->commas, row, found->values.column);
    return true;
}

static bool find_below(const sheet_top *top, series_layout *found, column_choice times,
                       column_choice values, span name)
{
    if (!top->first.line)
        return SHEET_REFUSE(top->from, 1,
                            "no row has both a time and a value\n"
                            "  put times or dates down one column and values down another, with "
                            "commas, semicolons or tabs between them");
    const sheet_row none = {.written = {"", 0}};
    const sheet_row *units = is_row_of_units(top) ? &top->above[0] : &none;
    const sheet_row *headings = &top->above[units->line ? 1 : 0];
    row_survey walk = {found, .commas = {.narrowest = SIZE_MAX, .comma_separates = true}};

    if (!headings->line ||
        (headings->filled < 2 && row_cell(headings, top->from->first_column).length))
        headings = &none;
    if (!find_times(top, headings, times, &found->times.column) ||
        !find_values(top, headings, values, name, found->times.column, &found->values.column))
        return false;
    if (found->times.column == found->values.column)
        return SHEET_REFUSE(top->from, top->first.line,
                            "column %zu would be both the times and the values\n"
                            "  give another `column` or `time_column`",
                            found->times.column + 1);
    const span first = row_cell(&top->first, found->times.column);
    found->has_dates = cell_shape_of(first).kind == CELL_DATE ||
                       (calendar_is_date(first) && !cell_has_value(cell_shape_of(first).kind));
    found->times.first_line = top->first.line;
    comma_survey_heading(&walk.commas, headings);
    return keep_headings(top, headings, &found->times) &&
           keep_headings(top, headings, &found->values) &&
           keep_words(top, row_cell(units, found->times.column), &found->time_unit) &&
           keep_words(top, row_cell(units, found->values.column), &found->value_unit) &&
           sheet_walk(top->from, survey_row, &walk) &&
           (found->times.count || refuse_time(top->from, top->first.line, first)) &&
           comma_survey_is_clear(&walk.commas, top->from);
}

bool series_layout_find(series_layout *found, compilation *job, span file, column_choice times,
                        column_choice values, span name)
{
    *found = (series_layout){0};
    sheet_top top = {.from = &found->sheet};
    const bool is_found = sheet_open(&found->sheet, job, file) &&
                          sheet_walk(&found->sheet, seek_data, &top) &&
                          find_below(&top, found, times, values, name);
    arena_free(&top.memory);
    return is_found;
}
