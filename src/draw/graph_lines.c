/* What stands in a graph's field: curves, bands, marks, error bars and bars. */
#include "draw/graph.h"

#include <math.h>

enum { MOST_MARKED = 40, CROWD = 150 };

typedef struct {
    rgb colour;
    int corners; /* of its mark; 0 is a circle */
    double turn; /* of the first corner from the top, in degrees */
    double dash[2];
} line_look;

/* After Okabe and Ito, without the yellow that paper swallows. */
static const line_look looks[GRAPH_MAX_LINES] = {
    {0x0072b2, 0, 0, {0, 0}},      {0xd55e00, 4, 45, {7, 2.5}},  {0x009e73, 3, 0, {2, 2}},
    {0x222222, 4, 0, {4, 2.5}},    {0xcc79a7, 3, 180, {0, 0}},   {0xe69f00, 5, 0, {11, 3}},
    {0x56b4e9, 3, 90, {3.5, 1.5}}, {0x8c8c8c, 3, 270, {1.5, 3}},
};

static void draw_mark(cairo_t *cr, point at, const line_look *look, double radius)
{
    if (!look->corners)
        canvas_circle(cr, at, radius);
    for (int i = 0; i < look->corners; i++) {
        const double angle = M_PI * (look->turn / 180 + 2.0 * i / look->corners);
        cairo_line_to(cr, at.x + 1.3 * radius * sin(angle), at.y - 1.3 * radius * cos(angle));
    }
    cairo_fill(cr);
}

static void stroke(cairo_t *cr, const line_look *look, bool dashed, double width)
{
    canvas_colour(cr, look->colour);
    cairo_set_line_width(cr, width);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_dash(cr, look->dash, dashed && look->dash[0] > 0 ? 2 : 0, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

static bool is_banded(const graph *shown)
{
    return shown->form == GRAPH_CURVES ||
           (shown->form == GRAPH_MEANS && shown->lines[0].count > MOST_MARKED);
}

/* The lines of a dot plot share each row. Others with error bars step a little aside. */
static point place(const axes *frame, const graph *shown, size_t line, point datum)
{
    if (shown->form != GRAPH_DOTS) {
        const point at = axes_place(frame, datum);
        const double aside = (double)line - ((double)shown->line_count - 1) / 2;
        return (point){at.x + (is_banded(shown) ? 0 : aside * frame->field.width / 160), at.y};
    }
    const double within = 0.15 + 0.7 * ((double)line + 0.5) / (double)shown->line_count;
    return (point){axes_place(frame, (point){datum.y, 0}).x,
                   frame->field.y +
                       frame->field.height * (datum.x + within) / (double)shown->mark_count};
}

/* A point without data breaks the line. */
static void trace(cairo_t *cr, const axes *frame, const graph *shown, size_t index)
{
    const graph_line *line = &shown->lines[index];
    for (const graph_point *each = line->points; each < line->points + line->count; each++) {
        const point at = place(frame, shown, index, (point){each->x, each->value});
        if (isfinite(each->value))
            cairo_line_to(cr, at.x, at.y);
        else
            cairo_new_sub_path(cr);
    }
}

static bool has_range(const graph_point *each)
{
    return isfinite(each->low) && isfinite(each->high);
}

static void draw_band(cairo_t *cr, const axes *frame, const graph_line *line, rgb colour)
{
    const graph_point *all = line->points;
    for (size_t first = 0, end = 0; first < line->count; first = ++end) {
        for (; end < line->count && has_range(&all[end]); end++) {
            const point top = axes_place(frame, (point){all[end].x, all[end].high});
            cairo_line_to(cr, top.x, top.y);
        }
        for (size_t i = end; i-- > first;) {
            const point bottom = axes_place(frame, (point){all[i].x, all[i].low});
            cairo_line_to(cr, bottom.x, bottom.y);
        }
        cairo_new_sub_path(cr);
    }
    canvas_tint(cr, colour, 0.18);
    cairo_fill(cr);
}

static void draw_bars(cairo_t *cr, const axes *frame, const graph_line *line, rgb colour)
{
    for (const graph_point *each = line->points; each + 1 < line->points + line->count; each++) {
        const point top = axes_place(frame, (point){each->x, each->value});
        const point end = axes_place(frame, (point){each[1].x, 0});
        canvas_fill(cr, (box){top.x + 0.5, top.y, end.x - top.x - 1, end.y - top.y}, colour);
    }
}

static void trace_error_bar(cairo_t *cr, point from, point to, point cap)
{
    const point strokes[][2] = {
        {from, to},
        {{from.x - cap.x, from.y - cap.y}, {from.x + cap.x, from.y + cap.y}},
        {{to.x - cap.x, to.y - cap.y}, {to.x + cap.x, to.y + cap.y}}};
    for (size_t i = 0; i < (cap.x + cap.y > 0 ? 3U : 1U); i++) {
        cairo_move_to(cr, strokes[i][0].x, strokes[i][0].y);
        cairo_line_to(cr, strokes[i][1].x, strokes[i][1].y);
    }
}

static void draw_estimates(cairo_t *cr, const axes *frame, const graph *shown, size_t index)
{
    const graph_line *line = &shown->lines[index];
    const bool scattered = shown->form == GRAPH_SCATTER, crowded = line->count > CROWD;
    const point cap = scattered                   ? (point){0, 0}
                      : shown->form == GRAPH_DOTS ? (point){0, 3}
                                                  : (point){3, 0};
    const graph_point *end = line->points + line->count;
    for (const graph_point *each = line->points; each < end && !crowded; each++)
        if (has_range(each))
            trace_error_bar(cr, place(frame, shown, index, (point){each->x, each->low}),
                            place(frame, shown, index, (point){each->x, each->high}), cap);
    canvas_tint(cr, looks[index].colour, scattered ? 0.35 : 1);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    canvas_tint(cr, looks[index].colour, crowded ? 0.5 : 1);
    for (const graph_point *each = line->points; each < end; each++)
        if (isfinite(each->value))
            draw_mark(cr, place(frame, shown, index, (point){each->x, each->value}), &looks[index],
                      crowded     ? 1.5
                      : scattered ? 2.2
                                  : 3);
}

void graph_draw_lines(cairo_t *cr, const axes *frame, const graph *shown)
{
    for (size_t i = 0; i < shown->line_count && is_banded(shown); i++)
        draw_band(cr, frame, &shown->lines[i], looks[i].colour);
    for (size_t i = 0; i < shown->line_count; i++) {
        const graph_line *line = &shown->lines[i];
        if (shown->form == GRAPH_CURVES || shown->form == GRAPH_MEANS) {
            trace(cr, frame, shown, i);
            stroke(cr, &looks[i], is_banded(shown),
                   shown->title && shown->form == GRAPH_CURVES ? 1 : 1.5);
        }
        if (shown->form == GRAPH_BARS)
            draw_bars(cr, frame, line, looks[i].colour);
        else if (!is_banded(shown) || line->count == 1)
            draw_estimates(cr, frame, shown, i);
    }
}

void graph_draw_sample(cairo_t *cr, box area, const graph *shown, size_t index)
{
    const point middle = box_centre(area);
    if (shown->form != GRAPH_DOTS) {
        cairo_move_to(cr, area.x, middle.y);
        cairo_line_to(cr, area.x + area.width, middle.y);
        stroke(cr, &looks[index], is_banded(shown), 1.8);
    }
    canvas_colour(cr, looks[index].colour);
    if (!is_banded(shown))
        draw_mark(cr, middle, &looks[index], 3);
}
