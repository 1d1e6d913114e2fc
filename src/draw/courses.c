/* Chooses a plan's scale from a sample of its nodes, and lays tracks along courses. */
#include "draw/courses.h"

#include "base/compare.h"
#include "draw/detours.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLE = 256, MOST_CLAIMS_IN_TRACK = 400 };
/* In the diagram's units. */
static const double shortest_track = 60, least_trimmed = 16, largest_plan = 1e5,
                    gap = CELL_SPACING + 1;

static bool stands_alone(const throng_node_def *node)
{
    return node->place.count == 1 && node->type != THRONG_NODE_BRANCH;
}

double course_length(throng_points course)
{
    const throng_point *at = course.items;
    double length = 0;
    for (size_t i = 1; i < course.count; i++)
        length += hypot(at[i].x - at[i - 1].x, at[i].y - at[i - 1].y);
    return length;
}

/* The least scale at which a node has room, or 0. */
static double scale_needed(const throng_scenery *scenery, const throng_node_def *node)
{
    const throng_point *own = node->place.items;
    const double length = course_length(node->place);
    double needed = 0;
    const box ours = diagram_cell_for(node, (point){0, 0});
    double covered = 0; /* of a course, by the stations at its ends */
    for (size_t i = 0; (length > 0 || stands_alone(node)) && i < scenery->node_count; i++) {
        if (!stands_alone(&scenery->nodes[i]))
            continue;
        const throng_point other = scenery->nodes[i].place.items[0],
                           last = own[node->place.count - 1];
        const box theirs = diagram_cell_for(&scenery->nodes[i], (point){0, 0});
        if ((other.x == own->x && other.y == own->y) || (other.x == last.x && other.y == last.y))
            covered = fmin(NODE_WIDTH + gap, covered + (theirs.width + gap) / 2);
        const double apart =
            fmax(fabs(other.x - own->x) / ((ours.width + theirs.width) / 2 + gap),
                 fabs(other.y - own->y) / ((ours.height + theirs.height) / 2 + gap));
        if (apart > 0)
            needed = fmax(needed, 1 / apart);
    }
    return length > 0 ? (shortest_track + covered) / length : needed;
}

/* A few nodes that lie very close are better moved aside than have all the rest shrink. */
static double scale_for_most(const throng_scenery *scenery, double filling)
{
    double needs[SAMPLE + 1];
    size_t count = 0;
    for (size_t i = 0; i < scenery->node_count; i += 1 + scenery->node_count / SAMPLE) {
        needs[count] = scale_needed(scenery, &scenery->nodes[i]);
        count += needs[count] > 0;
    }
    if (count == 0)
        return filling;
    qsort(needs, count, sizeof *needs, compare_doubles);
    const double legible = 1.6 * filling * fmax(1, sqrt((double)scenery->node_count / 24));
    const double usual = fmax(filling, fmin(needs[(count - 1) / 2], legible));
    double scale = usual;
    for (size_t i = 0; i < count && needs[i] <= 1.35 * usual; i++)
        scale = fmax(scale, needs[i]);
    return scale;
}

/* Distances mean nothing among blocks, so they get only the room that their links need, and are
 * then drawn large. Infinite for any other plan. */
static double scale_for_blocks(const throng_scenery *scenery)
{
    double needed = 0;
    const bool has_blocks = scenery->block_count > 0;
    for (size_t i = 0; has_blocks && i < scenery->node_count;
         i += 1 + scenery->node_count / SAMPLE) {
        if (has_course(&scenery->nodes[i]))
            return INFINITY;
        needed = fmax(needed, scale_needed(scenery, &scenery->nodes[i]));
    }
    return needed > 0 ? 1.3 * needed : INFINITY;
}

projection projection_for(const throng_scenery *scenery, box area)
{
    throng_point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t node = 0; node < scenery->node_count; node++) {
        const throng_points place = scenery->nodes[node].place;
        for (size_t i = 0; i < place.count; i++) {
            low = (throng_point){fmin(low.x, place.items[i].x), fmin(low.y, place.items[i].y)};
            high = (throng_point){fmax(high.x, place.items[i].x), fmax(high.y, place.items[i].y)};
        }
    }
    const double width = high.x - low.x, height = high.y - low.y;
    const double filling = fmin(fmax(NODE_WIDTH, area.width - 1.5 * NODE_WIDTH) / width,
                                fmax(NODE_HEIGHT, area.height - 1.2 * NODE_HEIGHT) / height);
    const double scale = fmin(scale_for_most(scenery, filling), scale_for_blocks(scenery));
    return (projection){low, fmin(scale, largest_plan / fmax(width, height))};
}

point projected(projection onto, throng_point place)
{
    const point at = {(place.x - onto.origin.x) * onto.scale,
                      (place.y - onto.origin.y) * onto.scale};
    return (point){clamp(at.x, -FARTHEST_ON_PLAN, FARTHEST_ON_PLAN),
                   clamp(at.y, -FARTHEST_ON_PLAN, FARTHEST_ON_PLAN)};
}

/* A course, told the same from either end. */
typedef struct {
    double marks[6]; /* its ends, and its mean point */
    int way;         /* -1 if it was turned round */
    uint32_t node;
} signature;

static signature signature_of(const throng_scenery *scenery, uint32_t node, projection onto)
{
    const throng_points place = scenery->nodes[node].place;
    point first = projected(onto, place.items[0]), mean = {0, 0};
    point last = projected(onto, place.items[place.count - 1]);
    for (size_t i = 0; i < place.count; i++)
        mean = point_between(mean, projected(onto, place.items[i]), 1 / (double)(i + 1));
    const bool turned = last.x < first.x || (last.x == first.x && last.y < first.y);
    const point a = turned ? last : first, b = turned ? first : last;
    return (signature){
        {a.x, a.y, b.x, b.y, round(mean.x + 0.25), round(mean.y + 0.25)}, turned ? -1 : 1, node};
}

static int by_course(const signature *a, const signature *b)
{
    for (size_t i = 0; i < COUNT_OF(a->marks); i++)
        if (a->marks[i] != b->marks[i])
            return a->marks[i] < b->marks[i] ? -1 : 1;
    return 0;
}

static int by_lane(const void *first, const void *second)
{
    const signature *a = first, *b = second;
    const int order = by_course(a, b);
    return order ? order : a->way != b->way ? a->way - b->way : (int)a->node - (int)b->node;
}

static point heading_of(point from, point to)
{
    const double length = point_distance(from, to);
    return length > 0 ? (point){(to.x - from.x) / length, (to.y - from.y) / length} : (point){0, 0};
}

/* `aside` is to the right of the way that items go. */
static route lay_track(diagram *plan, throng_points course, projection onto, double aside)
{
    route track = {0};
    for (size_t i = 0; i < course.count; i++) {
        const point at = projected(onto, course.items[i]);
        const point in = heading_of(projected(onto, course.items[i > 0 ? i - 1 : i]), at);
        const point out =
            heading_of(at, projected(onto, course.items[i + 1 < course.count ? i + 1 : i]));
        const double mitre = aside / fmax(0.5, 1 + in.x * out.x + in.y * out.y);
        const point shifted = {at.x - (in.y + out.y) * mitre, at.y + (in.x + out.x) * mitre};
        if (i == 0)
            track = diagram_open_route(plan, shifted);
        diagram_extend(plan, &track, shifted);
    }
    return track;
}

/* How far a track runs from one end before it is clear of a station's cell. */
static double length_within(const diagram *plan, route track, int end, box cell)
{
    const box covered = box_inset(cell, -DETOUR_CLEARANCE, -DETOUR_CLEARANCE);
    const double length = diagram_length(plan, track);
    int units = 0;
    while (units < fmin(length, 3 * NODE_WIDTH) &&
           box_holds(covered, diagram_along(plan, track, end < 0 ? units : length - units)))
        units++;
    return units;
}

typedef struct {
    double start, end;
} trim;

static route trimmed(diagram *plan, route track, trim off)
{
    const double last = diagram_length(plan, track) - off.end;
    if (last - off.start < least_trimmed || off.start + off.end == 0)
        return track;
    route kept = diagram_open_route(plan, diagram_along(plan, track, off.start));
    for (size_t i = 0; i < track.count; i++) {
        const waypoint next = plan->waypoints.items[track.first + i];
        if (next.distance > off.start && next.distance < last)
            diagram_extend(plan, &kept, next.at);
    }
    diagram_extend(plan, &kept, diagram_along(plan, track, last));
    return kept;
}

/* A station at the end of its path keeps its place, and the track stops short of it. */
static bool trim_tracks(diagram *plan, projection onto)
{
    const throng_scenery *scenery = plan->scenery;
    trim *trims = calloc(scenery->node_count + 1, sizeof *trims);
    for (size_t i = 0; trims && i < 2 * scenery->link_count; i++) {
        const throng_link_def link = scenery->links[i / 2];
        const uint32_t path = i % 2 ? link.from : link.to;
        const throng_node_def *station = &scenery->nodes[i % 2 ? link.to : link.from];
        if (!has_course(&scenery->nodes[path]) || !stands_alone(station))
            continue;
        const box cell = diagram_cell_for(station, projected(onto, station->place.items[0]));
        double *off = i % 2 ? &trims[path].end : &trims[path].start;
        *off = fmax(*off, length_within(plan, plan->spots[path].track, i % 2 ? 1 : -1, cell));
    }
    for (size_t node = 0; trims && node < scenery->node_count; node++)
        if (has_course(&scenery->nodes[node]))
            plan->spots[node].track = trimmed(plan, plan->spots[node].track, trims[node]);
    const bool done = trims != NULL;
    free(trims);
    return done && !plan->failed;
}

void courses_claim(const diagram *plan, route track, double width, taken_boxes *taken)
{
    const double length = track.count > 0 ? diagram_length(plan, track) : -1;
    const int steps = (int)fmin(MOST_CLAIMS_IN_TRACK, 1 + length / TRACK_WIDTH);
    for (int step = 0; steps > 0 && step <= steps; step++)
        taken_boxes_add(taken,
                        box_around(diagram_along(plan, track, length * step / steps), width, width),
                        false);
}

bool courses_lay(diagram *plan, projection onto, taken_boxes *taken)
{
    const throng_scenery *scenery = plan->scenery;
    signature *all = calloc(scenery->node_count + 1, sizeof *all);
    if (!all)
        return false;
    size_t count = 0;
    for (uint32_t node = 0; node < scenery->node_count; node++)
        if (has_course(&scenery->nodes[node]))
            all[count++] = signature_of(scenery, node, onto);
    qsort(all, count, sizeof *all, by_lane);

    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && by_course(&all[first], &all[end]) == 0)
            end++;
        for (size_t i = first; i < end; i++) {
            const double lane = (double)i - (double)(first + end - 1) / 2;
            node_spot *at = &plan->spots[all[i].node];
            at->type = SPOT_COURSE;
            at->track = lay_track(plan, scenery->nodes[all[i].node].place, onto,
                                  all[i].way * lane * (TRACK_WIDTH + 1));
            at->lane = all[i].way * ((lane > 0) - (lane < 0));
        }
    }
    free(all);
    if (plan->failed || !trim_tracks(plan, onto))
        return false;
    for (size_t node = 0; node < scenery->node_count; node++)
        courses_claim(plan, plan->spots[node].track, TRACK_WIDTH, taken);
    return true;
}
