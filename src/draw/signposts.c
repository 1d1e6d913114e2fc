/* Tries a few places along each track, and the corners of each junction. */
#include "draw/signposts.h"

#include "draw/courses.h"

#include <math.h>
#include <string.h>

/* Among more paths than this, each has only its name, and a street grid's or a sub-network's have
 * none. Words may cover links past the other limit. */
enum { MOST_WITH_CAPTIONS = 20, MOST_LINKS_CLAIMED = 2000 };
enum { LINE_HEIGHT = 16, CAPTION_WIDTH = 108 };
static const double clearance = TRACK_WIDTH / 2.0 + 2;

static bool take(node_spot *at, box wanted, taken_boxes *taken)
{
    if (taken_boxes_overlap(taken, wanted, 0))
        return false;
    taken_boxes_add(taken, wanted, false);
    at->cell = wanted;
    return true;
}

/* `side` is 1 for the right of the way that items go. */
static box beside_track(const diagram *plan, route track, double share, int side, box size)
{
    const double distance = share * diagram_length(plan, track);
    const point at = diagram_along(plan, track, distance),
                ahead = diagram_along(plan, track, distance + 1);
    const point out = {side * (at.y - ahead.y), side * (ahead.x - at.x)};
    const double reach =
        fabs(out.x) * (size.width / 2 + clearance) + fabs(out.y) * (size.height / 2 + clearance);
    return box_around((point){at.x + reach * out.x, at.y + reach * out.y}, size.width, size.height);
}

/* A lane's words go on its own side. Those of a single track go above it if they can. */
static bool place_by_track(const diagram *plan, node_spot *at, box size, taken_boxes *taken)
{
    static const double shares[] = {0.5, 0.4, 0.6, 0.3, 0.7, 0.18, 0.82};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        const box right = beside_track(plan, at->track, shares[i], 1, size);
        const box left = beside_track(plan, at->track, shares[i], -1, size);
        const bool left_first = at->lane < 0 || (at->lane == 0 && left.y < right.y);
        if (take(at, left_first ? left : right, taken) ||
            (at->lane == 0 && take(at, left_first ? right : left, taken)))
            return true;
    }
    return false;
}

static void place_by_junction(node_spot *at, box size, taken_boxes *taken)
{
    static const point ways[] = {{0, -1}, {0, 1},   {-1, 0}, {1, 0},
                                 {1, -1}, {-1, -1}, {1, 1},  {-1, 1}};
    const double gap = TRACK_WIDTH + 3;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const point centre = {at->centre.x + ways[i].x * (size.width / 2 + gap),
                              at->centre.y + ways[i].y * (size.height / 2 + gap)};
        if (take(at, box_around(centre, size.width, size.height), taken))
            return;
    }
}

void signposts_place(diagram *plan, taken_boxes *taken)
{
    const throng_scenery *scenery = plan->scenery;
    for (size_t link = 0; link < scenery->link_count && link < MOST_LINKS_CLAIMED; link++)
        courses_claim(plan, plan->routes[link], TRACK_WIDTH / 2.0, taken);
    size_t courses = 0;
    for (size_t node = 0; node < scenery->node_count; node++)
        courses += plan->spots[node].type == SPOT_COURSE;
    const bool crowded = courses > MOST_WITH_CAPTIONS;
    for (size_t i = 0; i < 2 * scenery->node_count; i++) {
        const bool junctions = i < scenery->node_count;
        node_spot *at = &plan->spots[i % scenery->node_count];
        const char *name = scenery->nodes[i % scenery->node_count].name;
        if (at->type != (junctions ? SPOT_JUNCTION : SPOT_COURSE) || (crowded && strchr(name, '.')))
            continue;
        const box alone = {0, 0, fmin(1.5 * NODE_WIDTH, diagram_name_width(name)), LINE_HEIGHT};
        const box captioned = {0, 0, fmax(alone.width, CAPTION_WIDTH), 2 * LINE_HEIGHT};
        if (junctions)
            place_by_junction(at, alone, taken);
        else if (crowded || !place_by_track(plan, at, captioned, taken))
            place_by_track(plan, at, alone, taken);
    }
}
