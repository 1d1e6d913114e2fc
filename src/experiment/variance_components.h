/* The variance of a table of values, split into a part between its rows and a part within them. */
#ifndef EXPERIMENT_VARIANCE_COMPONENTS_H
#define EXPERIMENT_VARIANCE_COMPONENTS_H

#include <stdbool.h>
#include <stddef.h>

/* With its 95% interval. Where the data set no upper limit, `high` is INFINITY. */
typedef struct {
    double value, low, high;
} estimate;

typedef struct {
    double mean;
    estimate between, within, total;
    estimate share;     /* of the total that is within rows; NAN if nothing varies */
    size_t uneven_rows; /* whose values are not all the same */
} components;

/* Fewer rows leave too little to resample. */
enum { FEWEST_ROWS = 10 };

/* The rows must be independent, and have two columns or more. The same table always gives the same
 * answer. False if memory runs out. */
bool components_estimate(const double *values, size_t rows, size_t columns, components *found);

#endif
