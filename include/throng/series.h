/* A [series]: a value that follows a table of times. Any formula reads it by its name. */
#ifndef THRONG_SERIES_H
#define THRONG_SERIES_H

#include "throng/model.h"

THRONG_BEGIN_API

typedef struct throng_series throng_series;

extern const throng_section_kind throng_series_kind;

/* From `build` hooks on. NULL if the section is of another kind. */
const throng_series *throng_series_of(const throng_section *section);

/* The straight piece between two knots, in the series' own unit. */
typedef struct {
    throng_time from,
        until;    /* `until` is the next knot, which is later than `time`; or THRONG_NEVER */
    double value; /* at `from` */
    double slope; /* for each tick */
} throng_piece;

/* For a time that it does not cover, these two fail the run, and give the nearest value. */
throng_piece throng_series_piece(const throng_series *series, throng_time time);
double throng_series_value(const throng_series *series, throng_time time);
/* The greatest absolute value that it has. */
double throng_series_magnitude(const throng_series *series);
/* The first knot after `time`, or THRONG_NEVER. */
throng_time throng_series_next_knot(const throng_series *series, throng_time time);

THRONG_END_API

#endif
