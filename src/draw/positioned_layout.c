/* Lays tracks along their courses, and then gives each node in turn the free place nearest to its
 * wish: its position, its home, or else a place beside a neighbour that has one. So nothing
 * overlaps, but for the margins of cells in a sketch. */
#include "draw/positioned_layout.h"

#include "base/compare.h"
#include "draw/block_symbols.h"
#include "draw/courses.h"
#include "draw/detours.h"
#include "draw/signposts.h"
#include "draw/sketch.h"

#include <math.h>
#include <stdlib.h>

enum { FINE_RINGS = 16 };
static const double ring_step = 10, link_room = 44;

typedef struct {
    bool sited;
    uint32_t first_tie; /* an index plus 1, or 0 */
} lot;

/* Each link has two: tie 2i at its origin, and 2i + 1 at its target. */
typedef struct {
    diagram *plan;
    taken_boxes *taken;
    taken_boxes *cores; /* in a sketch; else NULL */
    lot *lots;
    uint32_t *next_tie;
    uint32_t *order; /* of siting */
    size_t sited;
    point crowded; /* the latest wish that needed a long search, and the ring that ended it */
    int crowded_ring;
} site;

static void tie_links(site *land)
{
    const throng_scenery *scenery = land->plan->scenery;
    for (size_t tie = 2 * scenery->link_count; tie-- > 0;) {
        const throng_link_def link = scenery->links[tie / 2];
        lot *end = &land->lots[tie % 2 ? link.to : link.from];
        land->next_tie[tie] = end->first_tie;
        end->first_tie = (uint32_t)tie + 1;
    }
}

typedef struct {
    uint32_t node;
    int way;     /* 1 if items go to it, -1 if they come from it */
    bool shared; /* or a signal joins it to the flow of items or fluid, which counts for more */
} neighbour;

static neighbour neighbour_at(const site *land, uint32_t tie_after)
{
    const throng_link_def link = land->plan->scenery->links[(tie_after - 1) / 2];
    const throng_node_def *nodes = land->plan->scenery->nodes;
    const bool shared =
        link.shared || (link.cargo == THRONG_CARRIES_SIGNAL &&
                        !(is_signal_block(&nodes[link.from]) && is_signal_block(&nodes[link.to])));
    return tie_after % 2 ? (neighbour){link.to, 1, shared} : (neighbour){link.from, -1, shared};
}

/* The free place on one ring round a wish that is nearest to `bearing`, if there is any. */
static bool search_ring(const taken_boxes *taken, box *cell, int ring, double bearing)
{
    const int coarse = ring > FINE_RINGS ? ring - FINE_RINGS : 0;
    const double radius = ring_step * (ring - coarse) + coarse * NODE_HEIGHT / 2.0;
    const int count = ring == 0 ? 1 : 16 + 4 * coarse;
    for (int i = 0; i < count; i++) {
        const int turns = i % 2 ? -(i + 1) / 2 : i / 2;
        const double angle = bearing + 2 * M_PI * turns / count;
        const box moved = {cell->x + radius * cos(angle), cell->y + radius * sin(angle),
                           cell->width, cell->height};
        if (!taken_boxes_overlap(taken, moved, CELL_SPACING)) {
            *cell = moved;
            return true;
        }
    }
    return false;
}

static void mark_sited(site *land, uint32_t node)
{
    land->lots[node].sited = true;
    land->order[land->sited++] = node;
}

static void stand(site *land, uint32_t node, point centre, bool crowded)
{
    const throng_node_def *def = &land->plan->scenery->nodes[node];
    const box cell = diagram_cell_for(def, centre);
    taken_boxes_add(land->taken, cell, true);
    if (land->cores)
        taken_boxes_add(land->cores, core_of(def, centre), true);
    land->plan->spots[node] =
        (node_spot){SPOT_CELL, centre, 1, node_is_upright(def), crowded, .cell = cell};
    mark_sited(land, node);
}

static void settle(site *land, uint32_t node, point wish, double bearing)
{
    const box wanted = diagram_cell_for(&land->plan->scenery->nodes[node], wish);
    box cell = wanted;
    /* A wide fan's nodes all have one wish, and need not each search what the last has filled. */
    int ring = point_distance(wish, land->crowded) < 1 ? land->crowded_ring : 0;
    while (!search_ring(land->taken, &cell, ring, bearing))
        ring++;
    if (ring > FINE_RINGS) {
        land->crowded = wish;
        land->crowded_ring = ring;
    }
    stand(land, node, (point){wish.x + cell.x - wanted.x, wish.y + cell.y - wanted.y}, false);
}

/* In a sketch it gives way only if its very symbol would lie on another. */
static void insist(site *land, uint32_t node, point wish, double bearing)
{
    const throng_node_def *def = &land->plan->scenery->nodes[node];
    if (land->plan->literal ||
        (land->cores && !taken_boxes_overlap(land->cores, core_of(def, wish), 0)))
        stand(land, node, wish,
              taken_boxes_overlap(land->taken, diagram_cell_for(def, wish), CELL_SPACING - 1));
    else
        settle(land, node, wish, bearing);
}

/* The way from the tracks that end at a point, or NAN if none does. */
static double bearing_from_tracks(const site *land, uint32_t node, point at)
{
    point sum = {0, 0};
    bool touches = false;
    for (uint32_t tie = land->lots[node].first_tie; tie; tie = land->next_tie[tie - 1]) {
        const neighbour other = neighbour_at(land, tie);
        const route track = land->plan->spots[other.node].track;
        if (track.count < 2)
            continue;
        const waypoint *end =
            &land->plan->waypoints.items[track.first + (other.way > 0 ? 0 : track.count - 1)];
        const point inward = end[other.way].at;
        if (point_distance(end->at, at) > 2 * TRACK_WIDTH)
            continue;
        touches = true;
        sum.x += (end->at.x - inward.x) / point_distance(end->at, inward);
        sum.y += (end->at.y - inward.y) / point_distance(end->at, inward);
    }
    return !touches ? NAN : hypot(sum.x, sum.y) < 0.1 ? -M_PI_2 : atan2(sum.y, sum.x);
}

static bool adjoins_a_track(const site *land, uint32_t node)
{
    for (uint32_t tie = land->lots[node].first_tie; tie; tie = land->next_tie[tie - 1])
        if (land->plan->spots[neighbour_at(land, tie).node].type == SPOT_COURSE)
            return true;
    return false;
}

static void site_at_position(site *land, uint32_t node)
{
    const throng_node_def *def = &land->plan->scenery->nodes[node];
    const point wish = projected(land->plan->onto, def->place.items[0]);
    const double bearing = bearing_from_tracks(land, node, wish);
    if (def->type == THRONG_NODE_BRANCH && !isnan(bearing)) {
        land->plan->spots[node] = (node_spot){.type = SPOT_JUNCTION, .centre = wish, .facing = 1};
        mark_sited(land, node);
    } else {
        insist(land, node, wish, isnan(bearing) ? M_PI_2 : bearing);
    }
}

static int side_of(double dx)
{
    return dx < -1 ? -1 : 1;
}

/* The way in faces those that send it items, and the way out those that it sends to. */
static void face_the_flow(site *land, uint32_t node)
{
    diagram *plan = land->plan;
    const throng_rotation rotation = plan->scenery->nodes[node].rotation;
    if (rotation != THRONG_ROTATION_AUTO) {
        plan->spots[node].facing = rotation < THRONG_ROTATION_180 ? 1 : -1;
        return;
    }
    double pull = 0;
    for (uint32_t tie = land->lots[node].first_tie; tie; tie = land->next_tie[tie - 1]) {
        const neighbour other = neighbour_at(land, tie);
        const node_spot *there = &plan->spots[other.node];
        if (!land->lots[other.node].sited)
            continue;
        const point at =
            there->type == SPOT_COURSE ? diagram_port(plan, other.node, -other.way) : there->centre;
        const double share = plan->scenery->links[(tie - 1) / 2].share;
        const double weight = other.shared ? 0.1 : isnan(share) ? 0.7 : share;
        /* Where a row turns, the neighbour in its own row decides. */
        const double level = fabs(at.y - plan->spots[node].centre.y) < NODE_HEIGHT / 2.0 ? 1.05 : 1;
        pull += level * weight * other.way *
                clamp(at.x - plan->spots[node].centre.x, -NODE_WIDTH, NODE_WIDTH);
    }
    plan->spots[node].facing = side_of(pull);
}

/* Midway if it has neighbours on both sides with room between, and else on along the flow from the
 * one that is farthest that way. */
static void site_by_neighbours(site *land, uint32_t node)
{
    const diagram *plan = land->plan;
    point means[2] = {{0, 0}, {0, 0}}; /* of those before it, and after */
    double counts[2] = {0, 0};
    neighbour guide = {THRONG_NO_NODE, .way = 0};
    point from = {0, 0};
    for (uint32_t tie = land->lots[node].first_tie; tie; tie = land->next_tie[tie - 1]) {
        const neighbour other = neighbour_at(land, tie);
        if (!land->lots[other.node].sited)
            continue;
        const size_t side = other.way > 0;
        const point port = other.shared ? plan->spots[other.node].centre
                                        : diagram_port(plan, other.node, -other.way);
        means[side] = point_between(means[side], port, 1 / ++counts[side]);
        if (guide.way == 0 || (guide.shared && !other.shared) ||
            (other.way == guide.way && !other.shared &&
             (from.x - port.x) * other.way * plan->spots[guide.node].facing > 0)) {
            guide = other;
            from = port;
        }
    }
    const double reach = diagram_cell_for(&plan->scenery->nodes[node], from).width / 2 + link_room;
    const int facing = plan->spots[guide.node].facing;
    if (counts[0] > 0 && counts[1] > 0 && point_distance(means[0], means[1]) > 2 * reach)
        settle(land, node, point_between(means[0], means[1], 0.5), M_PI_2);
    else if (guide.shared)
        settle(land, node, (point){from.x - facing * reach, from.y - NODE_HEIGHT - CELL_SPACING},
               -M_PI_2);
    else
        settle(land, node, (point){from.x - guide.way * facing * reach, from.y}, M_PI_2);
}

/* Breadth first, from the node at `*next` in the order on: only sinks, or all but those. */
static void spread(site *land, size_t *next, bool sinks)
{
    for (; *next < land->sited; ++*next) {
        for (uint32_t tie = land->lots[land->order[*next]].first_tie; tie;
             tie = land->next_tie[tie - 1]) {
            const uint32_t node = neighbour_at(land, tie).node;
            if (land->lots[node].sited ||
                (land->plan->scenery->nodes[node].type == THRONG_NODE_SINK) != sinks)
                continue;
            site_by_neighbours(land, node);
            face_the_flow(land, node);
        }
    }
}

/* Sinks wait for all that leads to them. A part with no position at all goes above the plan. */
static void site_the_rest(site *land)
{
    size_t next = 0, next_for_sinks = 0;
    for (uint32_t stray = 0; stray < land->plan->scenery->node_count; stray++) {
        while (next < land->sited) {
            spread(land, &next, false);
            spread(land, &next_for_sinks, true);
        }
        if (!land->lots[stray].sited)
            settle(land, stray, (point){0, -NODE_HEIGHT - CELL_SPACING}, -M_PI_2);
    }
}

/* Homes are in metres at the scale of a sketch. */
static void site_at_homes(site *land)
{
    diagram *plan = land->plan;
    point *homes = calloc(plan->scenery->node_count + 1, sizeof *homes);
    plan->failed |= !homes || !homes_find(plan->scenery, homes);
    for (uint32_t node = 0; homes && node < plan->scenery->node_count; node++)
        if (!land->lots[node].sited && node_has_home(&plan->scenery->nodes[node]))
            insist(land, node,
                   projected(plan->onto, (throng_point){homes[node].x / SKETCH_SCALE,
                                                        homes[node].y / SKETCH_SCALE}),
                   M_PI_2);
    free(homes);
}

static void site_nodes(site *land)
{
    diagram *plan = land->plan;
    const uint32_t count = (uint32_t)plan->scenery->node_count;
    for (uint32_t node = 0; node < count; node++) {
        node_spot *at = &plan->spots[node];
        if (at->type != SPOT_COURSE)
            continue;
        at->centre = diagram_along(plan, at->track, diagram_length(plan, at->track) / 2);
        at->facing = side_of(diagram_port(plan, node, 1).x - diagram_port(plan, node, -1).x);
        mark_sited(land, node);
    }
    /* Where two are too close, the one that a track leads to keeps its place. */
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t node = 0; node < count; node++)
            if (plan->scenery->nodes[node].place.count == 1 &&
                adjoins_a_track(land, node) == (pass == 0))
                site_at_position(land, node);
    if (plan->manner == PLAN_SKETCH_WITH_HOMES)
        site_at_homes(land);
    for (size_t i = 0; i < land->sited; i++)
        if (plan->spots[land->order[i]].type == SPOT_CELL)
            face_the_flow(land, land->order[i]);
    site_the_rest(land);

    for (uint32_t node = 0; node < count; node++) {
        if (plan->spots[node].type != SPOT_CELL)
            continue;
        face_the_flow(land, node);
        if (plan->scenery->nodes[node].type == THRONG_NODE_PATH) {
            route track = diagram_open_route(plan, diagram_port(plan, node, -1));
            diagram_extend(plan, &track, diagram_port(plan, node, 1));
            plan->spots[node].track = track;
        }
    }
}

static void draw_up(site *land)
{
    diagram *plan = land->plan;
    tie_links(land);
    site_nodes(land);
    detours_trace(plan, land->taken);
    signposts_place(plan, land->taken);
}

bool positioned_layout_arrange(diagram *plan)
{
    const throng_scenery *scenery = plan->scenery;
    for (size_t node = 0; node < scenery->node_count; node++)
        plan->spots[node] = (node_spot){0};
    const bool has_cores = plan->manner != PLAN_FITTED && !plan->literal;
    site land = {.plan = plan,
                 .taken = taken_boxes_create(),
                 .cores = has_cores ? taken_boxes_create() : NULL,
                 .lots = calloc(scenery->node_count + 1, sizeof(lot)),
                 .next_tie = calloc(2 * scenery->link_count + 1, sizeof(uint32_t)),
                 .order = calloc(scenery->node_count + 1, sizeof(uint32_t))};
    bool made = land.taken && (land.cores || !has_cores) && land.lots && land.next_tie &&
                land.order && courses_lay(plan, plan->onto, land.taken);
    if (made) {
        draw_up(&land);
        made = !land.taken->failed && !(land.cores && land.cores->failed) && !plan->failed;
    }
    taken_boxes_destroy(land.taken);
    taken_boxes_destroy(land.cores);
    free(land.lots);
    free(land.next_tie);
    free(land.order);
    return made;
}
