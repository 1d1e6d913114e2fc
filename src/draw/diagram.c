/* What both kinds of layout share: ports, routes and bounds. */
#include "draw/diagram.h"

#include "base/compare.h"
#include "draw/automatic_layout.h"
#include "draw/block_symbols.h"
#include "draw/courses.h"
#include "draw/item_slots.h"
#include "draw/ornaments.h"
#include "draw/positioned_layout.h"
#include "draw/sketch.h"
#include "draw/taken_boxes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double largest_zoom = 2;

static bool make(diagram *plan, const throng_scenery *scenery, bool literal)
{
    *plan = (diagram){.scenery = scenery, .literal = literal, .onto.scale = SKETCH_SCALE};
    if (!manner_find(scenery, &plan->manner))
        return false;
    if (literal && plan->manner == PLAN_NONE)
        plan->manner = PLAN_SKETCH_WITH_HOMES;
    plan->planned = plan->manner != PLAN_NONE;
    if (!plan->planned && !rows_prepare(plan))
        return false;
    const size_t spots = plan->planned ? scenery->node_count : plan->layers.slots.count;
    plan->spots = calloc(spots + 1, sizeof(node_spot));
    plan->routes = calloc(scenery->link_count + 1, sizeof(route));
    return plan->spots && plan->routes;
}

bool diagram_make(diagram *plan, const throng_scenery *scenery)
{
    return make(plan, scenery, false);
}

bool diagram_make_literal(diagram *plan, const throng_scenery *scenery, projection *onto)
{
    const bool made = make(plan, scenery, true);
    if (made && onto->scale == 0)
        *onto = plan->manner == PLAN_FITTED ? projection_for(scenery, AMPLE_AREA) : plan->onto;
    plan->onto = *onto;
    return made;
}

void diagram_release(diagram *plan)
{
    layering_release(&plan->layers);
    free(plan->spans);
    free(plan->spots);
    free(plan->routes);
    free(plan->waypoints.items);
    *plan = (diagram){0};
}

static box bounds_of(const diagram *plan)
{
    box bounds = {0};
    for (size_t i = 0; i < plan->scenery->node_count; i++)
        if (plan->spots[i].cell.width > 0)
            bounds = box_union(bounds, box_inset(plan->spots[i].cell, -8, 0));
    for (size_t i = 0; i < plan->waypoints.count; i++)
        bounds =
            box_union(bounds, box_around(plan->waypoints.items[i].at, LANE_HEIGHT, LANE_HEIGHT));
    for (size_t i = 0; plan->planned && i < plan->scenery->ornament_count; i++)
        bounds = box_union(bounds, ornament_box(plan->onto, &plan->scenery->ornaments[i]));
    for (size_t i = 0; plan->planned && i < plan->scenery->node_count; i++)
        for (size_t corner = 0; corner < plan->scenery->nodes[i].outline.count; corner++)
            bounds = box_union(bounds, box_around(outline_corner(plan, i, corner), 8, 8));
    return bounds.width > 0 ? bounds : (box){0, 0, 1, 1};
}

bool diagram_arrange(diagram *plan, box area)
{
    plan->waypoints.count = plan->hidden_links = 0;
    plan->failed = false;
    area.width = fmax(1, area.width);
    area.height = fmax(1, area.height);
    if (plan->manner == PLAN_FITTED && !plan->literal)
        plan->onto = projection_for(plan->scenery, area);
    if (plan->planned)
        plan->failed |= !positioned_layout_arrange(plan);
    else
        rows_arrange(plan, area);
    plan->bounds = bounds_of(plan);
    return !plan->failed;
}

double diagram_zoom_to_fit(const diagram *plan, box area)
{
    const double zoom = fmin(area.width / plan->bounds.width, area.height / plan->bounds.height);
    return clamp(zoom, 1e-6, largest_zoom);
}

double diagram_size_in(const diagram *plan, box area)
{
    const double zoom = diagram_zoom_to_fit(plan, area);
    return plan->manner == PLAN_FITTED ? zoom * projection_for(plan->scenery, area).scale /
                                             projection_for(plan->scenery, AMPLE_AREA).scale
                                       : zoom;
}

/* Words and a tank's water stay the right way up. */
static bool stays_level(const throng_node_def *node)
{
    return node->block && node->block->symbol <= THRONG_SYMBOL_TANK;
}

double diagram_reach(const throng_node_def *node)
{
    switch (node->type) {
    case THRONG_NODE_SOURCE:
    case THRONG_NODE_SINK:
    case THRONG_NODE_RELEASE:
        return TERMINAL_RADIUS;
    case THRONG_NODE_BRANCH:
        return 12;
    case THRONG_NODE_PATH:
        return NODE_WIDTH / 2.0;
    case THRONG_NODE_BLOCK:
        return node_is_upright(node) && stays_level(node) ? block_symbol_box(node->block).height / 2
                                                          : block_symbol_box(node->block).width / 2;
    default:
        return has_tray(node) ? station_reach(node) : STATION_REACH;
    }
}

double diagram_name_width(const char *name)
{
    return 9.0 * (double)strlen(name) + 4;
}

box diagram_symbol_box(const throng_node_def *node, point centre)
{
    const box size = node->block ? block_symbol_box(node->block)
                                 : box_around(centre, 2 * diagram_reach(node), 2 * MACHINE_RADIUS);
    return node_is_upright(node) && !stays_level(node)
               ? box_around(centre, size.height, size.width)
               : box_around(centre, size.width, size.height);
}

box diagram_cell_for(const throng_node_def *node, point centre)
{
    if (node_is_upright(node)) {
        const box symbol = diagram_symbol_box(node, centre);
        box cell = box_around(centre, symbol.width + 8, fmax(60, symbol.height + 8));
        cell.width += WORDS_BESIDE;
        return cell;
    }
    return diagram_reach(node) <= TERMINAL_RADIUS && !node->block
               ? box_around(centre, clamp(diagram_name_width(node->name), 96, NODE_WIDTH), 76)
               : box_around(centre, NODE_WIDTH, NODE_HEIGHT);
}

point diagram_port(const diagram *plan, size_t node, int way)
{
    const node_spot *at = &plan->spots[node];
    if (at->track.count > 0)
        return plan->waypoints.items[at->track.first + (way > 0 ? at->track.count - 1 : 0)].at;
    const double reach = at->type == SPOT_JUNCTION ? 0 : diagram_reach(&plan->scenery->nodes[node]);
    return spot_point(at, (point){way * reach, 0});
}

double diagram_port_offset(const diagram *plan, throng_link_def link, int way, double drop)
{
    static const double aside = 11;
    const uint32_t node = way > 0 ? link.from : link.to;
    const throng_node_def *def = &plan->scenery->nodes[node];
    if (link.cargo != THRONG_CARRIES_SIGNAL || def->type == THRONG_NODE_PATH ||
        plan->spots[node].type != SPOT_CELL)
        return 0;
    if (!is_signal_block(def))
        return drop > 1 ? aside : -aside;
    return way > 0 || fabs(drop) < LANE_HEIGHT ? 0 : copysign(aside, drop);
}

bool diagram_is_feedback(const diagram *plan, size_t link)
{
    return !plan->planned && plan->layers.passages[link].type == PASSAGE_FEEDBACK;
}

static void append(diagram *plan, route *way, waypoint next)
{
    if (ARRAY_PUSH(plan->waypoints, next))
        way->count++;
    else
        plan->failed = true;
}

route diagram_open_route(diagram *plan, point start)
{
    route way = {plan->waypoints.count, 0};
    append(plan, &way, (waypoint){start, 0});
    return way;
}

void diagram_extend(diagram *plan, route *way, point to)
{
    if (way->count == 0)
        return;
    const waypoint last = plan->waypoints.items[plan->waypoints.count - 1];
    const double step = point_distance(last.at, to);
    if (step > 1e-6)
        append(plan, way, (waypoint){to, last.distance + step});
}

double diagram_length(const diagram *plan, route way)
{
    return plan->waypoints.items[way.first + way.count - 1].distance;
}

point diagram_along(const diagram *plan, route way, double distance)
{
    const waypoint *points = plan->waypoints.items + way.first;
    size_t low = 0, high = way.count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(points[middle].distance <= distance ? &low : &high) = middle;
    }
    const waypoint a = points[low], b = points[high];
    if (distance <= a.distance || distance >= b.distance)
        return distance <= a.distance ? a.at : b.at;
    return point_between(a.at, b.at, (distance - a.distance) / (b.distance - a.distance));
}

bool diagram_route_cuts(const diagram *plan, route way, box area)
{
    const waypoint *points = plan->waypoints.items;
    for (size_t i = way.first + 1; i < way.first + way.count; i++)
        if (line_cuts(points[i - 1].at, points[i].at, area))
            return true;
    return false;
}
