/* Evaluates the nodes that draw nothing themselves. Operands go from left to right. */
#include "model/node.h"

#include "model/functions.h"

#include <math.h>

double node_constant(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    (void)stream;
    return at->parameter[0];
}

double node_now(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)stream;
    /* A division, where a reciprocal would be off by a bit and spoil `now >= 0.3`. */
    return (double)throng_now(self) / at->parameter[0];
}

double node_probe(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)stream;
    return throng_probe_read(self, at->probe);
}

double node_metric(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)stream;
    return throng_metric_value(throng_sim_of(self), at->metric);
}

double node_sum(const node *at, throng_agent *self, throng_stream *stream)
{
    double sum = 0;
    for (const node *operand = at->first; operand; operand = operand->next) {
        const double value = node_value(operand, self, stream);
        sum = operand->inverse ? sum - value : sum + value;
    }
    return sum;
}

double node_product(const node *at, throng_agent *self, throng_stream *stream)
{
    double product = 1;
    for (const node *operand = at->first; operand; operand = operand->next) {
        const double value = node_value(operand, self, stream);
        product = operand->inverse ? product / value : product * value;
    }
    return product;
}

/* An operand without a value matters only if no other decides the answer. */
static double seek(bool decisive, const node *at, throng_agent *self, throng_stream *stream)
{
    double otherwise = !decisive;
    for (const node *operand = at->first; operand; operand = operand->next) {
        const double value = node_value(operand, self, stream);
        if (isnan(value))
            otherwise = NAN;
        else if ((value != 0) == decisive)
            return decisive;
    }
    return otherwise;
}

double node_all(const node *at, throng_agent *self, throng_stream *stream)
{
    return seek(false, at, self, stream);
}

double node_any(const node *at, throng_agent *self, throng_stream *stream)
{
    return seek(true, at, self, stream);
}

double node_if(const node *at, throng_agent *self, throng_stream *stream)
{
    const double test = node_value(at->first, self, stream);
    if (isnan(test))
        return NAN;
    return node_value(test != 0 ? at->first->next : at->last, self, stream);
}

double node_apply_to_one(const node *at, throng_agent *self, throng_stream *stream)
{
    const double x = node_value(at->first, self, stream);
    return isnan(x) ? NAN : at->function->of_one(x);
}

double node_apply_in_turn(const node *at, throng_agent *self, throng_stream *stream)
{
    double x = node_value(at->first, self, stream);
    for (const node *operand = at->first->next; operand; operand = operand->next) {
        const double y = node_value(operand, self, stream);
        x = isunordered(x, y) ? NAN : at->function->of_two(x, y);
    }
    return x;
}
