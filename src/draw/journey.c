/* Strings routes together. */
#include "draw/journey.h"

/* The search for a way through branches gives up after so many links. */
enum { MOST_TRIES = 256 };

/* False if the parts are not linked. */
static bool add_leg(const network_drawing *drawing, journey *way, uint32_t from, uint32_t to)
{
    const folding *folds = &drawing->folds;
    const size_t link = folding_seek_link(folds, from, to);
    if (link == folds->drawn.link_count || folds->links[link].from != from ||
        folds->links[link].to != to)
        return false;
    if (drawing->plan.routes[link].count > 0)
        way->legs[way->leg_count++] = drawing->plan.routes[link];
    return true;
}

static bool follow_vias(const network_drawing *drawing, journey *way, uint32_t from, uint32_t to,
                        const via_list *vias)
{
    for (uint32_t i = 0; i < vias->count; i++) {
        const uint32_t next = drawing->folds.part_of[vias->nodes[i]];
        if (next != from && !add_leg(drawing, way, from, next))
            return false;
        from = next;
    }
    return (from == to && drawing_is_group(drawing, to)) || add_leg(drawing, way, from, to);
}

static bool lets_pass(const throng_node_def *node)
{
    return node->type == THRONG_NODE_BRANCH || node->type == THRONG_NODE_RELEASE;
}

/* Breadth first. */
static void find_way(const network_drawing *drawing, journey *way, uint32_t from, uint32_t to)
{
    const folding *folds = &drawing->folds;
    via_list ways[MOST_TRIES];
    ways[0] = (via_list){0};
    size_t count = 1, tries = 0;
    for (size_t next = 0; next < count; next++) {
        const via_list vias = ways[next];
        way->leg_count = 0;
        if (follow_vias(drawing, way, from, to, &vias))
            return;
        const uint32_t last = vias.count ? folds->part_of[vias.nodes[vias.count - 1]] : from;
        for (size_t link = folding_seek_link(folds, last, 0);
             vias.count < MAX_VIAS && link < folds->drawn.link_count &&
             folds->links[link].from == last && ++tries < MOST_TRIES;
             link++) {
            if (!lets_pass(&folds->nodes[folds->links[link].to]))
                continue;
            ways[count] = vias;
            ways[count].nodes[ways[count].count++] = folds->parts[folds->links[link].to].node;
            count++;
        }
    }
    way->leg_count = 0;
}

journey journey_between(const network_drawing *drawing, uint32_t from, uint32_t to,
                        const via_list *vias)
{
    journey way = {diagram_port(&drawing->plan, from, 1), diagram_port(&drawing->plan, to, -1),
                   .leg_count = 0};
    if (!follow_vias(drawing, &way, from, to, vias))
        find_way(drawing, &way, from, to);
    return way;
}

double journey_length(const diagram *plan, const journey *way)
{
    double length = 0;
    point at = way->start;
    for (size_t i = 0; i < way->leg_count; i++) {
        const waypoint *points = plan->waypoints.items + way->legs[i].first;
        const waypoint last = points[way->legs[i].count - 1];
        length += point_distance(at, points[0].at) + last.distance;
        at = last.at;
    }
    return length + point_distance(at, way->end);
}

point journey_along(const diagram *plan, const journey *way, double distance)
{
    point at = way->start;
    for (size_t i = 0;; i++) {
        const bool last = i == way->leg_count;
        const point next = last ? way->end : plan->waypoints.items[way->legs[i].first].at;
        const double gap = point_distance(at, next);
        if (distance < gap)
            return point_between(at, next, distance > 0 ? distance / gap : 0);
        if (last)
            return next;
        distance -= gap;
        const double length = diagram_length(plan, way->legs[i]);
        at = diagram_along(plan, way->legs[i], distance);
        if (distance < length)
            return at;
        distance -= length;
    }
}
