/* The sections of a run's report: how it ended, its intervals, its plots and its metrics. */
#include "experiment/run_report.h"

#include "draw/charts.h"
#include "experiment/metric_words.h"
#include "kernel/histogram.h"
#include "throng/units.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_ROWS = 300, MOST_HISTOGRAMS = 4 };

run_ending run_ending_of(throng_stop stop)
{
    static const run_ending endings[] = {
        [THRONG_STOP_UNTIL] = {"ran for", ""},
        [THRONG_STOP_LIMIT] = {"reached its limit at", ""},
        [THRONG_STOP_EMPTY] = {"ended at", ", with nothing left to happen"},
        [THRONG_STOP_DEADLOCK] = {"stopped at", ", deadlocked"},
        [THRONG_STOP_INTERRUPTED] = {"was interrupted at", "; these are the results so far"},
        [THRONG_STOP_FAILED] = {"failed at", "; these are the results so far"},
    };
    return endings[stop];
}

static caption time_words(const throng_sim *sim, double time)
{
    return caption_of("%s %s", numeral_within(time, 0).text,
                      unit_after(time, throng_sim_settings(sim)->time_unit).text);
}

static caption tick_words(const throng_sim *sim, throng_time ticks)
{
    return time_words(sim, throng_units(sim, ticks));
}

static void put_outcome(report *out, const run_findings *run)
{
    const throng_sim_def *settings = throng_sim_settings(run->sim);
    const throng_result *result = run->result;
    const run_ending ending = run_ending_of(result->stop);
    report_put(out, "<p class=lead>The model %s %s%s.</p>\n", ending.before,
               tick_words(run->sim, result->time).text, ending.after);
    if (result->deadlock)
        report_put(out, "<p class=alert>Deadlock: %s</p>\n", result->deadlock);
    if (result->stop == THRONG_STOP_FAILED)
        report_put(out, "<p class=alert>%s</p>\n", result->error.message);
    report_put(out, "<dl>\n");
    report_fact(out, "Engine", throng_engine_name(settings->engine));
    report_fact(out, "Seed", caption_of("%" PRIu64, settings->seed).text);
    if (result->began)
        report_fact(out, "Restored at", tick_words(run->sim, result->began).text);
    report_fact(out, "End", tick_words(run->sim, result->time).text);
    report_fact(out, "Warm-up",
                settings->warmup ? tick_words(run->sim, settings->warmup).text : "none");
    report_put(out, "</dl>\n");
}

static void put_overflow(report *out, size_t rows, const char *file)
{
    if (rows > MOST_ROWS)
        report_put(out, "<p class=note>%s has %s more.</p>\n", file,
                   numeral_full((double)(rows - MOST_ROWS)).text);
}

static void put_intervals(report *out, const throng_model *model, const batch_means *study)
{
    report_put(out,
               "<h2>Intervals</h2>\n<p>These are 95%s intervals from the means of %s batches of "
               "%s. %s</p>\n",
               "%", numeral_full(STEADY_BATCHES).text,
               time_words(study->sim, study->batch_length).text,
               study->warmed == WARMUP_ENOUGH ? batch_means_on_warmup(study).text : "");
    if (batch_means_count(study, BATCHES_TOO_SHORT))
        report_put(out, "<p class=alert>%s</p>\n", batch_means_on_length(study).text);
    if (study->warmed != WARMUP_ENOUGH)
        report_put(out, "<p class=alert>%s</p>\n", batch_means_on_warmup(study).text);
    report_put(out, "<div class=values>\n");
    size_t rows = 0;
    for (size_t i = 0; i < study->estimates.count; i++) {
        const batch_estimate *each = &study->estimates.items[i];
        if (each->interval.verdict == BATCHES_ALL_EQUAL || rows++ >= MOST_ROWS)
            continue;
        const throng_metric_info name = throng_metric_describe(study->sim, each->metric);
        report_put(out, "<div>%s <b>%s%s %s</b></div>\n", plot_name_of(name, false).text,
                   caption_of_estimate(each->mean, each->interval.ci95).text,
                   isnan(each->interval.ci95) ? " ± ?" : "",
                   metric_unit_in(model, each->metric).text);
    }
    report_put(out, "</div>\n");
    put_overflow(out, rows + study->left_out, "The model");
}

/* ---- Distributions ---- */

/* False if its samples are all the same, or there are none. */
static bool put_histogram(report *out, throng_sim *sim, throng_metric tally)
{
    throng_plot plot = {.of = {tally, true}, .name = throng_metric_describe(sim, tally)};
    if (!(throng_metric_value(sim, throng_next_metric(sim, tally)) > 0)) /* its sd */
        return false;
    histogram_fill(sim, &plot);
    graph_point bars[THRONG_MAX_BARS + 1];
    for (size_t i = 0; i <= plot.bars.count; i++)
        bars[i] = (graph_point){plot.bars.low + (double)i * plot.bars.width,
                                i < plot.bars.count ? 100 * plot.bars.shares[i] : 0, NAN, NAN};
    const plot_name name = plot_name_of(plot.name, true);
    const unit_name unit = metric_unit(sim, plot.name.time_power);
    const caption x_label = caption_with_unit(name.text, unit.text);
    const graph shown = {.form = GRAPH_BARS,
                         .x_label = x_label.text,
                         .value_label = "share (%)",
                         .lines = &(graph_line){"", bars, plot.bars.count + 1},
                         .line_count = 1};
    report_plate(
        out, caption_of("%s-histogram", name.text).text, &(plate){.panels = {shown}, .count = 1},
        caption_of("The distribution of %s: n = %s, mean %s%s%s.", name.text,
                   numeral_full((double)plot.bars.observations).text,
                   numeral_within(plot.bars.mean, 0).text, *unit.text ? " " : "", unit.text)
            .text);
    return true;
}

/* The time to the chief sink, and then the first others that are whole entities' own. */
static void put_histograms(report *out, throng_sim *sim)
{
    const throng_focus usual = throng_usual_focus(sim);
    const throng_plot_def *last = usual.plot_count ? &usual.plots[usual.plot_count - 1] : NULL;
    const throng_metric chief = last && last->histogram ? last->metric : throng_first_metric();
    size_t count = last && last->histogram && put_histogram(out, sim, chief);
    for (throng_metric metric = throng_first_metric();
         count < MOST_HISTOGRAMS && throng_is_metric(sim, metric);
         metric = throng_next_metric(sim, metric)) {
        const throng_metric_info name = throng_metric_describe(sim, metric);
        if (name.type == THRONG_METRIC_TALLY && strcmp(name.statistic, "mean") == 0 &&
            !strstr(name.entity, ".from.") && !throng_metric_same(metric, chief))
            count += put_histogram(out, sim, metric);
    }
}

/* ---- Metrics ---- */

static bool has_spread(throng_metric_info name)
{
    return name.type == THRONG_METRIC_LEVEL || name.type == THRONG_METRIC_TALLY;
}

/* Returns the metric after those of the level or tally. */
static throng_metric put_spread(report *out, throng_sim *sim, throng_metric metric, bool shown)
{
    static const char *const COLUMNS[] = {"", "mean", "sd", "min", "p50", "p95", "p99", "max"};
    const throng_metric_info first = throng_metric_describe(sim, metric);
    numeral cells[COUNT_OF(COLUMNS)] = {0};
    for (; throng_is_metric(sim, metric); metric = throng_next_metric(sim, metric)) {
        const throng_metric_info name = throng_metric_describe(sim, metric);
        if (name.entity != first.entity || name.metric != first.metric)
            break;
        for (size_t i = 0; shown && i < COUNT_OF(COLUMNS); i++)
            if (strcmp(name.statistic, COLUMNS[i]) == 0)
                cells[i] = numeral_within(throng_metric_value(sim, metric), 0);
    }
    if (!shown)
        return metric;
    report_put(out, "<tr><td class=text>%s<td class=text>%s", plot_name_of(first, true).text,
               metric_unit(sim, first.time_power).text);
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++)
        report_put(out, "<td>%s", cells[i].text);
    report_put(out, "\n");
    return metric;
}

static void put_spreads(report *out, throng_sim *sim)
{
    size_t rows = 0;
    for (throng_metric metric = throng_first_metric(); throng_is_metric(sim, metric);) {
        if (!has_spread(throng_metric_describe(sim, metric))) {
            metric = throng_next_metric(sim, metric);
            continue;
        }
        if (!rows)
            report_put(out,
                       "<div class=table><table><thead><tr><th class=text>Metric<th class=text>"
                       "Unit<th>At the end<th>Mean<th>SD<th>Min<th>Median<th>p95<th>p99<th>Max"
                       "<tbody>\n");
        metric = put_spread(out, sim, metric, rows++ < MOST_ROWS);
    }
    if (rows)
        report_put(out, "</table></div>\n");
    put_overflow(out, rows, "metrics.csv");
}

static void put_values(report *out, const throng_model *model)
{
    throng_sim *sim = throng_model_sim(model);
    size_t rows = 0;
    report_put(out, "<div class=values>\n");
    for (throng_metric metric = throng_first_metric(); throng_is_metric(sim, metric);
         metric = throng_next_metric(sim, metric)) {
        const throng_metric_info name = throng_metric_describe(sim, metric);
        if (has_spread(name) || rows++ >= MOST_ROWS)
            continue;
        const double value = throng_metric_value(sim, metric);
        report_put(out, "<div title=\"%s\">%s <b>%s %s</b></div>\n", name.help ? name.help : "",
                   plot_name_of(name, false).text, numeral_within(value, 0).text,
                   isnan(value) ? "" : metric_unit_in(model, metric).text);
    }
    report_put(out, "</div>\n");
    put_overflow(out, rows, "metrics.csv");
}

void run_report_put(report *out, const run_findings *run)
{
    put_outcome(out, run);
    if (run->batches)
        put_intervals(out, run->model, run->batches);
    report_put(out, "<h2>Plots</h2>\n<div class=figures>\n");
    series_plots_report(run->plots, out);
    put_histograms(out, run->sim);
    report_put(out, "</div>\n<h2>The final state</h2>\n");
    report_scene(out, RUN_REPORT_PICTURE, run->sim, run->title,
                 caption_of("The model at %s.", tick_words(run->sim, run->result->time).text).text);
    report_put(out, "<h2>Metrics</h2>\n");
    if (!run->batches)
        report_put(out,
                   "<p class=note>These are of one run, so they have no intervals. Replications "
                   "give some, and so does --batch-means.</p>\n");
    put_spreads(out, run->sim);
    put_values(out, run->model);
}
