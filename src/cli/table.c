/* Measures and prints tables. */
#include "cli/table.h"

#include "screen/page.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { GAP = 2, LINE_WIDTH = 100 };

void table_set(table *sheet, size_t row, size_t column, const char *format, ...)
{
    while (sheet->rows.count <= row) {
        if (!ARRAY_PUSH(sheet->rows, (table_row){0})) {
            sheet->incomplete = true;
            return;
        }
    }
    char **cell = &sheet->rows.items[row].cells[column];
    free(*cell);
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(cell, format, arguments) < 0) {
        *cell = NULL;
        sheet->incomplete = true;
    }
    va_end(arguments);
}

static int width_of(const char *text)
{
    return text ? page_width_of(text) : 0;
}

/* The first column, then those from `first` up to `end`. Spaces are owed until text follows. */
static void print_row(const table *sheet, const table_row *row, const int *widths, size_t first,
                      size_t end)
{
    int owed = 0;
    bool blank = true;
    for (size_t column = 0; column < end; column = column ? column + 1 : first) {
        if (!widths[column])
            continue;
        const char *text = row->cells[column];
        const int slack = widths[column] - width_of(text);
        const int before = sheet->flush_right >> column & 1 ? slack : 0;
        owed += GAP + before;
        if (text && *text) {
            const char *fence = page_is_right_to_left(text) ? LEFT_TO_RIGHT_MARK : "";
            printf("%*s%s%s%s", owed, "", fence, text, fence);
            owed = 0;
            blank = false;
        }
        owed += slack - before;
    }
    if (!blank)
        putchar('\n');
}

/* Where the band of columns that begins at `first` ends. It has at least one that shows. */
static size_t end_of_band(const int *widths, size_t first)
{
    const int margin = GAP + widths[0];
    int used = margin;
    size_t end = first;
    for (; end < TABLE_MAX_COLUMNS; end++) {
        if (!widths[end])
            continue;
        if (used > margin && used + GAP + widths[end] > LINE_WIDTH)
            break;
        used += GAP + widths[end];
    }
    return end;
}

bool table_print(table *sheet)
{
    int widths[TABLE_MAX_COLUMNS] = {0};
    for (size_t row = 0; row < sheet->rows.count; row++) {
        for (size_t column = 0; column < TABLE_MAX_COLUMNS; column++) {
            const int width = width_of(sheet->rows.items[row].cells[column]);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    for (size_t first = 1, end = 0; first < TABLE_MAX_COLUMNS; first = end) {
        end = end_of_band(widths, first);
        if (first > 1)
            putchar('\n');
        for (size_t row = 0; row < sheet->rows.count; row++)
            print_row(sheet, &sheet->rows.items[row], widths, first, end);
    }

    for (size_t row = 0; row < sheet->rows.count; row++)
        for (size_t column = 0; column < TABLE_MAX_COLUMNS; column++)
            free(sheet->rows.items[row].cells[column]);
    free(sheet->rows.items);
    return !sheet->incomplete;
}
