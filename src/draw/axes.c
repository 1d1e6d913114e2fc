/* Chooses as many steps as there is room to label. */
#include "draw/axes.h"

#include "draw/numerals.h"

#include <math.h>
#include <stdio.h>

static const double label_width = 46, room_for_unit = 44;
static const text_style upright = {FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT};
static const text_style level = {FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT};

bool axes_lay_out(axes *chart, box area)
{
    box_cut_top(&area, 8, 0);
    const double edge = area.x + area.width;
    box_cut_right(&area, area.width > 280 ? room_for_unit : 6, 0);
    box_cut_bottom(&area, 22, 0);
    *chart = (axes){.labels = box_cut_left(&area, 44, 6), .edge = edge, .up_suffix = ""};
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

/* With enough digits to tell it from its neighbours. */
static numeral mark_of(axis along, double value)
{
    const double largest = fmax(fabs(along.low), fabs(along.high));
    if (largest < 100 * along.step)
        return largest < 1e4 ? numeral_full(value) : numeral_brief(value);
    return numeral_fixed(value, (int)fmax(0, fmin(6, -floor(log10(along.step)))));
}

static void draw_upright(pen with, const axes *chart)
{
    const axis up = chart->up;
    const int steps = (int)((up.high - up.low) / up.step + 1e-6);
    const int stride = chart->field.height / steps < 14 ? 2 : 1;
    for (int i = 0; i <= steps; i += stride) {
        const double value = up.low + i * up.step;
        const double y = round(axes_place(chart, (point){0, value}).y);
        canvas_fill(with.cr, (box){chart->field.x, y, chart->field.width, 1},
                    i ? COLOUR_RULE : COLOUR_LINE);
        char label[48];
        snprintf(label, sizeof label, "%s%s", mark_of(up, value).text, chart->up_suffix);
        text_draw(with, (box){chart->labels.x, y - 8, chart->labels.width, 16}, upright, label);
    }
}

/* From the right, where the unit is, leaving out a label that would touch the one before. */
void axes_draw(pen with, const axes *chart, const char *unit)
{
    draw_upright(with, chart);
    const axis across = chart->across;
    const double foot = round(chart->field.y + chart->field.height);
    const long first = lround(ceil(across.low / across.step - 1e-6));
    const long last = lround(floor(across.high / across.step + 1e-6));
    double room_to = chart->edge;
    for (long i = last; i >= first; i--) {
        const double value = i == 0 ? 0 : (double)i * across.step;
        const double x = round(axes_place(chart, (point){value, 0}).x);
        canvas_fill(with.cr, (box){x, foot, 1, 5}, COLOUR_LINE);
        char label[80];
        snprintf(label, sizeof label, "%s%s%s", mark_of(across, value).text,
                 i == last && *unit ? " " : "", i == last ? unit_after(value, unit).text : "");
        const double width = text_width(with, level.font, label);
        const double centred = x - text_width(with, level.font, mark_of(across, value).text) / 2;
        const double left = i == last ? fmin(centred, room_to - width) : centred;
        if (left + width > room_to + 0.01)
            continue;
        text_draw(with, (box){left, foot + 6, width + 1, 16}, level, label);
        room_to = left - 8;
    }
}
