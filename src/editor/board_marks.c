/* What the board draws and a run does not: selections, findings, handles, and a gesture's outcome.
 */
#include "base/compare.h"
#include "draw/courses.h"
#include "editor/board_state.h"

#include <math.h>
#include <stdio.h>

static const double port_radius = 8, handle_side = 8;

static void stroke(cairo_t *cr, rgb colour, double opacity, double width)
{
    canvas_tint(cr, colour, opacity);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void ring_piece(cairo_t *cr, const network_drawing *network, const plan_layout *plan,
                       const piece *one, rgb colour, double opacity)
{
    cairo_new_path(cr);
    if (piece_is_path(one)) {
        cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
        backdrop_trace(cr, network, network->plan.spots[one->index].track);
        stroke(cr, colour, 0.45 * opacity, TRACK_WIDTH * network->zoom + 4);
        return;
    }
    canvas_rounded(
        cr,
        box_inset(drawing_box(network, piece_box(plan, one)), -4, network->zoom < 1 ? -1.5 : -3),
        6);
    stroke(cr, colour, opacity, 1.6);
}

void board_paint_badge(pen with, point at, const finding *found)
{
    cairo_new_path(with.cr);
    if (found->severity == FINDING_ERROR) {
        canvas_circle(with.cr, at, 7.5);
    } else {
        cairo_move_to(with.cr, at.x, at.y - 9);
        cairo_rel_line_to(with.cr, 9, 16);
        cairo_rel_line_to(with.cr, -18, 0);
    }
    canvas_colour(with.cr, finding_colour(found->severity));
    cairo_fill(with.cr);
    canvas_fill(with.cr, (box){at.x - 1, at.y - 4, 2, 5.5}, COLOUR_PAGE);
    canvas_fill(with.cr, (box){at.x - 1, at.y + 3, 2, 2}, COLOUR_PAGE);
}

void board_mark_piece(const network_drawing *network, pen with, const plan_layout *plan,
                      const piece *one, const verdict *found)
{
    const box area = drawing_box(network, piece_box(plan, one));
    if (!box_overlaps(box_inset(area, -14, -14), network->window))
        return;
    const bool is_dot =
        drawing_detail(network) == DETAIL_DOTS && piece_is_node(one) && !piece_is_path(one);
    if (one->selected && !is_dot)
        ring_piece(with.cr, network, plan, one, COLOUR_ACCENT, 1);
    const finding *gravest = found->count ? verdict_about(found, one->id, NULL) : NULL;
    if (gravest && is_dot)
        canvas_fill(with.cr, box_around(box_centre(area), 5, 5), finding_colour(gravest->severity));
    else if (gravest && piece_is_path(one))
        board_paint_badge(with, drawing_point(network, network->plan.spots[one->index].centre),
                          gravest);
    else if (gravest)
        board_paint_badge(with, (point){area.x - 6, area.y + area.height - 4}, gravest);
}

/* ---- Handles ---- */

static void draw_port(cairo_t *cr, const board *own, const piece *one)
{
    point at;
    if (!board_port(own, one, &at))
        return;
    const network_drawing *network = &own->plan.network;
    const bool is_aimed = own->under.type == AIM_PORT && own->under.id == one->id;
    const point port = drawing_point(network, diagram_port(&network->plan, one->index, 1));
    canvas_circle(cr, at, port_radius + is_aimed);
    canvas_colour(cr, is_aimed ? COLOUR_ACCENT : COLOUR_RAISED);
    cairo_fill_preserve(cr);
    stroke(cr, COLOUR_ACCENT, 1, 1.3);
    canvas_colour(cr, is_aimed ? COLOUR_PAGE : COLOUR_ACCENT);
    backdrop_arrowhead(cr, port, point_between(port, at, 1 + 5 / point_distance(port, at)), 8);
}

static bool leads_on(const network_drawing *network, size_t node)
{
    const size_t link = folding_seek_link(&network->folds, (uint32_t)node, 0);
    return link < network->folds.drawn.link_count && network->folds.links[link].from == node;
}

/* A station that leads nowhere shows its port unasked, as long as there are few. */
static void draw_ports(cairo_t *cr, const board *own, const piece *sole)
{
    enum { MOST_UNASKED = 12 };
    const plan_layout *plan = &own->plan;
    for (size_t node = 0, unasked = 0; node < plan->scenery.node_count; node++) {
        const piece *one = plan->of_node[node];
        const bool is_loose = unasked < MOST_UNASKED && one->shown.form == FORM_STATION &&
                              one->shown.node.type != THRONG_NODE_SINK &&
                              !node_is_store(&one->shown.node) && !leads_on(&plan->network, node);
        unasked += is_loose;
        if (is_loose || one == sole || one->id == own->under.id)
            draw_port(cr, own, one);
    }
}

static void draw_handle(cairo_t *cr, point at, bool is_aimed)
{
    const box square = box_around((point){round(at.x), round(at.y)}, handle_side, handle_side);
    canvas_fill(cr, box_inset(square, -1, -1), COLOUR_ACCENT);
    canvas_fill(cr, square, is_aimed ? COLOUR_ACCENT : COLOUR_TEXT);
}

static void draw_handles(cairo_t *cr, const board *own, const piece *one)
{
    const aim under = own->under;
    const size_t count = piece_corner_count(one);
    if (one->shown.form == FORM_ORNAMENT)
        draw_handle(cr, board_size_handle(own, one), under.type == AIM_SIZE);
    for (size_t i = 0; i < count; i++) {
        const point at = board_on_screen(own, piece_corner(one, i));
        if (i + piece_is_path(one) < count) {
            const point next = board_on_screen(own, piece_corner(one, (i + 1) % count));
            canvas_circle(cr, point_between(at, next, 0.5),
                          under.type == AIM_MIDPOINT && under.index == i ? 5.5 : 3.5);
            canvas_colour(cr, COLOUR_TEXT);
            cairo_fill(cr);
        }
        draw_handle(cr, at, under.type == AIM_CORNER && under.index == i);
    }
}

/* ---- Gestures ---- */

static void draw_words_at(const ui *face, const board *own, point at, rgb colour, const char *words)
{
    const box window = own->plan.network.window;
    box pill = {at.x, at.y, text_width(face->with, FONT_SMALL, words) + 16, 22};
    pill.x = round(clamp(pill.x, window.x, window.x + window.width - pill.width - 2));
    pill.y = round(pill.y);
    canvas_fill_rounded(face->with.cr, pill, 6, COLOUR_RULE);
    text_draw(face->with, pill, (text_style){FONT_SMALL, colour, ALIGN_CENTRE}, words);
}

static void draw_link_in_hand(const board *own, const ui *face, const workbench *bench)
{
    cairo_t *cr = face->with.cr;
    const plan_layout *plan = &own->plan;
    const network_drawing *network = &plan->network;
    const piece *from = plan_layout_find(plan, own->doing.held.id);
    const piece *to = plan_layout_find(plan, own->doing.onto ? own->doing.onto : own->under.id);
    const point start =
        drawing_point(network, piece_is_node(from) ? diagram_port(&network->plan, from->index, 1)
                                                   : own->doing.start);
    cairo_move_to(cr, start.x, start.y);
    cairo_line_to(cr, face->pointer.x, face->pointer.y);
    stroke(cr, COLOUR_ACCENT, 1, 2);
    backdrop_arrowhead(cr, start, face->pointer, 10);
    if (!to || to == from || to->shown.form == FORM_ORNAMENT)
        return;
    tie_offer offers[MAX_TIE_OFFERS];
    const size_t count = ties_offer(bench->ini, from->id, to->id, offers);
    char words[200] = "These cannot be linked";
    if (count)
        snprintf(words, sizeof words, "%.*s = %.*s",
                 SHOWN(offers->parameter.length ? offers->parameter : span_of(offers->key->name)),
                 SHOWN(span_of((offers->written_in == from->id ? to : from)->shown.node.name)));
    if (piece_is_node(to))
        ring_piece(cr, network, plan, to, count ? COLOUR_SIGNAL : COLOUR_TROUBLE, 1);
    draw_words_at(face, own, (point){face->pointer.x + 14, face->pointer.y + 24},
                  count ? COLOUR_TEXT : COLOUR_TROUBLE, words);
}

/* The links between what moves and what stays. */
static void draw_tethers(cairo_t *cr, const board *own)
{
    enum { MOST_TETHERS = 200 };
    const network_drawing *network = &own->plan.network;
    const double scale = own->plan.onto.scale;
    for (size_t i = 0, drawn = 0; i < network->folds.drawn.link_count && drawn < MOST_TETHERS;
         i++) {
        const throng_link_def link = network->folds.links[i];
        const bool lifts_start = own->plan.of_node[link.from]->selected;
        if (lifts_start == own->plan.of_node[link.to]->selected)
            continue;
        point ends[] = {diagram_port(&network->plan, link.from, 1),
                        diagram_port(&network->plan, link.to, -1)};
        const route way = network->plan.routes[i];
        if (link.shared && way.count > 1) {
            ends[0] = diagram_along(&network->plan, way, 0);
            ends[1] = diagram_along(&network->plan, way, INFINITY);
        }
        ends[!lifts_start].x += scale * own->doing.shift.x;
        ends[!lifts_start].y += scale * own->doing.shift.y;
        const point start = drawing_point(network, ends[0]), end = drawing_point(network, ends[1]);
        cairo_move_to(cr, start.x, start.y);
        cairo_line_to(cr, end.x, end.y);
        stroke(cr, link.shared ? COLOUR_SHARED : COLOUR_MUTED, 1, 1.3);
        if (!link.shared)
            backdrop_arrowhead(cr, start, end, fmax(4, 8 * network->zoom));
        drawn++;
    }
}

static void draw_band(cairo_t *cr, const board *own, point pointer)
{
    const network_drawing *network = &own->plan.network;
    const box band = box_between(own->doing.start, board_to_diagram(own, pointer));
    const box shown = drawing_box(network, band);
    for (size_t i = 0; drawing_detail(network) >= DETAIL_BRIEF && i < own->plan.count; i++)
        if (board_band_takes(own, band, &own->plan.pieces[i]))
            ring_piece(cr, network, &own->plan, &own->plan.pieces[i], COLOUR_ACCENT, 0.7);
    cairo_rectangle(cr, round(shown.x) + 0.5, round(shown.y) + 0.5, round(shown.width),
                    round(shown.height));
    canvas_tint(cr, COLOUR_ACCENT, 0.1);
    cairo_fill_preserve(cr);
    stroke(cr, COLOUR_ACCENT, 1, 1);
}

static void draw_corners(const board *own, const ui *face)
{
    cairo_t *cr = face->with.cr;
    const bool is_path = piece_is_path(plan_layout_find(&own->plan, own->doing.held.id));
    const bool sketches = own->doing.type == GESTURE_SKETCH;
    const throng_points corners = {own->corners.items, own->corners.count};
    for (size_t i = 0; i < corners.count; i++) {
        const point at = board_on_screen(own, corners.items[i]);
        cairo_line_to(cr, at.x, at.y);
    }
    if (sketches && corners.count)
        cairo_line_to(cr, own->doing.last.x, own->doing.last.y);
    if (!is_path)
        cairo_close_path(cr);
    stroke(cr, COLOUR_ACCENT, 1, 2);
    for (size_t i = 0; i < corners.count; i++)
        draw_handle(cr, board_on_screen(own, corners.items[i]), false);
    const box window = own->plan.network.window;
    char length[40];
    snprintf(length, sizeof length, "%.4g m", course_length(corners));
    if (is_path && corners.count > 1)
        draw_words_at(face, own, (point){face->pointer.x + 14, face->pointer.y + 18}, COLOUR_TEXT,
                      length);
    if (sketches) {
        draw_handle(cr, own->doing.last, true);
        draw_words_at(
            face, own, (point){window.x + 8, window.y + window.height - 62}, COLOUR_TEXT,
            "Click each corner. Enter ends it, Backspace takes one back, Escape gives up.");
    }
}

static void draw_new_size(cairo_t *cr, const board *own, point pointer)
{
    const box area =
        drawing_box(&own->plan.network,
                    piece_box(&own->plan, plan_layout_find(&own->plan, own->doing.held.id)));
    const double factor = board_growth(own, pointer);
    canvas_rounded(cr, box_around(box_centre(area), factor * area.width, factor * area.height), 2);
    stroke(cr, COLOUR_ACCENT, 1, 1.6);
}

static void light_link(cairo_t *cr, const network_drawing *network, size_t link, double opacity)
{
    backdrop_trace(cr, network, network->plan.routes[link]);
    stroke(cr, COLOUR_ACCENT, opacity, 3.5);
}

/* Of the selected piece, those that no link stands for. */
static void draw_unseen_ties(cairo_t *cr, const board *own, const piece *one)
{
    const plan_layout *plan = &own->plan;
    const folding *folds = &plan->network.folds;
    cairo_set_dash(cr, (const double[]){2, 4}, 2, 0);
    for (size_t i = 0; i < plan->ties.count; i++) {
        const tie *each = &plan->ties.items[i];
        const piece *other = plan_layout_find(plan, each->from == one->id ? each->to : each->from);
        if (each->type != TIE_MEMBERSHIP || (each->from != one->id && each->to != one->id) ||
            !other || !piece_is_node(other) || span_is(each->key, "itinerary") ||
            (span_position(each->key, "from to of") < 0 &&
             !(folds->lettered &&
               (node_is_store(&one->shown.node) || node_is_store(&other->shown.node)))))
            continue;
        const point start =
            drawing_point(&plan->network, plan->network.plan.spots[one->index].centre);
        const point end =
            drawing_point(&plan->network, plan->network.plan.spots[other->index].centre);
        const double clear =
            fmin(0.4, 22 * plan->network.zoom / fmax(1, point_distance(start, end)));
        const point first = point_between(start, end, clear),
                    last = point_between(end, start, clear);
        cairo_move_to(cr, first.x, first.y);
        cairo_line_to(cr, last.x, last.y);
    }
    stroke(cr, COLOUR_SHARED, 1, 1.5);
    cairo_set_dash(cr, NULL, 0, 0);
}

static void draw_at_rest(const board *own, const ui *face, const workbench *bench)
{
    cairo_t *cr = face->with.cr;
    const network_drawing *network = &own->plan.network;
    const piece *sole = board_sole(own), *under = plan_layout_find(&own->plan, own->under.id);
    if (own->chosen_link)
        light_link(cr, network, own->chosen_link - 1, 1);
    if (own->under.type == AIM_LINK &&
        (!own->is_carrying || board_can_interpose(own, bench, own->under.index, own->carried.kind)))
        light_link(cr, network, own->under.index, 0.5);
    if (under && !under->selected && under->shown.form != FORM_CHIP)
        ring_piece(cr, network, &own->plan, under, COLOUR_MUTED, 0.5);
    if (sole && piece_is_node(sole) && drawing_detail(network) == DETAIL_DOTS)
        ring_piece(cr, network, &own->plan, sole, COLOUR_ACCENT, 1);
    if (sole && piece_is_node(sole))
        draw_unseen_ties(cr, own, sole);
    draw_ports(cr, own, sole);
    if (sole)
        draw_handles(cr, own, sole);
}

void board_paint_marks(const board *own, const ui *face, const workbench *bench)
{
    cairo_t *cr = face->with.cr;
    const gesture_type type = own->doing.type;
    cairo_save(cr);
    canvas_clip(cr, type == GESTURE_LINK ? own->area : own->plan.network.window);
    cairo_new_path(cr);
    if (type == GESTURE_MOVE)
        draw_tethers(cr, own);
    if (type == GESTURE_LINK || own->doing.onto)
        draw_link_in_hand(own, face, bench);
    else if (type == GESTURE_BAND)
        draw_band(cr, own, face->pointer);
    else if (type == GESTURE_CORNER || type == GESTURE_SKETCH)
        draw_corners(own, face);
    else if (type == GESTURE_SIZE)
        draw_new_size(cr, own, face->pointer);
    else if (type != GESTURE_MOVE)
        draw_at_rest(own, face, bench);
    cairo_restore(cr);
}
