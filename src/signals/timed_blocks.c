/* The blocks that keep time: [delay], [sample] and [wave]. */
#include "signals/wiring.h"

#include <math.h>

enum { FEWEST_TICKS = 4 };

static bool is_long_enough(const throng_section *section, const char *key, throng_time time)
{
    return time >= FEWEST_TICKS ||
           throng_section_error(section, key, "it is 0, or only a few ticks\n  give a longer time");
}

/* ---- [delay] and [sample] ---- */

typedef struct {
    block common;
    const throng_formula *input, *initial;
    throng_time time;
    history past;
} laggard;

static throng_measure infer_laggard(const block *b)
{
    const laggard *me = (const laggard *)b;
    return firmer(measure_of(me->input), measure_of(me->initial));
}

static void wire_delay(block *b)
{
    laggard *me = (laggard *)b;
    diagram *d = b->of;
    graph *g = &d->wiring;
    const wire given = wire_formula(b, me->input, b->measure);
    if (me->time == 0) {
        show(b, 0, given);
        return;
    }
    me->past = (history){me->time, .input = given, .owner = b->index};
    b->past = &me->past;
    g->exhausted |= !ARRAY_PUSH(d->histories, b->past);
    const wire has_past =
        is_less(g, ZERO, wire_source(d, (source){SOURCE_HAS_PAST, .past = b->past}));
    const wire before =
        add_held(b, 0, me->initial ? wire_initial(b, me->initial, b->measure) : given);
    g->vertices.items[before].steady = true;
    show(b, 0, choose(g, has_past, wire_source(d, (source){SOURCE_PAST, .past = b->past}), before));
}

static bool build_delay(throng_section *section)
{
    static const block_type type = {BLOCK_ENTITY(value_metrics), .cells = {"before"},
                                    .infer = infer_laggard, .wire_up = wire_delay};
    const laggard *me = throng_section_object(section);
    return (me->time == 0 || is_long_enough(section, "by", me->time)) &&
           block_build(section, &type);
}

static const throng_key_def delay_keys[] = {
    {EQUATION("input", laggard, input), .required = true, .help = "What it delays."},
    {"by", THRONG_KEY_TIME, offsetof(laggard, time), .required = true, .fixed = true,
     .help = "How long ago its input had its value."},
    {EQUATION("initial", laggard, initial), .fixed = true,
     .help = "Its value until then; by default, its input's at time 0."},
    UNIT_KEY,
    PLACE_KEY,
    {0}};

const throng_section_kind throng_delay_kind = {
    .name = "delay",
    .help = "What its input was a fixed time ago.",
    .keys = delay_keys,
    .build = build_delay,
    BLOCK_KIND(laggard, value_metrics, "value"),
    .palette = {.heading = "Signals", .starter = "input = 0\nby = 10"}};

enum { SAMPLE, SAMPLES_TAKEN };

static void wire_sample(block *b)
{
    const laggard *me = (const laggard *)b;
    graph *g = &b->of->wiring;
    const wire given = wire_renewed(b->of, me->input, b->measure, me->time);
    const wire sample =
        add_held(b, SAMPLE, me->initial ? wire_initial(b, me->initial, b->measure) : given);
    const wire periods = wire_input(b->of, (input){INPUT_PERIODS, .period = me->time});
    const wire taken = add_held(b, SAMPLES_TAKEN, periods);
    const wire due = untrue(g, is_equal(g, periods, taken));
    add_jump(b, due, sample, given);
    add_jump(b, due, taken, periods);
    show(b, 0, sample);
}

static bool build_sample(throng_section *section)
{
    static const block_type type = {BLOCK_ENTITY(value_metrics), .cells = {"value", "taken"},
                                    .infer = infer_laggard, .wire_up = wire_sample};
    const laggard *me = throng_section_object(section);
    return (me->time > 0 || is_long_enough(section, "every", 0)) && block_build(section, &type);
}

static const throng_key_def sample_keys[] = {
    {EQUATION("input", laggard, input), .required = true,
     .help = "What it reads, which may draw at random, or name the sample itself."},
    {"every", THRONG_KEY_TIME, offsetof(laggard, time), .required = true,
     .help = "The time between readings."},
    {EQUATION("initial", laggard, initial), .fixed = true,
     .help = "Its value in the first period; by default, its input's at time 0."},
    UNIT_KEY,
    PLACE_KEY,
    {0}};

const throng_section_kind throng_sample_kind = {
    .name = "sample",
    .help = "Reads its input at set times, and holds it in between.",
    .keys = sample_keys,
    .build = build_sample,
    BLOCK_KIND(laggard, value_metrics, "value"),
    .palette = {.heading = "Signals", .starter = "input = 0\nevery = 5"}};

/* ---- [wave] ---- */

typedef struct {
    block common;
    source_type shape;
    const throng_formula *amplitude, *offset;
    throng_time period, shift;
    double duty;
} generator;

static throng_measure infer_wave(const block *b)
{
    const generator *me = (const generator *)b;
    return firmer(measure_of(me->amplitude), measure_of(me->offset));
}

static void wire_wave(block *b)
{
    const generator *me = (const generator *)b;
    graph *g = &b->of->wiring;
    const throng_time high = me->duty < 1 ? llround(me->duty * (double)me->period) : me->period;
    const wire wave = wire_source(
        b->of, (source){me->shape, .period = me->period, .shift = me->shift, .high = high});
    const wire swing = times(g, wire_formula(b, me->amplitude, b->measure), wave);
    show(b, 0, plus(g, swing, wire_formula(b, me->offset, b->measure)));
}

static bool build_wave(throng_section *section)
{
    static const block_type type = {BLOCK_ENTITY(value_metrics), .infer = infer_wave,
                                    .wire_up = wire_wave};
    const generator *me = throng_section_object(section);
    if (me->shape != SOURCE_SQUARE && me->duty != 0.5)
        return throng_section_error(
            section, "duty", "only a square wave has one\n  add `shape = square`, or leave it out");
    return is_long_enough(section, "period", me->period) && block_build(section, &type);
}

static const throng_key_def wave_keys[] = {
    {"shape", THRONG_KEY_CHOICE, offsetof(generator, shape), .fallback = "sine",
     .words = "sine square triangle sawtooth",
     .help = "A sine and a triangle start in the middle and rise; a square starts high, and a "
             "sawtooth low."},
    {"period", THRONG_KEY_TIME, offsetof(generator, period), .required = true,
     .help = "It repeats after this long."},
    {EQUATION("amplitude", generator, amplitude), .fallback = "1",
     .help = "How far it swings to either side."},
    {EQUATION("offset", generator, offset), .fallback = "0", .help = "What it swings around."},
    {"shift", THRONG_KEY_TIME, offsetof(generator, shift), .fallback = "0",
     .help = "A period starts at this time."},
    {"duty", THRONG_KEY_NUMBER, offsetof(generator, duty), .fallback = "50%", .max = 1,
     .help = "The share of a period for which a square wave is high."},
    UNIT_KEY,
    PLACE_KEY,
    {0}};

const throng_section_kind throng_wave_kind = {
    .name = "wave",
    .help = "A sine, square, triangle or sawtooth wave.",
    .keys = wave_keys,
    .build = build_wave,
    BLOCK_KIND(generator, value_metrics, "value"),
    .palette = {.heading = "Signals", .starter = "period = 60"}};
