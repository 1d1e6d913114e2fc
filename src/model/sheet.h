/* A data file as rows of cells. */
#ifndef MODEL_SHEET_H
#define MODEL_SHEET_H

#include "model/cell.h"
#include "model/data_file.h"

enum { SHEET_MOST_COLUMNS = 16384, KEPT_TEXT = 256 };

typedef struct {
    compilation *job;
    const data_file *file;
    span body; /* past any `sep=` line */
    uint32_t first_line;
    char separator;
    bool declared;       /* by a `sep=` line */
    size_t first_column; /* those before it are a margin */
    decimal_marks marks; /* in all columns of the first rows */
} sheet;

typedef struct {
    const span *cells; /* trimmed; they last until the visitor returns */
    size_t count;
    size_t filled; /* how many are not empty */
    span written;  /* as the file has it */
    uint32_t line;
    bool after_blank;
} sheet_row;

/* A cell that has outlived its row; there is none if the line is 0. */
typedef struct {
    uint32_t line;
    size_t length;
    char text[KEPT_TEXT];
} kept_cell;

/* Returns false to stop the walk. */
typedef bool row_visitor(void *context, const sheet_row *row);

/* These leave a cause in the job when they are false. */
bool sheet_open(sheet *opened, compilation *job, span name);
/* Visits each row that is not blank. A visitor that stops it must leave a cause. */
bool sheet_walk(const sheet *from, row_visitor *visit, void *context);

#define SHEET_REFUSE(from, ...) data_file_refuse((from)->job, (from)->file, __VA_ARGS__)

/* Empty past the end of the row. */
span row_cell(const sheet_row *row, size_t column);
/* Whether it could be one phrase with a comma in it, as a title that was typed may be. */
bool row_is_prose(const sheet_row *row);

/* A long text is cut short. */
void cell_keep(kept_cell *kept, span text, uint32_t line);
span kept_text(const kept_cell *kept);

#endif
