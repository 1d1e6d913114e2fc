/* Where the times and the values of a series are in a sheet. */
#ifndef MODEL_SERIES_LAYOUT_H
#define MODEL_SERIES_LAYOUT_H

#include "model/calendar.h"
#include "model/column.h"

typedef struct {
    sheet sheet;
    /* Of each: its column, headings, marks and numerals. `times` has the lines, and their count. */
    column_layout times, values;
    span time_unit, value_unit; /* from a row of units under the headings; else empty */
    bool has_dates;             /* written out, as the first time is */
    date_survey dates;
} series_layout;

/* `name` is the series' own, which may be a heading. False leaves a cause in the job. */
bool series_layout_find(series_layout *found, compilation *job, span file, column_choice times,
                        column_choice values, span name);
/* Whether a cell says that nothing was measured. */
bool series_cell_is_gap(span cell);

#endif
