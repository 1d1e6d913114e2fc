/* The axes of a chart, with round steps. */
#ifndef DRAW_AXES_H
#define DRAW_AXES_H

#include "draw/numerals.h"
#include "draw/text.h"

typedef struct {
    double low, high, step;
} axis;

typedef struct {
    rgb text, grid, line;
    bool exact; /* for print: lines are not moved to whole pixels */
} axes_ink;

typedef struct {
    box field, labels; /* the labels of the upright axis */
    double edge;       /* which the labels of the other must not pass */
    axis across, up;
    const char *up_suffix;
    const axes_ink *ink;
} axes;

/* Divides an area, and leaves the axes to the caller. False if it is too small for a chart. */
bool axes_lay_out(axes *chart, box area);
/* Sets the upright axis to round bounds beyond these, in whole steps if `whole`. */
void axes_rise(axes *chart, double low, double high, bool whole);
/* Sets the other to exactly these bounds. Steps are not below `least_step`. */
void axes_run(axes *chart, double low, double high, double least_step);

/* Widens the steps of that one until all its labels have room. */
void axes_spread(pen with, axes *chart);

/* With enough digits to tell it from its neighbours. */
numeral axes_mark(axis along, double value);
double axes_widest_upright(pen with, const axes *chart);

point axes_place(const axes *chart, point value);
/* `unit` follows the last number of the level axis. */
void axes_draw(pen with, const axes *chart, const char *unit);
/* Its two halves. */
void axes_draw_upright(pen with, const axes *chart);
void axes_draw_level(pen with, const axes *chart, const char *unit);

#endif
