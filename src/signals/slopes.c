/* Differentiates wires exactly: a state's slope is its rate, and the chain rule does the rest. */
#include "signals/wiring.h"

#include <math.h>
#include <stdlib.h>

enum { HIGHEST_ORDER = 4 };

typedef struct {
    wire slope; /* ZERO until it has been asked for */
    wire rate;  /* of a state */
    int order;  /* how many slopes deep it was made */
} note;

typedef struct {
    diagram *d;
    graph *g;
    ARRAY_OF(note) notes;
    wires pending; /* those whose slopes are promised */
    int order;     /* of what is being made */
    bool met_jump;
} calculus;

static bool cover(calculus *c)
{
    while (c->notes.count < c->g->vertices.count && !c->g->exhausted)
        c->g->exhausted |= !ARRAY_PUSH(c->notes, ((note){.order = c->order}));
    return !c->g->exhausted && c->notes.items;
}

static wire slope_of(calculus *c, wire x)
{
    if (!cover(c))
        return ZERO;
    const operation op = c->g->vertices.items[x].op;
    c->met_jump |= op == OP_HELD && !c->g->vertices.items[x].steady;
    if (op == OP_CONSTANT || op == OP_HELD || op == OP_AND || op == OP_OR || op >= OP_LOOK_UP)
        return ZERO;
    if (op == OP_NOW || op == OP_STATE)
        return op == OP_NOW ? ONE : c->notes.items[x].rate;
    if (c->notes.items[x].slope == ZERO) {
        const wire promised = graph_promise(c->g);
        c->g->exhausted |= !ARRAY_PUSH(c->pending, x);
        if (!cover(c))
            return ZERO;
        c->notes.items[x].slope = promised;
        c->notes.items[promised].order = c->notes.items[x].order + 1;
    }
    return c->notes.items[x].slope;
}

/* The derivative of a function of one argument, whose value at `a` is `y`. */
static wire derivative(graph *g, operation op, wire a, wire y)
{
    switch (op) {
    case OP_SQRT:
        return over(g, constant(g, 0.5), y);
    case OP_EXP:
        return y;
    case OP_LOG:
        return over(g, ONE, a);
    case OP_LOG10:
    case OP_LOG2:
        return over(g, constant(g, op == OP_LOG2 ? M_LOG2E : M_LOG10E), a);
    case OP_SIN:
        return function_of(g, OP_COS, a);
    case OP_COS:
        return negated(g, function_of(g, OP_SIN, a));
    case OP_TAN:
        return plus(g, ONE, times(g, y, y));
    case OP_ASIN:
    case OP_ACOS:
        return over(g, constant(g, op == OP_ASIN ? 1 : -1),
                    function_of(g, OP_SQRT, minus(g, ONE, times(g, a, a))));
    case OP_ATAN:
        return over(g, ONE, plus(g, ONE, times(g, a, a)));
    case OP_TANH:
        return minus(g, ONE, times(g, y, y));
    default:
        return ONE;
    }
}

static wire slope_of_power(graph *g, wire y, const wire *x, wire da, wire db)
{
    const wire lower = apply(g, OP_POWER, x[0], minus(g, x[1], ONE), ZERO);
    const wire by_power = weighted(g, db, times(g, y, function_of(g, OP_LOG, x[0])));
    return plus(g, weighted(g, da, times(g, x[1], lower)),
                choose(g, truth_of(g, db), by_power, ZERO));
}

static wire differentiate(calculus *c, wire y)
{
    graph *g = c->g;
    const vertex at = g->vertices.items[y];
    const wire a = at.operands[0], b = at.operands[1];
    if (at.op == OP_SOURCE) {
        source steeper = c->d->sources.items[(size_t)at.constant];
        c->met_jump |= steeper.type == SOURCE_SQUARE;
        steeper.order++;
        return wire_source(c->d, steeper);
    }
    const wire da = slope_of(c, at.op == OP_SELECT ? at.operands[2] : a);
    const wire db = operation_arity(at.op) > 1 ? slope_of(c, b) : ZERO;
    switch (at.op) {
    case OP_ADD:
    case OP_SUBTRACT:
        return apply(g, at.op, da, db, ZERO);
    case OP_MULTIPLY:
        return plus(g, weighted(g, da, b), weighted(g, db, a));
    case OP_DIVIDE:
        return shared_by(g, minus(g, da, weighted(g, db, y)), b);
    case OP_SELECT:
        return choose(g, a, db, da);
    case OP_POWER:
        return slope_of_power(g, y, at.operands, da, db);
    case OP_ATAN2:
        return over(g, minus(g, weighted(g, da, b), weighted(g, db, a)),
                    plus(g, times(g, a, a), times(g, b, b)));
    case OP_SQRT: /* a root that stays at 0 has no slope, and not an infinite one */
        return choose(g, truth_of(g, da), weighted(g, da, derivative(g, at.op, a, y)), ZERO);
    default:
        return weighted(g, da, derivative(g, at.op, a, y));
    }
}

/* A slope that is asked of another must wait until that one has a meaning. */
static bool keep_promises(calculus *c)
{
    graph *g = c->g;
    for (size_t done = 0; done < c->pending.count && cover(c); done++) {
        const wire x = c->pending.items[done];
        const vertex at = g->vertices.items[x];
        c->order = c->notes.items[x].order + 1;
        if (c->order > HIGHEST_ORDER)
            return false;
        const wire meaning =
            at.op == OP_SLOPE ? slope_of(c, slope_of(c, at.operands[0])) : differentiate(c, x);
        graph_define(g, c->notes.items[x].slope, meaning);
    }
    c->pending.count = 0;
    return true;
}

static bool work_out(calculus *c, wire asked)
{
    const vertex at = c->g->vertices.items[asked];
    const throng_section *owner = c->d->owners.items[at.owner];
    c->g->owner = at.owner;
    c->order = 0;
    c->met_jump = false;
    graph_define(c->g, asked, slope_of(c, at.operands[0]));
    if (!keep_promises(c))
        return throng_section_error(
            owner, NULL,
            "it is a derivative of itself, or of more than the fourth order\n"
            "  write the loop with an [integrator], or give a `filter`");
    return !c->met_jump || at.steady ||
           throng_section_error(
               owner, "input",
               "it moves in jumps, as a count, a draw, a sample or a square wave does, and those "
               "have no slope\n"
               "  give a `filter`: the time over which to smooth it");
}

bool slopes_work_out(diagram *d)
{
    calculus c = {d, .g = &d->wiring};
    const size_t count = c.g->vertices.count;
    for (size_t i = 0; i < d->cells.count && cover(&c); i++)
        c.notes.items[d->cells.items[i].value].rate = d->cells.items[i].rate;
    bool sound = true;
    /* A slope is made once, so those that mind a jump must be the first to meet it. */
    for (int steady = 0; steady < 2; steady++)
        for (wire x = 0; x < count && sound && !c.g->exhausted; x++)
            if (c.g->vertices.items[x].op == OP_SLOPE && c.g->vertices.items[x].steady == steady)
                sound = work_out(&c, x);
    free(c.notes.items);
    free(c.pending.items);
    return sound;
}
