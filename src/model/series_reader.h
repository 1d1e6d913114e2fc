/* The reading of one series' file, as its parts share it. */
#ifndef MODEL_SERIES_READER_H
#define MODEL_SERIES_READER_H

#include "model/loaded.h"
#include "model/series.h"
#include "model/series_layout.h"

typedef enum { TIMES_ELAPSED, TIMES_DATED, TIMES_SERIAL } time_form;

/* From what is written to the series' unit. */
typedef struct {
    double offset, factor;
} conversion;

typedef struct {
    throng_series *series;
    const series_layout *layout;
    const char *start;

    time_form form;
    date_order order;
    number time_measure; /* of a bare time, in time units */
    conversion bare;     /* of a bare value */
    bool has_bare_values, takes_cells_unit;

    number first_time, last_time; /* of rows, with a value or not */
    number *times;                /* of those with one; all are in time units */
    throng_period *knots;
    uint32_t *lines;
    size_t count;
    uint32_t opening_gap; /* the line of one before any value, or 0 */
    kept_cell gap;        /* the first since a value */
} series_reader;

#define REFUSE(in, ...) SHEET_REFUSE(&(in)->layout->sheet, __VA_ARGS__)

static inline number time_unit_of(const series_reader *in)
{
    return in->layout->sheet.job->model->time_unit;
}

/* All leave a cause in the job when they are false. */
bool series_read_cell(const series_reader *in, const column_layout *of, const sheet_row *row,
                      heading_clock clock, unit *value);
/* These two are in time units. The origin is the series' own `start`, or if it has dates another's,
 * or the first of them. */
bool series_read_time(series_reader *in, const sheet_row *row, number *time);
bool series_find_origin(const series_reader *in, number *origin);
/* From the heading, before any value. */
bool series_settle_value_measure(series_reader *in);
/* NAN for a gap. */
bool series_read_value(series_reader *in, const sheet_row *row, double *value);

#endif
