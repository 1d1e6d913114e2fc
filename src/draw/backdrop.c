/* Draws what is in sight, and finds each share or reason a place on its link that nothing else has
 * taken. */
#include "draw/backdrop.h"

#include "draw/block_symbols.h"
#include "draw/captions.h"
#include "draw/ornaments.h"
#include "draw/readings.h"
#include "draw/taken_boxes.h"

#include <math.h>
#include <stdio.h>

enum { COLOUR_TRACK = 0x222f42 };

static bool passes_through(const network_drawing *drawing, route way, box area)
{
    const waypoint *points = drawing->plan.waypoints.items;
    for (size_t i = way.first + 1; i < way.first + way.count; i++)
        if (line_cuts(drawing_point(drawing, points[i - 1].at),
                      drawing_point(drawing, points[i].at), area))
            return true;
    return false;
}

bool backdrop_shows(const network_drawing *drawing, route way)
{
    return passes_through(drawing, way,
                          box_inset(drawing->window, -20 * drawing->zoom, -20 * drawing->zoom));
}

void backdrop_trace(cairo_t *cr, const network_drawing *drawing, route way)
{
    const waypoint *points = drawing->plan.waypoints.items + way.first;
    double drawn = -INFINITY;
    for (size_t i = 0; i < way.count; i++) {
        if ((points[i].distance - drawn) * drawing->zoom < 1.5 && i + 1 < way.count)
            continue;
        const point at = drawing_point(drawing, points[i].at);
        cairo_line_to(cr, at.x, at.y);
        drawn = points[i].distance;
    }
}

void backdrop_arrowhead(cairo_t *cr, point from, point tip, double size)
{
    const double length = point_distance(from, tip);
    if (length == 0)
        return;
    const point ahead = {(tip.x - from.x) * size / length, (tip.y - from.y) * size / length};
    cairo_move_to(cr, tip.x, tip.y);
    cairo_rel_line_to(cr, -ahead.x - ahead.y / 2, -ahead.y + ahead.x / 2);
    cairo_rel_line_to(cr, ahead.y, -ahead.x);
    cairo_fill(cr);
}

void backdrop_arrow_at(cairo_t *cr, const network_drawing *drawing, route way, double distance,
                       double size)
{
    backdrop_arrowhead(cr, drawing_point(drawing, diagram_along(&drawing->plan, way, distance - 6)),
                       drawing_point(drawing, diagram_along(&drawing->plan, way, distance)), size);
}

static void draw_link(cairo_t *cr, const network_drawing *drawing, size_t link)
{
    const diagram *plan = &drawing->plan;
    const route way = plan->routes[link];
    const bool signal = plan->scenery->links[link].cargo == THRONG_CARRIES_SIGNAL;
    const bool shared = plan->scenery->links[link].shared,
               feedback = diagram_is_feedback(plan, link) && !signal;
    const bool faint = !plan->planned && plan->layers.passages[link].type == PASSAGE_DIRECT;
    const bool plain = drawing_detail(drawing) == DETAIL_DOTS;
    const double scale = fmax(1, drawing->zoom), length = diagram_length(plan, way);
    const double dashes[] = {(shared ? 1.5 : 5) * scale, 3 * scale};
    backdrop_trace(cr, drawing, way);
    canvas_tint(cr,
                shared     ? COLOUR_SHARED
                : signal   ? rgb_mix(COLOUR_PANEL, COLOUR_SIGNAL, plain ? 0.4 : 0.72)
                : feedback ? COLOUR_FEEDBACK
                           : COLOUR_LINE,
                faint ? 0.3 : 1);
    cairo_set_dash(cr, dashes, (shared || feedback) && !plain ? 2 : 0, 0);
    cairo_set_line_width(cr, fmax(0.6, (signal ? 1.1 : 1.5) * drawing->zoom));
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
    if (plain || shared || length < TRACK_WIDTH + 2)
        return;

    const double size = fmax(4, (signal ? 6.5 : 8) * drawing->zoom);
    if (diagram_is_feedback(plan, link) || (signal && length > 3 * NODE_WIDTH))
        backdrop_arrow_at(cr, drawing, way, 0.72 * length, size);
    canvas_colour(cr, signal ? COLOUR_SIGNAL : COLOUR_MUTED);
    backdrop_arrow_at(cr, drawing, way, length, size);
}

/* Empty: what flows in it is drawn with each frame. */
static void draw_duct(cairo_t *cr, const network_drawing *drawing, route way)
{
    backdrop_trace(cr, drawing, way);
    canvas_colour(cr, COLOUR_LINE);
    cairo_set_line_width(cr, fmax(1, (DUCT_BORE + 2) * drawing->zoom));
    cairo_stroke_preserve(cr);
    canvas_colour(cr, COLOUR_PAGE);
    cairo_set_line_width(cr, DUCT_BORE * drawing->zoom);
    cairo_stroke(cr);
}

/* Edges first, so that tracks that meet run into one another. */
static void draw_tracks(cairo_t *cr, const network_drawing *drawing)
{
    const diagram *plan = &drawing->plan;
    const double width = fmax(2, TRACK_WIDTH * drawing->zoom);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (int pass = 0; pass < 2; pass++) {
        canvas_colour(cr, pass == 0 ? COLOUR_LINE : COLOUR_TRACK);
        cairo_set_line_width(cr, pass == 0 ? width : width - fmax(1, 2 * drawing->zoom));
        for (size_t part = 0; part < plan->scenery->node_count; part++) {
            if (plan->spots[part].type == SPOT_JUNCTION) {
                canvas_circle(cr, drawing_point(drawing, plan->spots[part].centre),
                              (TRACK_WIDTH + 0.5 - pass) * drawing->zoom);
                cairo_fill(cr);
            } else if (backdrop_shows(drawing, plan->spots[part].track)) {
                backdrop_trace(cr, drawing, plan->spots[part].track);
                cairo_stroke(cr);
            }
        }
    }
}

static void draw_chevrons(cairo_t *cr, const network_drawing *drawing, route track)
{
    const double length = diagram_length(&drawing->plan, track);
    const int count = (int)fmax(1, length / 44);
    canvas_colour(cr, rgb_mix(COLOUR_TRACK, COLOUR_LINE, 0.55));
    for (int i = 0; i < count; i++) {
        const double distance = length * (i + 0.5) / count + 3;
        if (box_holds(drawing->window,
                      drawing_point(drawing, diagram_along(&drawing->plan, track, distance))))
            backdrop_arrow_at(cr, drawing, track, distance, 6 * drawing->zoom);
    }
}

static bool is_free(const placed_labels *placed, box wanted)
{
    for (size_t i = 0; i < placed->count; i++)
        if (box_overlaps(placed->boxes[i], wanted))
            return false;
    return placed->count < MAX_PLACED;
}

static void take(placed_labels *placed, box wanted)
{
    if (is_free(placed, wanted))
        placed->boxes[placed->count++] = wanted;
}

static void take_on_link(placed_labels *placed, box free_place, size_t link)
{
    placed->links[placed->count] = link;
    placed->boxes[placed->count++] = free_place;
}

/* A block leaves the sides of its cell to the values on its links. */
static void take_cell(pen with, placed_labels *placed, const network_drawing *drawing, size_t part)
{
    const node_spot *at = &drawing->plan.spots[part];
    const throng_node_def *def = &drawing->folds.nodes[part];
    box cell = box_inset(at->cell, 1, at->type == SPOT_CELL ? 6 : 1);
    if (def->block && !at->upright) {
        const box symbol = block_symbol_box(def->block);
        const double words = (cell.height - symbol.height) / 2 - 3;
        const double name =
            text_width(with, FONT_STRONG, def->name) * captions_scale(drawing) / drawing->zoom;
        take(placed, drawing_box(drawing, box_inset(box_cut_top(&cell, words, 1),
                                                    fmax(0, cell.width - name) / 2, 0)));
        take(placed, drawing_box(drawing, box_inset(box_cut_bottom(&cell, words, 1), 14, 0)));
        cell = box_around(at->centre, symbol.width + 12, cell.height);
    }
    take(placed, drawing_box(drawing, cell));
}

/* How far along it a share would best stand: on its first lane, or else in the middle of the gap.
 */
static double share_distance(const diagram *plan, size_t link)
{
    const route way = plan->routes[link];
    const double length = diagram_length(plan, way);
    const waypoint *points = plan->waypoints.items + way.first;
    if (plan->planned || way.count < 4)
        return length / 2;
    const link_passage passing = plan->layers.passages[link];
    /* Only the curve between a bus and a node is the link's own. */
    if (passing.type == PASSAGE_FROM_BUS)
        return points[way.count - 2].distance - NODE_HEIGHT / 3.0;
    if (passing.type == PASSAGE_TO_BUS)
        return points[1].distance + NODE_HEIGHT / 3.0;
    if (passing.lane_count == 0)
        return 0.42 * points[1].distance + 0.58 * points[way.count - 2].distance;
    const uint32_t skip = passing.type == PASSAGE_FEEDBACK ? passing.lane_count - 1 : 0;
    const point lane = plan->spots[passing.first_lane + skip].centre;
    size_t i = 1;
    while (i + 1 < way.count &&
           point_distance(point_between(points[i - 1].at, points[i].at, 0.5), lane) > 1)
        i++;
    return (points[i - 1].distance + points[i].distance) / 2;
}

static bool covers_track(const network_drawing *drawing, size_t part, box pill)
{
    const double reach = drawing->zoom * TRACK_WIDTH / 2;
    return passes_through(drawing, drawing->plan.spots[part].track,
                          box_inset(pill, -reach, -reach));
}

/* Among very many links they are not counted, since each label would have to try them all. */
static size_t others_through(const network_drawing *drawing, size_t link, box pill)
{
    enum { MOST_LINKS_AVOIDED = 100 };
    const size_t links = drawing->plan.scenery->link_count;
    size_t count = 0;
    for (size_t other = 0; links <= MOST_LINKS_AVOIDED && other < links; other++)
        count += other != link && passes_through(drawing, drawing->plan.routes[other], pill);
    return count;
}

/* The free place that the fewest other links cross, and with them their arrows. Empty if none. */
static box place_on_link(const network_drawing *drawing, size_t link, double width, double height,
                         const placed_labels *placed)
{
    static const double shifts[] = {0, 8, -8, 16, -16, 28, -28, 44, -44, 70, -70};
    const diagram *plan = &drawing->plan;
    const throng_link_def def = plan->scenery->links[link];
    const double usual = share_distance(plan, link);
    box best = {0};
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(shifts) && fewest > 0; i++) {
        const point at =
            drawing_point(drawing, diagram_along(plan, plan->routes[link], usual + shifts[i]));
        const box pill = box_around(at, width, height);
        if (covers_track(drawing, def.from, pill) || covers_track(drawing, def.to, pill) ||
            !is_free(placed, pill))
            continue;
        const size_t crossings = others_through(drawing, link, pill);
        best = crossings < fewest ? pill : best;
        fewest = crossings < fewest ? crossings : fewest;
    }
    return best;
}

static void draw_share(pen with, const network_drawing *drawing, size_t link, placed_labels *placed)
{
    const diagram *plan = &drawing->plan;
    const bool full = drawing_detail(drawing) == DETAIL_FULL;
    const text_style style = {drawing->zoom >= 1.2 ? FONT_BODY
                              : full               ? FONT_SMALL
                                                   : FONT_TINY,
                              diagram_is_feedback(plan, link) ? COLOUR_FEEDBACK : COLOUR_MUTED,
                              ALIGN_CENTRE};
    const throng_link_def def = plan->scenery->links[link];
    const double percent = 100 * def.share;
    char share[24];
    snprintf(share, sizeof share, "%.*g%%", percent > 99 ? 4 : 2, percent);
    const char *label = def.reason ? def.reason : share;
    const box pill =
        place_on_link(drawing, link, text_width(with, style.font, label) + (full ? 9 : 4),
                      full ? 15 : 11, placed);
    if (pill.width > 0) {
        take_on_link(placed, pill, link);
        canvas_fill_rounded(with.cr, pill, pill.height / 2, COLOUR_PANEL);
        text_draw(with, pill, style, label);
    }
}

/* With its note if there is room. */
static void place_reading(pen with, const network_drawing *drawing, size_t link,
                          placed_labels *placed)
{
    for (int noted = 1; noted >= 0; noted--) {
        const box room =
            reading_room(with, drawing, drawing->plan.scenery->links[link].reading, noted);
        const box pill = place_on_link(drawing, link, room.width, room.height, placed);
        if (pill.width > 0) {
            take_on_link(placed, pill, link);
            return;
        }
    }
}

bool backdrop_tells_value(const placed_labels *placed, const network_drawing *drawing, size_t part)
{
    for (size_t i = placed->first_on_link; i < placed->count; i++) {
        const throng_link_def *link = &drawing->plan.scenery->links[placed->links[i]];
        if (link->from == part && link->reading && !*link->reading->metric &&
            box_holds(drawing->window, box_centre(placed->boxes[i])))
            return true;
    }
    return false;
}

static void draw_words(pen with, const network_drawing *drawing, placed_labels *placed)
{
    const diagram *plan = &drawing->plan;
    for (size_t part = 0; part < plan->scenery->node_count; part++) {
        if (!box_overlaps(drawing_patch(drawing, part), drawing->window))
            continue;
        captions_draw_name(with, drawing, part);
        take_cell(with, placed, drawing, part);
    }
    placed->first_on_link = placed->count;
    for (size_t link = 0; link < plan->scenery->link_count; link++)
        if ((plan->scenery->links[link].share < 1 - 1e-9 || plan->scenery->links[link].reason) &&
            backdrop_shows(drawing, plan->routes[link]) &&
            (plan->planned || plan->layers.passages[link].type != PASSAGE_DIRECT))
            draw_share(with, drawing, link, placed);
    for (size_t link = 0; link < plan->scenery->link_count && !drawing->options.average; link++)
        if (plan->scenery->links[link].reading && backdrop_shows(drawing, plan->routes[link]))
            place_reading(with, drawing, link, placed);
}

void backdrop_draw(pen with, const network_drawing *drawing, placed_labels *placed)
{
    placed->count = placed->first_on_link = 0;
    const diagram *plan = &drawing->plan;
    cairo_new_path(with.cr);
    ornaments_draw(with, drawing);
    cairo_set_line_join(with.cr, CAIRO_LINE_JOIN_BEVEL);
    for (size_t link = 0; link < plan->scenery->link_count; link++) {
        if (!backdrop_shows(drawing, plan->routes[link]))
            continue;
        if (plan->scenery->links[link].cargo == THRONG_CARRIES_FLUID)
            draw_duct(with.cr, drawing, plan->routes[link]);
        else
            draw_link(with.cr, drawing, link);
    }
    draw_tracks(with.cr, drawing);
    if (drawing_detail(drawing) < DETAIL_BRIEF)
        return;
    for (size_t part = 0; part < plan->scenery->node_count; part++)
        if (backdrop_shows(drawing, plan->spots[part].track))
            draw_chevrons(with.cr, drawing, plan->spots[part].track);
    if (drawing->options.labels)
        draw_words(with, drawing, placed);
}
