/* The axes of a chart, with round steps. */
#ifndef DRAW_AXES_H
#define DRAW_AXES_H

#include "draw/text.h"

typedef struct {
    double low, high, step;
} axis;

typedef struct {
    box field, labels; /* the labels of the upright axis */
    double edge;       /* which the labels of the other must not pass */
    axis across, up;
    const char *up_suffix;
} axes;

/* Divides an area, and leaves the axes to the caller. False if it is too small for a chart. */
bool axes_lay_out(axes *chart, box area);
/* Sets the upright axis to round bounds beyond these, in whole steps if `whole`. */
void axes_rise(axes *chart, double low, double high, bool whole);
/* Sets the other to exactly these bounds. Steps are not below `least_step`. */
void axes_run(axes *chart, double low, double high, double least_step);

point axes_place(const axes *chart, point value);
/* `unit` follows the last number of the level axis. */
void axes_draw(pen with, const axes *chart, const char *unit);

#endif
