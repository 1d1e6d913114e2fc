/* Finds the row of headings, learns how the sheet writes numbers, and turns each cell into a value
 * as a model file would have it. */
#include "experiment/scenarios.h"

#include "model/comma_survey.h"
#include "model/heading.h"
#include "model/loaded.h"
#include "model/totals.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS_SEARCHED = 50 };

typedef enum { COLUMN_UNHEADED, COLUMN_OF_KEY, COLUMN_OF_LABELS, COLUMN_OF_NOTES } column_role;

typedef struct {
    column_role role;
    size_t factor;
    const char *unit; /* that the heading gives to bare numbers, or NULL */
} sheet_column;

typedef struct {
    sheet from;
    scenario_sheet *read;
    arena *memory;

    size_t rows_seen, most_keys;
    uint32_t heading_line, last_line;
    char separator; /* under which a row had the most keys */

    ARRAY_OF(sheet_column) columns;
    decimal_marks marks;
    comma_survey commas;
    bool has_labels;
} reader;

/* ---- The headings ---- */

/* A title may be a file's name, which looks the same. */
static bool names_key(span cell)
{
    const span name = heading_name(cell);
    return span_letters(name).length + (span_at(name, 0) == '_') > 0 &&
           span_path(name).length == name.length && span_tail(name).length &&
           span_position(span_tail(name), "ini csv tsv txt xls xlsx ods") < 0;
}

static bool look_for_headings(void *context, const sheet_row *row)
{
    reader *in = context;
    size_t keys = 0;
    for (size_t i = 0; i < row->count; i++)
        keys += names_key(row->cells[i]);
    if (keys > in->most_keys) {
        in->most_keys = keys;
        in->heading_line = row->line;
        in->separator = in->from.separator;
    }
    return ++in->rows_seen < ROWS_SEARCHED;
}

/* The sheet's own guess rests on numbers, and scenarios may have none. A walk that fails here does
 * so again when the rows are read. */
static bool find_headings(reader *in)
{
    const char separators[] = {in->from.separator, ',', ';', '\t', '|'};
    for (size_t i = 0; i < (in->from.declared ? 1 : sizeof separators); i++) {
        in->from.separator = separators[i];
        in->rows_seen = 0;
        sheet_walk(&in->from, look_for_headings, in);
        in->from.job->cause.status = THRONG_OK;
    }
    in->from.separator = in->separator;
    return in->most_keys ||
           SHEET_REFUSE(&in->from, 1,
                        "no row has headings that name keys\n"
                        "  head each column with NAME.KEY, as in scenario,desk.servers");
}

static bool head_key(reader *in, span heading, uint32_t line, sheet_column *column)
{
    const span name = heading_name(heading);
    *column = (sheet_column){COLUMN_OF_KEY, in->read->factors.count, NULL};
    if (name.length < heading.length) {
        const heading_unit stated =
            heading_unit_of(span_after(heading, name.length), number_whole(1));
        if (stated.claim != HEADING_STATES)
            return SHEET_REFUSE(&in->from, line,
                                "the heading \"%.*s\" has no unit in its brackets\n"
                                "  write one such as (min), or take the brackets out",
                                SHOWN(heading));
        if (!(column->unit = span_copy(in->memory, stated.words)))
            return compilation_out_of_memory(in->from.job);
    }
    const factor varied = {.name = span_copy(in->memory, name)};
    return (varied.name && ARRAY_PUSH(in->read->factors, varied)) ||
           compilation_out_of_memory(in->from.job);
}

static bool take_headings(reader *in, const sheet_row *row)
{
    for (size_t i = 0; i < row->count; i++) {
        const span heading = row->cells[i];
        sheet_column column = {COLUMN_UNHEADED, 0, NULL};
        if (names_key(heading)) {
            if (!head_key(in, heading, row->line, &column))
                return false;
        } else if (heading_has_word(heading, "note notes comment comments description remarks")) {
            column.role = COLUMN_OF_NOTES;
        } else if (span_is(heading, "#") ||
                   heading_has_word(heading, "scenario scenarios name label id case")) {
            column.role = in->has_labels ? COLUMN_OF_NOTES : COLUMN_OF_LABELS;
            in->has_labels = true;
        } else if (heading.length) {
            return SHEET_REFUSE(&in->from, row->line,
                                "the heading \"%.*s\" is not NAME.KEY\n"
                                "  write it as in desk.servers; head names with \"scenario\", and "
                                "what is to be left out with \"notes\"",
                                SHOWN(heading));
        }
        if (!ARRAY_PUSH(in->columns, column))
            return compilation_out_of_memory(in->from.job);
    }
    /* R and pandas write the names of rows first, under no heading. */
    if (!in->has_labels && in->columns.count && in->columns.items[0].role == COLUMN_UNHEADED)
        in->columns.items[0].role = COLUMN_OF_LABELS;
    comma_survey_heading(&in->commas, row);
    return true;
}

static bool survey_row(void *context, const sheet_row *row)
{
    reader *in = context;
    if (row->line <= in->heading_line)
        return row->line < in->heading_line || take_headings(in, row);
    in->last_line = row->line;
    for (size_t i = 0; i < row->count && i < in->columns.count; i++)
        if (in->columns.items[i].role == COLUMN_OF_KEY)
            marks_note(&in->marks, cell_shape_of(row->cells[i]));
    if (in->from.separator == ',')
        comma_survey_values(&in->commas, row, row->count);
    return true;
}

/* ---- The values ---- */

/* Whether the mark of such as 1,250 is a decimal one. */
static bool settle_doubt(const reader *in, span cell, char mark, uint32_t line, bool *is_decimal)
{
    const decimal_marks marks = in->marks;
    *is_decimal = mark == '.' ? !marks.commas : marks.commas;
    return marks.points != marks.commas ||
           (mark == '.' && !marks.commas && in->from.separator == ',') ||
           SHEET_REFUSE(&in->from, line,
                        "\"%.*s\" could have decimals or thousands\n"
                        "  write thousands without a separator, or give it a fourth decimal",
                        SHOWN(cell));
}

/* With a decimal point, and no marks between thousands. */
static char *plain_numerals(span cell, char decimal, char *out)
{
    for (span rest = cell; rest.length; rest = span_after(rest, span_character(rest).length)) {
        const span letter = span_character(rest);
        const bool between_digits = letter.start > cell.start && ascii_is_digit(letter.start[-1]) &&
                                    ascii_is_digit(span_at(rest, letter.length));
        if (*letter.start == decimal)
            *out++ = '.';
        else if (span_is(letter, "\u2212"))
            *out++ = '-';
        else if (!between_digits || span_name(letter).length || *letter.start == ':')
            out = mempcpy(out, letter.start, letter.length);
    }
    return out;
}

/* What is no number is left for the model to judge, as a formula or a word. */
static bool read_value(reader *in, const sheet_column *column, span cell, uint32_t line,
                       const char **value)
{
    const cell_shape shape = cell_shape_of(cell);
    if (shape.kind == CELL_DATE)
        return SHEET_REFUSE(&in->from, line,
                            "\"%.*s\" is a date, which a spreadsheet may have made of a number\n"
                            "  format the column as numbers, and type the value again",
                            SHOWN(cell));
    if (column->unit && cell.length && !cell_has_value(shape.kind))
        return SHEET_REFUSE(&in->from, line,
                            "\"%.*s\" is no number, so the heading's unit (%s) cannot apply to it\n"
                            "  put the unit into each cell, and take it out of the heading",
                            SHOWN(cell), column->unit);
    char *text =
        ARENA_NEW(in->memory, char, cell.length + (column->unit ? strlen(column->unit) : 0) + 2);
    *value = text;
    if (!text)
        return compilation_out_of_memory(in->from.job);
    if (shape.kind != CELL_NUMBER && shape.kind != CELL_QUANTITY) {
        memcpy(text, cell.length ? cell.start : "", cell.length);
        return true;
    }
    bool is_decimal = false;
    if (shape.doubtful && !settle_doubt(in, cell, shape.doubtful, line, &is_decimal))
        return false;
    text = plain_numerals(span_after(cell, *cell.start == '+'),
                          (char)(is_decimal ? shape.doubtful : shape.decimal), text);
    if (column->unit && shape.kind == CELL_NUMBER)
        stpcpy(stpcpy(text, " "), column->unit);
    return true;
}

static bool take_cell(reader *in, const sheet_row *row, size_t index, scenario *made)
{
    const span cell = row_cell(row, index);
    const sheet_column *column =
        index < in->columns.count ? &in->columns.items[index] : &(sheet_column){0};
    const char *value = NULL;
    switch (column->role) {
    case COLUMN_OF_KEY:
        return read_value(in, column, cell, row->line, &value) &&
               (factor_add_level(&in->read->factors.items[column->factor], value) ||
                compilation_out_of_memory(in->from.job));
    case COLUMN_OF_LABELS:
        made->label = span_copy(in->memory, cell);
        return made->label || compilation_out_of_memory(in->from.job);
    case COLUMN_UNHEADED:
        return !cell.length ||
               SHEET_REFUSE(&in->from, row->line,
                            "\"%.*s\" is in a column that has no heading\n"
                            "  head it with NAME.KEY or \"notes\"; put quotes around a value that "
                            "has a comma in it",
                            SHOWN(cell));
    case COLUMN_OF_NOTES:
        break;
    }
    return true;
}

typedef enum { ROW_OF_VALUES, ROW_OF_LABEL, ROW_OF_NOTES, ROW_OF_HEADINGS } row_kind;

static row_kind kind_of_row(const reader *in, const sheet_row *row)
{
    size_t headings = 0;
    row_kind kind = ROW_OF_NOTES;
    for (size_t i = 0; i < row->count; i++) {
        const sheet_column column =
            i < in->columns.count ? in->columns.items[i] : (sheet_column){0};
        if (!row->cells[i].length || column.role == COLUMN_OF_NOTES)
            continue;
        if (column.role != COLUMN_OF_LABELS)
            kind = ROW_OF_VALUES;
        else if (kind == ROW_OF_NOTES)
            kind = ROW_OF_LABEL;
        headings +=
            column.role == COLUMN_OF_KEY &&
            span_is(heading_name(row->cells[i]), in->read->factors.items[column.factor].name);
    }
    return headings == in->read->factors.count ? ROW_OF_HEADINGS : kind;
}

static bool take_row(void *context, const sheet_row *row)
{
    reader *in = context;
    const row_kind kind = row->line > in->heading_line ? kind_of_row(in, row) : ROW_OF_NOTES;
    if (kind == ROW_OF_NOTES || kind == ROW_OF_HEADINGS)
        return true;
    if (kind == ROW_OF_LABEL && in->read->rows.count && (row->after_blank || row->count == 1))
        return SHEET_REFUSE(&in->from, row->line,
                            "\"%.*s\" could be a footnote, or a scenario that changes nothing\n"
                            "  delete the row, or give it a value",
                            SHOWN(span_trim(row->written)));
    if (in->read->rows.count > 1 && row->line == in->last_line && row_is_total(row, row->count))
        return SHEET_REFUSE(&in->from, row->line,
                            "the last row looks like a total of those above it\n"
                            "  delete it; if it is a scenario, give it another name");
    if (in->read->rows.count == MOST_POINTS)
        return SHEET_REFUSE(&in->from, row->line,
                            "there are more than 1,000,000 scenarios, which is the limit\n"
                            "  split the file");
    scenario made = {"", row->line};
    for (size_t i = 0; i < row->count || i < in->columns.count; i++)
        if (!take_cell(in, row, i, &made))
            return false;
    return ARRAY_PUSH(in->read->rows, made) || compilation_out_of_memory(in->from.job);
}

static bool read_sheet(reader *in, compilation *job, const char *path)
{
    return sheet_open(&in->from, job, span_of(path)) && find_headings(in) &&
           sheet_walk(&in->from, survey_row, in) && comma_survey_is_clear(&in->commas, &in->from) &&
           sheet_walk(&in->from, take_row, in) &&
           (in->read->rows.count ||
            SHEET_REFUSE(&in->from, in->heading_line,
                         "no scenario follows the headings\n  give each one a row below them"));
}

bool scenarios_read(scenario_sheet *read, const char *path, arena *memory, throng_error *error)
{
    /* Sheets are read for a model. This one has no folder, so the path is the user's own. */
    throng_model holder = {.path = ""};
    compilation job = {.model = &holder};
    reader in = {.read = read, .memory = memory, .commas = {.narrowest = SIZE_MAX}};
    const bool whole = read_sheet(&in, &job, path);
    if (!whole && job.cause.status && !holder.data_files && strstr(job.cause.message, "beside the"))
        throng_error_set(
            error, THRONG_BAD_MODEL,
            "throng: --scenarios: %.*s\n  give the path of a CSV file that you may read",
            (int)strcspn(job.cause.message, "\n"), job.cause.message);
    else if (!whole)
        *error = job.cause.status ? job.cause : holder.early_failure;
    if (whole) {
        read->source = (span){in.from.file->source.bytes, in.from.file->source.size};
        read->source.start = span_copy(memory, read->source);
    }
    free(in.columns.items);
    arena_free(&holder.memory);
    return whole && (read->source.start || sweep_out_of_memory(error));
}
