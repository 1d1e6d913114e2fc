/* Builds graphs of operations. Every jump and kink is made of switches, so none goes unnoticed. */
#include "signals/graph.h"

#include <math.h>
#include <stdlib.h>

graph graph_create(numbers *tables)
{
    graph made = {.tables = tables};
    graph_add(&made, (vertex){OP_CONSTANT, .constant = 0});
    graph_add(&made, (vertex){OP_CONSTANT, .constant = 1});
    return made;
}

void graph_free(graph *g)
{
    free(g->vertices.items);
    *g = (graph){0};
}

wire graph_add(graph *g, vertex added)
{
    added.owner = g->owner;
    if (!g->exhausted && g->vertices.count < INT32_MAX && ARRAY_PUSH(g->vertices, added))
        return (wire)g->vertices.count - 1;
    g->exhausted = true;
    return ZERO;
}

wire constant(graph *g, double value)
{
    if (value == 0 || value == 1)
        return value == 0 ? ZERO : ONE;
    return graph_add(g, (vertex){OP_CONSTANT, .constant = value});
}

bool is_constant(const graph *g, wire x, double *value)
{
    if (g->exhausted || g->vertices.items[x].op != OP_CONSTANT)
        return false;
    *value = g->vertices.items[x].constant;
    return true;
}

wire graph_promise(graph *g)
{
    return graph_add(g, (vertex){.op = OP_COPY});
}

void graph_define(graph *g, wire promised, wire meaning)
{
    if (g->exhausted)
        return;
    g->vertices.items[promised].op = OP_COPY;
    g->vertices.items[promised].operands[0] = meaning;
}

static bool fold(const graph *g, const vertex *made, double *value)
{
    static const slot in_turn[MOST_OPERANDS] = {0, 1, 2, 3};
    double frame[MOST_OPERANDS + 1] = {0};
    for (size_t i = 0; i < operation_arity(made->op); i++)
        if (!is_constant(g, made->operands[i], &frame[i]))
            return false;
    batches_run(&(batch){made->op, MOST_OPERANDS, 1, in_turn}, 1, g->tables->items, frame);
    *value = frame[MOST_OPERANDS];
    return true;
}

wire apply(graph *g, operation op, wire a, wire b, wire c)
{
    const wire neutral = op == OP_ADD || op == OP_SUBTRACT ? ZERO : ONE;
    if (op == OP_COPY || (op >= OP_ADD && op <= OP_DIVIDE && b == neutral))
        return a;
    if ((op == OP_ADD || op == OP_MULTIPLY) && a == neutral)
        return b;
    if (op == OP_SELECT && a <= ONE)
        return a == ONE ? b : c;
    const vertex made = {op, .operands = {a, b, c}};
    double value = 0;
    if (op == OP_POWER && is_constant(g, b, &value) && value == 2)
        return apply(g, OP_MULTIPLY, a, a, ZERO);
    return fold(g, &made, &value) ? constant(g, value) : graph_add(g, made);
}

wire plus(graph *g, wire a, wire b)
{
    return apply(g, OP_ADD, a, b, ZERO);
}

wire minus(graph *g, wire a, wire b)
{
    return apply(g, OP_SUBTRACT, a, b, ZERO);
}

wire times(graph *g, wire a, wire b)
{
    return apply(g, OP_MULTIPLY, a, b, ZERO);
}

wire over(graph *g, wire a, wire b)
{
    return apply(g, OP_DIVIDE, a, b, ZERO);
}

wire scaled(graph *g, wire a, double factor)
{
    return weighted(g, a, constant(g, factor));
}

wire negated(graph *g, wire a)
{
    return minus(g, ZERO, a);
}

wire raised(graph *g, wire a, double power)
{
    return apply(g, OP_POWER, a, constant(g, power), ZERO);
}

wire function_of(graph *g, operation op, wire a)
{
    return apply(g, op, a, ZERO, ZERO);
}

wire weighted(graph *g, wire a, wire weight)
{
    return a == ZERO || weight == ZERO ? ZERO : times(g, a, weight);
}

wire shared_by(graph *g, wire a, wire divisor)
{
    return a == ZERO ? ZERO : over(g, a, divisor);
}

/* A difference is 0 only between equal numbers, so this is exact. */
wire is_less(graph *g, wire a, wire b)
{
    return function_of(g, OP_IS_NEGATIVE, minus(g, a, b));
}

wire is_at_most(graph *g, wire a, wire b)
{
    return untrue(g, is_less(g, b, a));
}

wire is_equal(graph *g, wire a, wire b)
{
    return both(g, is_at_most(g, a, b), is_at_most(g, b, a));
}

wire truth_of(graph *g, wire a)
{
    return untrue(g, is_equal(g, a, ZERO));
}

wire both(graph *g, wire a, wire b)
{
    return a == ZERO || b == ZERO ? ZERO : apply(g, OP_AND, a, b, ZERO);
}

wire either(graph *g, wire a, wire b)
{
    return apply(g, OP_OR, a, b, ZERO);
}

wire untrue(graph *g, wire truth)
{
    return minus(g, ONE, truth);
}

wire choose(graph *g, wire truth, wire then, wire otherwise)
{
    return apply(g, OP_SELECT, truth, then, otherwise);
}

wire least(graph *g, wire a, wire b)
{
    return choose(g, is_less(g, b, a), b, a);
}

wire most(graph *g, wire a, wire b)
{
    return choose(g, is_less(g, a, b), b, a);
}

wire magnitude(graph *g, wire a)
{
    return choose(g, is_less(g, a, ZERO), negated(g, a), a);
}

/* Halves go away from 0. */
wire nearest_whole(graph *g, wire a)
{
    const wire half = constant(g, nextafter(0.5, 0));
    return choose(g, is_less(g, a, ZERO), negated(g, function_of(g, OP_FLOOR, minus(g, half, a))),
                  function_of(g, OP_FLOOR, plus(g, a, half)));
}
