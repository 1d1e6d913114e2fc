/* Draws from observed values, which are in a CSV file or written out. */
#ifndef MODEL_EMPIRICAL_H
#define MODEL_EMPIRICAL_H

#include "model/bounds.h"
#include "model/term.h"

/* One of the values; and any value between two neighbours. */
evaluator draw_empirical, draw_interpolated;

static inline bool is_empirical(evaluator *draw)
{
    return draw == draw_empirical || draw == draw_interpolated;
}

bounds empirical_bounds(const node *at);

/* From arguments that share a dimension already. */
bool empirical_from_terms(compilation *job, const function_def *function, const term *values,
                          size_t count, term *result);

/* Whether the text after a function's opening bracket names a data file. */
bool empirical_names_file(const function_def *function, span arguments);
/* Takes the arguments up to the closing bracket. */
bool empirical_from_file(compilation *job, const function_def *function, span *arguments,
                         term *result);

#endif
