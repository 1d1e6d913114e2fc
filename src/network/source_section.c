/* The [source] section. */
#include "network/portrait.h"
#include "network/source.h"
#include "network/split.h"
#include "network/timetable.h"
#include "throng/equations.h"

#include <inttypes.h>
#include <math.h>

static double lost_fraction(throng_agent *self, const void *object)
{
    (void)self;
    const source *origin = object;
    return origin->created ? (double)origin->lost / (double)origin->created : NAN;
}

static const throng_metric_def metrics[] = {
    {"created", THRONG_METRIC_COUNT, offsetof(source, created), NULL, 0,
     "Items created, lost ones too."},
    {"lost", THRONG_METRIC_COUNT, offsetof(source, lost), NULL, 0,
     "Items that found their first stop full, and were lost."},
    {"lost_fraction", THRONG_METRIC_DERIVED, 0, lost_fraction, 0, "The share that was lost."},
    {0}};

static double waiting(throng_agent *self, const void *object)
{
    (void)self;
    return (double)((const source *)object)->waiting;
}

static const throng_metric_def waiting_metrics[] = {
    {"waiting", THRONG_METRIC_DERIVED, 0, waiting, 0,
     "With `when_full = wait`: items that it holds now."},
    {0}};

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const source *origin = object;
    throng_node_state *shown = &frame->nodes[origin->at.node];
    *shown = portrait_blank(self, origin->created);
    shown->lost = origin->lost;
    shown->blocked = origin->waiting;
    if (origin->held && origin->held->blocked_on)
        portrait_list(self, &origin->at, frame, origin->held->item,
                      portrait_leaving(origin->held->blocked_on));
}

/* Items made in a time unit, on average and for ever: 0 if it stops, and NAN if that is unknown. */
static double top_rate(const station *at)
{
    const source *origin = (const source *)at;
    if (origin->limit != THRONG_UNLIMITED)
        return 0;
    if (origin->population || origin->rate.formula)
        return NAN;
    const double unit =
        (double)throng_sim_settings(throng_section_sim(at->section))->ticks_per_unit;
    double arrivals = 0;
    if (origin->interval)
        arrivals = 1 / throng_formula_mean(origin->interval);
    else if (origin->rate.count)
        arrivals = rates_mean(&origin->rates) * unit;
    else if (origin->cycle)
        arrivals = (double)origin->times.count * unit / (double)origin->cycle;
    if (isinf(arrivals))
        return NAN;
    return origin->batch && arrivals != 0 ? arrivals * throng_formula_mean(origin->batch)
                                          : arrivals;
}

double source_supply(const source *origin)
{
    const double limit = origin->limit == THRONG_UNLIMITED ? INFINITY : (double)origin->limit;
    if (origin->population)
        return fmin(limit, (double)origin->population);
    return origin->interval || origin->rate.count || origin->rate.formula || origin->cycle ||
                   origin->batch
               ? limit
               : fmin(limit, (double)origin->times.count);
}

static bool refuse_both(const throng_section *section, const char *key, const char *other,
                        const char *reason)
{
    return !throng_section_has(section, key) || !throng_section_has(section, other) ||
           throng_section_error(section, key, "`%s` %s\n  remove one of them", other, reason);
}

static bool says_when(throng_section *section, source *origin)
{
    static const char *const ways[] = {"times_file", "times", "rate", "interval", "first"};
    const size_t calendars = 3;
    for (size_t i = 0; i < calendars; i++) {
        for (size_t k = i + 1; k < COUNT_OF(ways); k++)
            if (!refuse_both(section, ways[k], ways[i], "already says when items arrive"))
                return false;
        if (!refuse_both(section, "population", ways[i],
                         "says when items arrive, but a member's next arrival follows its last"))
            return false;
    }
    const bool filed = throng_section_has(section, "times_file");
    if (filed)
        origin->times = origin->filed_times;
    if (origin->rate.formula)
        return refuse_both(section, "cycle", "rate",
                           "follows a formula, which has no times to repeat");
    if (origin->rate.count)
        return schedule_fits_cycle(section, "rate", origin->rate, origin->cycle) &&
               rates_build(&origin->rates, throng_section_sim(section), origin->rate,
                           origin->cycle);
    if (!origin->interval && !filed && !throng_section_has(section, "times"))
        return throng_section_error(section, NULL,
                                    "it does not say when items arrive\n"
                                    "  add `interval = exponential(2)`, `rate = 30` or "
                                    "`times = 0, 5, 8`");
    return times_fit_cycle(section, filed ? "times_file" : "times", origin->times, origin->cycle);
}

static bool build(throng_section *section)
{
    static const station_def def = {.type = THRONG_NODE_SOURCE, .top_rate = top_rate};
    static const throng_entity_def entity = {.metrics = metrics,
                                             .prepare = source_prepare,
                                             .start = source_start,
                                             .keep = source_keep,
                                             .resume = source_resume,
                                             .portray = portray};
    static const throng_entity_def holding = {.metrics = waiting_metrics};
    source *origin = throng_section_object(section);
    const int64_t max_agents = throng_sim_settings(throng_section_sim(section))->max_agents;
    if (origin->population > max_agents)
        return throng_section_error(section, "population",
                                    "it is more than [run] max_agents, %" PRId64 "\n"
                                    "  use fewer, or raise that limit",
                                    max_agents);
    if (!says_when(section, origin) ||
        !refuse_both(section, "batch", "population", "has members that come one at a time") ||
        !station_build(section, &def, (throng_node_def){0}, &entity, NULL))
        return false;
    network *net = origin->at.net;
    origin->at.makes_items = true;
    net->has_itineraries |= origin->stops.count > 0;
    origin->equips = origin->batch || origin->population || origin->priority || origin->size ||
                     origin->stream || origin->destination_shares.count || origin->stops.count;
    net->detailed |= origin->equips;
    origin->pace = origin->rate.formula;
    if (origin->interval && !origin->population && isnan(throng_formula_mean(origin->interval)) &&
        !throng_has_first_rules(throng_section_sim(section)) &&
        !(origin->pace = throng_formula_hazard(origin->interval)))
        return false;
    net->elaborate |= origin->pace != NULL;
    return origin->when_full != WHEN_FULL_WAIT ||
           section_add_metrics(section, &holding, origin, origin->at.guard);
}

static bool plan_itinerary(throng_section *section, source *origin)
{
    const throng_shares list = origin->stops;
    if (list.weighted)
        return throng_section_error(section, "itinerary",
                                    "a stop has a number\n  list the stops alone, in their order");
    station **stops = throng_alloc(throng_section_sim(section), list.count, sizeof(station *));
    station *from = &origin->at;
    for (size_t i = 0; stops && i < list.count; from = stops[i++]) {
        stops[i] = station_of(list.items[i].target);
        if (from->type == THRONG_NODE_SPLIT && (station *)((splitter *)from)->join == stops[i])
            continue;
        if (from->type == THRONG_NODE_SINK || from->type == THRONG_NODE_SPLIT)
            return throng_section_error(
                section, "itinerary", "%s %s\n  %s", throng_section_name(from->section),
                from->type == THRONG_NODE_SINK ? "is a sink, so no item gets to the stops after it"
                                               : "is a split, which has stops of its own",
                from->type == THRONG_NODE_SINK ? "put it last"
                                               : "name its join next, or put it last");
        if (from->onward.rule != CHOOSE_FASTEST && !station_link(from, stops[i], NAN))
            return false;
    }
    origin->plan = (itinerary){stops, list.count};
    return stops;
}

static bool leads_to_a_limit(const source *origin)
{
    for (size_t i = 0; origin->when_full == WHEN_FULL_WAIT && i < origin->at.links.count; i++) {
        const station *stop = origin->at.links.items[i].to;
        if (stop->places != THRONG_UNLIMITED ||
            (stop->type != THRONG_NODE_QUEUE && stop->type != THRONG_NODE_SINK))
            return true;
    }
    return false;
}

static bool connect(throng_section *section)
{
    source *origin = throng_section_object(section);
    if (origin->destination_shares.count > 1 && !origin->destination_shares.weighted)
        return throng_section_error(section, "destinations",
                                    "it lists several sinks without their shares\n"
                                    "  give them, as in `north: 0.3, south: 0.7`");
    if (!station_connect(section) ||
        !choice_build(&origin->destinations, section, origin->destination_shares) ||
        (origin->stops.count && !plan_itinerary(section, origin)))
        return false;
    double interval = 0;
    if (origin->limit != THRONG_UNLIMITED || origin->population || !origin->interval ||
        !throng_formula_constant(origin->interval, &interval) || interval != 0 ||
        leads_to_a_limit(origin))
        return true;
    return throng_section_error(section, "interval",
                                "endless arrivals at one instant would keep the clock from "
                                "advancing\n  give an interval above 0, a limit, or when_full = "
                                "wait before a queue with a capacity");
}

bool source_follows_interval(const source *origin)
{
    return origin->interval && origin->pace &&
           (throng_formula_reads_clock(origin->pace) || throng_formula_probe(origin->pace, 0));
}

bool source_can_follow(const source *origin)
{
    const throng_formula *rate = origin->rate.formula;
    return !rate || !(throng_formula_draws(rate) || throng_formula_drifts(rate)) ||
           follower_can_follow(rate);
}

static void review(throng_section *section)
{
    const source *origin = throng_section_object(section);
    if (origin->interval && throng_formula_draws(origin->interval) &&
        throng_formula_reads_signal(origin->interval) && !source_follows_interval(origin))
        throng_section_warn(section, "interval",
                            "each is drawn as it begins, with the signal's value at that time\n"
                            "  for Poisson arrivals that follow it, write `rate = SIGNAL`");
    if (source_can_follow(origin))
        station_review(section);
}

static const throng_key_def keys[] = {
    {"interval", THRONG_KEY_FORMULA, offsetof(source, interval), .unit = "time",
     .help = "The time from one arrival to the next."},
    {"first", THRONG_KEY_FORMULA, offsetof(source, first), .fixed = true, .unit = "time",
     .help = "When the first arrival is; without it, after one interval."},
    {"rate", THRONG_KEY_SCHEDULE, offsetof(source, rate), .unit = "1/time", .max = INFINITY,
     .is_awaited = true,
     .help = "In place of an interval: Poisson arrivals at this rate, which may follow signals, "
             "metrics and `now`, or at `time: rate` in turn."},
    {"times", THRONG_KEY_TIMES, offsetof(source, times), .fixed = true, .strict_units = true,
     .help = "In place of an interval: the times of all arrivals."},
    {"times_file", THRONG_KEY_TIMES_FILE, offsetof(source, filed_times), .fixed = true,
     .help = "The same from the first column of a CSV file beside the model."},
    {"cycle", THRONG_KEY_TIME, offsetof(source, cycle),
     .help = "The time after which the rates or times repeat."},
    {"batch", THRONG_KEY_FORMULA, offsetof(source, batch), .max = 1e8,
     .help = "How many items each arrival brings; without it, one."},
    {"limit", THRONG_KEY_LIMIT, offsetof(source, limit), .fixed = true, .fallback = "unlimited",
     .max = INFINITY, .help = "How many items it creates in all."},
    {"population", THRONG_KEY_INTEGER, offsetof(source, population), .fixed = true, .min = 1,
     .max = INT32_MAX,
     .help = "It has this many members. Each arrives one interval after its last visit ended."},
    {"when_full", THRONG_KEY_CHOICE, offsetof(source, when_full), .fixed = true, .fallback = "lose",
     .words = "lose wait",
     .help = "At a full stop an item is lost, or waits; a next `interval` starts once it is in."},
    {"destinations", THRONG_KEY_SHARES, offsetof(source, destination_shares), .words = "sink",
     .help = "The sinks that its items are bound for, with their shares: see route.SINK."},
    {"itinerary", THRONG_KEY_LIST, offsetof(source, stops), .fixed = true, .words = STOP_KINDS,
     .help = "The stops that its items visit, in order, whatever those stops' `to` says."},
    {"priority", THRONG_KEY_FORMULA, offsetof(source, priority), .of_item = true,
     .help = "Its items' priority; a lower number goes first. Without it, 0."},
    {"size", THRONG_KEY_FORMULA, offsetof(source, size), .unit = "m", .max = INFINITY,
     .of_item = true, .help = "How much of a path each of its items takes. Without it, none."},
    {"stream", THRONG_KEY_NAME, offsetof(source, stream), .fixed = true,
     .help = "Sources that name the same stream, and their items, draw the same random numbers."},
    ROUTING_KEYS,
    POSITION_KEY,
    {0}};

static const throng_metric_def *const more_metrics[] = {waiting_metrics, NULL};

const throng_section_kind throng_source_kind = {
    .name = "source",
    .help = "Where items enter a queue network.",
    .object_size = sizeof(source),
    .keys = keys,
    .metrics = metrics,
    .more_metrics = more_metrics,
    .build = build,
    .connect = connect,
    .review = review,
    .palette = {.heading = "Queues", .starter = "interval = exponential(10)"}};
