/* The blocks that decide: [pid], [relay] and [breakpoint]. */
#include "signals/wiring.h"

#include <math.h>

/* ---- [pid] ---- */

typedef struct {
    block common;
    const throng_formula *input, *setpoint, *kp, *ki, *kd, *min, *max, *initial;
    throng_time filter, tracking;
    bool reverse, anti_windup;
} controller;

enum { OUTPUT, INTEGRAL_TERM };
enum { INTEGRAL, SMOOTHED };

/* The derivative's filter is by default this share of kd / kp. */
static const double FILTER_SHARE = 0.1;

static throng_measure measure_of_error(const controller *me)
{
    return firmer(measure_of(me->input), measure_of(me->setpoint));
}

static throng_measure infer_pid(const block *b)
{
    const controller *me = (const controller *)b;
    const throng_measure own =
        firmer(measure_of(me->max), firmer(measure_of(me->min), measure_of(me->initial)));
    const throng_measure gain = measure_of(me->kp);
    if (own.footing == THRONG_HAS_UNIT)
        return own;
    return gain.footing < THRONG_HAS_UNIT ? throng_plain_number
                                          : throng_measure_times(gain, measure_of_error(me), 1);
}

/* A bare one is in the output's unit for each of the input's. */
static wire wire_gain(const controller *me, const throng_formula *gain, int time_power)
{
    const block *b = &me->common;
    const throng_measure ratio = throng_measure_times(b->measure, measure_of_error(me), -1);
    const wire value = wire_formula(b, gain, throng_measure_in_time(ratio, time_power));
    return me->reverse ? negated(&b->of->wiring, value) : value;
}

static wire ratio_or_zero(graph *g, wire a, wire b)
{
    return choose(g, truth_of(g, b), magnitude(g, over(g, a, b)), ZERO);
}

/* It acts on the input alone, so that a jump of the setpoint gives no kick. */
static wire derivative_term(controller *me, wire measured, wire kp)
{
    block *b = &me->common;
    graph *g = &b->of->wiring;
    const wire kd = wire_gain(me, me->kd, 1);
    if (kd == ZERO)
        return ZERO;
    if (kp == ZERO && !me->filter)
        throng_section_error(
            b->section, "kd",
            "without kp, nothing tells how much to smooth the input\n  give a `filter`");
    const wire lag = me->filter ? constant(g, (double)me->filter / b->of->ticks_per_unit)
                                : scaled(g, ratio_or_zero(g, kd, kp), FILTER_SHARE);
    return negated(g, times(g, kd, smoothed_slope(b, SMOOTHED, measured, lag)));
}

/* What a limit cuts off is fed back to the integral, which so settles where the output leaves the
 * limit as soon as the error turns. Without kp, that is to stop it at the limit. */
static void wire_pid(block *b)
{
    controller *me = (controller *)b;
    graph *g = &b->of->wiring;
    const wire measured = wire_formula(b, me->input, measure_of_error(me));
    const wire error = minus(g, wire_formula(b, me->setpoint, measure_of_error(me)), measured);
    const wire kp = wire_gain(me, me->kp, 0), ki = wire_gain(me, me->ki, -1);
    const limits bounds = wire_limits(b, me->min, me->max);
    const wire integral = add_state(b, INTEGRAL, wire_initial(b, me->initial, b->measure));
    const wire wanted =
        plus(g, plus(g, weighted(g, error, kp), integral), derivative_term(me, measured, kp));
    const wire output = within(g, wanted, bounds);
    const wire speed = me->tracking ? constant(g, b->of->ticks_per_unit / (double)me->tracking)
                                    : ratio_or_zero(g, ki, kp);
    const bool unwinds = me->anti_windup && output != wanted && ki != ZERO;
    const wire unwinding = unwinds ? weighted(g, minus(g, output, wanted), speed) : ZERO;
    const wire rate = plus(g, weighted(g, error, ki), unwinding);
    integrate_within(b, INTEGRAL, rate, unwinds && speed == ZERO ? bounds : (limits){0});
    show(b, OUTPUT, output);
    show(b, INTEGRAL_TERM, integral);
}

static const throng_metric_def pid_metrics[] = {
    FIRST_GAUGE("value", "Its output, which its name alone also means."),
    GAUGE(1, "integral", 0, "The integral term, in the unit of the output."),
    {0}};

static bool build_pid(throng_section *section)
{
    static const block_type type = {BLOCK_ENTITY(pid_metrics), .cells = {"integral", "smoothed"},
                                    .infer = infer_pid, .wire_up = wire_pid};
    const controller *me = throng_section_object(section);
    if (!me->kp && !me->ki && !me->kd)
        return throng_section_error(section, NULL, "it has no gain\n  give kp, ki or kd");
    return block_build(section, &type);
}

static const throng_key_def pid_keys[] = {
    {EQUATION("input", controller, input), .required = true, .help = "The value that it controls."},
    {EQUATION("setpoint", controller, setpoint), .required = true,
     .help = "What that should be. The error is setpoint - input."},
    {EQUATION("kp", controller, kp), .help = "The gain on the error."},
    {EQUATION("ki", controller, ki), .help = "The gain on the error's integral."},
    {EQUATION("kd", controller, kd), .help = "The gain on the input's rate of falling."},
    {EQUATION("min", controller, min), .help = "The least output."},
    {EQUATION("max", controller, max), .help = "The most output."},
    {EQUATION("initial", controller, initial), .fallback = "0", .fixed = true,
     .help = "The integral term at time 0; without ki, a constant bias."},
    {"reverse", THRONG_KEY_FLAG, offsetof(controller, reverse), .fallback = "no",
     .help = "Whether the output rises with the input, as a cooler's or a queue's staffing does."},
    {"anti_windup", THRONG_KEY_FLAG, offsetof(controller, anti_windup), .fallback = "yes",
     .help = "Whether the integral is kept from growing while the output is at a limit."},
    {"tracking", THRONG_KEY_TIME, offsetof(controller, tracking),
     .help = "The time constant with which that is done; by default, kp / ki."},
    {"filter", THRONG_KEY_TIME, offsetof(controller, filter),
     .help = "The time constant that smooths the input for kd; by default, kd / kp / 10."},
    UNIT_KEY,
    PLACE_KEY,
    {0}};

const throng_section_kind throng_pid_kind = {
    .name = "pid",
    .help = "A proportional, integral and derivative controller, with limits and anti-windup.",
    .keys = pid_keys,
    .build = build_pid,
    BLOCK_KIND(controller, pid_metrics, "value"),
    .palette = {.heading = "Signals", .starter = "input = 0\nsetpoint = 1\nkp = 1"}};

/* ---- [relay] ---- */

typedef struct {
    block common;
    const throng_formula *input, *on, *off;
    bool initial;
} relay;

static void wire_relay(block *b)
{
    const relay *me = (const relay *)b;
    graph *g = &b->of->wiring;
    const throng_measure measure =
        firmer(measure_of(me->input), firmer(measure_of(me->on), measure_of(me->off)));
    const wire given = wire_formula(b, me->input, measure);
    const wire on = wire_formula(b, me->on, measure), off = wire_formula(b, me->off, measure);
    const wire side = choose(g, is_less(g, on, off), constant(g, -1), ONE);
    const wire turns_on = is_at_most(g, times(g, minus(g, on, given), side), ZERO);
    const wire turns_off = is_at_most(g, times(g, minus(g, given, off), side), ZERO);
    const wire was = add_held(b, 0, constant(g, me->initial));
    const wire is_on = either(g, turns_on, both(g, was, untrue(g, turns_off)));
    add_jump(b, turns_on, was, ONE);
    add_jump(b, untrue(g, is_on), was, ZERO);
    show(b, 0, is_on);
}

static bool build_relay(throng_section *section)
{
    static const block_type type = {BLOCK_ENTITY(value_metrics), .cells = {"value"},
                                    .wire_up = wire_relay};
    return block_build(section, &type);
}

static const throng_key_def relay_keys[] = {
    {EQUATION("input", relay, input), .required = true, .help = "What it watches."},
    {EQUATION("on", relay, on), .required = true,
     .help =
         "It turns to 1 when the input reaches this. Below `off`, it works as a heater's does."},
    {EQUATION("off", relay, off), .required = true,
     .help = "It turns to 0 when the input reaches this."},
    {"initial", THRONG_KEY_FLAG, offsetof(relay, initial), .fallback = "off", .fixed = true,
     .help = "Whether it is on at first, if the input is between the two."},
    PLACE_KEY,
    {0}};

const throng_section_kind throng_relay_kind = {
    .name = "relay",
    .help = "A switch with two thresholds, such as a thermostat.",
    .keys = relay_keys,
    .build = build_relay,
    BLOCK_KIND(relay, value_metrics, "value"),
    .palette = {.heading = "Signals", .starter = "input = 0\non = 0.5\noff = -0.5"}};

/* ---- [breakpoint] ---- */

typedef struct {
    block common;
    const throng_formula *when;
    bool stop;
} breakpoint;

enum { HOLDS, HITS, FIRST_HIT, LAST_HIT };

static void wire_breakpoint(block *b)
{
    const breakpoint *me = (const breakpoint *)b;
    diagram *d = b->of;
    graph *g = &d->wiring;
    const wire holds = wire_formula(b, me->when, throng_plain_number);
    const wire fires = rising_edge(b, HOLDS, holds);
    const wire hits = add_held(b, HITS, ZERO), never = constant(g, NAN);
    const wire first = add_held(b, FIRST_HIT, never), last = add_held(b, LAST_HIT, never);
    add_jump(b, both(g, fires, is_equal(g, hits, ZERO)), first, d->now);
    add_jump(b, fires, last, d->now);
    add_jump(b, fires, hits, plus(g, hits, ONE));
    if (!g->exhausted)
        d->jumps.items[d->jumps.count - 1].causes = me->stop ? EFFECT_STOP : EFFECT_PAUSE;
    show(b, HOLDS, holds);
    show(b, HITS, hits);
    show(b, FIRST_HIT, first);
    show(b, LAST_HIT, last);
}

static const throng_metric_def breakpoint_metrics[] = {
    FIRST_GAUGE("value", "1 while its condition holds, else 0."),
    GAUGE(1, "count", 0, "How often its condition has become true, since time 0."),
    GAUGE(2, "first", 1, "When it first did."),
    GAUGE(3, "last", 1, "When it last did."),
    {0}};

static bool build_breakpoint(throng_section *section)
{
    static const block_type type = {BLOCK_ENTITY(breakpoint_metrics),
                                    {"", "", "time", "time"},
                                    {"held", "count", "first", "last"},
                                    .wire_up = wire_breakpoint};
    return block_build(section, &type);
}

static const throng_key_def breakpoint_keys[] = {
    {EQUATION("when", breakpoint, when), .required = true, .is_condition = true,
     .help = "The debugger and the window pause at the tick at which this becomes true."},
    {"stop", THRONG_KEY_FLAG, offsetof(breakpoint, stop), .fallback = "no",
     .help = "Whether the run ends there. If not, a plain run notes the time and goes on."},
    PLACE_KEY,
    {0}};

const throng_section_kind throng_breakpoint_kind = {
    .name = "breakpoint",
    .help = "Notes when a condition becomes true, and pauses or ends the run there.",
    .keys = breakpoint_keys,
    .build = build_breakpoint,
    BLOCK_KIND(breakpoint, breakpoint_metrics, "value"),
    .palette = {.heading = "Signals", .starter = "when = now > 100"}};
