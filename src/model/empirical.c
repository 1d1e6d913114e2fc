/* Empirical distributions: sorted values, and running weights if they have any. */
#include "model/empirical.h"

#include "model/loaded.h"

#include <math.h>
#include <stdlib.h>

/* The first whose running weight is above the mark. */
static const observation *find_mark(const sample *from, double mark)
{
    size_t low = 0;
    size_t high = from->count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (mark < from->items[middle].weight)
            high = middle;
        else
            low = middle + 1;
    }
    return &from->items[low];
}

static double total_weight(const sample *from)
{
    return from->items[from->count - 1].weight;
}

double draw_empirical(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    const sample *from = at->sample;
    if (from->weighted)
        return find_mark(from, throng_draw_unit(stream) * total_weight(from))->value;
    return from->items[throng_draw_below(stream, from->count)].value;
}

/* The lowest value has no weight, so the one that is found has one below it. */
double draw_interpolated(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    const sample *from = at->sample;
    const double mark = throng_draw_unit(stream) * total_weight(from);
    const observation *high =
        from->weighted ? find_mark(from, mark) : &from->items[(size_t)mark + 1];
    const observation *low = high - 1;
    const double along = (mark - low->weight) / (high->weight - low->weight);
    return fmin(low->value + along * (high->value - low->value), high->value);
}

bounds empirical_bounds(const node *at)
{
    const sample *from = at->sample;
    const observation *lowest = find_mark(from, 0) - (at->evaluate == draw_interpolated);
    return (bounds){lowest->value, from->items[from->count - 1].value};
}

static int by_value(const void *one, const void *other)
{
    const observation *x = one;
    const observation *y = other;
    if (x->value != y->value)
        return x->value < y->value ? -1 : 1;
    return (x->weight > y->weight) - (x->weight < y->weight);
}

/* Sorting makes the draws the same for any order of the rows. */
bool sample_prepare(compilation *job, const function_def *function, sample *from)
{
    const bool between = function->draw == draw_interpolated;
    qsort(from->items, from->count, sizeof *from->items, by_value);
    if (between && from->count < 2)
        return compilation_refuse(job, "%s needs two values or more\n  give another, or a constant",
                                  function->name);
    if (between && from->weighted && from->items[0].weight > 0)
        return compilation_refuse(job,
                                  "the lowest value has a weight, but no range lies below it\n"
                                  "  in %s, a weight is that of the range up to its value: add a "
                                  "row with the lowest bound and the weight 0",
                                  function->name);
    double total = 0;
    double moment = 0;
    size_t kept = 0;
    for (size_t i = 0; i < from->count; i++) {
        observation *item = &from->items[i];
        const double weight = from->weighted ? item->weight : !between || i > 0;
        moment += weight * (between && i ? item[-1].value / 2 + item->value / 2 : item->value);
        item->weight = total += weight;
        kept = weight > 0 ? i + 1 : kept;
    }
    from->count = kept;
    from->mean = moment / total;
    return isfinite(from->mean) ||
           compilation_refuse(job, "the weights are all 0, or the numbers are too large\n"
                                   "  give finite values, and at least one weight above 0");
}

sample *sample_make(compilation *job, size_t count)
{
    sample *made = ARENA_NEW(&job->model->memory, sample, 1);
    if (!made || !(made->items = ARENA_NEW(&job->model->memory, observation, count))) {
        compilation_out_of_memory(job);
        return NULL;
    }
    made->count = count;
    return made;
}

bool sample_sprout(compilation *job, const function_def *function, const sample *from, term *result)
{
    if (!term_sprout(job, result, function->draw))
        return false;
    result->tree->sample = from;
    result->mean = from->mean;
    return true;
}

bool empirical_from_terms(compilation *job, const function_def *function, const term *values,
                          size_t count, term *result)
{
    sample *made = sample_make(job, count);
    for (size_t i = 0; made && i < count; i++) {
        if (values[i].tree || !isfinite(values[i].constant.value))
            return compilation_refuse(
                job,
                "argument %zu of %s is not a fixed number\n"
                "  give observed values; discrete(...) chooses among formulas",
                i + 1, function->name);
        made->items[i].value = values[i].constant.value;
    }
    return made && sample_prepare(job, function, made) &&
           sample_sprout(job, function, made, result);
}
