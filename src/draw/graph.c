/* Lays out one graph: its scales, their labels, and the field between them. */
#include "draw/graph.h"

#include <math.h>

enum { MARK_GAP = 5 };

static const axes_ink print = {INK_TEXT, INK_GRID, INK_MUTED, .exact = true};
static const text_style axis_label = {FONT_BODY, INK_TEXT, ALIGN_CENTRE};
static const double line_height = 16, tick = 4;

static extent take_in(extent range, double value)
{
    return isfinite(value) ? (extent){fmin(range.low, value), fmax(range.high, value)} : range;
}

extent graph_extent(const graph *shown, extent values)
{
    for (const graph_line *line = shown->lines; line < shown->lines + shown->line_count; line++) {
        for (const graph_point *at = line->points; at < line->points + line->count; at++) {
            values = take_in(values, at->value);
            if (shown->form != GRAPH_HEAT)
                values = take_in(take_in(values, at->low), at->high);
        }
    }
    return shown->shows_zero ? take_in(values, 0) : values;
}

/* Never empty, nor so narrow that rounding errors would fill it. */
static extent with_room(extent range, double margin)
{
    if (range.low > range.high)
        return (extent){0, 1};
    const double width = range.high - range.low, size = fmax(fabs(range.low), fabs(range.high));
    if (size == 0)
        return (extent){0, 1};
    const double room = width > 1e-6 * size ? margin * width : size / 10;
    return (extent){range.low - room, range.high + room};
}

static extent x_extent(const graph *shown)
{
    if (shown->form == GRAPH_HEAT || shown->form == GRAPH_DOTS)
        return (extent){-0.5, (double)shown->mark_count - 0.5};
    extent range = {INFINITY, -INFINITY};
    for (const graph_line *line = shown->lines; line < shown->lines + shown->line_count; line++)
        for (size_t i = 0; i < line->count; i++)
            range = take_in(range, line->points[i].x);
    return with_room(range, shown->form == GRAPH_MEANS || shown->form == GRAPH_SCATTER ? 0.05 : 0);
}

void graph_draw_upright_label(pen with, box area, const char *text)
{
    cairo_save(with.cr);
    cairo_translate(with.cr, box_centre(area).x, box_centre(area).y);
    cairo_rotate(with.cr, -M_PI_2);
    text_style style = axis_label;
    if (text_width(with, style.font, text) > area.height)
        style.font = FONT_SMALL;
    text_draw(with, box_around((point){0, 0}, area.height, area.width), style, text);
    cairo_restore(with.cr);
}

/* From the left, leaving out a label that would touch the one before. */
static void draw_marks(pen with, const axes *frame, const graph *shown)
{
    enum { MOST_MARKS = 14 };
    const text_style style = {FONT_SMALL, INK_TEXT, ALIGN_CENTRE};
    const double foot = frame->field.y + frame->field.height;
    const double most = fmax(64, frame->field.width / (double)shown->mark_count - 6);
    double room_from = -INFINITY;
    const size_t stride = (size_t)numeral_step(fmax(1, (double)shown->mark_count / MOST_MARKS));
    for (size_t i = 0; i < shown->mark_count; i += stride) {
        const graph_mark *mark = &shown->marks[i];
        const double x = axes_place(frame, (point){mark->x, 0}).x;
        const double width = fmin(most, text_width(with, style.font, mark->label) + 1);
        if (x - width / 2 < room_from)
            continue;
        canvas_fill(with.cr, (box){x - 0.5, foot, 1, tick}, INK_MUTED);
        text_draw(with, box_around((point){x, foot + 14}, width, line_height), style, mark->label);
        room_from = x + width / 2 + MARK_GAP;
    }
}

static bool marks_fit(pen with, const axes *frame, const graph *shown)
{
    double room_from = -INFINITY;
    for (const graph_mark *mark = shown->marks; mark < shown->marks + shown->mark_count; mark++) {
        const double x = axes_place(frame, (point){mark->x, 0}).x;
        const double reach = (text_width(with, FONT_SMALL, mark->label) + 1) / 2;
        if (x - reach < room_from)
            return false;
        room_from = x + reach + MARK_GAP;
    }
    return true;
}

static bool has_rows(const graph *shown)
{
    return shown->form == GRAPH_DOTS || shown->form == GRAPH_HEAT;
}

static size_t row_count(const graph *shown)
{
    return shown->form == GRAPH_DOTS ? shown->mark_count : shown->line_count;
}

static const char *row_label(const graph *shown, size_t row)
{
    return shown->form == GRAPH_DOTS ? shown->marks[row].label : shown->lines[row].label;
}

static double widest_row_label(pen with, const graph *shown)
{
    double widest = 0;
    for (size_t row = 0; row < row_count(shown); row++)
        widest = fmax(widest, text_width(with, FONT_SMALL, row_label(shown, row)));
    return widest + 1;
}

/* Dots are listed from the top, and a heat map's rows rise as an axis does. */
static void draw_row_labels(pen with, const axes *frame, const graph *shown)
{
    const bool dots = shown->form == GRAPH_DOTS;
    const size_t rows = row_count(shown);
    const double height = frame->field.height / (double)rows;
    const size_t stride = (size_t)ceil(13 / height);
    for (size_t row = 0; row < rows; row += stride) {
        const double y = frame->field.y + height * ((double)(dots ? row : rows - 1 - row) + 0.5);
        if (dots)
            canvas_fill(with.cr, (box){frame->field.x, y - 0.5, frame->field.width, 1}, INK_GRID);
        text_draw(with, (box){frame->labels.x, y - 8, frame->labels.width, line_height},
                  (text_style){FONT_SMALL, INK_TEXT, ALIGN_RIGHT}, row_label(shown, row));
    }
}

static void shade_warmup(pen with, const axes *frame, double end)
{
    box shade = frame->field;
    shade.width = fmin(shade.width, axes_place(frame, (point){end, 0}).x - shade.x);
    if (end <= 0 || shade.width <= 0)
        return;
    canvas_fill(with.cr, shade, 0xf3f3f3);
    if (shade.width > 50)
        text_draw(with, box_cut_top(&shade, 18, 0),
                  (text_style){FONT_TINY, INK_MUTED, ALIGN_CENTRE}, "warm-up");
}

static void draw_spines(cairo_t *cr, const axes *frame, const graph *shown)
{
    const box field = frame->field;
    canvas_fill(cr, (box){field.x - 0.5, field.y, 1, field.height}, INK_MUTED);
    canvas_fill(cr, (box){field.x - 0.5, field.y + field.height - 0.5, field.width + 0.5, 1},
                INK_MUTED);
    const point zero = axes_place(frame, (point){0, 0});
    if (shown->shows_zero && shown->form == GRAPH_DOTS)
        canvas_fill(cr, (box){zero.x - 0.5, field.y, 1, field.height}, INK_MUTED);
    else if (shown->shows_zero)
        canvas_fill(cr, (box){field.x, zero.y - 0.5, field.width, 1}, INK_MUTED);
}

static axes lay_out(pen with, box area, const graph *shown, extent values)
{
    const bool dots = shown->form == GRAPH_DOTS;
    const char *below = dots ? shown->value_label : shown->x_label;
    const char *beside = dots                        ? shown->x_label
                         : shown->form == GRAPH_HEAT ? shown->lines_label
                                                     : shown->value_label;
    axes frame = {.edge = area.x + area.width, .up_suffix = "", .ink = &print};
    box title = box_cut_top(&area, line_height * (!!shown->title + !!shown->title_label), 8);
    box foot = box_cut_bottom(&area, below ? line_height : 0, 26);
    if (shown->form == GRAPH_HEAT)
        heat_map_draw_scale(with, &area, shown, values);
    else
        box_cut_right(&area, 14, 0);
    if (beside)
        graph_draw_upright_label(with, box_cut_left(&area, line_height, 7), beside);

    frame.field = area;
    const extent up = with_room(values, 0),
                 across = dots ? with_room(values, 0.05) : x_extent(shown);
    axes_rise(&frame, up.low, up.high, up.high - up.low > 2 && shown->form == GRAPH_CURVES);
    const double width = has_rows(shown) ? fmin(0.45 * area.width, widest_row_label(with, shown))
                                         : axes_widest_upright(with, &frame);
    frame.labels = box_cut_left(&area, width, 7);
    frame.field = area;
    axes_run(&frame, across.low, across.high, 0);
    axes_spread(with, &frame);

    title.x = foot.x = area.x;
    title.width = foot.width = area.width;
    if (shown->title_label)
        text_draw(with, box_cut_top(&title, line_height, 0),
                  (text_style){FONT_SMALL, INK_MUTED, ALIGN_CENTRE}, shown->title_label);
    if (shown->title)
        text_draw(with, title, (text_style){FONT_SMALL, INK_TEXT, ALIGN_CENTRE}, shown->title);
    if (below)
        text_draw(with, foot, axis_label, below);
    return frame;
}

void graph_draw(pen with, box area, const graph *shown, extent values)
{
    if (shown->form == GRAPH_HEAT)
        values = with_room(values, 0);
    const axes frame = lay_out(with, area, shown, values);
    shade_warmup(with, &frame, shown->warmup_end);
    if (has_rows(shown))
        draw_row_labels(with, &frame, shown);
    else
        axes_draw_upright(with, &frame);
    if (shown->mark_count && shown->form != GRAPH_DOTS &&
        (!shown->marks_may_yield || marks_fit(with, &frame, shown)))
        draw_marks(with, &frame, shown);
    else
        axes_draw_level(with, &frame, "");
    if (shown->form == GRAPH_HEAT) {
        heat_map_draw_cells(with, frame.field, shown, values);
        return;
    }
    draw_spines(with.cr, &frame, shown);
    graph_draw_lines(with.cr, &frame, shown);
}
