/* Where pieces and their handles lie on the screen, and what a point is on. */
#include "draw/courses.h"
#include "draw/taken_boxes.h"
#include "editor/board_state.h"

#include <math.h>
#include <string.h>

/* In units of drawing, but for the last. */
static const double handle_reach = 7, port_reach = 11, port_gap = 13, line_reach = 5,
                    name_height = 20;

bool piece_takes_outline(const piece *one)
{
    return one->shown.form == FORM_STATION && one->shown.node.type == THRONG_NODE_BUFFER;
}

size_t piece_corner_count(const piece *one)
{
    const throng_node_def *node = &one->shown.node;
    return piece_takes_outline(one) ? node->outline.count
           : has_course(node)       ? node->place.count
                                    : 0;
}

throng_point piece_corner(const piece *one, size_t index)
{
    const throng_node_def *node = &one->shown.node;
    if (has_course(node))
        return node->place.items[index];
    return (throng_point){node->place.items[0].x + node->outline.items[index].x,
                          node->place.items[0].y + node->outline.items[index].y};
}

const piece *board_sole(const board *own)
{
    const piece *found = NULL;
    for (size_t i = 0; i < own->plan.count; i++) {
        if (own->plan.pieces[i].selected && found)
            return NULL;
        found = own->plan.pieces[i].selected ? &own->plan.pieces[i] : found;
    }
    return found;
}

box board_selection_box(const board *own)
{
    box whole = {0};
    for (size_t i = 0; i < own->plan.count; i++) {
        const piece *one = &own->plan.pieces[i];
        if (one->selected && one->shown.form != FORM_CHIP)
            whole = box_union(whole, piece_box(&own->plan, one));
    }
    return whole;
}

bool board_port(const board *own, const piece *one, point *at)
{
    const network_drawing *network = &own->plan.network;
    if (!piece_is_node(one) || one->shown.node.type == THRONG_NODE_SINK ||
        drawing_detail(network) == DETAIL_DOTS)
        return false;
    const node_spot *place = &network->plan.spots[one->index];
    point port = diagram_port(&network->plan, one->index, 1);
    if (place->type == SPOT_JUNCTION)
        port.x += TRACK_WIDTH;
    const point behind = place->track.count > 1
                             ? diagram_along(&network->plan, place->track,
                                             diagram_length(&network->plan, place->track) - 1)
                             : place->centre;
    const double length = point_distance(behind, port);
    const double gap = (port_gap + (place->track.count ? 4 : 0)) / network->zoom;
    *at = drawing_point(network, point_between(behind, port, 1 + gap / fmax(length, 1e-9)));
    return true;
}

point board_size_handle(const board *own, const piece *one)
{
    const box area = drawing_box(&own->plan.network, piece_box(&own->plan, one));
    return (point){area.x + area.width + 4, area.y + area.height + 4};
}

bool board_band_takes(const board *own, box band, const piece *one)
{
    if (one->shown.form == FORM_CHIP)
        return false;
    const box area = piece_box(&own->plan, one);
    const diagram *laid = &own->plan.network.plan;
    if (one->shown.form == FORM_ORNAMENT && !one->shown.ornament.text)
        return box_holds(band, (point){area.x, area.y}) &&
               box_holds(band, (point){area.x + area.width, area.y + area.height});
    return piece_is_path(one) ? diagram_route_cuts(laid, laid->spots[one->index].track, band)
                              : box_overlaps(band, area);
}

static aim aim_at_handle(const board *own, const piece *one, point at)
{
    if (one->shown.form == FORM_ORNAMENT)
        return point_distance(at, board_size_handle(own, one)) <= handle_reach
                   ? (aim){AIM_SIZE, one->id, 0}
                   : (aim){0};
    const size_t count = piece_corner_count(one);
    for (size_t i = 0; i < count; i++)
        if (point_distance(at, board_on_screen(own, piece_corner(one, i))) <= handle_reach)
            return (aim){AIM_CORNER, one->id, i};
    for (size_t i = 0; i + piece_is_path(one) < count; i++) {
        const point middle =
            point_between(board_on_screen(own, piece_corner(one, i)),
                          board_on_screen(own, piece_corner(one, (i + 1) % count)), 0.5);
        if (point_distance(at, middle) <= handle_reach - 1)
            return (aim){AIM_MIDPOINT, one->id, i};
    }
    return (aim){0};
}

/* The lower lie on top. */
typedef enum { DEPTH_SYMBOL, DEPTH_TRACK, DEPTH_WORDS, DEPTH_LINK, DEPTH_GROUND, DEPTH_NONE } depth;

static bool outline_cuts(const board *own, const piece *one, box area)
{
    const size_t count = piece_takes_outline(one) ? piece_corner_count(one) : 0;
    for (size_t i = 0; i < count; i++)
        if (line_cuts(projected(own->plan.onto, piece_corner(one, i)),
                      projected(own->plan.onto, piece_corner(one, (i + 1) % count)), area))
            return true;
    return false;
}

static depth depth_of(const board *own, const piece *one, box near)
{
    const diagram *laid = &own->plan.network.plan;
    const box area = piece_box(&own->plan, one);
    const point at = box_centre(near);
    if (!piece_is_node(one))
        return !box_holds(area, at)       ? DEPTH_NONE
               : one->shown.ornament.text ? DEPTH_WORDS
                                          : DEPTH_GROUND;
    const node_spot *place = &laid->spots[one->index];
    const double track = fmax(TRACK_WIDTH, near.width);
    if (piece_is_path(one) && diagram_route_cuts(laid, place->track, box_around(at, track, track)))
        return DEPTH_TRACK;
    if (!piece_is_path(one) && box_overlaps(area, near))
        return DEPTH_SYMBOL;
    box words = place->cell;
    if (place->type == SPOT_CELL && !place->upright)
        words =
            box_around(place->centre, fmin(words.width, diagram_name_width(one->shown.node.name)),
                       area.height + 2 * name_height);
    if (box_holds(words, at) && (place->upright || fabs(at.y - place->centre.y) > area.height / 2 ||
                                 place->type != SPOT_CELL))
        return DEPTH_WORDS;
    return outline_cuts(own, one, near) ? DEPTH_WORDS : DEPTH_NONE;
}

aim board_aim_plainly(const board *own, point at)
{
    const plan_layout *plan = &own->plan;
    for (size_t i = 0; i < own->chip_count; i++)
        if (box_holds(own->chips[i].area, at) && plan_layout_find(plan, own->chips[i].id))
            return (aim){AIM_PIECE, own->chips[i].id, 0};
    aim found = {0};
    if (!box_holds(plan->network.window, at))
        return found;
    const double reach = 2 * line_reach / plan->network.zoom;
    const box near = box_around(board_to_diagram(own, at), reach, reach);
    depth least = DEPTH_NONE;
    double nearest = INFINITY;
    for (const piece *one = plan->pieces; one < plan->pieces + plan->count; one++) {
        const depth here = one->shown.form == FORM_CHIP ? DEPTH_NONE : depth_of(own, one, near);
        if (here == DEPTH_NONE || here > least)
            continue;
        const double distance = point_distance(box_centre(piece_box(plan, one)), box_centre(near));
        if (here < least || distance <= nearest) {
            found = (aim){AIM_PIECE, one->id, 0};
            least = here;
            nearest = distance;
        }
    }
    for (size_t link = 0; least > DEPTH_LINK && link < plan->network.folds.drawn.link_count; link++)
        if (diagram_route_cuts(&plan->network.plan, plan->network.plan.routes[link], near))
            return (aim){AIM_LINK, NO_SECTION, link};
    return found;
}

aim board_aim(const board *own, point at)
{
    const plan_layout *plan = &own->plan;
    const piece *sole = board_sole(own);
    const aim plain = board_aim_plainly(own, at);
    if (!box_holds(plan->network.window, at))
        return plain;
    const aim handle = sole ? aim_at_handle(own, sole, at) : (aim){0};
    if (handle.type)
        return handle;
    const piece *under = plan_layout_find(plan, plain.id);
    if (under && piece_is_node(under) && !piece_is_path(under) &&
        box_holds(drawing_box(&plan->network, piece_box(plan, under)), at))
        return plain;
    for (size_t node = 0; node < plan->scenery.node_count; node++) {
        point port;
        if (board_port(own, plan->of_node[node], &port) && point_distance(port, at) <= port_reach)
            return (aim){AIM_PORT, plan->of_node[node]->id, 0};
    }
    return plain;
}

static bool is_vacant(const board *own, throng_point at)
{
    const plan_layout *plan = &own->plan;
    const box wanted = box_around(projected(plan->onto, at), NODE_WIDTH, NODE_HEIGHT);
    for (size_t node = 0; node < plan->scenery.node_count; node++)
        if (board_band_takes(own, box_inset(wanted, -12, -12), plan->of_node[node]))
            return false;
    return true;
}

throng_point board_vacancy(const board *own, throng_point wish)
{
    enum { MOST_TRIES = 400 };
    const double drop = 6 * board_step(own);
    throng_point at = board_snap(own, wish, false);
    for (int i = 0; i < MOST_TRIES && !is_vacant(own, at); i++)
        at.y += drop;
    return at;
}
