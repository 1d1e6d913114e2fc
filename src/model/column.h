/* The values in one column of a data file. */
#ifndef MODEL_COLUMN_H
#define MODEL_COLUMN_H

#include "model/layout.h"

typedef struct {
    sheet sheet;
    column_layout layout;
    bool unitless; /* set it to take no unit from the heading, as for weights */
    /* Known from the first value on. Values that are not bare are in the model's time unit, metres
     * and grams. */
    bool bare;
    dimension dimension;
} column;

typedef struct {
    size_t index;
    number value;
    span text;
    uint32_t line;
} column_entry;

/* Returns false, with a cause in the job, to stop. */
typedef bool entry_visitor(void *context, const column_entry *entry);

/* All leave a cause in the job when they are false. */
bool column_open(column *opened, compilation *job, span file, column_choice choice);
/* Visits the layout's `count` values in order. */
bool column_read(column *from, entry_visitor *visit, void *context);

/* How to read the row's cell in the column, from what the other cells show. */
bool column_settle_reading(const sheet *from, const column_layout *layout, const sheet_row *row,
                           heading_clock clock, cell_reading *reading);
/* As programs write row numbers: under no heading, or under one such as ID. */
bool column_numbers_the_rows(const column_layout *layout);

/* Takes a text in straight or curly quotes, and the spaces after it, if there is one. */
bool quoted_take(span *text, span *inside);
/* A heading, in quotes or not, or a number. */
bool column_choose(compilation *job, span text, column_choice *choice);

#endif
