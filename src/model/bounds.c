/* Interval arithmetic on trees. Draws are independent, so what it finds can really happen; whatever
 * reads the model or branches is unknown, so that no warning rests on a guess. */
#include "model/bounds.h"

#include "model/draws.h"
#include "model/series.h"

#include <math.h>
#include <string.h>

static const bounds UNKNOWN = {NAN, NAN};

/* 0 times an open end is 0. */
static double times(double x, double y)
{
    return x == 0 || y == 0 ? 0 : x * y;
}

static bounds multiply(bounds x, bounds y, bool divide)
{
    if (divide && y.low <= 0 && y.high >= 0)
        return UNKNOWN;
    if (divide)
        y = (bounds){1 / y.high, 1 / y.low};
    const double a = times(x.low, y.low), b = times(x.low, y.high);
    const double c = times(x.high, y.low), d = times(x.high, y.high);
    return (bounds){fmin(fmin(a, b), fmin(c, d)), fmax(fmax(a, b), fmax(c, d))};
}

static bool applies(const node *at, const char *function)
{
    return at->evaluate == node_apply_in_turn && strcmp(at->function->name, function) == 0;
}

static bounds join(const node *at, bounds x, bounds y, bool inverse)
{
    if (isunordered(x.low, y.low))
        return UNKNOWN;
    if (at->evaluate == node_sum)
        return inverse ? (bounds){x.low - y.high, x.high - y.low}
                       : (bounds){x.low + y.low, x.high + y.high};
    if (at->evaluate == node_product)
        return multiply(x, y, inverse);
    if (at->evaluate == draw_outcome)
        return (bounds){fmin(x.low, y.low), fmax(x.high, y.high)};
    if (applies(at, "min"))
        return (bounds){fmin(x.low, y.low), fmin(x.high, y.high)};
    if (applies(at, "max"))
        return (bounds){fmax(x.low, y.low), fmax(x.high, y.high)};
    return UNKNOWN;
}

bounds bounds_of(const node *at)
{
    if (at->evaluate == node_constant)
        return (bounds){at->parameter[0], at->parameter[0]};
    if (at->evaluate == node_series)
        return at->series->extremes;
    if (draw_is_plain(at))
        return draw_bounds(at);
    if (!at->first || !at->first->next)
        return UNKNOWN;
    bounds found = bounds_of(at->first);
    for (const node *operand = at->first->next; operand; operand = operand->next)
        found = join(at, found, bounds_of(operand), operand->inverse);
    return found;
}

static bool is_a_test(const node *at)
{
    return at->evaluate == node_all || at->evaluate == node_any ||
           ((at->evaluate == node_apply_to_one || at->evaluate == node_apply_in_turn) &&
            (strchr("<>=!", at->function->name[0]) || strcmp(at->function->name, "not") == 0));
}

double ceiling_of(const node *at)
{
    if (is_a_test(at))
        return 1;
    if (at->evaluate == node_if)
        return fmax(ceiling_of(at->first->next), ceiling_of(at->last));
    if (!applies(at, "min"))
        return fmin(bounds_of(at).high, INFINITY);
    double least = INFINITY;
    for (const node *operand = at->first; operand; operand = operand->next)
        least = fmin(least, ceiling_of(operand));
    return least;
}
