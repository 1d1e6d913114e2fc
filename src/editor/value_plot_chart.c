/* Draws a value plot: a small chart, its ends, and a line of figures. */
#include "base/compare.h"
#include "draw/numerals.h"
#include "editor/value_plot.h"

#include <math.h>

typedef struct {
    point least, most;
    double spacing; /* the least, between bars */
    double lowest;  /* of the points, where `least` takes in 0 */
} extent;

static extent extent_of(const value_plot *shape)
{
    extent of = {{INFINITY, 0}, {-INFINITY, 0}, INFINITY, INFINITY};
    for (size_t i = 0; i < shape->count; i++) {
        const point at = shape->points[i];
        of.least = (point){fmin(of.least.x, at.x), fmin(of.least.y, at.y)};
        of.most = (point){fmax(of.most.x, at.x), fmax(of.most.y, at.y)};
        of.lowest = fmin(of.lowest, at.y);
        if (i > 0)
            of.spacing = fmin(of.spacing, at.x - shape->points[i - 1].x);
    }
    return of;
}

static double share_of(double value, double least, double most)
{
    return most > least ? clamp((value - least) / (most - least), 0, 1) : 0.5;
}

static point placed(box plot, extent of, point at)
{
    return (point){plot.x + plot.width * share_of(at.x, of.least.x, of.most.x),
                   plot.y + plot.height * (1 - share_of(at.y, of.least.y, of.most.y))};
}

static void draw_bars(cairo_t *cr, box plot, extent of, const value_plot *shape)
{
    const double pitch = plot.width * of.spacing / (of.most.x - of.least.x + of.spacing);
    const double width = clamp(pitch - 1, 2, 14);
    plot = box_inset(plot, width / 2, 0);
    for (size_t i = 0; i < shape->count; i++) {
        const point top = placed(plot, of, shape->points[i]);
        cairo_rectangle(cr, top.x - width / 2, top.y, width, plot.y + plot.height - top.y);
    }
    canvas_colour(cr, COLOUR_ACCENT);
    cairo_fill(cr);
    const double mean = round(placed(plot, of, (point){shape->mean, 0}).x);
    canvas_fill(cr, (box){mean - 1, plot.y - 2, 2, plot.height + 4}, COLOUR_ITEM);
}

static void draw_curve(cairo_t *cr, box plot, extent of, const value_plot *shape)
{
    const bool steps = shape->type == VALUE_PLOT_STEPS;
    const double end = plot.x + plot.width;
    plot.width -= steps && !shape->repeats ? 24 : 0;
    point last = placed(plot, of, shape->points[0]);
    cairo_move_to(cr, last.x, last.y);
    for (size_t i = 1; i < shape->count; i++) {
        const point next = placed(plot, of, shape->points[i]);
        if (steps)
            cairo_line_to(cr, next.x, last.y);
        cairo_line_to(cr, next.x, next.y);
        last = next;
    }
    if (steps)
        cairo_line_to(cr, end, last.y);
    canvas_colour(cr, COLOUR_ACCENT);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
}

/* To the second digit of the span of the axis. */
static numeral rounded(double value, double span)
{
    const double step = span > 0 ? pow(10, floor(log10(span)) - 1) : 0;
    return numeral_brief(step > 0 ? round(value / step) * step + 0.0 : value);
}

void value_plot_draw(ui *face, box area, const value_plot *shape, const char *unit)
{
    if (!face->drawing || !shape->type)
        return;
    const bool has_bars = shape->type == VALUE_PLOT_BARS;
    const extent of = extent_of(shape);
    ui_fill(face, area, 5, COLOUR_PAGE);
    area = box_inset(area, 8, 3);
    char words[160];
    if (has_bars)
        snprintf(words, sizeof words, "mean %s, sd ≈ %s",
                 quantity_in_words(shape->mean, shape->is_of_a_part ? "" : unit).text,
                 rounded(shape->sd, shape->sd).text);
    else
        snprintf(words, sizeof words, "from %s to %s", numeral_brief(of.lowest).text,
                 quantity_in_words(of.most.y, unit).text);
    ui_text(face, box_cut_top(&area, 17, 3), (text_style){FONT_SMALL, COLOUR_TEXT, ALIGN_RIGHT},
            words);

    box axis = box_cut_bottom(&area, 15, 1);
    const double half = has_bars && shape->count == VALUE_PLOT_BINS ? of.spacing / 2 : 0;
    const double length = half > 0 ? of.most.x - of.least.x : 0;
    text_style style = {FONT_TINY, COLOUR_MUTED, ALIGN_LEFT};
    box_cut_left(&axis, ui_text(face, axis, style, rounded(of.least.x - half, length).text), 8);
    style.align = ALIGN_RIGHT;
    axis.width -= shape->type == VALUE_PLOT_STEPS && !shape->repeats ? 20 : 0;
    box_cut_right(&axis, ui_text(face, axis, style, rounded(of.most.x + half, length).text), 8);
    style.align = ALIGN_CENTRE;
    ui_text(face, axis, style, shape->remark);
    if (has_bars)
        draw_bars(face->with.cr, area, of, shape);
    else
        draw_curve(face->with.cr, area, of, shape);
}
