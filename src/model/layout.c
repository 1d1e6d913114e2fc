/* Walks down a column: titles and a heading, then values, then totals and notes. Whatever could be
 * a spoilt value is refused rather than passed over. */
#include "model/layout.h"

#include "model/comma_survey.h"
#include "model/loaded.h"
#include "model/totals.h"

#include <string.h>

enum { EARLIEST_YEAR = 1900, LATEST_YEAR = 2100 };

static const size_t NOWHERE = SIZE_MAX;

static const char HEDGES[] = "about approx around ca circa over under nearly roughly";
static const char NOTES[] = "end source note notes generated exported printed rows records page";

typedef enum { SEEKING_NAME, ABOVE_VALUES, IN_VALUES, BELOW_VALUES } stage;

typedef struct {
    const sheet *from;
    column_choice choice;
    column_layout *found;
    stage stage;
    uint32_t dates_from; /* the line from which dates are values, or 0 */

    kept_cell heading, next_heading;
    kept_cell suspect; /* it is an error if a value is next */
    kept_cell names;   /* the fullest row of words */
    size_t names_count;
    bool lone_year; /* the only value so far could be a title */

    comma_survey commas;
} survey;

static bool copy(const survey *walk, span *text)
{
    text->start = span_copy(&walk->from->job->model->memory, *text);
    return text->start || compilation_out_of_memory(walk->from->job);
}

bool layout_refuse_cell(const sheet *from, uint32_t line, span cell)
{
    if (!cell.length)
        return SHEET_REFUSE(from, line,
                            "the row has no value in the column that is read\n"
                            "  fill the cell, or delete the row");
    if (cell_shape_of(cell).kind == CELL_DATE)
        return SHEET_REFUSE(
            from, line,
            "\"%.*s\" is a date, which does not fit here\n"
            "  give a number, or for times give every row a date such as 2024-03-31 08:30",
            SHOWN(cell));
    return SHEET_REFUSE(from, line,
                        "\"%.*s\" is not a number or a time\n"
                        "  write one such as 12.5, 3 min or 8:30:15, or delete the row",
                        SHOWN(cell));
}

bool layout_refuse_year(const sheet *from, const column_layout *layout)
{
    return SHEET_REFUSE(from, layout->first_line,
                        "the year on this line could be a title or the first value\n"
                        "  put a heading such as Time just above the first value");
}

bool layout_refuse_top_total(const sheet *from, const column_layout *layout)
{
    return SHEET_REFUSE(from, layout->total_line,
                        "this row is labelled as a total, but stands where the values start\n"
                        "  delete the totals, or label the row otherwise");
}

/* ---- Above the values ---- */

static bool is_called(const sheet *from, span heading, span name)
{
    arena *memory = &from->job->model->memory;
    span one;
    span other;
    return heading.length == name.length && span_fold(memory, heading, &one) &&
           span_fold(memory, name, &other) && span_same(one, other);
}

bool layout_seek_name(const sheet *from, const sheet_row *row, span name, size_t *column)
{
    /* "Wait" finds "Wait (min)", unless another is "Wait" itself. */
    for (int whole = 1; whole >= 0 && *column == NOWHERE; whole--) {
        for (size_t i = 0; i < row->count; i++) {
            if (!is_called(from, whole ? row->cells[i] : heading_name(row->cells[i]), name))
                continue;
            if (*column != NOWHERE)
                return SHEET_REFUSE(from, row->line,
                                    "columns %zu and %zu are both called \"%.*s\"\n"
                                    "  give the number of the one that is meant",
                                    *column + 1, i + 1, SHOWN(name));
            *column = i;
        }
    }
    return !from->job->model->memory.exhausted || compilation_out_of_memory(from->job);
}

static size_t count_values(const sheet_row *row)
{
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += cell_has_value(cell_shape_of(row->cells[i]).kind);
    return count;
}

static bool note_unit_above(survey *walk, heading_unit said, uint32_t line)
{
    if (said.claim != HEADING_STATES)
        return true;
    walk->found->above = said;
    walk->found->above_line = line;
    return copy(walk, &walk->found->above.words);
}

static bool note_title(survey *walk, const sheet_row *row)
{
    if (row->filled > walk->names_count && !count_values(row)) {
        cell_keep(&walk->names, span_trim(row->written), row->line);
        walk->names_count = row->filled;
    }
    const span title =
        row->filled == 1 || row_is_prose(row) ? row->written : row_cell(row, walk->found->column);
    return note_unit_above(walk, title_unit_of(title, walk->from->job->model->time_unit),
                           row->line);
}

/* Such as "about 5", which a title such as "Gate 5" is not. */
static bool is_hedged_value(const survey *walk, const sheet_row *row, span cell)
{
    const span word = span_letters(cell);
    span rest = span_after(cell, word.length);
    rest = span_skip_spaces(span_after(rest, span_at(rest, 0) == '.'));
    const bool under_heading = walk->heading.line && !row->after_blank && row->filled == 1;
    return cell_has_value(cell_shape_of(rest).kind) &&
           (span_position(word, HEDGES) >= 0 ||
            (under_heading && word.length > 1 && word.start[0] == ascii_lower(word.start[0])));
}

static bool has_a_unit(const survey *walk, const sheet_row *row)
{
    unit measure;
    for (size_t i = 0; i < row->count; i++)
        if (heading_spells_unit(heading_unit_words(row->cells[i], true),
                                walk->from->job->model->time_unit, &measure))
            return true;
    return false;
}

/* An empty cell beside a value, or under a full row of headings. */
static bool lacks_value(const survey *walk, const sheet_row *row, span cell)
{
    return !cell.length && (count_values(row) || (walk->heading.length && walk->names_count > 1 &&
                                                  row->count > walk->found->column));
}

static bool pass_above(survey *walk, const sheet_row *row, span cell, cell_kind kind)
{
    /* A row of units may have none for this column. */
    if (!cell.length && walk->heading.length && !count_values(row) && has_a_unit(walk, row))
        return true;
    /* Under a full row of headings, words beside numbers are data. */
    const bool among_data = walk->heading.line && walk->names_count > 1 && count_values(row);
    if (kind == CELL_FAULTY || kind == CELL_DATE || among_data || lacks_value(walk, row, cell) ||
        is_hedged_value(walk, row, cell)) {
        if (!walk->suspect.line)
            cell_keep(&walk->suspect, cell, row->line);
    } else {
        /* The first line of a heading that has two. */
        const number time_unit = walk->from->job->model->time_unit;
        if (walk->heading.line && !row->after_blank &&
            !note_unit_above(walk, heading_unit_of(kept_text(&walk->heading), time_unit),
                             walk->heading.line))
            return false;
        cell_keep(&walk->heading, cell, row->line);
        cell_keep(&walk->next_heading, row_cell(row, walk->found->column + 1), row->line);
        walk->suspect.line = 0;
        comma_survey_heading(&walk->commas, row);
    }
    return note_title(walk, row);
}

/* ---- The values ---- */

static bool is_year(span cell)
{
    number year;
    return cell.length == 4 && span_digits(cell).length == 4 && number_take(&cell, &year) &&
           year.value >= EARLIEST_YEAR && year.value <= LATEST_YEAR;
}

static bool add_value(survey *walk, const sheet_row *row, span cell, cell_shape shape)
{
    column_layout *found = walk->found;
    if (walk->suspect.line)
        return layout_refuse_cell(walk->from, walk->suspect.line, kept_text(&walk->suspect));
    if (walk->lone_year && (row->after_blank || row->filled > 1) && !walk->heading.line)
        return layout_refuse_year(walk->from, found);
    walk->lone_year = !found->count && row->filled == 1 && is_year(cell);
    found->starts_with_year |= walk->lone_year && !walk->heading.line;
    if (!found->count++)
        found->first_line = row->line;
    found->last_line = row->line;
    marks_note(&found->marks, shape);
    numerals_note(&found->numerals, cell, shape);
    if (shape.kind == CELL_DATE)
        dates_note(&found->dates, cell, row->line);
    if (shape.kind == CELL_CLOCK)
        days_note(&found->days, row, found->column);
    walk->stage = IN_VALUES;
    if (walk->from->separator == ',' && !walk->from->declared && !walk->lone_year)
        comma_survey_values(&walk->commas, row, found->column);
    return true;
}

/* ---- Below the values ---- */

static bool pass_below(survey *walk, const sheet_row *row, span cell, cell_kind kind)
{
    if (walk->stage == IN_VALUES) {
        const bool is_note =
            kind == CELL_EMPTY || cell_has_value(kind) || totals_are_named(cell) ||
            heading_has_word(cell, NOTES) ||
            (kind == CELL_TEXT && (row->after_blank || !span_letters(cell).length));
        if (!is_note)
            return layout_refuse_cell(walk->from, row->line, cell);
        cell_keep(&walk->suspect, cell, row->line);
        walk->stage = BELOW_VALUES;
        return true;
    }
    /* Totals come in blocks: Mean, then Max. */
    const bool after_total = cell_has_value(cell_shape_of(kept_text(&walk->suspect)).kind);
    const bool labelled = row_is_total(row, walk->found->column) ||
                          (after_total && row->filled == 2 &&
                           heading_has_word(row->written, "min max minimum maximum sd stdev std"));
    if (!cell_has_value(kind) || labelled)
        return true;
    if (!after_total)
        return layout_refuse_cell(walk->from, walk->suspect.line, kept_text(&walk->suspect));
    return SHEET_REFUSE(walk->from, walk->suspect.line,
                        "this row looks like a total, but line %u has a value after it\n"
                        "  delete the totals, or label the row otherwise",
                        row->line);
}

static bool is_dated_row(const survey *walk, const sheet_row *row, cell_kind kind)
{
    return walk->dates_from && row->line >= walk->dates_from && kind == CELL_DATE;
}

static bool survey_row(void *context, const sheet_row *row)
{
    survey *walk = context;
    /* A title may be the same word, so the last to have it above the values counts. */
    size_t named = NOWHERE;
    const bool may_name =
        walk->stage == SEEKING_NAME ||
        (walk->stage == ABOVE_VALUES && walk->choice.name.length && !count_values(row));
    if (may_name && !layout_seek_name(walk->from, row, walk->choice.name, &named))
        return false;
    if (named != NOWHERE) {
        walk->found->column = named;
        walk->stage = ABOVE_VALUES;
        walk->heading.line = 0;
        return pass_above(walk, row, row->cells[named], CELL_TEXT);
    }
    if (walk->stage == SEEKING_NAME)
        return (row->filled > 1 && row->filled <= walk->names_count) || note_title(walk, row);
    const span cell = row_cell(row, walk->found->column);
    const cell_shape shape = cell_shape_of(cell);
    if (walk->lone_year && shape.kind == CELL_TEXT && !walk->heading.line &&
        !totals_are_named(cell)) {
        *walk->found = (column_layout){.column = walk->found->column};
        walk->lone_year = false;
        walk->stage = ABOVE_VALUES;
    }
    const bool is_value = cell_has_value(shape.kind) || is_dated_row(walk, row, shape.kind);
    if (walk->stage == ABOVE_VALUES && !is_value)
        return pass_above(walk, row, cell, shape.kind);
    if (walk->stage == ABOVE_VALUES && row_is_total(row, walk->found->column)) {
        if (walk->found->total_line)
            return layout_refuse_top_total(walk->from, walk->found);
        walk->found->total_line = row->line;
        return true;
    }
    if (walk->stage == BELOW_VALUES || !is_value ||
        (walk->stage == IN_VALUES && row_is_total(row, walk->found->column)))
        return pass_below(walk, row, cell, shape.kind);
    return add_value(walk, row, cell, shape);
}

static bool refuse_nothing(const survey *walk)
{
    const span names = kept_text(&walk->names);
    const uint32_t line = walk->names.line ? walk->names.line : 1;
    if (walk->stage == SEEKING_NAME)
        return SHEET_REFUSE(
            walk->from, line, "no column is called \"%.*s\"\n  give its number%s%.*s",
            SHOWN(walk->choice.name), names.length ? ", or one of: " : "", SHOWN(names));
    if (walk->suspect.line && cell_shape_of(kept_text(&walk->suspect)).kind > CELL_TEXT)
        return layout_refuse_cell(walk->from, walk->suspect.line, kept_text(&walk->suspect));
    return SHEET_REFUSE(walk->from, line,
                        "column %zu has no numbers\n"
                        "  put one value in each row, or give the column's name or number after "
                        "the file's",
                        walk->found->column + 1);
}

static bool find(const sheet *from, column_choice choice, uint32_t dates_from, column_layout *found)
{
    *found = (column_layout){.column = choice.number ? choice.number - 1 : from->first_column};
    survey walk = {.from = from,
                   .choice = choice,
                   .found = found,
                   .dates_from = dates_from,
                   .stage = choice.name.length ? SEEKING_NAME : ABOVE_VALUES,
                   .commas.narrowest = SIZE_MAX};
    if (!sheet_walk(from, survey_row, &walk))
        return false;
    /* A date above a heading is a title, so dates are values only in a column without numbers. */
    if (!found->count && choice.of_instants && !dates_from &&
        calendar_is_date(kept_text(&walk.suspect)) && walk.suspect.line)
        return find(from, choice, walk.suspect.line, found);
    found->of_instants = choice.of_instants;
    if (!found->count)
        return found->total_line ? layout_refuse_top_total(from, found) : refuse_nothing(&walk);
    found->heading = kept_text(&walk.heading);
    found->next_heading = kept_text(&walk.next_heading);
    found->heading_line = walk.heading.line;
    return comma_survey_is_clear(&walk.commas, from) && copy(&walk, &found->heading) &&
           copy(&walk, &found->next_heading);
}

bool layout_find(const sheet *from, column_choice choice, column_layout *found)
{
    return find(from, choice, 0, found);
}
