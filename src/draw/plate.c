/* Sizes a plate, sets its key above, and tiles the rest with its panels. */
#include "draw/plate.h"

#include <math.h>

enum { WIDTH = 540, WIDE = 720, MARGIN = 8, KEY_LINE = 18, SAMPLE = 24, NOTE_LINE = 14 };

static size_t columns_of(const plate *shown)
{
    if (shown->count < 2 || shown->panels[0].form == GRAPH_DOTS)
        return 1;
    return shown->count == 2 || shown->count == 4 ? 2 : 3;
}

static size_t rows_of(const plate *shown)
{
    return (shown->count + columns_of(shown) - 1) / columns_of(shown);
}

static point size_of_panels(const plate *shown)
{
    const graph *first = shown->panels;
    const double rows = (double)rows_of(shown), lines = (double)first->line_count;
    const double key = first->line_count > 1 ? 2 * KEY_LINE : 0;
    if (first->form == GRAPH_DOTS)
        return (point){WIDTH, key + rows * (90 + (double)first->mark_count * (14 + 9 * lines))};
    return shown->count == 1
               ? (point){WIDTH, 340}
               : (point){columns_of(shown) == 2 && first->form == GRAPH_CURVES &&
                                 first->line_count == 1
                             ? WIDTH
                             : WIDE,
                         30 + key +
                             (first->form == GRAPH_CURVES && first->line_count == 1 ? 155 : 230) *
                                 rows};
}

static point size_of(const plate *shown)
{
    const point size = size_of_panels(shown);
    return (point){size.x, size.y + (shown->note ? NOTE_LINE : 0)};
}

/* It takes its lines from the top of `page`. */
static void draw_key(pen with, box *page, const graph *shown)
{
    box line = box_cut_top(page, KEY_LINE, 0);
    const text_style style = {FONT_SMALL, INK_TEXT, ALIGN_LEFT};
    if (shown->lines_label)
        box_cut_left(&line, text_draw(with, line, style, shown->lines_label), 14);
    for (size_t i = 0; i < shown->line_count; i++) {
        const char *label = shown->lines[i].label;
        if (SAMPLE + 6 + text_width(with, style.font, label) > line.width && line.x > page->x)
            line = box_cut_top(page, KEY_LINE, 0);
        graph_draw_sample(with.cr, box_cut_left(&line, SAMPLE, 5), shown, i);
        box_cut_left(&line, text_draw(with, line, style, label), 14);
    }
    box_cut_top(page, 4, 0);
}

static void paint(pen with, const void *figure)
{
    const plate *shown = figure;
    const point size = size_of(shown);
    box page = {0, 0, size.x, size.y};
    canvas_fill(with.cr, page, INK_PAPER);
    page = box_inset(page, MARGIN, MARGIN);
    if (shown->note)
        text_draw(with, box_cut_bottom(&page, NOTE_LINE, 0),
                  (text_style){FONT_TINY, INK_MUTED, ALIGN_RIGHT}, shown->note);
    if (shown->panels[0].line_count > 1 && shown->panels[0].form != GRAPH_HEAT)
        draw_key(with, &page, shown->panels);

    extent values = {INFINITY, -INFINITY};
    for (size_t i = 0; i < shown->count; i++)
        values = graph_extent(&shown->panels[i], values);
    const size_t columns = columns_of(shown);
    const bool shares_label = columns > 1 && shown->panels[0].form != GRAPH_HEAT;
    if (shares_label) {
        box strip = box_cut_left(&page, 16, 7);
        box_cut_bottom(&strip, 30, 0);
        graph_draw_upright_label(with, strip, shown->panels[0].value_label);
    }
    const double width = page.width / (double)columns,
                 height = page.height / (double)rows_of(shown);
    for (size_t i = 0; i < shown->count; i++) {
        graph panel = shown->panels[i];
        if (shares_label)
            panel.value_label = NULL;
        if (panel.title && panel.x_label && i + columns < shown->count)
            panel.x_label = ""; /* the one below says it */
        const size_t row = i / columns;
        graph_draw(with,
                   (box){page.x + width * (double)(i % columns), page.y + height * (double)row,
                         width, height - (shown->count > 1 ? 8 : 0)},
                   &panel, values);
    }
}

/* How many times a curve's ups and downs would cover the whole range. */
static double travel_of(const graph_line *line, extent values)
{
    double sum = 0;
    for (size_t i = 1; i < line->count; i++)
        sum += fmax(0, fabs(line->points[i].value - line->points[i - 1].value));
    return sum / (values.high - values.low);
}

plate plate_of_curves(graph curves)
{
    enum { TANGLE = 14 };
    const extent values = graph_extent(&curves, (extent){INFINITY, -INFINITY});
    double travel = 0;
    for (size_t i = 0; i < curves.line_count; i++)
        travel += travel_of(&curves.lines[i], values);
    plate made = {.panels = {curves}, .count = 1};
    if (curves.line_count == 1 || !(travel > TANGLE * sqrt((double)curves.line_count)))
        return made;
    made.count = curves.line_count;
    for (size_t i = 0; i < made.count; i++) {
        made.panels[i] = curves;
        made.panels[i].title = curves.lines[i].label;
        made.panels[i].lines += i;
        made.panels[i].line_count = 1;
    }
    return made;
}

bool plate_is_wide(const plate *shown)
{
    return size_of(shown).x > WIDTH;
}

figure_page plate_page(const plate *shown)
{
    return (figure_page){paint, shown, size_of(shown)};
}
