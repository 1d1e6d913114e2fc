/* Draws curves with no more points than can be seen. Where samples crowd, a curve is their mean and
 * a band behind it spans their range. */
#include "draw/curves.h"

#include "draw/axes.h"
#include "draw/numerals.h"

#include <math.h>

enum { MAX_BINS = 256, SHORT_RUN = 1000 };
static const double least_bin_width = 2.5;

/* The samples that fall in one narrow column, in drawing coordinates. */
typedef struct {
    point mean;
    double top, bottom, count;
} bin;

static void fit_values(axes *chart, const curve *curves, size_t count)
{
    double low = 0, high = 0;
    bool whole = true;
    for (size_t c = 0; c < count; c++) {
        for (size_t i = 0; i < curves[c].plot->sample_count; i++) {
            const double value = curves[c].plot->samples[i].value;
            low = isfinite(value) && value < low ? value : low;
            high = isfinite(value) && value > high ? value : high;
            whole &= !(value > floor(value));
        }
    }
    const throng_metric_info name = curves[0].plot->name;
    axes_rise(chart, low, high,
              whole && name.type != THRONG_METRIC_COMPUTED && name.type != THRONG_METRIC_TALLY &&
                  !*name.statistic);
}

/* The start of a long or a busy run would be a sliver of its whole axis, so that axis grows in
 * steps. */
static void fit_time(axes *chart, const throng_sim_def *settings, const throng_keyframe *frame)
{
    const double unit = (double)settings->ticks_per_unit;
    const double now = (double)frame->time / unit;
    const double end = settings->until == THRONG_NEVER ? INFINITY : (double)settings->until / unit;
    double high =
        frame->columns > 0 && end <= SHORT_RUN ? end : fmin(end, numeral_step(fmax(now, 10)));
    if (frame->final && now < high / 2)
        high = now;
    axes_run(chart, 0, high > 0 ? high : 1, 0);
}

static size_t gather(const axes *chart, const throng_plot *plot, double unit,
                     bin bins[MAX_BINS + 1])
{
    const double width = fmax(least_bin_width, chart->field.width / MAX_BINS);
    size_t count = 0;
    long column = -1;
    for (size_t i = 0; i < plot->sample_count; i++) {
        const throng_sample sample = plot->samples[i];
        if (!isfinite(sample.value))
            continue;
        const point at = axes_place(chart, (point){(double)sample.time / unit, sample.value});
        const long reached = (long)((at.x - chart->field.x) / width);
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

/* Samples further apart than `widest_step` are not joined: nothing is known between them. */
static void draw_curve(cairo_t *cr, const axes *chart, curve line, double unit, double widest_step)
{
    bin bins[MAX_BINS + 1];
    const size_t count = gather(chart, line.plot, unit, bins);
    if (count == 0)
        return;

    for (size_t i = 0; i < count; i++)
        cairo_line_to(cr, bins[i].mean.x, bins[i].top);
    for (size_t i = count; i-- > 0;)
        cairo_line_to(cr, bins[i].mean.x, bins[i].bottom);
    canvas_tint(cr, line.colour, 0.22);
    cairo_fill(cr);

    canvas_colour(cr, line.colour);
    cairo_set_line_width(cr, chart->field.height > 160 ? 2 : 1.4);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_move_to(cr, bins[0].mean.x, bins[0].mean.y);
    for (size_t i = 1; i < count; i++)
        (bins[i].mean.x - bins[i - 1].mean.x > widest_step ? cairo_move_to : cairo_line_to)(
            cr, bins[i].mean.x, bins[i].mean.y);
    const throng_sample last = line.plot->samples[line.plot->sample_count - 1];
    const point now = isfinite(last.value)
                          ? axes_place(chart, (point){(double)last.time / unit, last.value})
                          : bins[count - 1].mean;
    cairo_line_to(cr, now.x, now.y);
    cairo_stroke(cr);
    canvas_circle(cr, now, 3);
    cairo_fill(cr);
}

void curves_draw(pen with, box area, const curve *curves, size_t count,
                 const throng_sim_def *settings, const throng_keyframe *frame)
{
    axes chart;
    if (!axes_lay_out(&chart, area))
        return;
    fit_values(&chart, curves, count);
    fit_time(&chart, settings, frame);
    axes_draw(with, &chart, settings->time_unit);
    const double turn = frame->columns > 0 ? chart.field.width / chart.across.high : 0;
    while (count-- > 0)
        draw_curve(with.cr, &chart, curves[count], (double)settings->ticks_per_unit,
                   fmax(1.5 * turn, chart.field.width / 8));
}
