/* The law of a line: the heads of its ends and pumps drive it, and friction and inertia resist. */
#include "signals/fluids.h"

#include <math.h>

static const double GRAVITY = 9.80665; /* m/s^2 */
/* Below this head in metres, a flow that can turn is laminar. Its root would have no finite slope.
 */
static const double LAMINAR_HEAD = 1e-6;
/* The narrower a valve, the faster a column settles behind it. The clock could not follow that for
 * ever, so it takes at least about so many ticks, at a head of a metre. */
static const double QUICKEST_SETTLING = 100;
/* An opening that leaves a column less flow than the error of a step. */
static const double AS_GOOD_AS_SHUT = 1e-9;
/* A valve that stays wider than this needs none of that. */
static const double CRACK = 1e-3;

typedef struct {
    graph *g;
    conduit *first;
    double gravity;  /* in the model's time unit */
    double inertia;  /* the head that a unit of acceleration of the flow takes */
    wire fall;       /* of the head, from end to end */
    wire resistance; /* the loss of head is this times the flow squared */
    wire is_shut;
    bool one_way;
    double narrowing; /* the least area of the valves that may be all but shut; else INFINITY */
    wire briskness;   /* under the first rules, a column is slowed behind a valve under CRACK */
} line_law;

/* A pump's head is shut_off - droop * flow^2 between two points of its curve. */
typedef struct {
    wire shut_off, droop;
} pump_arc;

typedef wire flow_test(const line_law *law, wire flow, wire knot);

static double flow_at(const conduit *pump, size_t point)
{
    return pump->curve.items[point].x * pump->common.measure.size;
}

/* By the laws of affinity, flows go with its speed, and heads with the square. */
static pump_arc arc_of(const line_law *law, const conduit *pump, wire flow, flow_test *is_past)
{
    graph *g = law->g;
    pump_arc arc = {0};
    for (size_t i = 0; i + 1 < pump->curve.count; i++) {
        const double from = flow_at(pump, i), to = flow_at(pump, i + 1),
                     head = pump->curve.items[i].y;
        const double droop = (head - pump->curve.items[i + 1].y) / (to * to - from * from);
        const wire past = i ? is_past(law, flow, scaled(g, pump->control, from)) : ONE;
        arc.shut_off = choose(g, past, constant(g, head + droop * from * from), arc.shut_off);
        arc.droop = choose(g, past, constant(g, droop), arc.droop);
    }
    arc.shut_off = times(g, arc.shut_off, times(g, pump->control, pump->control));
    return arc;
}

static wire is_known_past(const line_law *law, wire flow, wire knot)
{
    return is_less(law->g, knot, flow);
}

static wire head_of(const line_law *law, const conduit *pump, wire flow)
{
    const pump_arc arc = arc_of(law, pump, flow, is_known_past);
    return minus(law->g, arc.shut_off, times(law->g, arc.droop, times(law->g, flow, flow)));
}

/* Churchill's formula of 1977, which covers laminar and turbulent flow. */
static wire loss_by_roughness(const line_law *law, const conduit *pipe, wire flow)
{
    graph *g = law->g;
    const double for_each_reynolds = pipe->viscosity * pipe->area / pipe->diameter;
    const wire size = function_of(
        g, OP_SQRT,
        plus(g, times(g, flow, flow), constant(g, for_each_reynolds * for_each_reynolds)));
    const wire slowness = over(g, constant(g, for_each_reynolds), size);
    const wire wall = plus(g, raised(g, scaled(g, slowness, 7), 0.9),
                           constant(g, 0.27 * pipe->roughness / pipe->diameter));
    const wire turbulent = plus(g, raised(g, scaled(g, function_of(g, OP_LOG, wall), 2.457), 16),
                                raised(g, scaled(g, slowness, 37530), 16));
    const wire factor = raised(
        g, plus(g, raised(g, scaled(g, slowness, 8), 12), raised(g, turbulent, -1.5)), 1. / 12);
    return scaled(g, times(g, factor, times(g, flow, size)),
                  8 * pipe->length / (pipe->diameter * 2 * law->gravity * pipe->area * pipe->area));
}

/* What is left to speed a flow up. */
static wire surplus_at(const line_law *law, wire flow)
{
    graph *g = law->g;
    const wire square = times(g, flow, law->one_way ? flow : magnitude(g, flow));
    wire surplus = minus(g, law->fall, weighted(g, square, law->resistance));
    for (const conduit *part = law->first; part; part = part->next)
        if (part->type == CONDUIT_PUMP)
            surplus = plus(g, surplus, head_of(law, part, flow));
        else if (part->viscosity > 0)
            surplus = minus(g, surplus, loss_by_roughness(law, part, flow));
    return surplus;
}

static wire would_be_past(const line_law *law, wire flow, wire knot)
{
    (void)flow;
    return is_less(law->g, ZERO, surplus_at(law, knot));
}

static wire flow_at_once(const line_law *law)
{
    graph *g = law->g;
    wire drive = law->fall, resistance = law->resistance;
    for (const conduit *part = law->first; part; part = part->next) {
        const pump_arc arc =
            part->type == CONDUIT_PUMP ? arc_of(law, part, ZERO, would_be_past) : (pump_arc){0};
        drive = plus(g, drive, arc.shut_off);
        resistance = plus(g, resistance, arc.droop);
    }
    if (resistance == ZERO && !g->exhausted)
        throng_section_error(
            law->first->common.section, NULL,
            "nothing limits the flow\n  give it friction or inertia, or add a [valve]");
    /* The size of the drive, by a way that a step can take past 0. */
    const wire size = function_of(g, OP_SQRT, times(g, drive, drive));
    const wire laminar = constant(g, LAMINAR_HEAD);
    const wire root = law->one_way
                          ? choose(g, is_less(g, ZERO, drive), function_of(g, OP_SQRT, size), ZERO)
                          : over(g, drive, function_of(g, OP_SQRT, most(g, size, laminar)));
    return choose(g, law->is_shut, ZERO, over(g, root, function_of(g, OP_SQRT, resistance)));
}

static wire acceleration_at(const line_law *law, const block *keeper, wire flow)
{
    graph *g = law->g;
    diagram *d = keeper->of;
    const wire surplus = surplus_at(law, flow);
    if (d->has_first_rules)
        return times(g, surplus, scaled(g, law->briskness, 1 / law->inertia));
    if (isinf(law->narrowing) || g->exhausted)
        return scaled(g, surplus, 1 / law->inertia);
    d->is_revised = true;
    d->cells.items[keeper->cells[CELL_FLOW] - 1].floor =
        SMALLEST_SIZE * law->narrowing * sqrt(law->gravity);
    const wire head = plus(g, times(g, law->resistance, times(g, flow, flow)), ONE);
    const wire damping =
        times(g, function_of(g, OP_SQRT, law->resistance), function_of(g, OP_SQRT, head));
    return over(g, surplus,
                most(g, constant(g, law->inertia),
                     scaled(g, damping, QUICKEST_SETTLING / d->ticks_per_unit)));
}

/* The first pipe with inertia remembers it. */
static wire flow_with_inertia(const line_law *law)
{
    graph *g = law->g;
    conduit *keeper = law->first;
    while (!keeper->inertia && keeper->next)
        keeper = keeper->next;
    wire initial = ZERO;
    for (const conduit *part = law->first; part && initial == ZERO; part = part->next)
        initial = scaled(g, wire_initial(&part->common, part->initial, part->common.measure),
                         part->common.measure.size);
    const wire flow = add_state(&keeper->common, CELL_FLOW, initial);
    const wire rate = choose(g, law->is_shut, ZERO, acceleration_at(law, &keeper->common, flow));
    add_jump(&keeper->common, law->is_shut, flow, ZERO);
    return integrate_within(&keeper->common, CELL_FLOW, rate, (limits){.has_low = law->one_way});
}

static void read_max_flow(conduit *pump)
{
    const block *b = &pump->common;
    double *flow = &pump->two_points[1].x;
    if (pump->max_flow &&
        !(is_constant(&b->of->wiring, wire_initial(b, pump->max_flow, b->measure), flow) &&
          *flow > 0))
        throng_section_error(
            b->section, "max_flow",
            "it must be a constant above 0\n  to vary the pump, give it a `speed`");
}

static void add_part(line_law *law, conduit *part)
{
    graph *g = law->g;
    const double velocity_head = 1 / (2 * law->gravity * part->area * part->area);
    const wire setting = wire_formula(&part->common, part->setting, throng_plain_number);
    wire resistance = ZERO;
    if (part->type == CONDUIT_PIPE) {
        const bool is_jet = !part->next && !law->first->downstream;
        const double friction =
            part->viscosity > 0 ? 0 : part->friction * part->length / part->diameter;
        resistance = constant(g, (friction + part->loss + is_jet) * velocity_head);
    } else if (part->type == CONDUIT_VALVE) {
        part->control = within(g, setting, (limits){ZERO, ONE, true, true});
        const wire effective = scaled(g, part->control, part->discharge);
        resistance = over(g, constant(g, velocity_head), times(g, effective, effective));
        const bool has_first_rules = part->common.of->has_first_rules;
        const double shut = law->inertia > 0 && !has_first_rules ? AS_GOOD_AS_SHUT : 0;
        law->is_shut = either(g, law->is_shut, is_at_most(g, setting, constant(g, shut)));
        if (has_first_rules)
            law->briskness =
                least(g, law->briskness, raised(g, scaled(g, part->control, 1 / CRACK), 2));
        double opening = 0;
        if (!is_constant(g, part->control, &opening) || opening < CRACK)
            law->narrowing = fmin(law->narrowing, part->area);
        show(&part->common, CONDUIT_EXTRA, part->control);
    } else {
        part->control = most(g, setting, ZERO);
        read_max_flow(part);
    }
    law->resistance = plus(g, law->resistance, resistance);
    law->one_way |= part->one_way;
}

static wire fall_of(const conduit *first)
{
    graph *g = &first->common.of->wiring;
    const throng_measure metres = throng_measure_of_unit(first->common.section, "m");
    const tank *from = first->upstream, *to = first->downstream;
    const wire head = from ? from->surface : wire_formula(&first->common, first->supply, metres);
    if (!first->last->outlet)
        return minus(g, head, to ? to->surface : constant(g, from ? from->elevation : 0));
    const wire outlet = wire_formula(&first->last->common, first->last->outlet, metres);
    return minus(g, head, to ? most(g, to->surface, outlet) : outlet);
}

void line_wire_law(conduit *first)
{
    graph *g = &first->common.of->wiring;
    const double second = throng_section_unit_seconds(first->common.section);
    line_law law = {g,
                    first,
                    GRAVITY * second * second,
                    .fall = fall_of(first),
                    .narrowing = INFINITY,
                    .briskness = ONE,
                    .one_way = !first->downstream || first->last->outlet};
    for (const conduit *part = first; part; part = part->next)
        law.inertia += part->inertia ? part->length / (law.gravity * part->area) : 0;
    for (conduit *part = first; part; part = part->next)
        add_part(&law, part);
    const wire flow = law.inertia > 0 ? flow_with_inertia(&law) : flow_at_once(&law);
    first->forward = law.one_way ? flow : most(g, flow, ZERO);
    first->backward = law.one_way ? ZERO : minus(g, first->forward, flow);
    for (conduit *part = first; part; part = part->next)
        if (part->type == CONDUIT_PUMP)
            show(&part->common, CONDUIT_EXTRA, head_of(&law, part, flow));
}
