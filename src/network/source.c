/* Sources: the agent that creates items, and its [source] section. */
#include "base/compiler.h"
#include "network/network.h"

#include <math.h>

/* Arrivals at one instant, beyond the network's places, that show a source to be endless. */
enum { MAX_INSTANT_ARRIVALS = 100000 };

typedef enum { WHEN_FULL_LOSE, WHEN_FULL_WAIT } when_full;

typedef struct {
    station at;
    int64_t created, lost; /* under the guard */
    bool waiting;          /* likewise */

    const throng_formula *interval, *first;
    throng_times times;
    int64_t limit;
    when_full when_full;
} source;

typedef struct {
    carrier hands;
    int64_t made;
    int64_t instant_arrivals; /* in a row, at `instant` */
    throng_time instant;
} maker;

static COLD void check_for_flood(throng_agent *self, const source *origin, maker *me)
{
    if (me->instant != throng_now(self))
        me->instant_arrivals = 0;
    me->instant = throng_now(self);
    if (++me->instant_arrivals > MAX_INSTANT_ARRIVALS + origin->at.net->finite_places)
        throng_section_error(origin->at.section, "interval",
                             "arrivals take no time and never stop, so the clock cannot advance\n"
                             "  give an interval above 0, a limit, or when_full = wait before a "
                             "queue that fills");
}

static inline throng_wait await_arrival(throng_agent *self, const source *origin, maker *me,
                                        const throng_formula *gap, throng_stream *stream)
{
    if (UNLIKELY(me->made == origin->limit))
        return throng_end();
    if (UNLIKELY(!gap))
        return throng_sleep_until(self, origin->times.items[me->made]);
    const throng_time duration = throng_formula_duration(gap, self, stream);
    if (UNLIKELY(duration == 0) && origin->limit == THRONG_UNLIMITED)
        check_for_flood(self, origin, me);
    return throng_sleep(self, duration);
}

static void note_waiting(throng_agent *self, source *origin, maker *me, bool waiting)
{
    me->hands.held_up = waiting;
    throng_enter(self, &origin->at.guard);
    origin->waiting = waiting;
    throng_leave_quietly(self, &origin->at.guard);
}

static throng_wait source_step(throng_agent *self)
{
    maker *me = throng_state(self);
    source *origin = (source *)me->hands.home;

    if (UNLIKELY(me->hands.held_up)) {
        note_waiting(self, origin, me, false);
        return await_arrival(self, origin, me, origin->interval, throng_random(self));
    }

    const throng_key key =
        throng_key_of_child(throng_my_key(self), (uint64_t)me->made++);
    const throng_handle created = item_create(self, &origin->at, key);
    if (UNLIKELY(!created))
        return throng_end();
    me->hands.item = created;
    station *stop = station_route(self, &origin->at, created);
    const bool full = !station_deliver(self, &me->hands, stop);
    const bool lost = full && origin->when_full == WHEN_FULL_LOSE;

    throng_enter(self, &origin->at.guard);
    origin->created++;
    if (lost) {
        origin->lost++;
        throng_emit(self, THRONG_EVENT_LOSS, created, origin->at.node, stop->node);
    }
    throng_leave_quietly(self, &origin->at.guard);

    if (lost) {
        throng_release(self, created, throng_end());
    } else if (full) {
        note_waiting(self, origin, me, true);
        return throng_call(&((queue *)stop)->offer);
    }
    return await_arrival(self, origin, me, origin->interval, throng_random(self));
}

const throng_kind_def source_agent = {.name = "source",
                                      .state_size = sizeof(maker),
                                      .step = source_step,
                                      .phase = THRONG_PHASE_ARRIVAL};

/* ---- The section ---- */

static void start(throng_agent *self, void *object)
{
    source *origin = object;
    const throng_handle agent =
        throng_spawn(self, origin->at.net->sources, throng_section_key(origin->at.section));
    if (!agent)
        return;
    maker *state = throng_state_of(self, agent);
    *state = (maker){.hands.home = &origin->at};
    const throng_formula *gap = origin->first ? origin->first : origin->interval;
    throng_release(self, agent,
                   await_arrival(self, origin, state, gap, throng_random_of(self, agent)));
}

static double lost_fraction(throng_agent *self, const void *object)
{
    (void)self;
    const source *origin = object;
    return origin->created ? (double)origin->lost / (double)origin->created : NAN;
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    (void)self;
    const source *origin = object;
    frame->nodes[origin->at.node] = (throng_node_state){.count = origin->created,
                                                        .lost = origin->lost,
                                                        .blocked = origin->waiting,
                                                        .utilization = NAN};
}

double source_rate(const station *at)
{
    const source *origin = (const source *)at;
    if (origin->limit != THRONG_UNLIMITED)
        return 0;
    const double mean = throng_formula_mean(origin->interval);
    return mean > 0 ? 1 / mean : NAN;
}

static const throng_metric_def metrics[] = {
    {"created", THRONG_METRIC_COUNT, offsetof(source, created), NULL, 0,
     "Items created, lost ones too."},
    {"lost", THRONG_METRIC_COUNT, offsetof(source, lost), NULL, 0,
     "Items that found their first stop full, and were lost."},
    {"lost_fraction", THRONG_METRIC_COMPUTED, 0, lost_fraction, 0, "The share that was lost."},
    {0}};

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {
        .metrics = metrics, .start = start, .portray = portray};
    source *origin = throng_section_object(section);
    const bool listed = throng_section_has(section, "times");
    if (!listed && !origin->interval)
        return throng_section_error(section, NULL,
                                    "it does not say when items arrive\n"
                                    "  add `interval = exponential(2)`, or `times = 0, 5, 8`");
    if (listed && (origin->interval || origin->first))
        return throng_section_error(section, origin->interval ? "interval" : "first",
                                    "`times` already says when items arrive\n  remove one of them");
    if (listed && origin->limit > (int64_t)origin->times.count)
        origin->limit = (int64_t)origin->times.count;
    return station_build(section, (throng_node_def){.type = THRONG_NODE_SOURCE}, &entity);
}

static bool can_fill(const station *stop)
{
    return stop->type == THRONG_NODE_QUEUE && ((const queue *)stop)->places != THRONG_UNLIMITED;
}

static bool connect(throng_section *section)
{
    const source *origin = throng_section_object(section);
    if (!station_connect(section))
        return false;
    double interval = 0;
    if (origin->limit != THRONG_UNLIMITED ||
        !throng_formula_constant(origin->interval, &interval) || interval != 0)
        return true;
    for (size_t i = 0; origin->when_full == WHEN_FULL_WAIT && i < origin->at.hop_count; i++)
        if (can_fill(origin->at.hops[i].to))
            return true;
    return throng_section_error(section, "interval",
                                "endless arrivals at one instant would keep the clock from "
                                "advancing\n  give an interval above 0, a limit, or when_full = "
                                "wait before a queue with a capacity");
}

static const throng_key_def keys[] = {
    {"interval", THRONG_KEY_FORMULA, offsetof(source, interval), .unit = "time",
     .help = "The time from one arrival to the next."},
    {"first", THRONG_KEY_FORMULA, offsetof(source, first), .unit = "time",
     .help = "When the first item arrives; without it, after one interval."},
    {"times", THRONG_KEY_TIMES, offsetof(source, times),
     .help = "The times of all arrivals, in place of an interval."},
    {"limit", THRONG_KEY_LIMIT, offsetof(source, limit), .fallback = "unlimited", .max = INFINITY,
     .help = "How many items it creates in all."},
    {"to", THRONG_KEY_SHARES, offsetof(source, at.to), .required = true, .words = "queue sink",
     .help = "Where items go first: one stop, or several with their shares."},
    {"when_full", THRONG_KEY_CHOICE, offsetof(source, when_full), .fallback = "lose",
     .words = "lose wait",
     .help = "At a full queue an item is lost, or waits; the next interval starts once it is in."},
    {0}};

const throng_section_kind throng_source_kind = {.name = "source",
                                                .help = "Where items enter a queue network.",
                                                .object_size = sizeof(source),
                                                .keys = keys,
                                                .metrics = metrics,
                                                .build = build,
                                                .connect = connect,
                                                .review = survey_review};
