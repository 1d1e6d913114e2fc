/* Where the values of a column are in a sheet, among titles, headings, totals and notes. */
#ifndef MODEL_LAYOUT_H
#define MODEL_LAYOUT_H

#include "model/calendar.h"
#include "model/days.h"
#include "model/heading.h"
#include "model/numerals.h"

/* By its heading, or by its number from 1. Zeroed, it is the first. */
typedef struct {
    span name;
    size_t number;
    bool of_instants; /* its values say when, and so may be dates */
} column_choice;

typedef struct {
    size_t column;
    uint32_t first_line, last_line; /* each row from one to the other has a value */
    size_t count;
    uint32_t total_line;   /* of a row above the values that is labelled as their total, or 0 */
    bool starts_with_year; /* alone in its row and under no heading, so that it may be a title */

    /* Copies, which are empty if there is none. */
    span heading, next_heading; /* of this column, and of the one to its right */
    uint32_t heading_line;
    heading_unit above; /* a unit that is stated higher up */
    uint32_t above_line;

    decimal_marks marks;
    numeral_habits numerals;
    day_survey days;
    date_survey dates;
    bool of_instants;
} column_layout;

/* False leaves a cause in the sheet's job. */
bool layout_find(const sheet *from, column_choice choice, column_layout *found);

/* Sets `column`, which is SIZE_MAX, if a cell of the row has the name. */
bool layout_seek_name(const sheet *from, const sheet_row *row, span name, size_t *column);

/* These return false. */
bool layout_refuse_year(const sheet *from, const column_layout *layout);
bool layout_refuse_top_total(const sheet *from, const column_layout *layout);
bool layout_refuse_cell(const sheet *from, uint32_t line, span cell);

#endif
