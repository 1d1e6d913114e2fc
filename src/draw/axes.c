/* Chooses as many steps as there is room to label. */
#include "draw/axes.h"

#include "base/compare.h"

#include <math.h>
#include <stdio.h>

static const double label_width = 46, room_for_unit = 44;
static const axes_ink on_screen = {COLOUR_MUTED, COLOUR_RULE, COLOUR_LINE, .exact = false};

bool axes_lay_out(axes *chart, box area)
{
    box_cut_top(&area, 8, 0);
    const double edge = area.x + area.width;
    box_cut_right(&area, area.width > 280 ? room_for_unit : 6, 0);
    box_cut_bottom(&area, 22, 0);
    *chart = (axes){
        .labels = box_cut_left(&area, 44, 6), .edge = edge, .up_suffix = "", .ink = &on_screen};
    chart->field = area;
    return area.width >= 50 && area.height >= 24;
}

void axes_rise(axes *chart, double low, double high, bool whole)
{
    if (high - low < 1e-100)
        high = low + 1;
    double step = numeral_step((high - low) / fmin(7, fmax(1.5, chart->field.height / 26)));
    if (whole)
        step = fmax(step, 1);
    chart->up = (axis){floor(low / step) * step, ceil(high / step - 1e-9) * step, step};
}

void axes_run(axes *chart, double low, double high, double least_step)
{
    const double step = numeral_step((high - low) / fmax(1.5, chart->field.width / label_width));
    chart->across = (axis){low, high, fmax(step, least_step)};
}

point axes_place(const axes *chart, point value)
{
    const box field = chart->field;
    const double run = (value.x - chart->across.low) / (chart->across.high - chart->across.low);
    const double rise = (value.y - chart->up.low) / (chart->up.high - chart->up.low);
    return (point){field.x + field.width * run, field.y + field.height * (1 - rise)};
}

numeral axes_mark(axis along, double value)
{
    const double largest = fmax(fabs(along.low), fabs(along.high));
    if (largest < 100 * along.step)
        return largest < 1e4 ? numeral_full(value) : numeral_brief(value);
    return numeral_fixed(value, (int)clamp(-floor(log10(along.step)), 0, 6));
}

/* Counting steps from 0 keeps that one exact. */
static double step_of(axis along, int index)
{
    return (double)(llround(along.low / along.step) + index) * along.step;
}

static double widest_mark(pen with, axis along)
{
    double widest = 0;
    for (int i = 0; step_of(along, i) < along.high + along.step / 2; i++)
        widest =
            fmax(widest, text_width(with, FONT_SMALL, axes_mark(along, step_of(along, i)).text));
    return widest + 1;
}

double axes_widest_upright(pen with, const axes *chart)
{
    return widest_mark(with, chart->up);
}

void axes_spread(pen with, axes *chart)
{
    axis *across = &chart->across;
    const double width = across->high - across->low;
    while (across->step < width / 3 &&
           widest_mark(with, *across) + 20 > chart->field.width * across->step / width)
        across->step = numeral_step(1.5 * across->step);
}

/* Where a line of unit width starts. */
static double line_at(const axes *chart, double middle)
{
    return chart->ink->exact ? middle - 0.5 : round(middle);
}

void axes_draw_upright(pen with, const axes *chart)
{
    const text_style upright = {FONT_SMALL, chart->ink->text, ALIGN_RIGHT};
    const axis up = chart->up;
    const int steps = (int)((up.high - up.low) / up.step + 1e-6);
    const int stride = chart->field.height / steps < 14 ? 2 : 1;
    for (int i = 0; i <= steps; i += stride) {
        const double value = step_of(up, i);
        const double y = line_at(chart, axes_place(chart, (point){0, value}).y);
        canvas_fill(with.cr, (box){chart->field.x, y, chart->field.width, 1},
                    i ? chart->ink->grid : chart->ink->line);
        char label[48];
        snprintf(label, sizeof label, "%s%s", axes_mark(up, value).text, chart->up_suffix);
        text_draw(with, (box){chart->labels.x, y - 8, chart->labels.width, 16}, upright, label);
    }
}

/* From the right, where the unit is, leaving out a label that would touch the one before. */
void axes_draw_level(pen with, const axes *chart, const char *unit)
{
    const text_style level = {FONT_SMALL, chart->ink->text, ALIGN_LEFT};
    const axis across = chart->across;
    const double foot = line_at(chart, chart->field.y + chart->field.height);
    const long first = lround(ceil(across.low / across.step - 1e-6));
    const long last = lround(floor(across.high / across.step + 1e-6));
    double room_to = chart->edge;
    for (long i = last; i >= first; i--) {
        const double value = i == 0 ? 0 : (double)i * across.step;
        const double x = line_at(chart, axes_place(chart, (point){value, 0}).x);
        canvas_fill(with.cr, (box){x, foot, 1, 5}, chart->ink->line);
        char label[80];
        snprintf(label, sizeof label, "%s%s%s", axes_mark(across, value).text,
                 i == last && *unit ? " " : "", i == last ? unit_after(value, unit).text : "");
        const double width = text_width(with, level.font, label);
        const double centred = x - text_width(with, level.font, axes_mark(across, value).text) / 2;
        const double left = i == last ? fmin(centred, room_to - width) : centred;
        if (left + width > room_to + 0.01)
            continue;
        text_draw(with, (box){left, foot + 6, width + 1, 16}, level, label);
        room_to = left - 8;
    }
}

void axes_draw(pen with, const axes *chart, const char *unit)
{
    axes_draw_upright(with, chart);
    axes_draw_level(with, chart, unit);
}
