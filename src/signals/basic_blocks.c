/* The blocks of calculus: [signal], [integrator] and [derivative]. */
#include "signals/wiring.h"

/* ---- [signal] ---- */

typedef struct {
    block common;
    const throng_formula *value;
} formula_block;

static throng_measure infer_signal(const block *b)
{
    return measure_of(((const formula_block *)b)->value);
}

static void wire_signal(block *b)
{
    show(b, 0, wire_formula(b, ((const formula_block *)b)->value, b->measure));
}

static bool build_signal(throng_section *section)
{
    static const block_type type = {BLOCK_ENTITY(value_metrics), .infer = infer_signal,
                                    .wire_up = wire_signal};
    return block_build(section, &type);
}

static const throng_key_def signal_keys[] = {
    {EQUATION("value", formula_block, value), .required = true,
     .help = "Any expression; a block's name stands for its value."},
    UNIT_KEY,
    PLACE_KEY,
    {0}};

const throng_section_kind throng_signal_kind = {
    .name = "signal",
    .help = "A value that follows from an expression at every moment.",
    .keys = signal_keys,
    .build = build_signal,
    BLOCK_KIND(formula_block, value_metrics, "value"),
    .palette = {.heading = "Signals", .starter = "value = 1"}};

/* ---- [integrator] ---- */

typedef struct {
    block common;
    const throng_formula *input, *initial, *min, *max, *reset, *reset_to;
} integrator;

enum { INTEGRAL, WAS_RESET };

static throng_measure infer_integrator(const block *b)
{
    const integrator *me = (const integrator *)b;
    const throng_measure own =
        firmer(measure_of(me->initial), firmer(measure_of(me->min), measure_of(me->max)));
    return own.footing == THRONG_HAS_UNIT ? own : through_time(measure_of(me->input), 1);
}

static void wire_integrator(block *b)
{
    const integrator *me = (const integrator *)b;
    const wire initial = wire_initial(b, me->initial, b->measure);
    const wire integral = add_state(b, INTEGRAL, initial);
    const wire rate = wire_formula(b, me->input, measure_in_time(b, -1));
    show(b, 0, integrate_within(b, INTEGRAL, rate, wire_limits(b, me->min, me->max)));
    if (!me->reset)
        return;
    const wire fires = rising_edge(b, WAS_RESET, wire_formula(b, me->reset, throng_plain_number));
    add_jump(b, fires, integral,
             me->reset_to ? wire_formula(b, me->reset_to, b->measure) : initial);
}

static bool build_integrator(throng_section *section)
{
    static const block_type type = {BLOCK_ENTITY(value_metrics), .cells = {"value", "was_reset"},
                                    .infer = infer_integrator, .wire_up = wire_integrator};
    const integrator *me = throng_section_object(section);
    if (me->reset_to && !me->reset)
        return throng_section_error(section, "reset_to",
                                    "nothing says when\n  add a line such as `reset = x < 0`");
    return block_build(section, &type);
}

static const throng_key_def integrator_keys[] = {
    {EQUATION("input", integrator, input), .required = true, .help = "Its rate of change."},
    {EQUATION("initial", integrator, initial), .fallback = "0", .fixed = true,
     .help = "Its value at time 0."},
    {EQUATION("min", integrator, min), .help = "It stops falling here."},
    {EQUATION("max", integrator, max), .help = "It stops rising here."},
    {EQUATION("reset", integrator, reset), .is_condition = true,
     .help = "It jumps whenever this becomes true."},
    {EQUATION("reset_to", integrator, reset_to),
     .help = "What it jumps to; by default, `initial`."},
    UNIT_KEY,
    PLACE_KEY,
    {0}};

const throng_section_kind throng_integrator_kind = {
    .name = "integrator",
    .help = "The integral of its input over time.",
    .keys = integrator_keys,
    .build = build_integrator,
    BLOCK_KIND(integrator, value_metrics, "value"),
    .palette = {.heading = "Signals", .starter = "input = 1"}};

/* ---- [derivative] ---- */

typedef struct {
    block common;
    const throng_formula *input;
    throng_time filter;
} differentiator;

static throng_measure infer_derivative(const block *b)
{
    return through_time(measure_of(((const differentiator *)b)->input), -1);
}

static void wire_derivative(block *b)
{
    const differentiator *me = (const differentiator *)b;
    graph *g = &b->of->wiring;
    const wire given = wire_formula(b, me->input, measure_in_time(b, 1));
    const wire lag = constant(g, (double)me->filter / b->of->ticks_per_unit);
    show(b, 0,
         me->filter ? smoothed_slope(b, 0, given, lag)
                    : graph_add(g, (vertex){OP_SLOPE, .operands = {given}}));
}

static bool build_derivative(throng_section *section)
{
    static const block_type type = {BLOCK_ENTITY(value_metrics), .cells = {"smoothed"},
                                    .infer = infer_derivative, .wire_up = wire_derivative};
    return block_build(section, &type);
}

static const throng_key_def derivative_keys[] = {
    {EQUATION("input", differentiator, input), .required = true, .help = "What it differentiates."},
    {"filter", THRONG_KEY_TIME, offsetof(differentiator, filter), .fallback = "0",
     .help = "It smooths its input with this time constant first; with 0 it is exact."},
    UNIT_KEY,
    PLACE_KEY,
    {0}};

const throng_section_kind throng_derivative_kind = {
    .name = "derivative",
    .help = "The rate of change of its input.",
    .keys = derivative_keys,
    .build = build_derivative,
    BLOCK_KIND(differentiator, value_metrics, "value"),
    .palette = {.heading = "Signals", .starter = "input = 0"}};
