/* Draws links, and finds each share a place on its link that no other label has taken. */
#include "draw/backdrop.h"

#include <math.h>
#include <stdio.h>

enum { MAX_SHARES = 256, COLOUR_FEEDBACK = 0xb493d6 };

detail detail_at(double zoom)
{
    return zoom >= 0.85   ? DETAIL_FULL
           : zoom >= 0.42 ? DETAIL_BRIEF
           : zoom >= 0.2  ? DETAIL_SYMBOLS
                          : DETAIL_DOTS;
}

/* More slowly than the symbols, so that a larger node also has room for more words. */
static double text_scale(const diagram *plan)
{
    return fmax(1, 0.4 + 0.6 * plan->zoom);
}

static double label_width(const diagram *plan)
{
    return (NODE_WIDTH + 14) * plan->zoom / text_scale(plan);
}

bool label_fits(pen with, const diagram *plan, text_font font, const char *text)
{
    return text_width(with, font, text) <= label_width(plan);
}

void label_draw(pen with, const diagram *plan, size_t node, int line, text_style style,
                const char *text)
{
    const point centre = plan->spots[node].centre;
    const double scale = text_scale(plan), width = label_width(plan);
    const double clearance = detail_at(plan->zoom) == DETAIL_FULL ? 10 : 5.5;
    const double offset = 20 * plan->zoom / scale + clearance + (line == 2 ? 15 : 0);
    cairo_save(with.cr);
    cairo_translate(with.cr, round(centre.x), round(centre.y));
    cairo_scale(with.cr, scale, scale);
    text_draw(with, (box){-width / 2, (line < 0 ? -offset : offset) - 8, width, 16}, style, text);
    cairo_restore(with.cr);
}

static void draw_arrowhead(cairo_t *cr, point tip, int heading, double size)
{
    cairo_move_to(cr, tip.x, tip.y);
    cairo_rel_line_to(cr, -heading * size, size / 2);
    cairo_rel_line_to(cr, 0, -size);
    cairo_fill(cr);
}

static void draw_link(cairo_t *cr, const diagram *plan, size_t link)
{
    const route way = plan->routes[link];
    const passage passing = plan->layers.passages[link];
    const waypoint *points = plan->waypoints.items + way.first;
    for (size_t i = 0; i < way.count; i++)
        cairo_line_to(cr, points[i].at.x, points[i].at.y);
    const bool feedback = passing.type == PASSAGE_FEEDBACK;
    const bool dashed = feedback && detail_at(plan->zoom) != DETAIL_DOTS;
    canvas_tint(cr, feedback ? COLOUR_FEEDBACK : COLOUR_LINE,
                passing.type == PASSAGE_DIRECT ? 0.3 : 1);
    cairo_set_dash(cr, (const double[]){5, 3}, dashed ? 2 : 0, 0);
    cairo_set_line_width(cr, fmax(0.6, 1.5 * plan->zoom));
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
    if (detail_at(plan->zoom) == DETAIL_DOTS)
        return;

    const double size = fmax(4, 8 * plan->zoom);
    canvas_colour(cr, COLOUR_MUTED);
    draw_arrowhead(cr, points[way.count - 1].at, plan->spots[plan->scenery->links[link].to].facing,
                   size);
    if (feedback) {
        canvas_colour(cr, COLOUR_FEEDBACK);
        const spot lane = plan->spots[passing.first_lane];
        draw_arrowhead(cr, (point){lane.centre.x - lane.facing * 56 * plan->zoom, lane.centre.y},
                       -lane.facing, size);
    }
}

typedef struct {
    box boxes[MAX_SHARES];
    size_t count;
} placed_labels;

static bool is_free(const placed_labels *placed, box wanted)
{
    for (size_t i = 0; i < placed->count; i++)
        if (box_overlaps(placed->boxes[i], wanted))
            return false;
    return true;
}

/* On a link's first lane if it has one, and else in the gap between its two nodes. */
static point share_position(const diagram *plan, size_t link, double shift)
{
    const passage passing = plan->layers.passages[link];
    if (passing.lane_count > 0) {
        const uint32_t skip = passing.type == PASSAGE_FEEDBACK ? passing.lane_count - 1 : 0;
        const point lane = plan->spots[passing.first_lane + skip].centre;
        return (point){lane.x + shift * NODE_WIDTH * plan->zoom, lane.y};
    }
    const route way = plan->routes[link];
    const waypoint *points = plan->waypoints.items + way.first;
    const double start = points[1].distance, end = points[way.count - 2].distance;
    return diagram_along(plan, way, start + (end - start) * (0.5 + shift));
}

static void draw_share(pen with, const diagram *plan, size_t link, placed_labels *placed)
{
    static const double shifts[] = {0, 0.2, -0.2, 0.33, -0.33};
    const bool full = detail_at(plan->zoom) == DETAIL_FULL;
    const bool feedback = plan->layers.passages[link].type == PASSAGE_FEEDBACK;
    const text_style style = {plan->zoom >= 1.2 ? FONT_STRONG
                              : full            ? FONT_SMALL
                                                : FONT_TINY,
                              feedback ? COLOUR_FEEDBACK : COLOUR_MUTED, ALIGN_CENTRE};
    const double percent = 100 * plan->scenery->links[link].share;
    char label[24];
    snprintf(label, sizeof label, "%.*g%%", percent > 99 ? 4 : 2, percent);
    const double width = text_width(with, style.font, label) + 6, height = full ? 16 : 11;

    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        const point at = share_position(plan, link, shifts[i]);
        const box pill = {at.x - width / 2, at.y - height / 2, width, height};
        if (is_free(placed, pill)) {
            placed->boxes[placed->count++] = pill;
            canvas_fill_rounded(with.cr, pill, height / 2, COLOUR_PANEL);
            text_draw(with, pill, style, label);
            return;
        }
    }
}

void backdrop_draw(pen with, const diagram *plan)
{
    const throng_scenery *scenery = plan->scenery;
    cairo_set_line_join(with.cr, CAIRO_LINE_JOIN_BEVEL);
    for (size_t link = 0; link < scenery->link_count; link++)
        if (plan->routes[link].count > 0)
            draw_link(with.cr, plan, link);

    const detail level = detail_at(plan->zoom);
    if (level < DETAIL_BRIEF)
        return;
    placed_labels placed = {0};
    for (size_t link = 0; link < scenery->link_count && placed.count < MAX_SHARES; link++)
        if (scenery->links[link].share < 1 - 1e-9 && plan->routes[link].count > 0 &&
            plan->layers.passages[link].type != PASSAGE_DIRECT)
            draw_share(with, plan, link, &placed);

    const text_style style = {level == DETAIL_FULL ? FONT_STRONG : FONT_TINY, COLOUR_TEXT,
                              ALIGN_CENTRE};
    for (size_t node = 0; node < scenery->node_count; node++)
        label_draw(with, plan, node, -1, style, scenery->nodes[node].name);
}
