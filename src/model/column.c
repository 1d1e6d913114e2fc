/* Turns a column's cells into numbers of one dimension. It settles marks and units from the column
 * as a whole, and refuses what that leaves in doubt. */
#include "model/column.h"

#include "model/cell.h"
#include "model/loaded.h"
#include "model/totals.h"

#include <math.h>
#include <string.h>

static const double YEAR_LEAP = 10;

typedef struct {
    column *from;
    entry_visitor *visit;
    void *context;
    size_t index;

    heading_unit said; /* by the heading */
    heading_clock clock;
    bool settled;          /* a value other than 0 has fixed the dimension */
    uint32_t settled_line; /* its line */

    date_order order;
    number midnight;

    running_total so_far;
    double top_total; /* on the layout's total_line */
} reader;

static bool is_same_unit(unit one, unit other)
{
    return one.size.value == other.size.value && dimension_same(one.dimension, other.dimension);
}

/* Whether a mark before three digits is a decimal one. False if nothing says. */
static bool settle_mark(const sheet *from, const column_layout *layout, char mark, bool *is_decimal)
{
    const decimal_marks *own = &layout->marks;
    const decimal_marks *seen = own->points || own->commas ? own : &from->marks;
    const bool points = seen->points;
    const bool commas = seen->commas;
    const bool semicolons = from->separator == ';';
    if (!points && !commas && numerals_may_be_thousands(&layout->numerals))
        return false;
    if (mark == ',' && semicolons) {
        *is_decimal = !own->grouping_commas;
        return true;
    }
    /* A list such as "1,5" in a note must not turn a plain 1.234 into thousands. */
    if (mark == '.' && from->separator == ',' && !own->commas)
        return *is_decimal = true;
    *is_decimal = mark == ',' ? commas : !commas;
    return points != commas || (mark == '.' && !commas && !semicolons);
}

bool column_settle_reading(const sheet *from, const column_layout *layout, const sheet_row *row,
                           heading_clock clock, cell_reading *reading)
{
    const span text = row_cell(row, layout->column);
    const cell_shape shape = cell_shape_of(text);
    *reading = (cell_reading){.time_unit = from->job->model->time_unit,
                              .short_clock_is_minutes = clock == CLOCK_MINUTES};
    if (shape.doubtful && !settle_mark(from, layout, shape.doubtful, &reading->doubtful_is_decimal))
        return SHEET_REFUSE(from, row->line,
                            "the %s in \"%.*s\" could mark decimals or thousands\n"
                            "  save the column without thousands separators, or with other than "
                            "three decimals",
                            shape.doubtful == ',' ? "comma" : "point", SHOWN(text));
    if (shape.spaced && row->count == 1 && !from->declared && shape.decimal != ',')
        return SHEET_REFUSE(from, row->line,
                            "\"%.*s\" could be one number or two columns\n"
                            "  take the space out, or separate columns with commas",
                            SHOWN(text));
    if (shape.short_clock && clock == CLOCK_UNSTATED)
        return SHEET_REFUSE(from, row->line,
                            "\"%.*s\" could be hours and minutes, or minutes and seconds\n"
                            "  put (h:mm) or (mm:ss) in the column's heading, or write h:mm:ss",
                            SHOWN(text));
    return true;
}

/* A bare number needs to know whether the words above it give it a unit. */
static bool heading_is_clear(const reader *in)
{
    const column_layout *layout = &in->from->layout;
    const sheet *from = &in->from->sheet;
    const unit bare = from->job->place;
    if (in->said.claim == HEADING_UNKNOWN)
        return SHEET_REFUSE(from, layout->heading_line,
                            "\"%.*s\" in the heading is not a known unit\n"
                            "  put one such as (min) there, or take the brackets out; `throng help "
                            "units` lists them",
                            SHOWN(in->said.words));
    if (in->said.claim == HEADING_HINTS && !is_same_unit(in->said.measure, bare))
        return SHEET_REFUSE(
            from, layout->heading_line,
            "\"%.*s\" in \"%.*s\" may or may not be the unit of the values\n"
            "  give the column a heading with its unit in brackets, as in Time (%s)",
            SHOWN(in->said.words), SHOWN(layout->heading), from->job->model->time_unit_name);
    if (in->said.claim != HEADING_STATES && layout->above.claim &&
        !is_same_unit(layout->above.measure, bare))
        return SHEET_REFUSE(from, layout->above_line,
                            "\"%.*s\" on this line may or may not be the unit of column %zu\n"
                            "  put the column's unit in its own heading, as in Time (%.*s)",
                            SHOWN(layout->above.words), layout->column + 1,
                            SHOWN(layout->above.words));
    if (span_position(layout->next_heading, "unit units") >= 0)
        return SHEET_REFUSE(from, layout->heading_line,
                            "the units are in a column of their own\n"
                            "  put one in the heading, as in Time (min), or one in each cell, and "
                            "delete that column");
    return true;
}

/* 0 fits any column, and so settles nothing. */
static bool settle_dimension(reader *in, const column_entry *entry, bool bare, dimension measured)
{
    column *from = in->from;
    if (bare && entry->value.value == 0)
        return true;
    if (!in->settled) {
        from->bare = bare;
        from->dimension = measured;
        in->settled = true;
        in->settled_line = entry->line;
        return !bare || from->unitless || heading_is_clear(in);
    }
    if (bare == from->bare && (bare || dimension_same(measured, from->dimension)))
        return true;
    return SHEET_REFUSE(
        &from->sheet, entry->line,
        "\"%.*s\" is %s, but line %u has %s\n"
        "  give every cell a unit of one kind, or put the unit in the heading",
        SHOWN(entry->text), bare ? "a bare number" : dimension_describe(measured).text,
        in->settled_line, from->bare ? "a bare number" : dimension_describe(from->dimension).text);
}

/* A total among the values, or a year without a heading at the start. */
static bool belongs(reader *in, const column_entry *entry, const sheet_row *row)
{
    const column_layout *layout = &in->from->layout;
    const sheet *from = &in->from->sheet;
    const bool is_last = entry->index + 1 == layout->count;
    if (!totals_add(&in->so_far, from, row, layout->column, entry->value.value, is_last))
        return false;
    if (is_last && layout->total_line && !totals_match(&in->so_far, in->top_total))
        return layout_refuse_top_total(from, layout);
    if (is_last && entry->index && layout->starts_with_year &&
        in->so_far.first > YEAR_LEAP * in->so_far.largest)
        return layout_refuse_year(from, layout);
    return true;
}

/* Counted from the midnight before the first, as clock times are. */
static bool read_date(reader *in, const sheet_row *row, column_entry *entry)
{
    const sheet *from = &in->from->sheet;
    const column_layout *layout = &in->from->layout;
    number seconds;
    if (!dates_read_row(from, row, layout->column, layout->next_heading, SIZE_MAX, in->order,
                        &seconds))
        return false;
    if (!in->index++)
        in->midnight = number_from(floor(seconds.value / SECONDS_IN_A_DAY) * SECONDS_IN_A_DAY);
    entry->value = number_divide(number_add(seconds, number_negate(in->midnight)),
                                 from->job->model->time_unit);
    return settle_dimension(in, entry, false, dimension_of_time(1)) &&
           in->visit(in->context, entry);
}

static bool read_row(void *context, const sheet_row *row)
{
    reader *in = context;
    const column_layout *layout = &in->from->layout;
    const bool is_total = row->line == layout->total_line;
    if (!is_total && (row->line < layout->first_line || row->line > layout->last_line))
        return true;
    column_entry entry = {
        .index = in->index, .text = row_cell(row, layout->column), .line = row->line};
    const cell_shape shape = cell_shape_of(entry.text);
    cell_reading reading;
    if (layout->dates.count)
        return read_date(in, row, &entry);
    if (!column_settle_reading(&in->from->sheet, layout, row, in->clock, &reading))
        return false;
    unit value = cell_value(entry.text, &reading);
    const bool bare = shape.kind == CELL_NUMBER && in->said.claim != HEADING_STATES;
    if (shape.kind == CELL_NUMBER && !bare)
        value =
            (unit){number_multiply(value.size, in->said.measure.size), in->said.measure.dimension};
    entry.value = value.size;
    if (!isfinite(entry.value.value))
        return layout_refuse_cell(&in->from->sheet, entry.line, entry.text);
    if (is_total) {
        in->top_total = entry.value.value;
        return true;
    }
    if (!in->index++ && bare && !in->from->unitless && in->said.claim != HEADING_UNKNOWN &&
        numerals_may_be_clocks(&layout->numerals, layout->heading, layout->of_instants))
        return SHEET_REFUSE(&in->from->sheet, entry.line,
                            "\"%.*s\" could be a clock time or a plain number\n"
                            "  write clock times as 8:30:00, or put the numbers' unit in the "
                            "heading, as in Time (min)",
                            SHOWN(entry.text));
    return settle_dimension(in, &entry, bare, value.dimension) &&
           (in->from->unitless || belongs(in, &entry, row)) && in->visit(in->context, &entry);
}

bool column_read(column *from, entry_visitor *visit, void *context)
{
    const span heading = from->layout.heading;
    reader in = {
        .from = from, .visit = visit, .context = context, .clock = heading_clock_of(heading)};
    if (!from->unitless)
        in.said = heading_unit_of(heading, from->sheet.job->model->time_unit);
    from->bare = true;
    in.order = DATE_ORDERS;
    return dates_settle(&from->layout.dates, &from->sheet, "write dates as 2024-03-31 08:30",
                        &in.order) &&
           sheet_walk(&from->sheet, read_row, &in);
}

bool column_numbers_the_rows(const column_layout *layout)
{
    if (!layout->next_heading.length)
        return false;
    return !layout->heading.length ||
           span_position(layout->heading, "# id no no. nr nr. index row") >= 0 ||
           heading_has_word(layout->heading, "id");
}

bool column_open(column *opened, compilation *job, span file, column_choice choice)
{
    *opened = (column){0};
    const column_layout *layout = &opened->layout;
    if (!sheet_open(&opened->sheet, job, file) ||
        !layout_find(&opened->sheet, choice, &opened->layout))
        return false;
    if (choice.name.length || choice.number || !column_numbers_the_rows(layout))
        return true;
    return SHEET_REFUSE(&opened->sheet, layout->heading_line,
                        "the first column seems only to number the rows\n"
                        "  give the column after the file, as in \"%.*s\", \"%.*s\"",
                        SHOWN(file), SHOWN(layout->next_heading));
}

bool quoted_take(span *text, span *inside)
{
    static const char QUOTES[] = "\" \u201C \u201D \u201E ' \u2018 \u2019";
    enum { DOUBLE_QUOTES = 4 };
    const span open = span_character(*text);
    const int sort = span_position(open, QUOTES);
    if (sort < 0)
        return false;
    for (span rest = span_after(*text, open.length); rest.length;) {
        const span next = span_character(rest);
        const int next_sort = span_position(next, QUOTES);
        rest = span_after(rest, next.length);
        if (next_sort >= 0 && (next_sort < DOUBLE_QUOTES) == (sort < DOUBLE_QUOTES)) {
            *inside = span_between(span_end(open), next.start);
            *text = span_skip_spaces(rest);
            return true;
        }
    }
    return false;
}

bool column_choose(compilation *job, span text, column_choice *choice)
{
    *choice = (column_choice){.name = text};
    span rest = text;
    number position;
    if (quoted_take(&rest, &choice->name) ? !rest.length && choice->name.length
                                          : span_digits(text).length < text.length)
        return true;
    if (rest.start == text.start && number_take(&rest, &position) && position.value >= 1 &&
        position.value <= SHEET_MOST_COLUMNS) {
        *choice = (column_choice){.number = (size_t)position.value};
        return true;
    }
    return compilation_refuse(job,
                              "`%.*s` is not a column\n"
                              "  give its heading in quotes, or its number, counted from 1",
                              SHOWN(text));
}
