/* The [run] section, which sets the clock and makes the simulation. */
#include "model/run_section.h"

#include "model/keys.h"
#include "model/units.h"
#include "throng/equations.h"
#include "throng/watch.h"

#include <math.h>

enum { TICKS_PER_UNIT_AT_LEAST = 1000000000 };

typedef struct {
    throng_time until, warmup;
    uint64_t seed, schedule_seed;
    throng_order order;
    throng_time skew;
    int time_unit;
    double tick, pace;
    int64_t max_agents;
    throng_on_deadlock on_deadlock;
    throng_counts limits;
    throng_stepping stepping;
} run_settings;

typedef enum {
    UNTIL,
    ARRIVALS,
    ENTRIES,
    EXITS,
    WARMUP,
    SEED,
    TIME_UNIT,
    TICK,
    PACE,
    MAX_AGENTS,
    ON_DEADLOCK,
    ORDER,
    SCHEDULE_SEED,
    SKEW,
    STEP,
    TOLERANCE,
    KEYS
} run_key;

static const throng_key_def RUN_KEYS[KEYS + 1] = {
    [UNTIL] = {"until", THRONG_KEY_TIME, offsetof(run_settings, until), .topic = "Time",
               .usual_max = 400,
               .help =
                   "When the run ends. Without it, the run ends when nothing is left to happen."},
    [ARRIVALS] = {"until_arrivals", THRONG_KEY_LIMIT, offsetof(run_settings, limits.arrivals),
                  .fallback = "unlimited", .min = 1, .max = INFINITY,
                  .help = "It also ends once sources have created this many items since warm-up."},
    [ENTRIES] = {"until_entries", THRONG_KEY_LIMIT, offsetof(run_settings, limits.entries),
                 .fallback = "unlimited", .min = 1, .max = INFINITY,
                 .help = "Or once items have entered queues this many times."},
    [EXITS] = {"until_exits", THRONG_KEY_LIMIT, offsetof(run_settings, limits.exits),
               .fallback = "unlimited", .min = 1, .max = INFINITY,
               .help = "Or once this many have reached sinks."},
    [WARMUP] = {"warmup", THRONG_KEY_TIME, offsetof(run_settings, warmup), .fallback = "0",
                .topic = "Time", .help = "Statistics leave out what happens before this time."},
    [SEED] = {"seed", THRONG_KEY_INTEGER, offsetof(run_settings, seed), .fallback = "1",
              .topic = "Chance",
              .help = "Chooses the random numbers; any whole number from 0 to 2^64 - 1."},
    [TIME_UNIT] = {"time_unit", THRONG_KEY_CHOICE, offsetof(run_settings, time_unit),
                   .topic = "Time", .fallback = "s", .words = "ns us ms s min h day week year",
                   .fixed = true,
                   .help = "The unit of times that are written without one, and of all results."},
    [TICK] = {"tick", THRONG_KEY_NUMBER, offsetof(run_settings, tick), .unit = "time",
              .fixed = true,
              .help = "The clock's resolution, a power of ten of a second; by default the largest "
                      "that is at most a billionth of time_unit."},
    [PACE] = {"pace", THRONG_KEY_NUMBER, offsetof(run_settings, pace), .unit = "s", .topic = "Time",
              .fallback = "100 ms", .min = 1e-9, .max = 1e9,
              .help = "The wall time of one time unit, on `realtime` and in a paced view."},
    [MAX_AGENTS] = {"max_agents", THRONG_KEY_INTEGER, offsetof(run_settings, max_agents),
                    .fallback = "50000000", .min = 1, .max = INT32_MAX,
                    .help = "The run stops with an error rather than have more agents alive."},
    [ON_DEADLOCK] = {"on_deadlock", THRONG_KEY_CHOICE, offsetof(run_settings, on_deadlock),
                     .fallback = "continue", .words = "continue stop",
                     .help = "Whether the rest of the model goes on after a part has deadlocked."},
    [ORDER] = {"order", THRONG_KEY_CHOICE, offsetof(run_settings, order), .fallback = "shuffled",
               .topic = "Chance", .words = "shuffled oldest newest place", .fixed = true,
               .help = "Who goes first among agents that are due together; not on `realtime`."},
    [SCHEDULE_SEED] = {"schedule_seed", THRONG_KEY_INTEGER, offsetof(run_settings, schedule_seed),
                       .fallback = "0",
                       .help =
                           "On `fibers`: shuffles ties anew, and leaves the model's draws alone."},
    [SKEW] = {"skew", THRONG_KEY_TIME, offsetof(run_settings, skew), .fallback = "0",
              .help = "On `threads`: how far apart the clocks of running agents may drift."},
    [STEP] =
        {"step", THRONG_KEY_TIME, offsetof(run_settings, stepping.longest), .fallback = "1",
         .help =
             "The longest step of signals, which take shorter ones wherever accuracy needs them."},
    [TOLERANCE] = {"tolerance", THRONG_KEY_NUMBER, offsetof(run_settings, stepping.tolerance),
                   .fallback = "1e-8", .min = 1e-13, .max = 1e-3,
                   .help = "The relative error that one step of signals may make."},
};

const throng_section_kind throng_run_kind = {
    .name = "run",
    .help = "How long the model runs, its clock, and its random numbers.",
    .single = true,
    .object_size = sizeof(run_settings),
    .keys = RUN_KEYS,
    .metrics = throng_run_metrics,
    .palette = {.heading = "Model", .starter = "until = 1000", .glyph = "⚙", .colour = 0x97a6ba},
};

static span text_of(const throng_section *section, run_key key)
{
    const setting *given = section_setting(section, &RUN_KEYS[key]);
    return given ? given->value : span_of(RUN_KEYS[key].fallback);
}

static bool read_unit(span text, number *seconds)
{
    unit measure;
    if (!unit_take(&text, number_whole(1), &measure) || text.length ||
        !dimension_same(measure.dimension, dimension_of_time(1)))
        return false;
    *seconds = measure.size;
    return true;
}

/* A choice, but in any of a unit's spellings, and also as `1 min`. */
static bool read_time_unit(throng_section *section)
{
    throng_model *model = section->model;
    span text = text_of(section, TIME_UNIT);
    if (span_is(span_digits(text), "1"))
        text = span_skip_spaces(span_after(text, 1));
    span choices = span_of(RUN_KEYS[TIME_UNIT].words);
    number wanted = {0};
    if (read_unit(text, &wanted)) {
        for (span choice; span_take_word(&choices, &choice);) {
            if (read_unit(choice, &model->time_unit) && model->time_unit.value == wanted.value) {
                model->time_unit_name = span_copy(&model->memory, choice);
                return model->time_unit_name || model_out_of_memory(model);
            }
        }
    }
    return key_fill(section, &RUN_KEYS[TIME_UNIT]); /* which lists the choices */
}

static bool is_power_of_ten(number x)
{
    if (x.top != 1 && x.bottom != 1)
        return false;
    wide_integer rest = x.top * x.bottom;
    while (rest >= 10 && rest % 10 == 0)
        rest /= 10;
    return rest == 1;
}

static bool read_tick(throng_section *section)
{
    throng_model *model = section->model;
    const number ten = number_whole(10);
    if (!section_setting(section, &RUN_KEYS[TICK])) {
        number ticks = model->time_unit;
        while (ticks.value < TICKS_PER_UNIT_AT_LEAST)
            ticks = number_multiply(ticks, ten);
        return number_round(ticks, &model->ticks_per_unit);
    }
    number tick = {0};
    if (!key_read_number(section, &RUN_KEYS[TICK], text_of(section, TICK), &tick))
        return false;
    const number seconds = number_multiply(tick, model->time_unit);
    if (!is_power_of_ten(seconds))
        return throng_section_error(section, "tick",
                                    "%g s is not a power of ten of a second\n"
                                    "  give one such as 1 us, 10 ms or 1 s",
                                    seconds.value);
    const number ticks = number_divide(number_whole(1), tick);
    if (!number_is_whole(ticks) || !number_round(ticks, &model->ticks_per_unit))
        return throng_section_error(section, "tick",
                                    "the time unit, 1 %s, would be %g ticks\n"
                                    "  give a tick that makes that a whole number below 9e18",
                                    model->time_unit_name, ticks.value);
    return true;
}

/* Unsigned, unlike other whole numbers. */
static bool read_seed(const throng_section *section, run_key key, uint64_t *seed)
{
    const span text = text_of(section, key);
    number value = {0};
    if (!key_read_number(section, &RUN_KEYS[key], text, &value))
        return false;
    if (!number_is_whole(value) || value.top < 0 || value.top > UINT64_MAX)
        return throng_section_error(section, RUN_KEYS[key].name,
                                    "%.*s cannot be a seed\n"
                                    "  give a whole number from 0 to 18446744073709551615",
                                    SHOWN(text));
    *seed = (uint64_t)value.top;
    return true;
}

static bool read_period(throng_section *section, bool goes_on)
{
    run_settings *run = section->object;
    const setting *until = section_setting(section, &RUN_KEYS[UNTIL]);
    run->until = THRONG_NEVER;
    if (until && span_position(until->value, "unlimited never") < 0 &&
        !key_fill(section, &RUN_KEYS[UNTIL]))
        return false;
    if (!key_fill(section, &RUN_KEYS[WARMUP]))
        return false;
    if (goes_on || !until || !run->warmup || run->warmup < run->until)
        return true;
    const throng_model *model = section->model;
    const double ticks_per_unit = (double)model->ticks_per_unit;
    return throng_section_error(section, until->override ? "until" : "warmup",
                                "warmup (%.9g %s) is not before until (%.9g %s), so nothing would "
                                "be measured\n  shorten run.warmup, or lengthen run.until",
                                (double)run->warmup / ticks_per_unit, model->time_unit_name,
                                (double)run->until / ticks_per_unit, model->time_unit_name);
}

/* A default suits any engine, so that an option can undo what a file says. */
static bool read_ordering(throng_section *section, throng_engine engine)
{
    run_settings *run = section->object;
    if (!key_fill(section, &RUN_KEYS[ORDER]) || !key_fill(section, &RUN_KEYS[SKEW]) ||
        !read_seed(section, SCHEDULE_SEED, &run->schedule_seed))
        return false;
    if (run->order != THRONG_SHUFFLED && engine == THRONG_REALTIME)
        return throng_section_error(
            section, "order",
            "on realtime nobody is put in order, as each agent has its own clock\n"
            "  use --engine fibers or --engine threads");
    if (run->schedule_seed && engine != THRONG_FIBERS)
        return throng_section_error(section, "schedule_seed",
                                    "on %s a race settles each tie, and no seed does\n"
                                    "  use --engine fibers",
                                    throng_engine_name(engine));
    if (run->schedule_seed &&
        (run->order == THRONG_OLDEST_FIRST || run->order == THRONG_NEWEST_FIRST))
        return throng_section_error(section, "schedule_seed",
                                    "the order `%s` leaves no tie to chance\n"
                                    "  leave out the schedule's seed, or use --order shuffled",
                                    throng_order_name(run->order));
    if (run->skew && engine != THRONG_THREADS)
        return throng_section_error(section, "skew", "%s\n  use --engine threads, or --skew 0",
                                    engine == THRONG_FIBERS
                                        ? "on fibers all agents share one clock"
                                        : "on realtime clocks run free already");
    return true;
}

static bool read_stepping(throng_section *section)
{
    const run_settings *run = section->object;
    return key_fill(section, &RUN_KEYS[STEP]) && key_fill(section, &RUN_KEYS[TOLERANCE]) &&
           (run->stepping.longest > 0 || !section_setting(section, &RUN_KEYS[STEP]) ||
            throng_section_error(section, "step",
                                 "a step must take at least a tick\n"
                                 "  give a longer one, or leave it out"));
}

bool run_section_check(const throng_section *section)
{
    const run_settings *run = section->object;
    return run->order != THRONG_BY_PLACE || throng_scenery_of(section->model->sim)->width > 0 ||
           throng_section_error(section, "order",
                                "the model has no [grid], so its agents have no place\n"
                                "  use the order shuffled, oldest or newest");
}

bool run_section_start(throng_section *section, const throng_load_options *options)
{
    throng_model *model = section->model;
    run_settings *run = section->object;
    if (!read_time_unit(section) || !read_tick(section) ||
        !read_period(section, options->goes_on) || !read_seed(section, SEED, &run->seed) ||
        !read_ordering(section, options->engine) || !read_stepping(section) ||
        !key_fill(section, &RUN_KEYS[PACE]) || !key_fill(section, &RUN_KEYS[MAX_AGENTS]) ||
        !key_fill(section, &RUN_KEYS[ON_DEADLOCK]))
        return false;
    for (run_key limit = ARRIVALS; limit <= EXITS; limit++)
        if (!key_fill(section, &RUN_KEYS[limit]))
            return false;

    throng_sim_def def = throng_sim_defaults();
    def.engine = options->engine;
    def.workers = options->workers;
    def.lodging = options->lodging;
    def.locking = options->locking;
    def.rules = options->rules;
    def.seed = run->seed;
    def.ticks_per_unit = model->ticks_per_unit;
    def.time_unit = model->time_unit_name;
    def.until = run->until;
    def.warmup = run->warmup;
    def.max_agents = run->max_agents;
    def.pace = run->pace;
    def.order = run->order;
    def.schedule_seed = run->schedule_seed;
    def.skew = run->skew;
    model->sim = throng_sim_create(&def, &model->early_failure);
    return model->sim != NULL;
}

throng_on_deadlock throng_section_on_deadlock(const throng_section *any)
{
    const run_settings *run = any->model->rolls[0].first->object;
    return run->on_deadlock;
}

throng_counts throng_section_limits(const throng_section *any)
{
    const run_settings *run = any->model->rolls[0].first->object;
    return run->limits;
}

throng_stepping throng_section_stepping(const throng_section *any)
{
    const run_settings *run = any->model->rolls[0].first->object;
    return run->stepping;
}
