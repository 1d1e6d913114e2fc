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
    bool held_up;             /* its last item found the stop full, and waited */
    int64_t instant_arrivals; /* in a row, at `instant` */
    throng_time instant;
    throng_durations intervals;
} maker;

static OUT_OF_LINE throng_wait arrive_at_once(throng_agent *self, const source *origin, maker *me)
{
    if (me->instant != throng_now(self))
        me->instant_arrivals = 0;
    me->instant = throng_now(self);
    if (origin->limit == THRONG_UNLIMITED &&
        ++me->instant_arrivals > MAX_INSTANT_ARRIVALS + origin->at.net->finite_places)
        throng_section_error(origin->at.section, "interval",
                             "arrivals take no time and never stop, so the clock cannot advance\n"
                             "  give an interval above 0, a limit, or when_full = wait before a "
                             "queue that fills");
    return throng_sleep(self, 0);
}

static HOT throng_wait await_arrival(throng_agent *self, const source *origin, maker *me,
                                     throng_stream *stream)
{
    if (UNLIKELY(me->made == origin->limit))
        return throng_end();
    if (UNLIKELY(!origin->interval))
        return throng_sleep_until(self, origin->times.items[me->made]);
    const throng_time gap = throng_next_duration(&me->intervals, origin->interval, self, stream);
    return UNLIKELY(gap == 0) ? arrive_at_once(self, origin, me) : throng_sleep(self, gap);
}

static void note_waiting(throng_agent *self, source *origin, maker *me, bool waiting)
{
    me->held_up = waiting;
    throng_enter(self, &origin->at.guard);
    origin->waiting = waiting;
    throng_leave_quietly(self, &origin->at.guard);
}

static OUT_OF_LINE throng_wait find_full(throng_agent *self, source *origin, maker *me, queue *stop)
{
    if (origin->when_full == WHEN_FULL_WAIT) {
        note_waiting(self, origin, me, true);
        return throng_call(&stop->offer);
    }
    throng_enter(self, &origin->at.guard);
    origin->lost++;
    station_tell(self, THRONG_EVENT_LOSS, me->hands.item, origin->at.node, stop->at.node);
    throng_leave_quietly(self, &origin->at.guard);
    throng_release(self, me->hands.item, throng_end());
    return await_arrival(self, origin, me, throng_random(self));
}

static throng_wait source_step(throng_agent *self)
{
    maker *me = throng_state(self);
    source *origin = (source *)me->hands.home;

    if (UNLIKELY(me->held_up)) {
        note_waiting(self, origin, me, false);
        return await_arrival(self, origin, me, throng_random(self));
    }

    const throng_key key = throng_key_of_child(throng_my_key(self), (uint64_t)me->made++);
    const throng_handle created = item_create(self, &origin->at, key);
    if (UNLIKELY(!created))
        return throng_end();
    me->hands.item = created;
    throng_enter(self, &origin->at.guard);
    origin->created++;
    throng_leave_quietly(self, &origin->at.guard);

    station *stop = station_route(self, &origin->at, created);
    if (UNLIKELY(!station_deliver(self, &origin->at, created, stop)))
        return find_full(self, origin, me, (queue *)stop);
    return await_arrival(self, origin, me, throng_random(self));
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
    throng_stream *stream = throng_random_of(self, agent);
    throng_release(self, agent,
                   origin->first && origin->limit > 0
                       ? throng_sleep(self, throng_formula_duration(origin->first, self, stream))
                       : await_arrival(self, origin, state, stream));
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
