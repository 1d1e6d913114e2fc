/* Turns places in the model into points on the diagram, and flies glides between them. */
#include "draw/item_places.h"

#include "base/compare.h"
#include "draw/journey.h"

#include <math.h>

/* In the diagram's units. */
static const double glide_radius = 5, fall_depth = 60, rebound = 22, seamless = 2 * TRACK_WIDTH + 4;

item_place item_place_in_slot(const network_drawing *drawing, uint32_t part,
                              const item_slots *places, int64_t index)
{
    return (item_place){drawing_within(drawing, part, item_slot_at(places, index)), places->radius};
}

item_place item_place_at_machine(const network_drawing *drawing, uint32_t part)
{
    return (item_place){drawing_within(drawing, part, (point){MACHINE_X, 0}), glide_radius};
}

/* ---- On paths ---- */

double units_in_a_metre(const network_drawing *drawing, uint32_t part)
{
    const double length = drawing->folds.nodes[part].length;
    return length > 0 ? diagram_length(&drawing->plan, drawing->plan.spots[part].track) / length
                      : 0;
}

static double radius_on_track(const throng_tag *tag, double scale)
{
    return tag->size > 0 ? clamp(0.5 * tag->size * scale, 2.6, glide_radius) : 0.85 * glide_radius;
}

/* One that has just entered still overhangs the start. */
item_place item_place_on_track(const network_drawing *drawing, uint32_t part,
                               const shown_item *member, double scale)
{
    const diagram *plan = &drawing->plan;
    const route track = plan->spots[part].track;
    const double radius = radius_on_track(&member->is.tag, scale);
    const double distance = shown_state_position(drawing->state, member) * scale - radius;
    if (distance >= 0)
        return (item_place){diagram_along(plan, track, distance), radius};
    return (item_place){
        point_between(diagram_along(plan, track, 0), diagram_along(plan, track, 1), distance),
        radius};
}

/* ---- Between them ---- */

item_place item_place_within(const network_drawing *drawing, uint32_t part,
                             const shown_item *member)
{
    const throng_node_def *def = &drawing->folds.nodes[part];
    const shown_node *held = &drawing->state->nodes[drawing->folds.parts[part].node];
    if (drawing_is_group(drawing, part) || !has_tray(def))
        return (item_place){drawing->plan.spots[part].centre, glide_radius};
    const int64_t taken = held->counts[THRONG_WORKING] + held->counts[THRONG_BLOCKED];
    const item_slots servers = server_slots(def, taken);
    if (member && member->is.server < (uint32_t)servers.count && def->servers != INT64_MAX)
        return item_place_in_slot(drawing, part, &servers, member->is.server);
    const bool served = def->type == THRONG_NODE_QUEUE &&
                        ((member && member->is.stance != THRONG_WAITING) ||
                         taken + held->halted.count + held->off_duty.count < def->servers);
    if (served || tray_slots(def, 0).count == 0)
        return item_place_at_machine(drawing, part);
    const int64_t load = tray_load(def, held);
    const item_slots tray = tray_slots(def, load);
    int64_t place = load;
    for (; member && place > 0 && load - place < THRONG_LISTED_IN_LINE;
         member = shown_item_at(drawing->state, member->next))
        place--;
    return item_place_in_slot(drawing, part, &tray, place);
}

static item_place start_of(const network_drawing *drawing, const glide *flight, uint32_t part)
{
    const throng_node_def *def = &drawing->folds.nodes[part];
    if (def->type == THRONG_NODE_PATH)
        return (item_place){diagram_port(&drawing->plan, part, 1),
                            radius_on_track(&flight->tag, units_in_a_metre(drawing, part))};
    if (drawing_is_group(drawing, part) || !has_tray(def))
        return (item_place){drawing->plan.spots[part].centre, glide_radius};
    const item_slots servers = server_slots(def, 0);
    if (flight->server < (uint32_t)servers.count && def->servers != INT64_MAX)
        return item_place_in_slot(drawing, part, &servers, flight->server);
    const bool unserved = def->type == THRONG_NODE_QUEUE && flight->server == THRONG_NO_SERVER;
    return unserved ? (item_place){drawing->plan.spots[part].centre, glide_radius}
                    : item_place_at_machine(drawing, part);
}

static double eased(const glide *flight, double now)
{
    const double share =
        now >= flight->end ? 1 : (now - flight->start) / (flight->end - flight->start);
    /* Only half eased, or a stream of items would bunch at each end. */
    return (share + share * share * (3 - 2 * share)) / 2;
}

/* It makes up its lag behind the place where the model has it, which is none if the paths touch. */
static item_place joining_path(const network_drawing *drawing, const journey *way, uint32_t part,
                               const shown_item *member, double share)
{
    const diagram *plan = &drawing->plan;
    const double scale = units_in_a_metre(drawing, part), length = journey_length(plan, way);
    const item_place placed = item_place_on_track(drawing, part, member, scale);
    const double ahead = shown_state_position(drawing->state, member) * scale - placed.radius;
    const double distance = ahead - (1 - share) * length;
    if (length < seamless || share >= 1)
        return placed;
    return (item_place){distance < 0 ? journey_along(plan, way, length + distance)
                                     : diagram_along(plan, plan->spots[part].track, distance),
                        placed.radius};
}

/* It has its own size at each end, and the usual one between. */
static double radius_in_flight(double start, double end, double share)
{
    const double toward = fabs(2 * share - 1);
    return glide_radius + ((share < 0.5 ? start : end) - glide_radius) * toward * toward;
}

double item_place_in_flight(const network_drawing *drawing, const glide *flight, item_place *where)
{
    const double now = drawing->state->now;
    const uint32_t from = drawing->folds.part_of[flight->from],
                   to = drawing->folds.part_of[flight->to];
    if (now < flight->start || (from == to && drawing_is_group(drawing, to)))
        return 0;
    const shown_item *member =
        flight->early ? NULL : shown_state_find(drawing->state, flight->item);
    member = member && member->is.node == flight->to ? member : NULL;
    const bool to_path = drawing->folds.nodes[to].type == THRONG_NODE_PATH;
    const double share = eased(flight, now);

    *where = start_of(drawing, flight, from);
    if (flight->end > flight->start) {
        journey way = journey_between(drawing, from, to, &flight->vias);
        way.start = where->at;
        item_place end = {way.end, glide_radius};
        if (to_path && flight->fall == 0 && !flight->early) {
            if (!member || member->lands != flight->end)
                return 0;
            *where = joining_path(drawing, &way, to, member, share);
            return 1;
        }
        if (to_path)
            end.radius = radius_on_track(&flight->tag, units_in_a_metre(drawing, to));
        else if (flight->fall == 0)
            end = item_place_within(drawing, to, member);
        way.end = end.at;
        *where = (item_place){
            journey_along(&drawing->plan, &way, share * journey_length(&drawing->plan, &way)),
            radius_in_flight(where->radius, end.radius, share)};
    }
    const double fallen = now > flight->end ? (now - flight->end) / flight->fall : 0;
    where->at.x -= drawing->plan.spots[to].facing * rebound * fallen;
    where->at.y += fall_depth * fallen * fallen;
    return 1 - fallen * fallen;
}
