/* Groups columns into plots, and merges points in pairs whenever there are too many. */
#include "experiment/series_plots.h"

#include "draw/charts.h"
#include "experiment/metric_words.h"
#include "kernel/metric.h"
#include "throng/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static throng_metric_info describe(const series_plots *kept, size_t column)
{
    return throng_metric_describe(kept->source->sim, kept->source->columns.items[column]);
}

static unit_name unit_of(const series_plots *kept, size_t column)
{
    return metric_unit_in(kept->source->model, kept->source->columns.items[column]);
}

static bool same_measure(const series_plots *kept, size_t first, size_t second)
{
    const throng_metric_info one = describe(kept, first), other = describe(kept, second);
    return one.type == other.type && strcmp(one.metric, other.metric) == 0 &&
           strcmp(one.statistic, other.statistic) == 0 &&
           strcmp(unit_of(kept, first).text, unit_of(kept, second).text) == 0;
}

/* Past the foremost, only levels are plotted, and those only where they crowd nothing. */
static void place(series_plots *kept, size_t column)
{
    enum { ROOMY = 4 };
    const throng_metric_info name = describe(kept, column);
    const bool foremost = column < kept->source->foremost;
    if (!foremost && name.type != THRONG_METRIC_LEVEL)
        return;
    series_plot *plot = kept->plots, *end = plot + kept->count;
    while (plot < end && (!same_measure(kept, plot->columns[0], column) ||
                          (foremost && plot->count == GRAPH_MAX_LINES)))
        plot++;
    if (plot == kept->plots + SERIES_MOST_PLOTS || (!foremost && plot->count >= ROOMY))
        return;
    kept->count += plot == end;
    plot->columns[plot->count++] = column;
}

series_plots *series_plots_create(const series *source)
{
    series_plots *kept = calloc(1, sizeof *kept);
    if (!kept)
        return NULL;
    kept->source = source;
    kept->stride = 1;
    for (size_t column = 0; column < source->columns.count; column++)
        place(kept, column);
    return kept;
}

/* `share` is the weight of the second. */
static graph_point merge(graph_point one, graph_point other, double share)
{
    const double mean = one.value + share * (other.value - one.value);
    return (graph_point){one.x + share * (other.x - one.x),
                         isnan(mean) ? fmax(one.value, other.value) : mean,
                         fmin(one.low, other.low), fmax(one.high, other.high)};
}

void series_plots_add(series_plots *kept, throng_time time, const double *values)
{
    const double x = throng_units(kept->source->sim, time);
    const bool full = kept->rows == kept->stride * SERIES_MOST_POINTS;
    kept->stride *= full ? 2 : 1;
    const size_t at = kept->rows / kept->stride, before = kept->rows % kept->stride;
    for (series_plot *plot = kept->plots; plot < kept->plots + kept->count; plot++) {
        for (size_t line = 0; line < plot->count; line++) {
            graph_point *points = plot->points[line];
            for (size_t i = 0; full && i < SERIES_MOST_POINTS / 2; i++)
                points[i] = merge(points[2 * i], points[2 * i + 1], 0.5);
            const double value = values[plot->columns[line]];
            const graph_point row = {x, value, value, value};
            points[at] = before ? merge(points[at], row, 1 / (double)(before + 1)) : row;
        }
    }
    kept->rows++;
}

static void report_plot(const series_plots *kept, const series_plot *plot, report *out)
{
    const throng_sim *sim = kept->source->sim;
    const throng_sim_def *settings = throng_sim_settings(sim);
    graph_line lines[GRAPH_MAX_LINES];
    for (size_t i = 0; i < plot->count; i++)
        lines[i] = (graph_line){describe(kept, plot->columns[i]).entity, plot->points[i],
                                (kept->rows + kept->stride - 1) / kept->stride};
    const throng_metric_info first = describe(kept, plot->columns[0]);
    const plot_name whole = plot_name_of(first, false);
    caption measure;
    metric_write_short_name(measure.text, sizeof measure.text, first);
    const char *name = plot->count > 1 ? measure.text : whole.text;
    const caption x_label = caption_with_unit("time", settings->time_unit);
    const caption value_label = caption_with_unit(name, unit_of(kept, plot->columns[0]).text);
    const graph curves = {.form = GRAPH_CURVES,
                          .x_label = x_label.text,
                          .value_label = value_label.text,
                          .lines = lines,
                          .line_count = plot->count,
                          .shows_zero = first.type == THRONG_METRIC_LEVEL,
                          .warmup_end =
                              (double)settings->warmup / (double)settings->ticks_per_unit};
    const caption thinning =
        caption_of(" Each point is the mean of %s rows, and the band is their range.",
                   numeral_full((double)kept->stride).text);
    const plate shown = plate_of_curves(curves);
    report_plate(out, whole.text, &shown,
                 caption_of("%s over time. %s%s%s", name,
                            first.help && !*first.statistic ? first.help : "",
                            kept->stride > 1 ? thinning.text : "",
                            settings->warmup ? " The warm-up is grey." : "")
                     .text);
}

void series_plots_report(const series_plots *kept, report *out)
{
    for (size_t i = 0; i < kept->count; i++)
        report_plot(kept, &kept->plots[i], out);
}
