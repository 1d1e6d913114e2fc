/* Turns the terms of a formula into wires. */
#include "signals/wiring.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* So many of the latest inputs are searched for a metric, before it is followed once more. */
enum { INPUTS_SEARCHED = 64 };

const throng_measure ANY_MEASURE = {.footing = THRONG_UNSETTLED};

typedef struct {
    diagram *d;
    wires stack;
    throng_time period;
    throng_key key; /* of its latest draw */
} translation;

static wire is_more(graph *g, wire a, wire b)
{
    return is_less(g, b, a);
}

static wire is_at_least(graph *g, wire a, wire b)
{
    return is_at_most(g, b, a);
}

static wire is_unequal(graph *g, wire a, wire b)
{
    return untrue(g, is_equal(g, a, b));
}

/* What flows could turn from 0 within a step, unseen, so it goes through a switch. */
static wire as_truth(graph *g, wire a)
{
    const vertex *at = &g->vertices.items[a];
    const bool is_negation = at->op == OP_SUBTRACT && at->operands[0] == ONE;
    const operation op = is_negation ? g->vertices.items[at->operands[1]].op : at->op;
    return op == OP_IS_NEGATIVE || op == OP_AND || op == OP_OR ? a : truth_of(g, a);
}

static wire all_of(graph *g, wire a, wire b)
{
    return both(g, as_truth(g, a), as_truth(g, b));
}

static wire any_of(graph *g, wire a, wire b)
{
    return either(g, as_truth(g, a), as_truth(g, b));
}

static wire is_false(graph *g, wire a)
{
    return untrue(g, as_truth(g, a));
}

static wire sign_of(graph *g, wire a)
{
    return minus(g, is_less(g, ZERO, a), is_less(g, a, ZERO));
}

static wire ceiling(graph *g, wire a)
{
    return negated(g, function_of(g, OP_FLOOR, negated(g, a)));
}

/* As elsewhere, mod(0.3, 0.1) is 0 but for rounding, and not nearly 0.1. */
static wire remainder_of(graph *g, wire a, wire divisor)
{
    const wire turns = function_of(g, OP_FLOOR, scaled(g, over(g, a, divisor), 1 + 0x1p-51));
    const wire rest = minus(g, a, times(g, turns, divisor));
    return choose(g, is_less(g, times(g, rest, divisor), ZERO), ZERO, rest);
}

/* It jumps where y changes its sign, so a switch chooses the side. */
static wire angle_of(graph *g, wire y, wire x)
{
    const wire angle = apply(g, OP_ATAN2, magnitude(g, y), x, ZERO);
    const wire turned = apply(g, OP_ATAN2, negated(g, magnitude(g, y)), negated(g, x), ZERO);
    const wire upper = choose(g, is_less(g, x, ZERO), plus(g, turned, constant(g, M_PI)), angle);
    return choose(g, is_less(g, y, ZERO), negated(g, upper), upper);
}

static const struct {
    const char *name;
    operation op;
    wire (*of_two)(graph *g, wire a, wire b);
    wire (*of_one)(graph *g, wire a);
} MEANINGS[] = {
    {"+", .op = OP_ADD},
    {"*", .op = OP_MULTIPLY},
    {"-", .op = OP_SUBTRACT},
    {"/", .op = OP_DIVIDE},
    {"^", .op = OP_POWER},
    {"pow", .op = OP_POWER},
    {"<", .of_two = is_less},
    {"<=", .of_two = is_at_most},
    {">", .of_two = is_more},
    {">=", .of_two = is_at_least},
    {"==", .of_two = is_equal},
    {"!=", .of_two = is_unequal},
    {"and", .of_two = all_of},
    {"or", .of_two = any_of},
    {"not", .of_one = is_false},
    {"if", .op = OP_SELECT},
    {"min", .of_two = least},
    {"max", .of_two = most},
    {"abs", .of_one = magnitude},
    {"sign", .of_one = sign_of},
    {"floor", .op = OP_FLOOR},
    {"ceil", .of_one = ceiling},
    {"round", .of_one = nearest_whole},
    {"mod", .of_two = remainder_of},
    {"sqrt", .op = OP_SQRT},
    {"exp", .op = OP_EXP},
    {"ln", .op = OP_LOG},
    {"log", .op = OP_LOG},
    {"log10", .op = OP_LOG10},
    {"log2", .op = OP_LOG2},
    {"sin", .op = OP_SIN},
    {"cos", .op = OP_COS},
    {"tan", .op = OP_TAN},
    {"asin", .op = OP_ASIN},
    {"acos", .op = OP_ACOS},
    {"atan", .op = OP_ATAN},
    {"atan2", .of_two = angle_of},
    {"tanh", .op = OP_TANH},
};

static wire operate(translation *job, const throng_term *term)
{
    graph *g = &job->d->wiring;
    wire x[3] = {0};
    job->stack.count -= term->arity;
    memcpy(x, job->stack.items + job->stack.count, term->arity * sizeof *x);
    for (size_t i = 0; i < COUNT_OF(MEANINGS); i++) {
        if (strcmp(MEANINGS[i].name, term->operation) != 0)
            continue;
        if (MEANINGS[i].of_two)
            return MEANINGS[i].of_two(g, x[0], x[1]);
        if (MEANINGS[i].of_one)
            return MEANINGS[i].of_one(g, x[0]);
        return apply(g, MEANINGS[i].op, MEANINGS[i].op == OP_SELECT ? as_truth(g, x[0]) : x[0],
                     x[1], x[2]);
    }
    throng_section_error(job->d->owners.items[g->owner], NULL,
                         "signals cannot use the function %s\n  write it in another way",
                         term->operation);
    return ZERO;
}

static wire read_metric(const translation *job, const throng_term *term)
{
    diagram *d = job->d;
    const throng_metric_info info = throng_metric_describe(d->sim, term->metric);
    const block *owner = block_of(term->owner);
    if (owner && info.is_signal)
        return owner->gauges[block_gauge_named(owner, info.metric)];
    const input_type type = info.drifts ? INPUT_DRIFTING : INPUT_FOLLOWED;
    const throng_time period = info.drifts ? job->period : THRONG_NEVER;
    for (size_t back = 1; back <= d->inputs.count && back <= INPUTS_SEARCHED; back++) {
        const input *known = &d->inputs.items[d->inputs.count - back];
        if (known->type == type && known->period == period &&
            throng_metric_same(throng_probe_metric(known->probe), term->metric))
            return known->value;
    }
    const throng_probe *probe = throng_probe_add(d->sim, term->metric);
    return probe ? wire_input(d, (input){type, .probe = probe, .period = period}) : ZERO;
}

static wire wire_of(translation *job, const throng_term *term)
{
    diagram *d = job->d;
    switch (term->type) {
    case THRONG_TERM_CONSTANT:
        return constant(&d->wiring, term->constant);
    case THRONG_TERM_NOW:
        return d->now;
    case THRONG_TERM_METRIC:
        return read_metric(job, term);
    case THRONG_TERM_SERIES:
        return wire_source(d, (source){SOURCE_SERIES, .series = throng_series_of(term->owner)});
    case THRONG_TERM_DRAW:
        job->key = throng_key_of_child(job->key, UINT64_MAX);
        return wire_input(
            d, (input){INPUT_DRAWN, .draw = term->draw, .key = job->key, .period = job->period});
    case THRONG_TERM_OPERATION:
        break;
    }
    return operate(job, term);
}

static bool translate(void *context, const throng_term *term)
{
    translation *job = context;
    const wire result = wire_of(job, term);
    job->d->wiring.exhausted |= !ARRAY_PUSH(job->stack, result);
    return !job->d->wiring.exhausted;
}

wire wire_renewed(diagram *d, const throng_formula *equation, throng_measure wanted,
                  throng_time period)
{
    if (!equation || d->wiring.exhausted || throng_failure(d->sim))
        return ZERO;
    const throng_key_def *key = throng_formula_key(equation);
    translation job = {
        d, .period = period,
        .key = throng_key_of_name(throng_section_key(throng_formula_section(equation)), key->name)};
    const bool walked = throng_equation_walk(
        equation, wanted.footing == THRONG_UNSETTLED ? NULL : &wanted, translate, &job);
    const wire result = walked ? job.stack.items[0] : ZERO;
    free(job.stack.items);
    return key->is_condition ? as_truth(&d->wiring, result) : result;
}

wire wire_formula(const block *b, const throng_formula *equation, throng_measure wanted)
{
    return wire_renewed(b->of, equation, wanted, b->of->stepping.longest);
}

wire wire_initial(const block *b, const throng_formula *equation, throng_measure wanted)
{
    return wire_renewed(b->of, equation, wanted, THRONG_NEVER);
}
