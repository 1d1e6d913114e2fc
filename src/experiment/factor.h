/* A key that a sweep varies, and the values that it takes. */
#ifndef EXPERIMENT_FACTOR_H
#define EXPERIMENT_FACTOR_H

#include "base/array.h"
#include "experiment/sweep_summary.h"
#include "model/number.h"

enum { MOST_POINTS = 1000000 };

/* A number's place in a value, as in exponential(1..5 min). */
typedef struct {
    span before, unit, after;
    number low, high;
} value_range;

/* Its texts are in an arena. Point p has the level p / stride % levels.count. */
typedef struct {
    const char *name;
    ARRAY_OF(sweep_value) levels;
    size_t stride;
    bool continuous; /* a hypercube has yet to take its levels from `range` */
    value_range range;
} factor;

/* From NAME.KEY=A,B,C, where each value may have a range in it. For a hypercube, a lone range
 * without a step is continuous, and has only its low end as a level. Free the levels either way. */
bool factor_parse(factor *varied, const char *text, bool for_hypercube, arena *memory,
                  throng_error *error);

/* These are false, or NULL, if memory runs out. */
bool factor_add_level(factor *varied, const char *text);
const char *range_text(const value_range *range, double value, arena *memory);

/* If the levels differ only in one number, gives each its number and returns their unit, which may
 * be "". Else NULL. */
const char *factor_measure(factor *varied);

/* Whether the whole text is one decimal number. */
bool text_is_number(const char *text, double *value);

/* Returns false. */
bool sweep_out_of_memory(throng_error *error);

#endif
