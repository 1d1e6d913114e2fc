/* Graphs for print: black on white, with labelled axes. Lines differ in mark or dash as well as in
 * colour. A graph is a view, and owns nothing. */
#ifndef DRAW_GRAPH_H
#define DRAW_GRAPH_H

#include "draw/axes.h"

enum { GRAPH_MAX_LINES = 8 };

/* A value at `x`, with a range about it. NAN leaves out either. */
typedef struct {
    double x, value, low, high;
} graph_point;

typedef struct {
    const char *label;
    const graph_point *points;
    size_t count;
} graph_line;

typedef struct {
    double x;
    const char *label;
} graph_mark;

typedef enum {
    GRAPH_CURVES,  /* lines in bands */
    GRAPH_MEANS,   /* joined marks with error bars */
    GRAPH_SCATTER, /* the same, not joined */
    GRAPH_BARS,    /* each from its x to that of the next; the last point only ends them */
    GRAPH_DOTS,    /* on its side: x numbers the rows from 0, and each has a mark */
    GRAPH_HEAT     /* any number of lines are its rows; x numbers the columns, each with a mark */
} graph_form;

typedef struct {
    graph_form form;
    const char *title; /* may be NULL, as may the labels */
    const char *title_label, *x_label, *value_label, *lines_label;
    const graph_line *lines;
    size_t line_count;
    const graph_mark *marks; /* in rising order; without any, x has round steps */
    size_t mark_count;
    bool marks_may_yield; /* to round steps, if some have no room */
    bool shows_zero;      /* the scale of values takes it in */
    double warmup_end;    /* it is shaded up to this x */
} graph;

enum { INK_PAPER = 0xffffff, INK_TEXT = 0x1a1a1a, INK_MUTED = 0x666666, INK_GRID = 0xe8e8e8 };

typedef struct {
    double low, high;
} extent;

/* Widens a range, which starts as {INFINITY, -INFINITY}, to take in all that a graph shows. */
extent graph_extent(const graph *shown, extent values);
void graph_draw(pen with, box area, const graph *shown, extent values);

/* ---- For the files that draw its parts ---- */

/* graph_lines.c */
void graph_draw_lines(cairo_t *cr, const axes *frame, const graph *shown);
/* How line `index` looks, for a key. */
void graph_draw_sample(cairo_t *cr, box area, const graph *shown, size_t index);

/* heat_map.c. The scale takes its room from the right of `area`. */
void heat_map_draw_scale(pen with, box *area, const graph *shown, extent values);
void heat_map_draw_cells(pen with, box field, const graph *shown, extent values);

/* graph.c: centred, and read from the bottom up. */
void graph_draw_upright_label(pen with, box area, const char *text);

#endif
