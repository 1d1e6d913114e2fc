/* Splits a data file into rows and cells with libcsv, after finding what separates its columns. */
#include "model/sheet.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLE_ROWS = 200, CELL_GROWTH = 1 << 20 };

typedef enum { WALK_DONE, WALK_STOPPED, WALK_BAD_QUOTE, WALK_TOO_WIDE, WALK_NO_MEMORY } walk_end;

/* The row that libcsv is handing over. Until it ends, its cells have only lengths. */
typedef struct {
    ARRAY_OF(char) text;
    ARRAY_OF(span) cells;
    bool ended;
    walk_end fault;
} row_builder;

span row_cell(const sheet_row *row, size_t column)
{
    return column < row->count ? row->cells[column] : (span){"", 0};
}

bool row_is_prose(const sheet_row *row)
{
    const span text = row->written;
    return memmem(text.start, text.length, ", ", 2) && !memchr(text.start, '"', text.length);
}

void cell_keep(kept_cell *kept, span text, uint32_t line)
{
    kept->line = line;
    kept->length = text.length < KEPT_TEXT ? text.length : (size_t)span_shown_length(text);
    memcpy(kept->text, text.start, kept->length);
}

span kept_text(const kept_cell *kept)
{
    return (span){kept->text, kept->length};
}

static void add_cell(void *text, size_t length, void *context)
{
    row_builder *row = context;
    if (row->cells.count == SHEET_MOST_COLUMNS) {
        row->fault = WALK_TOO_WIDE;
    } else if (!ARRAY_RESERVE(row->text, row->text.count + length + 1) ||
               !ARRAY_PUSH(row->cells, ((span){NULL, length}))) {
        row->fault = WALK_NO_MEMORY;
    } else if (length) {
        memcpy(row->text.items + row->text.count, text, length);
        row->text.count += length;
    }
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((row_builder *)context)->ended = true;
}

/* With its end, which is LF, CRLF or a lone CR. */
static span take_line(span *unread)
{
    const char *end = span_end(*unread);
    const char *at = unread->start;
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    at += at < end && *at == '\r';
    at += at < end && *at == '\n';
    const span line = span_between(unread->start, at);
    *unread = span_between(at, end);
    return line;
}

static bool stands_clear(span cell)
{
    return cell.length && ascii_is_digit(cell.start[0]) &&
           ascii_is_digit(cell.start[cell.length - 1]);
}

static void finish_cells(row_builder *built, sheet_row *row)
{
    const char *text = built->text.items;
    row->filled = 0;
    for (size_t i = 0; i < built->cells.count; i++) {
        const span cell = {text, built->cells.items[i].length};
        text += cell.length;
        built->cells.items[i] = stands_clear(cell) ? cell : span_trim(cell);
        row->filled += built->cells.items[i].length > 0;
    }
    row->cells = built->cells.items;
    row->count = built->cells.count;
}

/* A stray quote within one line is text. In a cell that runs over lines it is refused, since the
 * cell may be swallowing rows. */
static walk_end take_row(struct csv_parser *parser, span *unread, row_builder *built,
                         uint32_t *line)
{
    built->text.count = built->cells.count = 0;
    built->ended = false;
    csv_set_opts(parser, CSV_REPALL_NL);
    while (!built->ended && unread->length) {
        const span text = take_line(unread);
        ++*line;
        /* The LF of a CRLF would be reported as a row of its own, which has no cells. */
        if (csv_parse(parser, text.start, text.length, add_cell, end_row, built) != text.length)
            return csv_error(parser) == CSV_EPARSE ? WALK_BAD_QUOTE : WALK_NO_MEMORY;
        csv_set_opts(parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    }
    if (!built->ended && csv_fini(parser, add_cell, end_row, built) != 0)
        return WALK_BAD_QUOTE;
    return built->fault;
}

static walk_end walk(const sheet *from, row_visitor *visit, void *context, uint32_t *last_line)
{
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)from->separator);
    csv_set_blk_size(&parser, CELL_GROWTH);
    row_builder built = {0};
    sheet_row row = {0};
    walk_end end = WALK_DONE;
    uint32_t line = from->first_line;
    for (span unread = from->body; unread.length && end == WALK_DONE;) {
        const char *start = unread.start;
        row.line = line;
        end = take_row(&parser, &unread, &built, &line);
        if (end != WALK_DONE)
            break;
        row.written = span_between(start, unread.start);
        finish_cells(&built, &row);
        if (row.filled && !visit(context, &row))
            end = WALK_STOPPED;
        row.after_blank = !row.filled;
    }
    *last_line = row.line;
    csv_free(&parser);
    free(built.text.items);
    free(built.cells.items);
    return end;
}

bool sheet_walk(const sheet *from, row_visitor *visit, void *context)
{
    uint32_t line = 0;
    const walk_end end = walk(from, visit, context, &line);
    if (end == WALK_BAD_QUOTE)
        return SHEET_REFUSE(from, line,
                            "a quotation mark opens a cell, and none closes it\n"
                            "  close it, or take it out; inside quotes, write \"\" for one");
    if (end == WALK_TOO_WIDE)
        return SHEET_REFUSE(from, line,
                            "the row has more than 16,384 cells, which is the limit\n"
                            "  put the values down a column, one in each row");
    return end == WALK_NO_MEMORY ? compilation_out_of_memory(from->job) : end == WALK_DONE;
}

/* How well one separator suits the first rows. */
typedef struct {
    size_t rows;
    size_t split; /* rows in which it sets a value apart */
    size_t first_column;
    decimal_marks marks;
} trial;

static bool try_row(void *context, const sheet_row *row)
{
    trial *score = context;
    size_t first = 0;
    while (!row->cells[first].length)
        first++;
    bool has_data = false;
    for (size_t i = first; i < row->count; i++) {
        const cell_shape shape = cell_shape_of(row->cells[i]);
        has_data |= shape.kind >= CELL_DATE;
        marks_note(&score->marks, shape);
    }
    score->split += has_data && row->count > 1;
    if (has_data && first < score->first_column)
        score->first_column = first;
    return ++score->rows < SAMPLE_ROWS;
}

static trial try_separator(sheet *opened, char separator)
{
    trial score = {.first_column = SIZE_MAX};
    uint32_t line = 0;
    opened->separator = separator;
    if (walk(opened, try_row, &score, &line) == WALK_NO_MEMORY)
        compilation_out_of_memory(opened->job);
    opened->first_column = score.first_column == SIZE_MAX ? 0 : score.first_column;
    opened->marks = score.marks;
    return score;
}

/* Excel's `sep=;`, which it may save again in quotes. */
static char take_declaration(span *body)
{
    span rest = *body;
    span line = take_line(&rest);
    line = span_after(line, span_at(line, 0) == '"');
    const char separator = span_at(line, strlen("sep="));
    if (!separator || !span_is((span){line.start, strlen("sep=")}, "sep=") ||
        !strchr(",;\t|: ", separator))
        return 0;
    *body = rest;
    return separator;
}

/* A comma also splits 1,5, so it wins only where the others split far fewer rows. */
static char likeliest_separator(sheet *opened)
{
    char best = ',';
    size_t most = try_separator(opened, ',').split / 2;
    for (const char *other = "\t;|"; *other; other++) {
        const size_t split = try_separator(opened, *other).split;
        if (split > most) {
            best = *other;
            most = split;
        }
    }
    return best;
}

bool sheet_open(sheet *opened, compilation *job, span name)
{
    const data_file *file = data_file_open(job, name);
    if (!file)
        return false;
    *opened = (sheet){.job = job, .file = file, .body = file->text};
    char separator = take_declaration(&opened->body);
    opened->declared = separator != 0;
    opened->first_line = opened->declared ? 2 : 1;
    if (!separator)
        separator = likeliest_separator(opened);
    try_separator(opened, separator);
    return job->cause.status != THRONG_SYSTEM_FAILURE;
}
