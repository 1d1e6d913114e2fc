/* Draws axes with round steps, and curves with no more points than can be seen. Where samples
 * crowd, a curve is their mean and a band behind it spans their range. */
#include "draw/plot.h"

#include "draw/numerals.h"

#include <math.h>
#include <stdio.h>

enum { MAX_CURVES = 8, MAX_BINS = 256, SHORT_RUN = 1000 };
static const double least_bin_width = 2.5;

typedef struct {
    double low, high, step;
} axis;

typedef struct {
    const throng_scenery *scenery;
    const throng_keyframe *frame;
    double ticks_per_unit;
    size_t gauges[MAX_CURVES], curve_count;
    size_t last_sample;
    box field;
    axis time, level;
} chart;

/* The samples that fall in one narrow column, in drawing coordinates. */
typedef struct {
    point mean;
    double top, bottom, count;
} bin;

bool plot_has_curves(const throng_scenery *scenery)
{
    for (size_t i = 0; i < scenery->gauge_count; i++)
        if (scenery->gauges[i].plotted)
            return true;
    return false;
}

/* The history, and then the present, which the history may not have reached. */
static point sample_at(const chart *plot, size_t gauge, size_t index)
{
    const throng_keyframe *frame = plot->frame;
    if (index == frame->history_length)
        return (point){(double)frame->time / plot->ticks_per_unit, frame->gauges[gauge]};
    return (point){(double)frame->history_times[index] / plot->ticks_per_unit,
                   frame->history[index * plot->scenery->gauge_count + gauge]};
}

static bool only_holds(const chart *plot, size_t index)
{
    for (size_t curve = 0; curve < plot->curve_count; curve++) {
        const size_t gauge = plot->gauges[curve];
        if (sample_at(plot, gauge, index).y != sample_at(plot, gauge, index - 1).y)
            return false;
    }
    return true;
}

/* A picture is taken before the turns of its instant. Drawn on to there, the figures of the turn
 * before would look like a turn in which nothing changed. */
static size_t last_turn(const chart *plot)
{
    const throng_keyframe *frame = plot->frame;
    size_t last = frame->history_length;
    while (last > 0 && only_holds(plot, last) &&
           (last == frame->history_length || frame->history_times[last] == frame->time))
        last--;
    return last;
}

static axis level_axis(const chart *plot)
{
    double low = 0, high = 0;
    for (size_t curve = 0; curve < plot->curve_count; curve++) {
        for (size_t i = 0; i <= plot->last_sample; i++) {
            const double value = sample_at(plot, plot->gauges[curve], i).y;
            low = isfinite(value) && value < low ? value : low;
            high = isfinite(value) && value > high ? value : high;
        }
    }
    if (high - low < 1e-100)
        high = 1;
    double step = numeral_step((high - low) / fmin(7, fmax(2, plot->field.height / 30)));
    if (high >= 1 && high == floor(high))
        step = fmax(step, 1);
    return (axis){floor(low / step) * step, ceil(high / step) * step, step};
}

/* The start of a long run would be a sliver of its whole axis, so that axis grows in steps. */
static axis time_axis(const chart *plot, throng_time until)
{
    const double now = (double)plot->frame->time / plot->ticks_per_unit;
    const double end = until == THRONG_NEVER ? INFINITY : (double)until / plot->ticks_per_unit;
    double high = end <= SHORT_RUN ? end : fmin(end, numeral_step(fmax(now, 10)));
    if (plot->frame->final && now < high / 2)
        high = now;
    if (high <= 0)
        high = 1;
    return (axis){0, high, numeral_step(high / fmax(2, plot->field.width / 48))};
}

static point placed(const chart *plot, point value)
{
    const box field = plot->field;
    const double rise = (value.y - plot->level.low) / (plot->level.high - plot->level.low);
    return (point){field.x + field.width * value.x / plot->time.high,
                   field.y + field.height * (1 - rise)};
}

static int steps_of(axis along)
{
    return (int)((along.high - along.low) / along.step + 1e-6);
}

static void draw_axes(pen with, const chart *plot, box labels)
{
    const box field = plot->field;
    for (int i = 0; i <= steps_of(plot->level); i++) {
        const double value = plot->level.low + i * plot->level.step;
        const double y = round(placed(plot, (point){0, value}).y);
        canvas_fill(with.cr, (box){field.x, y, field.width, 1}, i ? COLOUR_RULE : COLOUR_LINE);
        text_draw(with, (box){labels.x, y - 8, labels.width, 16},
                  (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT},
                  (plot->level.high < 1e5 ? numeral_full : numeral_brief)(value).text);
    }
    const double foot = round(field.y + field.height);
    for (int i = 0; i <= steps_of(plot->time); i++) {
        const double value = i * plot->time.step;
        const double x = round(placed(plot, (point){value, 0}).x);
        canvas_fill(with.cr, (box){x, foot, 1, 5}, COLOUR_LINE);
        text_draw(with, (box){x - 24, foot + 6, 48, 16},
                  (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_CENTRE}, numeral_brief(value).text);
    }
}

static size_t gather(const chart *plot, size_t gauge, bin bins[MAX_BINS + 1])
{
    const double width = fmax(least_bin_width, plot->field.width / MAX_BINS);
    size_t count = 0;
    long column = -1;
    for (size_t i = 0; i <= plot->last_sample; i++) {
        const point value = sample_at(plot, gauge, i);
        if (!isfinite(value.y))
            continue;
        const point at = placed(plot, value);
        const long reached = (long)((at.x - plot->field.x) / width);
        if (count == 0 || (reached > column && count <= MAX_BINS)) {
            bins[count++] = (bin){at, at.y, at.y, 1};
            column = reached;
            continue;
        }
        bin *last = &bins[count - 1];
        last->count++;
        last->mean.x += (at.x - last->mean.x) / last->count;
        last->mean.y += (at.y - last->mean.y) / last->count;
        last->top = fmin(last->top, at.y);
        last->bottom = fmax(last->bottom, at.y);
    }
    return count;
}

static void draw_curve(cairo_t *cr, const chart *plot, size_t gauge)
{
    bin bins[MAX_BINS + 1];
    const size_t count = gather(plot, gauge, bins);
    if (count == 0)
        return;
    const rgb colour = plot->scenery->gauges[gauge].colour;

    for (size_t i = 0; i < count; i++)
        cairo_line_to(cr, bins[i].mean.x, bins[i].top);
    for (size_t i = count; i-- > 0;)
        cairo_line_to(cr, bins[i].mean.x, bins[i].bottom);
    canvas_tint(cr, colour, 0.22);
    cairo_fill(cr);

    for (size_t i = 0; i < count; i++)
        cairo_line_to(cr, bins[i].mean.x, bins[i].mean.y);
    canvas_colour(cr, colour);
    cairo_set_line_width(cr, plot->scenery->width > 0 ? 2 : 1.4);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_stroke(cr);
    canvas_circle(cr, bins[count - 1].mean, 3);
    cairo_fill(cr);
}

void plot_draw(pen with, box area, const throng_scenery *scenery, const throng_sim_def *settings,
               const throng_keyframe *frame)
{
    chart plot = {scenery, frame, .ticks_per_unit = (double)settings->ticks_per_unit};
    for (size_t i = 0; i < scenery->gauge_count && plot.curve_count < MAX_CURVES; i++)
        if (scenery->gauges[i].plotted)
            plot.gauges[plot.curve_count++] = i;

    box_cut_top(&area, 8, 0);
    box_cut_right(&area, 14, 0);
    const box labels = box_cut_left(&area, 44, 7);
    const box caption = box_cut_bottom(&area, 14, 23);
    plot.field = area;
    if (area.width < 60 || area.height < 30)
        return;
    plot.last_sample = scenery->width > 0 ? last_turn(&plot) : frame->history_length;
    plot.level = level_axis(&plot);
    plot.time = time_axis(&plot, settings->until);

    char title[64];
    snprintf(title, sizeof title, "time (%s)", unit_after(2, settings->time_unit).text);
    text_draw(with, caption, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_CENTRE}, title);
    draw_axes(with, &plot, labels);
    for (size_t curve = plot.curve_count; curve-- > 0;)
        draw_curve(with.cr, &plot, plot.gauges[curve]);
}
