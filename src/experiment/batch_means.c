/* Reads every running average at even times, and takes differences to get its mean within each
 * slice. That is exact for a mean over time. For a ratio, such as a mean wait, it gives the linear
 * part of its error, which is what an interval needs. */
#include "experiment/batch_means.h"

#include "draw/charts.h"
#include "draw/numerals.h"
#include "throng/visits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SLICES_IN_UNIT = 64 };

static bool is_average(throng_metric_info name)
{
    static const char *const RATIOS[] = {"throughput",      "utilization",   "blocked_fraction",
                                         "down_fraction",   "idle_fraction", "lost_fraction",
                                         "reneged_fraction"};
    for (size_t i = 0; i < COUNT_OF(RATIOS); i++)
        if (strcmp(name.metric, RATIOS[i]) == 0)
            return true;
    return strcmp(name.statistic, "mean") == 0 || strstr(name.metric, ".mean"); /* a signal's */
}

static double *row_of(const batch_means *study, size_t reading)
{
    return study->totals + reading * study->estimates.count;
}

/* A run without a set end outgrows its slices, and then they merge in pairs. */
static void merge_slices(batch_means *study)
{
    study->readings = STEADY_MOST_SLICES / 2 + 1;
    for (size_t i = 1; i < study->readings; i++)
        memcpy(row_of(study, i), row_of(study, 2 * i), study->estimates.count * sizeof(double));
    study->interval *= 2;
}

static void begin(batch_means *study, throng_time now)
{
    const throng_sim_def *settings = throng_sim_settings(study->sim);
    study->origin = now;
    study->interval = settings->until == THRONG_NEVER
                          ? settings->ticks_per_unit / FIRST_SLICES_IN_UNIT
                          : (settings->until - now) / STEADY_MOST_SLICES;
    study->interval += !study->interval;
}

static throng_time visit(throng_agent *self, void *context)
{
    batch_means *study = context;
    if (!study->readings)
        begin(study, throng_now(self));
    if (study->readings > STEADY_MOST_SLICES) {
        merge_slices(study);
    } else {
        double *row = row_of(study, study->readings++);
        const double covered = (double)throng_observed_time(self);
        for (size_t i = 0; i < study->estimates.count; i++) {
            const double mean = throng_metric_value(study->sim, study->estimates.items[i].metric);
            row[i] = isnan(mean) ? 0 : mean * covered;
        }
    }
    throng_time next = 0;
    return __builtin_mul_overflow((throng_time)study->readings, study->interval, &next) ||
                   __builtin_add_overflow(next, study->origin, &next)
               ? THRONG_NEVER
               : next;
}

bool batch_means_start(batch_means *study, throng_sim *sim, throng_error *error)
{
    *study = (batch_means){.sim = sim};
    bool listed = true;
    for (throng_metric metric = throng_first_metric(); listed && throng_is_metric(sim, metric);
         metric = throng_next_metric(sim, metric)) {
        if (!is_average(throng_metric_describe(sim, metric)))
            continue;
        if (study->estimates.count == BATCH_MOST_METRICS)
            study->left_out++;
        else
            listed = ARRAY_PUSH(study->estimates, (batch_estimate){.metric = metric});
    }
    if (listed && !study->estimates.count)
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "throng: --batch-means is for averages over a run, and this model "
                                "has none\n  leave it out, or replicate with `throng sweep`");
    if (listed)
        study->totals =
            calloc((STEADY_MOST_SLICES + 1) * study->estimates.count, sizeof *study->totals);
    return (study->totals && throng_appoint(sim, throng_sim_settings(sim)->warmup,
                                            (throng_visitor){.visit = visit, .context = study})) ||
           throng_error_set(error, THRONG_SYSTEM_FAILURE,
                            "throng: out of memory for --batch-means\n  free some");
}

bool batch_means_see_all(const batch_means *study, throng_error *error)
{
    if (!study->sim)
        return true;
    const throng_sim_def *settings = throng_sim_settings(study->sim);
    const throng_time now = throng_now(throng_observer(study->sim));
    return now <= settings->warmup ||
           throng_error_set(
               error, THRONG_BAD_MODEL,
               "throng: --batch-means would miss the part of the averages from before "
               "the checkpoint\n  start them anew, with --set run.warmup=%.15g or later",
               ceil((double)now / (double)settings->ticks_per_unit));
}

/* Up, to two digits. */
static double round_up(double time)
{
    const double power = pow(10, 1 - floor(log10(time)));
    return power < 1 ? ceil(time * power) * round(1 / power) : ceil(time * power) / power;
}

static void judge_warmup(batch_means *study, size_t cut, size_t slices)
{
    const throng_sim_def *settings = throng_sim_settings(study->sim);
    const double unit = (double)settings->ticks_per_unit;
    study->warmed = cut == slices ? WARMUP_NEVER_ENDS : cut ? WARMUP_LONGER : WARMUP_ENOUGH;
    if (study->warmed == WARMUP_ENOUGH)
        study->warmup = (double)settings->warmup / unit;
    if (study->warmed == WARMUP_LONGER)
        study->warmup =
            round_up(((double)study->origin + (double)cut * (double)study->interval) / unit);
}

const batch_means *batch_means_conclude(batch_means *study)
{
    throng_sim *sim = study->sim;
    if (!sim)
        return NULL;
    const size_t count = study->readings ? study->readings - 1 : 0;
    const double length = (double)study->interval, span = length * (double)count;
    /* The slices may end sooner than the averages do. */
    const double share = span / (double)throng_observed_time(throng_observer(sim));
    bool has_level = false, levels_mix = true;
    size_t longest_cut = 0;
    for (size_t i = 0; i < study->estimates.count; i++) {
        batch_estimate *each = &study->estimates.items[i];
        double slices[STEADY_MOST_SLICES];
        for (size_t k = 0; k < count; k++)
            slices[k] = (row_of(study, k + 1)[i] - row_of(study, k)[i]) / length;
        each->mean = throng_metric_value(sim, each->metric);
        each->interval = steady_interval(slices, count);
        each->interval.ci95 *= sqrt(share);
        if (throng_metric_describe(sim, each->metric).type != THRONG_METRIC_LEVEL ||
            count < STEADY_FEWEST_SLICES)
            continue;
        has_level = true;
        levels_mix &= each->interval.verdict != BATCHES_TOO_SHORT;
        const size_t cut = steady_warmup(slices, count);
        if (cut > longest_cut) {
            longest_cut = cut;
            study->slowest = each->metric;
        }
    }
    study->batch_length = span / STEADY_BATCHES / (double)throng_sim_settings(sim)->ticks_per_unit;
    study->warmup = NAN;
    /* A run that is too short for intervals cannot show that it has no transient. */
    if (has_level && (longest_cut || levels_mix))
        judge_warmup(study, longest_cut, count);
    return study;
}

void batch_means_free(batch_means *study)
{
    free(study->estimates.items);
    free(study->totals);
    *study = (batch_means){0};
}

size_t batch_means_count(const batch_means *study, batch_verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < study->estimates.count; i++)
        count += study->estimates.items[i].interval.verdict == verdict;
    return count;
}

batch_advice batch_means_on_length(const batch_means *study)
{
    batch_advice advice = {0};
    const size_t count = batch_means_count(study, BATCHES_TOO_SHORT);
    if (count)
        snprintf(advice.text, sizeof advice.text,
                 "The batches are too short for %s of the averages, which get no interval. Run ten "
                 "times as long, or replicate with `throng sweep`.",
                 numeral_full((double)count).text);
    return advice;
}

batch_advice batch_means_on_warmup(const batch_means *study)
{
    const char *unit = throng_sim_settings(study->sim)->time_unit;
    const plot_name slowest =
        plot_name_of(throng_metric_describe(study->sim, study->slowest), true);
    batch_advice advice = {"No warm-up can be judged from this run."};
    if (study->warmed == WARMUP_ENOUGH)
        snprintf(advice.text, sizeof advice.text, "By MSER-5, %s.",
                 study->warmup > 0 ? "the warm-up is long enough" : "the run needs no warm-up");
    if (study->warmed == WARMUP_LONGER)
        snprintf(advice.text, sizeof advice.text,
                 "By MSER-5, %s takes until %s %s to settle, which may bias these means. "
                 "Run again with `--set run.warmup=%.15g`.",
                 slowest.text, numeral_within(study->warmup, 0).text,
                 unit_after(study->warmup, unit).text, study->warmup);
    if (study->warmed == WARMUP_NEVER_ENDS)
        snprintf(advice.text, sizeof advice.text,
                 "By MSER-5, %s had not settled by half-way. The run is too short, or the model "
                 "has no steady state.",
                 slowest.text);
    return advice;
}
