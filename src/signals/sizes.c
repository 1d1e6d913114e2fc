/* The size that each value is made to have, as far as the equations tell before the run. Errors are
 * measured against a value's own size, but near 0 they need a floor, and one that suits values near
 * 1 would leave a tiny one unchecked.
 *
 * Terms never cancel here. So a difference that is nothing but rounding keeps the size of its
 * terms, and no step is shortened to follow it. */
#include "signals/diagram.h"

#include <math.h>
#include <stdlib.h>

/* Sizes pass through so many states in a row. Those further on keep the usual floor. */
enum { MOST_ROUNDS = 8 };
static const double SMALLEST_EXTENT = 1e-3;
/* A metric or a draw counts as 1, unless all its values so far are under this and not all are 0. */
static const double TINY_INPUT = 1e-3;

static double size_of_input(const input *in)
{
    return in->peak > 0 && in->peak < TINY_INPUT ? in->peak : 1;
}

static double largest_entry(const diagram *d, size_t first, size_t count)
{
    double largest = 0;
    for (size_t i = first; i < first + count && i < d->tables.count; i++)
        largest = fmax(largest, fabs(d->tables.items[i]));
    return largest;
}

/* 0 stands for a size that is not known yet. */
static double size_of_result(const diagram *d, operation op, const slot *from, const double *sizes)
{
    const size_t arity = operation_arity(op);
    const double a = sizes[from[0]], b = sizes[from[1 % arity]], c = sizes[from[2 % arity]];
    const double second = d->code.blank[from[1 % arity]]; /* 0 unless it is a constant */
    switch (op) {
    case OP_COPY:
        return a;
    case OP_ADD:
    case OP_SUBTRACT:
        return a + b;
    case OP_ADD_THREE:
        return a + b + c;
    case OP_MULTIPLY:
        return a * b;
    case OP_MULTIPLY_ADD:
    case OP_MULTIPLY_SUBTRACT:
    case OP_SUBTRACT_PRODUCT:
        return a * b + c;
    case OP_SCALE_DIFFERENCE:
        return (a + b) * c;
    case OP_ADD_PRODUCTS:
    case OP_SUBTRACT_PRODUCTS:
        return a * b + c * sizes[from[3]];
    case OP_DIVIDE:
        return a / b;
    case OP_DIVIDE_DIFFERENCE:
        return (a + b) / c;
    case OP_SELECT:
        return fmax(b, c);
    case OP_POWER:
        return pow(a, second);
    case OP_SQRT:
        return sqrt(a);
    case OP_SIN:
    case OP_TAN:
    case OP_ASIN:
    case OP_ATAN:
    case OP_TANH:
        return fmin(a, 1);
    case OP_FLOOR:
        return fmax(a, 1);
    case OP_SEGMENT:
        return c;
    case OP_LOOK_UP:
        return largest_entry(d, (size_t)second, (size_t)fmin(a, (double)d->tables.count) + 1);
    default:
        return 1;
    }
}

static void size_results(const diagram *d, double *sizes)
{
    for (size_t i = 0; i < d->code.whole.count; i++) {
        const batch *each = &d->code.whole.items[i];
        const size_t arity = operation_arity(each->op);
        for (size_t k = 0; k < each->count; k++) {
            const double size = size_of_result(d, each->op, each->operands + k * arity, sizes);
            sizes[each->first + k] = isfinite(size) ? size : 0;
        }
    }
}

static void size_leaves(const diagram *d, double *sizes)
{
    for (size_t i = 0; i < d->code.frame_size; i++)
        sizes[i] = fabs(d->code.blank[i]);
    sizes[d->slot_of[d->now]] = 1;
    for (size_t i = 0; i < d->inputs.count; i++)
        sizes[d->slot_of[d->inputs.items[i].value]] = size_of_input(&d->inputs.items[i]);
    for (size_t i = 0; i < d->sources.count; i++) {
        const source *each = &d->sources.items[i];
        sizes[d->slot_of[each->out]] = each->type == SOURCE_SERIES
                                           ? throng_series_magnitude(each->series)
                                           : each->type != SOURCE_PAST;
    }
}

/* Each keeps the first size that reaches it, or a loop's gain would add to it in every round.
 * Returns whether any got one. */
static bool size_memories(const diagram *d, double *sizes, double *offers)
{
    const slot *slot_of = d->slot_of;
    for (size_t i = 0; i < d->cells.count; i++) {
        const cell *each = &d->cells.items[i];
        offers[slot_of[each->value]] = sizes[slot_of[each->initial]] + sizes[slot_of[each->rate]];
    }
    for (size_t i = 0; i < d->jumps.count; i++) {
        double *offer = &offers[slot_of[d->jumps.items[i].target]];
        *offer = fmax(*offer, sizes[slot_of[d->jumps.items[i].value]]);
    }
    for (size_t i = 0; i < d->sources.count; i++)
        if (d->sources.items[i].type == SOURCE_PAST)
            offers[slot_of[d->sources.items[i].out]] =
                sizes[slot_of[d->sources.items[i].past->input]];
    bool spreads = false;
    for (size_t i = 0; i < d->code.frame_size; i++)
        if (sizes[i] == 0 && offers[i] > 0) {
            sizes[i] = offers[i];
            spreads = true;
        }
    return spreads;
}

static double floor_for(double size, double usual)
{
    return size > 0 && size < usual ? size : usual;
}

bool floors_find(diagram *d)
{
    double *sizes = calloc(2 * d->code.frame_size, sizeof *sizes);
    if (!sizes)
        return diagram_out_of_memory(d);
    size_leaves(d, sizes);
    size_results(d, sizes);
    for (int round = 0; round < MOST_ROUNDS && size_memories(d, sizes, sizes + d->code.frame_size);
         round++)
        size_results(d, sizes);

    for (size_t i = 0; i < d->state_count; i++)
        d->floors[i] = floor_for(sizes[i], SMALLEST_SIZE);
    for (size_t i = 0; i < d->cells.count; i++) {
        const slot place = d->slot_of[d->cells.items[i].value];
        const double first = fabs(d->code.blank[d->slot_of[d->cells.items[i].initial]]);
        if (place < d->state_count)
            d->floors[place] =
                floor_for(first, floor_for(d->cells.items[i].floor, d->floors[place]));
    }
    for (size_t i = 0; i < d->traced_count; i++)
        d->least_extents[i] = floor_for(sizes[d->traced[i]], SMALLEST_EXTENT);
    for (size_t i = 0; i < d->sharps.count; i++)
        if (d->sharps.items[i].ratio > 0)
            d->sharps.items[i].size = floor_for(sizes[d->sharps.items[i].argument], 1);
    free(sizes);
    return true;
}

void floors_update(diagram *d)
{
    bool changed = false;
    for (size_t i = 0; i < d->inputs.count && !d->has_first_rules; i++) {
        input *in = &d->inputs.items[i];
        const double before = size_of_input(in), size = fabs(d->memory[d->slot_of[in->value]]);
        if (!(size > in->peak))
            continue;
        in->peak = size;
        changed |= size_of_input(in) != before;
    }
    d->failed |= changed && !floors_find(d);
}
