/* Draws from observed values, which are in a CSV file or written out. */
#ifndef MODEL_EMPIRICAL_H
#define MODEL_EMPIRICAL_H

#include "model/bounds.h"
#include "model/term.h"

typedef struct {
    double value;
    double weight; /* once sorted, with those of all before it */
} observation;

typedef struct sample {
    observation *items;
    size_t count;
    bool weighted;
    double mean;

    /* Sections that are made from one template share what was read for the first. */
    struct sample *next;
    evaluator *draw;
    span arguments;
    unit place;
    term shape;
} sample;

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

/* Make one, fill in its items, prepare it, and sprout any number of terms that draw from it. */
sample *sample_make(compilation *job, size_t count);
bool sample_prepare(compilation *job, const function_def *function, sample *from);
bool sample_sprout(compilation *job, const function_def *function, const sample *from,
                   term *result);

#endif
