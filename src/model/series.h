/* The insides of a [series], and the terms that read one. */
#ifndef MODEL_SERIES_H
#define MODEL_SERIES_H

#include "model/bounds.h"
#include "model/term.h"
#include "throng/series.h"

typedef enum { BETWEEN_LINEAR, BETWEEN_STEP } series_between;
typedef enum { BEYOND_REFUSE, BEYOND_HOLD } series_beyond;
typedef enum { GAPS_REFUSE, GAPS_BRIDGE } series_gaps;
typedef enum {
    DATES_AUTO,
    DATES_DAY_FIRST,
    DATES_MONTH_FIRST,
    DATES_SERIAL,
    DATES_NONE
} series_dates;

struct throng_series {
    struct {
        const char *file, *column, *time_column, *start, *unit;
        throng_schedule points;
        series_between between;
        series_beyond beyond;
        series_gaps gaps;
        series_dates dates;
        throng_points position;
        throng_time cycle;
    } keys;
    const throng_section *section;

    const throng_period *knots; /* at least one; `from` rises strictly, and may be negative */
    size_t count;
    double knots_per_tick; /* on average */
    bool holds;            /* its first and last values, beyond them */
    bounds extremes;
    bool has_unit;
    unit measure;

    bool is_dated;
    number origin; /* if so: the date of time 0, in time units since 1970 */
};

/* Before other sections' keys are filled, as their formulas need each series' unit. */
bool series_load_all(throng_model *model);
/* Fills in the knots, the unit and the origin. `start` may be another section's, or NULL. */
bool series_read_file(compilation *job, throng_series *series, const char *start);

/* The date of time 0, in seconds since 1970. False if no series has dates. */
bool series_start_date(const throng_model *model, double *seconds);

/* The series that NAME or NAME.value means, or NULL. */
const throng_series *series_named(const compilation *job, span name);
bool series_compile(compilation *job, const throng_series *series, term *result);
evaluator node_series;
/* NAN for a time that it does not cover. */
double series_value_or_none(const throng_series *series, throng_time time);
/* Never too narrow for the times from one to the other. */
bounds series_bounds(const throng_series *series, throng_time from, throng_time to);

#endif
