/* The parts that blocks are built of: cells, jumps, inputs, sources and limits. */
#include "signals/wiring.h"

wire wire_input(diagram *d, input added)
{
    added.value = graph_add(&d->wiring, (vertex){OP_HELD, .steady = added.type == INPUT_DRAWN &&
                                                                    added.period == THRONG_NEVER});
    d->wiring.exhausted |= !ARRAY_PUSH(d->inputs, added);
    return added.value;
}

wire wire_source(diagram *d, source added)
{
    added.ticks_per_unit = d->ticks_per_unit;
    added.out = graph_add(&d->wiring, (vertex){OP_SOURCE, .constant = (double)d->sources.count});
    d->wiring.exhausted |= !ARRAY_PUSH(d->sources, added);
    return added.out;
}

double *wire_table(diagram *d, size_t count, wire *start)
{
    *start = constant(&d->wiring, (double)d->tables.count);
    if (!ARRAY_RESERVE(d->tables, d->tables.count + count)) {
        d->wiring.exhausted = true;
        return NULL;
    }
    d->tables.count += count;
    return d->tables.items + d->tables.count - count;
}

throng_measure measure_in_time(const block *b, int power)
{
    return b->measure.footing == THRONG_HAS_UNIT ? throng_measure_in_time(b->measure, power)
                                                 : ANY_MEASURE;
}

void show(block *b, size_t gauge, wire value)
{
    graph_define(&b->of->wiring, b->gauges[gauge], value);
}

static wire add_cell(block *b, size_t which, operation op, wire initial)
{
    diagram *d = b->of;
    const cell added = {graph_add(&d->wiring, (vertex){.op = op}), initial, ZERO, b, true, 0};
    if (ARRAY_PUSH(d->cells, added))
        b->cells[which] = (uint32_t)d->cells.count;
    else
        d->wiring.exhausted = true;
    return added.value;
}

wire add_state(block *b, size_t which, wire initial)
{
    return add_cell(b, which, OP_STATE, initial);
}

wire add_held(block *b, size_t which, wire initial)
{
    return add_cell(b, which, OP_HELD, initial);
}

void set_rate(block *b, size_t which, wire rate)
{
    if (b->cells[which])
        b->of->cells.items[b->cells[which] - 1].rate = rate;
}

void add_jump(block *b, wire when, wire target, wire value)
{
    b->of->wiring.exhausted |=
        !ARRAY_PUSH(b->of->jumps, ((jump){when, target, value, EFFECT_NONE, b}));
}

wire rising_edge(block *b, size_t which, wire truth)
{
    graph *g = &b->of->wiring;
    const wire was = add_held(b, which, ZERO);
    add_jump(b, truth, was, ONE);
    add_jump(b, untrue(g, truth), was, ZERO);
    return both(g, truth, untrue(g, was));
}

wire smoothed_slope(block *b, size_t which, wire given, wire lag)
{
    graph *g = &b->of->wiring;
    const wire behind = minus(g, given, add_state(b, which, given));
    const wire slope = choose(g, truth_of(g, lag), over(g, behind, lag), ZERO);
    set_rate(b, which, slope);
    return slope;
}

limits wire_limits(const block *b, const throng_formula *low, const throng_formula *high)
{
    const limits bounds = {wire_formula(b, low, b->measure), wire_formula(b, high, b->measure),
                           low != NULL, high != NULL};
    double bottom = 0, top = 0;
    if (low && high && is_constant(&b->of->wiring, bounds.low, &bottom) &&
        is_constant(&b->of->wiring, bounds.high, &top) && bottom > top)
        throng_section_error(b->section, "max", "it is below min\n  swap the two");
    return bounds;
}

wire within(graph *g, wire x, limits bounds)
{
    const wire capped = bounds.has_high ? least(g, x, bounds.high) : x;
    return bounds.has_low ? most(g, capped, bounds.low) : capped;
}

/* `side` is 1 for an upper limit, and -1 for a lower one. Against a limit that moves, the state
 * moves with it for as long as it pushes, and a little slack allows for the error in that. */
static void stop_at(block *b, wire state, wire *rate, wire limit, double side)
{
    graph *g = &b->of->wiring;
    const wire speed = is_constant(g, limit, &(double){0})
                           ? ZERO
                           : graph_add(g, (vertex){OP_SLOPE, {limit}, .steady = true});
    const wire slack = speed == ZERO ? ZERO : scaled(g, magnitude(g, limit), 1e-7);
    const wire reached = is_at_most(g, scaled(g, minus(g, limit, state), side), slack);
    const wire pushes =
        is_less(g, choose(g, reached, scaled(g, minus(g, speed, *rate), side), ONE), ZERO);
    const wire beyond = is_less(g, scaled(g, minus(g, limit, state), side), negated(g, slack));
    add_jump(b, beyond, state, limit);
    *rate = choose(g, pushes, speed, *rate);
}

wire integrate_within(block *b, size_t which, wire rate, limits bounds)
{
    if (!b->cells[which])
        return ZERO;
    const wire state = b->of->cells.items[b->cells[which] - 1].value;
    if (bounds.has_high)
        stop_at(b, state, &rate, bounds.high, 1);
    if (bounds.has_low)
        stop_at(b, state, &rate, bounds.low, -1);
    set_rate(b, which, rate);
    return within(&b->of->wiring, state, bounds);
}
