/* Aligned columns of text, in any script. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "base/array.h"
#include "throng/base.h"

enum { TABLE_MAX_COLUMNS = 32 };

typedef struct {
    char *cells[TABLE_MAX_COLUMNS];
} table_row;

/* Starts zeroed, but for `flush_right`. */
typedef struct {
    uint32_t flush_right; /* a bit for each column */
    ARRAY_OF(table_row) rows;
    bool incomplete; /* memory ran out */
} table;

/* Rows and columns appear as they are set. */
void table_set(table *sheet, size_t row, size_t column, const char *format, ...)
    THRONG_PRINTF(4, 5);

/* Prints it indented, without the columns that were never set, and frees it. What is too wide for
 * a line goes on below, beside the first column again. False if memory ran out. */
bool table_print(table *sheet);

#endif
