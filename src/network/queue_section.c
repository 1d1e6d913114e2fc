/* The [queue] section: its keys, metrics and invariant. */
#include "network/network.h"

#include <inttypes.h>
#include <math.h>

/* Ticks that servers have spent blocked, or occupied in any way, summed over the servers. */
static throng_wide blocked_time(throng_agent *self, const queue *line)
{
    return throng_level_area(&line->blocked, throng_now(self));
}

static throng_wide occupied_time(throng_agent *self, const queue *line)
{
    return throng_level_area(&line->present, throng_now(self)) -
           throng_level_area(&line->length, throng_now(self));
}

static throng_wide duty_time(throng_agent *self, const queue *line)
{
    if (line->servers == THRONG_UNLIMITED)
        return 0;
    return (throng_wide)(uint64_t)line->servers * (uint64_t)throng_observed_time(self);
}

static double share_of_duty(throng_agent *self, const queue *line, throng_wide time)
{
    const throng_wide duty = duty_time(self, line);
    return duty ? (double)time / (double)duty : NAN;
}

static double utilization(throng_agent *self, const void *line)
{
    return share_of_duty(self, line, occupied_time(self, line) - blocked_time(self, line));
}

static double blocked_fraction(throng_agent *self, const void *line)
{
    return share_of_duty(self, line, blocked_time(self, line));
}

static double idle_fraction(throng_agent *self, const void *line)
{
    return share_of_duty(self, line, duty_time(self, line) - occupied_time(self, line));
}

static double throughput(throng_agent *self, const void *line)
{
    return rate_of(self, ((const queue *)line)->served);
}

/* Items have endless patience, and servers never fail. */
static double none_reneged(throng_agent *self, const void *line)
{
    (void)self;
    (void)line;
    return 0;
}

static double down_fraction(throng_agent *self, const void *line)
{
    return share_of_duty(self, line, 0);
}

static const throng_metric_def metrics[] = {
    {"length", THRONG_METRIC_LEVEL, offsetof(queue, length), NULL, 0, "Items waiting."},
    {"present", THRONG_METRIC_LEVEL, offsetof(queue, present), NULL, 0,
     "Items waiting, in service or blocked."},
    {"wait", THRONG_METRIC_TALLY, offsetof(queue, wait), NULL, 1,
     "Time in the line, taken as service starts."},
    {"served", THRONG_METRIC_COUNT, offsetof(queue, served), NULL, 0, "Services completed."},
    {"throughput", THRONG_METRIC_COMPUTED, 0, throughput, -1, "Services completed per time unit."},
    {"reneged", THRONG_METRIC_COMPUTED, 0, none_reneged, 0, "Items that gave up waiting: none do."},
    {"reneged_fraction", THRONG_METRIC_COMPUTED, 0, none_reneged, 0, "Their share of all items."},
    {"utilization", THRONG_METRIC_COMPUTED, 0, utilization, 0,
     "The share of server time spent working; no data with unlimited servers."},
    {"blocked_fraction", THRONG_METRIC_COMPUTED, 0, blocked_fraction, 0,
     "The share spent holding a served item whose next stop is full."},
    {"down_fraction", THRONG_METRIC_COMPUTED, 0, down_fraction, 0,
     "The share spent broken down: servers never are."},
    {"idle_fraction", THRONG_METRIC_COMPUTED, 0, idle_fraction, 0,
     "The share spent waiting for an item."},
    {0}};

static void start(throng_agent *self, void *line)
{
    queue_start(self, line);
}

static void restart(throng_agent *self, void *line)
{
    throng_level_restart(&((queue *)line)->blocked, throng_now(self));
}

static void verify(throng_agent *self, const void *object)
{
    const queue *line = object;
    const int64_t present = throng_level_value(&line->present);
    int64_t waiting = 0;
    for (throng_handle each = line->first; each; waiting++)
        each = ((const item *)throng_state_of(self, each))->next;
    if (waiting != throng_level_value(&line->length) || present > line->places ||
        waiting > present || present - waiting > line->hired)
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT,
                    "%s: its line has %" PRId64 " items, but it counts %" PRId64 " waiting and "
                    "%" PRId64 " present\n  an update of the queue was lost",
                    throng_section_name(line->at.section), waiting,
                    throng_level_value(&line->length), present);
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const queue *line = object;
    const int64_t waiting = throng_level_value(&line->length);
    const int64_t blocked = throng_level_value(&line->blocked);
    const throng_time unit = throng_sim_settings(throng_sim_of(self))->ticks_per_unit;
    frame->nodes[line->at.node] =
        (throng_node_state){.count = line->served,
                            .waiting = waiting,
                            .working = throng_level_value(&line->present) - waiting - blocked,
                            .blocked = blocked,
                            .utilization = utilization(self, line),
                            .mean_wait = throng_tally_mean(&line->wait) / (double)unit};
}

static bool fits_max_agents(const throng_section *section, const char *key, int64_t agents)
{
    const int64_t max_agents = throng_sim_settings(throng_section_sim(section))->max_agents;
    return agents == THRONG_UNLIMITED || agents <= max_agents ||
           throng_section_error(section, key,
                                "%" PRId64 " agents are more than [run] max_agents, %" PRId64 "\n"
                                "  use fewer, or raise that limit",
                                agents, max_agents);
}

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {.metrics = metrics,
                                             .start = start,
                                             .restart = restart,
                                             .verify = verify,
                                             .portray = portray};
    queue *line = throng_section_object(section);
    if (__builtin_add_overflow(line->capacity, line->servers, &line->places))
        line->places = THRONG_UNLIMITED;
    if (line->initial > line->places)
        return throng_section_error(section, "initial",
                                    "%" PRId64 " items do not fit in its %" PRId64 " places, "
                                    "servers included\n  lower it, or raise the capacity",
                                    line->initial, line->places);
    const throng_node_def node = {
        .type = THRONG_NODE_QUEUE, .capacity = line->capacity, .servers = line->servers};
    if (!fits_max_agents(section, "servers", line->servers) ||
        !fits_max_agents(section, "initial", line->initial) ||
        !station_build(section, node, &entity))
        return false;
    if (line->places != THRONG_UNLIMITED)
        line->at.net->finite_places += line->places;
    queue_open(line);
    return true;
}

static const throng_key_def keys[] = {
    {"service", THRONG_KEY_FORMULA, offsetof(queue, service), .unit = "time", .required = true,
     .help = "How long one service takes."},
    {"to", THRONG_KEY_SHARES, offsetof(queue, at.to), .required = true, .words = "queue sink",
     .help = "Where served items go: one stop, or several with their shares."},
    {"servers", THRONG_KEY_LIMIT, offsetof(queue, servers), .fallback = "1", .min = 1,
     .max = INT32_MAX, .help = "How many items it serves at once."},
    {"capacity", THRONG_KEY_LIMIT, offsetof(queue, capacity), .fallback = "unlimited",
     .max = INT32_MAX, .help = "Waiting places, not counting the servers."},
    {"initial", THRONG_KEY_INTEGER, offsetof(queue, initial), .fallback = "0", .max = INT32_MAX,
     .help = "Items that are there at time 0."},
    {0}};

const throng_section_kind throng_queue_kind = {
    .name = "queue",
    .help = "A line of items, first come first served, and its servers.",
    .object_size = sizeof(queue),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .connect = station_connect,
    .review = survey_review};
