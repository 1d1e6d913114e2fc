/* What a queue reports, and what can be expected of it. */
#include "network/queue.h"

#include <math.h>

static throng_wide time_in(throng_agent *self, const queue *q, activity doing)
{
    const head_count *heads = &q->census[doing];
    return (throng_wide)(uint64_t)heads->count * (uint64_t)throng_now(self) - heads->moment;
}

void queue_restart(throng_agent *self, void *object)
{
    queue *q = object;
    for (activity doing = 0; doing < ACTIVITIES; doing++) {
        q->census[doing].moment += time_in(self, q, doing);
        for (post *named = q->posts; named && named->agent; named = named->next)
            named->spent_in_warmup[doing] =
                staff_time_spent(self, server_of(self, named->agent), doing);
    }
}

double queue_share_of_duty(throng_agent *self, const queue *q, activity doing)
{
    throng_wide duty = 0;
    for (activity each = 0; each < OFF_DUTY; each++)
        duty += time_in(self, q, each);
    return duty && !q->hires_on_demand ? (double)time_in(self, q, doing) / (double)duty : NAN;
}

double queue_utilization(throng_agent *self, const void *object)
{
    return queue_share_of_duty(self, object, WORKING);
}

static double blocked_fraction(throng_agent *self, const void *q)
{
    return queue_share_of_duty(self, q, BLOCKED);
}

static double down_fraction(throng_agent *self, const void *q)
{
    return queue_share_of_duty(self, q, DOWN);
}

static double idle_fraction(throng_agent *self, const void *q)
{
    return queue_share_of_duty(self, q, IDLE);
}

static double throughput(throng_agent *self, const void *q)
{
    return rate_of(self, ((const queue *)q)->served);
}

const throng_metric_def queue_metrics[] = {
    LINE_METRICS,
    STATION_METRICS("Items waiting, in service or blocked."),
    {"served", THRONG_METRIC_COUNT, offsetof(queue, served), NULL, 0, "Services completed."},
    {"throughput", THRONG_METRIC_COMPUTED, 0, throughput, -1, "Services completed per time unit."},
    {"utilization", THRONG_METRIC_COMPUTED, 0, queue_utilization, 0,
     "The share of servers' time on duty spent working; no data with unlimited servers."},
    {"blocked_fraction", THRONG_METRIC_COMPUTED, 0, blocked_fraction, 0,
     "The share spent holding a served item whose next stop is full."},
    {"down_fraction", THRONG_METRIC_COMPUTED, 0, down_fraction, 0, "The share spent broken down."},
    {"idle_fraction", THRONG_METRIC_COMPUTED, 0, idle_fraction, 0,
     "The share spent waiting for an item."},
    {0}};

const throng_metric_def queue_loss_metrics[] = {
    {"lost", THRONG_METRIC_COUNT, offsetof(queue, lost), NULL, 0,
     "With `when_full = lose`: served items that found their next stop full."},
    {0}};

const throng_metric_def queue_cut_metrics[] = {
    {"interrupted", THRONG_METRIC_COUNT, offsetof(queue, interrupted), NULL, 0,
     "With `preempt` or `at_shift_end`: services that were cut short."},
    {"set_aside", THRONG_METRIC_TALLY, offsetof(queue, line.set_aside), NULL, 1,
     "How long their items then waited in the line."},
    {0}};

const throng_metric_def queue_shift_metrics[] = {
    {"on_duty", THRONG_METRIC_LEVEL, offsetof(queue, on_duty), NULL, 0,
     "With `shifts` or `staff`: servers on duty, and those that stay on to finish an item."},
    {0}};

/* Where the mean service is not known beforehand, that of the services so far stands in. */
double queue_expected_stay(throng_agent *self, const station *at)
{
    const queue *q = (const queue *)at;
    double service = q->mean_service;
    if (isnan(service))
        service = q->served ? (double)time_in(self, q, WORKING) / (double)q->served : 0;
    const int64_t ahead = line_length(&q->line) + 1 - q->census[IDLE].count;
    if (ahead <= 0 || q->hires_on_demand)
        return service;
    const int64_t on_duty = q->hired - q->census[OFF_DUTY].count;
    if (on_duty > 0)
        return service + service * (double)ahead / (double)on_duty;
    return (double)(q->next_shift - throng_now(self)) + service * (double)ahead;
}

double queue_top_rate(const station *at)
{
    const queue *q = (const queue *)at;
    const throng_time unit = throng_sim_settings(throng_section_sim(at->section))->ticks_per_unit;
    if (q->hires_on_demand)
        return INFINITY;
    if (!q->posts)
        return terms_top_rate(&q->terms, q->servers, unit);
    double rate = 0;
    for (const post *named = q->posts; named; named = named->next)
        rate += terms_top_rate(&named->terms, 1, unit);
    return rate;
}
