/* Groups plots into charts, tiles an area with those, and heads each with its key. */
#include "draw/charts.h"

#include "base/array.h"
#include "draw/axes.h"
#include "draw/curves.h"
#include "draw/numerals.h"
#include "kernel/metric.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double line_height = 17, tile_gap = 12, best_aspect = 2.1;

/* After Okabe and Ito, for a dark ground. Those that a dichromat tells apart best come first. */
static const rgb palette[MAX_CURVES_IN_CHART] = {0x56b4e9, 0xf08a1c, 0xe9eef5, 0x8c70ff,
                                                 0xf0e442, 0xcc79a7, 0x2fc79c, 0xd04a3a};

typedef struct {
    curve curves[MAX_CURVES_IN_CHART];
    size_t count;
} chart;

typedef struct {
    chart charts[MAX_CHARTS];
    size_t count, left_out;
} chart_set;

plot_name plot_name_of(throng_metric_info name, bool histogram)
{
    if (histogram)
        name.statistic = "";
    plot_name whole;
    metric_write_name(whole.text, sizeof whole.text, name);
    return whole;
}

static bool may_join(const chart *group, const throng_plot *plot)
{
    const throng_plot *first = group->curves[0].plot;
    if (first->unit && plot->unit ? strcmp(first->unit, plot->unit) != 0
                                  : first->unit != plot->unit)
        return false;
    return group->count < MAX_CURVES_IN_CHART && !first->of.histogram && !plot->of.histogram &&
           first->name.type == plot->name.type &&
           strcmp(first->name.metric, plot->name.metric) == 0 &&
           strcmp(first->name.statistic, plot->name.statistic) == 0;
}

static chart_set group_plots(const throng_plot *plots, size_t count)
{
    chart_set set = {0};
    for (size_t i = 0; i < count; i++) {
        size_t at = 0;
        while (at < set.count && !may_join(&set.charts[at], &plots[i]))
            at++;
        if (at == MAX_CHARTS) {
            set.left_out++;
            continue;
        }
        set.count += at == set.count;
        set.charts[at].curves[set.charts[at].count++].plot = &plots[i];
    }
    return set;
}

size_t charts_count(const throng_keyframe *frame)
{
    return group_plots(frame->plots, frame->plot_count).count;
}

bool charts_hold(const throng_sim *sim, const throng_focus *focus)
{
    throng_plot plots[THRONG_MAX_PLOTS];
    for (size_t i = 0; i < focus->plot_count; i++)
        plots[i] = (throng_plot){
            .of = focus->plots[i],
            .name = throng_metric_describe(sim, focus->plots[i].metric),
            .unit = throng_scenery_unit(throng_scenery_of(sim), focus->plots[i].metric)};
    return group_plots(plots, focus->plot_count).left_out == 0;
}

static const throng_gauge *gauge_of(const throng_scenery *scenery, const throng_plot *plot)
{
    for (size_t i = 0; i < scenery->gauge_count; i++)
        if (scenery->gauges[i].plotted &&
            throng_metric_same(scenery->gauges[i].metric, plot->of.metric))
            return &scenery->gauges[i];
    return NULL;
}

static bool is_taken(const chart *group, rgb colour)
{
    for (size_t i = 0; i < group->count; i++) {
        int distance = 0;
        for (unsigned shift = 0; shift < 24; shift += 8)
            distance +=
                abs((int)(colour >> shift & 255) - (int)(group->curves[i].colour >> shift & 255));
        if (distance < 70)
            return true;
    }
    return false;
}

/* A curve has the colour of its counter, and so of its creatures. */
static void choose_colours(chart *group, const throng_scenery *scenery)
{
    for (size_t i = 0; i < group->count; i++) {
        const throng_gauge *gauge = gauge_of(scenery, group->curves[i].plot);
        group->curves[i].colour = gauge ? gauge->colour : 0;
    }
    for (size_t i = 0, next = 0; i < group->count; i++) {
        while (next + 1 < COUNT_OF(palette) && is_taken(group, palette[next]))
            next++;
        if (!group->curves[i].colour)
            group->curves[i].colour = palette[next];
    }
}

static void draw_title(pen with, box *line, const char *title, int time_power, const char *unit)
{
    char words[320];
    snprintf(words, sizeof words, time_power > 0 ? "%s (%s)" : "%s (per %s)", title, unit);
    const char *shown = time_power ? words : title;
    const bool roomy = text_width(with, FONT_STRONG, shown) <= line->width;
    const text_style style = {roomy ? FONT_STRONG : FONT_SMALL, COLOUR_TEXT, ALIGN_LEFT};
    box_cut_left(line, text_draw(with, *line, style, shown), 12);
}

/* It takes its lines from the top of `area`. */
static void draw_key(pen with, box *area, const chart *group, const throng_scenery *scenery,
                     const char *unit)
{
    const throng_metric_info name = group->curves[0].plot->name;
    const plot_name whole = plot_name_of(name, false);
    box line = box_cut_top(area, line_height, 0);
    const bool alone = group->count == 1;
    const char *title = whole.text + (alone ? 0 : strlen(name.entity) + 1),
               *own = group->curves[0].plot->unit;
    if (own && alone && strcmp(name.metric, "value") == 0)
        title = name.entity;
    if (own)
        draw_title(with, &line, title, *own != '\0', unit_after(1, own).text);
    else
        draw_title(with, &line, title, name.time_power, unit);
    for (size_t i = 0; !alone && i < group->count; i++) {
        const throng_gauge *gauge = gauge_of(scenery, group->curves[i].plot);
        const char *label = gauge ? gauge->label : group->curves[i].plot->name.entity;
        if (16 + text_width(with, FONT_SMALL, label) > line.width && area->height > 80)
            line = box_cut_top(area, line_height - 2, 0);
        if (line.width < 40)
            return;
        canvas_fill_rounded(with.cr,
                            box_inset(box_cut_left(&line, 12, 4), 0, line.height / 2 - 1.5), 1.5,
                            group->curves[i].colour);
        const text_style style = {FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT};
        box_cut_left(&line, text_draw(with, line, style, label), 10);
    }
}

static void draw_bars(pen with, box area, const throng_bars *bars, const char *unit)
{
    axes frame;
    if (!axes_lay_out(&frame, area))
        return;
    double tallest = 0;
    for (size_t i = 0; i < bars->count; i++)
        tallest = fmax(tallest, bars->shares[i]);
    /* A bar for one whole number stands over it. */
    const double left = bars->low - (bars->whole && bars->width == 1 ? 0.5 : 0);
    axes_rise(&frame, 0, 100 * tallest, false);
    axes_run(&frame, left, left + bars->width * fmax(5, (double)bars->count), bars->width);
    frame.up_suffix = "%";
    axes_draw(with, &frame, unit);
    for (size_t i = 0; i < bars->count; i++) {
        const point top =
            axes_place(&frame, (point){left + (double)i * bars->width, 100 * bars->shares[i]});
        const point end = axes_place(&frame, (point){left + (double)(i + 1) * bars->width, 0});
        const double height = bars->shares[i] > 0 ? fmax(1, end.y - top.y) : 0;
        canvas_fill(with.cr, (box){top.x + 0.5, round(end.y) - height, end.x - top.x - 1, height},
                    COLOUR_ACCENT);
    }
    const double mean = axes_place(&frame, (point){bars->mean, 0}).x;
    if (mean >= frame.field.x && mean <= frame.field.x + frame.field.width)
        canvas_fill(with.cr, (box){mean - 0.75, frame.field.y, 1.5, frame.field.height},
                    COLOUR_ITEM);
}

static void draw_histogram(pen with, box area, const throng_plot *plot, const char *time_unit)
{
    const throng_bars *bars = &plot->bars;
    const char *unit = plot->name.time_power > 0 ? time_unit : "";
    box line = box_cut_top(&area, line_height, 0);
    draw_title(with, &line, plot_name_of(plot->name, true).text, 0, "");
    if (bars->count == 0) {
        text_draw(with, area, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_CENTRE}, "no data yet");
        return;
    }
    char mean[96], basis[96];
    snprintf(mean, sizeof mean, "mean %s %s", numeral_brief(bars->mean).text,
             unit_after(bars->mean, unit).text);
    snprintf(basis, sizeof basis,
             plot->name.type == THRONG_METRIC_LEVEL ? "share of time, %s samples" : "n = %s",
             numeral_brief((double)bars->observations).text);
    if (text_width(with, FONT_SMALL, mean) <= line.width)
        box_cut_left(&line,
                     text_draw(with, line, (text_style){FONT_SMALL, COLOUR_ITEM, ALIGN_LEFT}, mean),
                     8);
    if (text_width(with, FONT_SMALL, basis) <= line.width)
        text_draw(with, line, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, basis);
    draw_bars(with, area, bars, unit);
}

/* The number of columns in which the largest chart of a good shape fits a tile. */
static size_t columns_for(box area, size_t count)
{
    size_t best = 1;
    double largest = 0;
    for (size_t columns = 1; columns <= count; columns++) {
        const double rows = ceil((double)count / (double)columns);
        const double size = fmin(area.width / (double)columns, best_aspect * area.height / rows);
        if (size > largest) {
            largest = size;
            best = columns;
        }
    }
    return best;
}

void charts_draw(pen with, box area, const throng_scenery *scenery, const throng_sim_def *settings,
                 const throng_keyframe *frame)
{
    chart_set set = group_plots(frame->plots, frame->plot_count);
    const size_t columns = columns_for(area, set.count);
    const size_t rows = (set.count + columns - 1) / columns;
    for (size_t i = 0; i < set.count; i++) {
        const size_t row = i / columns;
        const size_t in_row = row + 1 < rows ? columns : set.count - row * columns;
        const double width = (area.width + tile_gap) / (double)in_row;
        const double height = (area.height + tile_gap / 2) / (double)rows;
        box tile = {round(area.x + (double)(i % columns) * width),
                    round(area.y + (double)row * height), width - tile_gap, height - tile_gap / 2};
        chart *group = &set.charts[i];
        if (group->curves[0].plot->of.histogram) {
            draw_histogram(with, tile, group->curves[0].plot, settings->time_unit);
            continue;
        }
        choose_colours(group, scenery);
        draw_key(with, &tile, group, scenery, settings->time_unit);
        curves_draw(with, tile, group->curves, group->count, settings, frame);
    }
}
