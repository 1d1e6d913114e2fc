/* The locations that one stroke of a brush has covered. */
#ifndef EDITOR_GRID_EDITOR_STROKE_H
#define EDITOR_GRID_EDITOR_STROKE_H

#include "base/array.h"
#include "throng/grid.h"

typedef struct {
    int32_t left, right; /* both included */
    double amount;
} dab;

/* Of one row. Invariant: they go from west to east, and two that touch differ in amount. */
typedef ARRAY_OF(dab) dab_list;

/* An amount of NAN takes away what is there. False if memory runs out. */
bool dabs_overlay(dab_list *row, dab fresh);
bool dabs_equal(const dab_list *one, const dab_list *other);

typedef struct {
    int32_t width, height;
    dab_list *rows;      /* NULL unless it has begun */
    int32_t top, bottom; /* of those that have any */
    bool failed;         /* memory ran out */
} stroke;

bool stroke_begin(stroke *drawn, int32_t width, int32_t height);
/* The locations must be on the grid. */
void stroke_add(stroke *drawn, int32_t y, int32_t left, int32_t right);
void stroke_release(stroke *drawn);

/* These two call `visit` once for each row of a shape, within the stroke's grid. */
typedef void row_visitor(void *context, int32_t y, int32_t left, int32_t right);
/* What a round tip that is `size` locations wide covers between two places. */
void stroke_trace_line(stroke *drawn, throng_place from, throng_place to, int32_t size,
                       row_visitor *visit, void *context);
void stroke_trace_rectangle(const stroke *drawn, throng_place from, throng_place to,
                            row_visitor *visit, void *context);

#endif
