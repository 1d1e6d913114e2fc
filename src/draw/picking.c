/* A station is hit anywhere in its cell, and a path on its track too. */
#include "draw/picking.h"

#include "draw/item_slots.h"
#include "draw/taken_boxes.h"

#include <math.h>

static bool is_on_part(const diagram *plan, size_t part, point at)
{
    const node_spot *own = &plan->spots[part];
    return box_holds(own->cell, at) ||
           diagram_route_cuts(plan, own->track, box_around(at, TRACK_WIDTH, TRACK_WIDTH)) ||
           (own->type == SPOT_JUNCTION && point_distance(own->centre, at) < TRACK_WIDTH);
}

static uint32_t server_at(const network_drawing *drawing, size_t part, point at)
{
    const item_slots places = drawing_server_slots(drawing, part);
    for (int i = 0; i < places.count; i++)
        if (point_distance(drawing_within(drawing, part, item_slot_at(&places, i)), at) <=
            places.area.height / places.rows / 2)
            return (uint32_t)i;
    return THRONG_NO_SERVER;
}

network_hit picking_at(const network_drawing *drawing, const traffic *seen, point at)
{
    const folding *folds = &drawing->folds;
    const sighting *item = traffic_pick(seen, at);
    if (item)
        return (network_hit){HIT_ITEM, item->item, item->node, THRONG_NO_SERVER,
                             folds->group_of[item->node]};

    const point within = {(at.x - drawing->origin.x) / drawing->zoom,
                          (at.y - drawing->origin.y) / drawing->zoom};
    for (size_t part = 0; part < folds->drawn.node_count; part++) {
        if (!is_on_part(&drawing->plan, part, within))
            continue;
        const folded_part own = folds->parts[part];
        if (own.group != NO_GROUP)
            return (network_hit){HIT_GROUP, 0, own.node, THRONG_NO_SERVER, own.group};
        const uint32_t server = server_at(drawing, part, within);
        return (network_hit){server == THRONG_NO_SERVER ? HIT_NODE : HIT_SERVER, 0, own.node,
                             server, folds->group_of[own.node]};
    }
    return (network_hit){.group = NO_GROUP};
}
