/* The rows and columns of a matrix: the sections that have a key, and the names that it can take.
 */
#ifndef EDITOR_MATRIX_H
#define EDITOR_MATRIX_H

#include "editor/workbench.h"

typedef enum {
    MATRIX_FLOW,         /* `to`: from each station to each stop */
    MATRIX_DESTINATIONS, /* from each source to each sink */
    MATRIX_ROUTING,      /* `route.SINK`: the next stop from each station, for each sink */
    MATRIX_TYPES
} matrix_type;

typedef struct {
    section_id id;
    const throng_key_def *key;
    bool is_summed;
    double sum;
} matrix_row;

/* Start with it zeroed. */
typedef struct {
    matrix_type type;
    ARRAY_OF(matrix_row) rows;
    ARRAY_OF(const char *) columns;
    arena memory;
    uint64_t made_from;
} matrix;

void matrix_release(matrix *table);
/* Of the template that the workbench is inside, if any. */
void matrix_update(matrix *table, const workbench *bench, matrix_type type);
/* Of a row's shares: 0 without stops, and NAN if one is not a plain number or is missing. */
double matrix_row_sum(matrix *table, const model_text *ini, size_t row);

#endif
