/* Finds the shortest way by the corners of the cells known to be in the way, adds any other that it
 * cuts, and tries again. Then it rounds the corners. */
#include "draw/detours.h"

#include <math.h>

enum { MAX_OBSTACLES = 28, MAX_CORNERS = 2 + 4 * MAX_OBSTACLES, START = 0, END = 1 };
/* The more links there are, the fewer obstacles each avoids. Past the limit they are not drawn. */
enum { OBSTACLES_IN_ALL = 8000, MAX_LINKS = 50000 };
static const double bend_radius = 22;

typedef struct {
    box obstacles[MAX_OBSTACLES];
    size_t obstacle_count;
    point corners[MAX_CORNERS];
    size_t onward[MAX_CORNERS]; /* the next corner on the way to END */
} maze;

static bool can_see(const maze *around, point from, point to)
{
    for (size_t i = 0; i < around->obstacle_count; i++)
        if (line_cuts(from, to, around->obstacles[i]))
            return false;
    return true;
}

/* Dijkstra's, from END. Where there is no way, START leads straight there. */
static void solve(maze *around)
{
    const size_t count = 2 + 4 * around->obstacle_count;
    double distances[MAX_CORNERS];
    bool settled[MAX_CORNERS] = {0};
    for (size_t i = 0; i < MAX_CORNERS; i++) {
        distances[i] = i == END ? 0 : INFINITY;
        around->onward[i] = END;
    }
    for (size_t nearest = END; nearest != START;) {
        settled[nearest] = true;
        const size_t from = nearest;
        nearest = START;
        for (size_t i = 0; i < count; i++) {
            const double by =
                distances[from] + point_distance(around->corners[from], around->corners[i]);
            if (by < distances[i] && can_see(around, around->corners[from], around->corners[i])) {
                distances[i] = by;
                around->onward[i] = from;
            }
            if (!settled[i] && distances[i] < distances[nearest])
                nearest = i;
        }
    }
}

/* False if it is known already. */
static bool add_obstacle(maze *around, box cell)
{
    for (size_t i = 0; i < around->obstacle_count; i++)
        if (box_overlaps(around->obstacles[i], cell))
            return false;
    const box wide = box_inset(cell, -DETOUR_CLEARANCE, -DETOUR_CLEARANCE);
    for (size_t i = 0; i < 4; i++)
        around->corners[2 + 4 * around->obstacle_count + i] =
            (point){wide.x + (i & 1 ? wide.width : 0), wide.y + (i & 2 ? wide.height : 0)};
    around->obstacles[around->obstacle_count++] = cell;
    return true;
}

static bool meets_new_obstacle(maze *around, const taken_boxes *taken)
{
    for (size_t at = START; at != END; at = around->onward[at]) {
        const box *cell =
            taken_box_in_the_way(taken, around->corners[at], around->corners[around->onward[at]]);
        if (cell && add_obstacle(around, *cell))
            return true;
    }
    return false;
}

/* Where a link turns toward a port: clear of the cell, or at the port if it is in none. */
static point porch_of(const diagram *plan, size_t node, int way)
{
    const node_spot *at = &plan->spots[node];
    if (at->type != SPOT_CELL)
        return diagram_port(plan, node, way);
    const double reach = (at->upright ? at->cell.height : at->cell.width) / 2 + DETOUR_CLEARANCE;
    return spot_point(at, (point){way * reach, 0});
}

/* Moves a port and its porch across the flow, to the side on which the link goes on. */
static void step_aside(const diagram *plan, throng_link_def link, int way, point *port,
                       point *porch, point onward)
{
    if (plan->spots[way > 0 ? link.from : link.to].upright)
        porch->x = port->x += diagram_port_offset(plan, link, way, onward.x - port->x);
    else
        porch->y = port->y += diagram_port_offset(plan, link, way, onward.y - port->y);
}

static void bend(diagram *plan, route *way, point before, point corner, point after)
{
    enum { PIECES = 6 };
    const point in =
        point_between(corner, before, fmin(0.5, bend_radius / point_distance(corner, before)));
    const point out =
        point_between(corner, after, fmin(0.5, bend_radius / point_distance(corner, after)));
    for (int piece = 0; piece <= PIECES; piece++) {
        const double t = (double)piece / PIECES;
        diagram_extend(
            plan, way,
            point_between(point_between(in, corner, t), point_between(corner, out, t), t));
    }
}

/* The more cells a signal goes round, the wider a berth it gives them, so that nested loops stay
 * apart and each value has a line of its own. `line` has a port and a porch at each end. */
static void widen(const maze *around, const taken_boxes *taken, point *line, size_t count)
{
    const double slot = LANE_HEIGHT * ((double)around->obstacle_count - 2);
    point wider[MAX_CORNERS + 2];
    size_t corner = START;
    for (size_t i = 1; i + 1 < count; i++, corner = around->onward[corner]) {
        wider[i] = line[i];
        if (corner > END)
            wider[i].y += (corner - 2) & 2 ? slot : -slot;
        if (slot <= 0 || (i > 1 && taken_box_in_the_way(taken, wider[i - 1], wider[i])))
            return;
    }
    for (size_t i = 1; i + 1 < count; i++)
        line[i] = wider[i];
}

/* Where a line from a point in a box towards another leaves it. */
static point way_out(box area, point from, point to)
{
    const double across =
        ((to.x > from.x ? area.x + area.width : area.x) - from.x) / (to.x - from.x);
    const double down =
        ((to.y > from.y ? area.y + area.height : area.y) - from.y) / (to.y - from.y);
    return point_between(from, to, fmin(fabs(across), fabs(down)));
}

/* No item travels a shared link, so it needs no ports: it runs straight between the two symbols,
 * clear of their words. Empty if something is in the way. */
static route trace_straight(diagram *plan, const taken_boxes *taken, throng_link_def link)
{
    enum { WORDS_HEIGHT = 18 };
    const uint32_t nodes[] = {link.from, link.to};
    point ends[2], clear[2];
    for (size_t i = 0; i < 2; i++) {
        const node_spot *at = &plan->spots[nodes[i]], *other = &plan->spots[nodes[1 - i]];
        if (at->type != SPOT_CELL || box_holds(at->cell, other->centre))
            return (route){0};
        const box symbol = diagram_symbol_box(&plan->scenery->nodes[nodes[i]], at->centre);
        ends[i] = way_out(box_inset(symbol, -3, at->upright ? -3 : -WORDS_HEIGHT), at->centre,
                          other->centre);
        clear[i] = way_out(box_inset(at->cell, -1, -1), at->centre, other->centre);
    }
    if (!box_holds(plan->spots[link.to].cell, clear[0]) &&
        taken_box_in_the_way(taken, clear[0], clear[1]))
        return (route){0};
    route way = diagram_open_route(plan, ends[0]);
    diagram_extend(plan, &way, ends[1]);
    return way;
}

static route trace_link(diagram *plan, const taken_boxes *taken, throng_link_def link,
                        size_t effort)
{
    const route straight = link.shared ? trace_straight(plan, taken, link) : (route){0};
    if (straight.count > 1)
        return straight;
    point start = diagram_port(plan, link.from, 1), end = diagram_port(plan, link.to, -1);
    maze around = {.corners = {porch_of(plan, link.from, 1), porch_of(plan, link.to, -1)},
                   .onward = {END}};
    while (around.obstacle_count < effort && around.obstacle_count < MAX_OBSTACLES &&
           meets_new_obstacle(&around, taken))
        solve(&around);

    point line[MAX_CORNERS + 2] = {start, around.corners[START]};
    size_t count = 2;
    for (size_t at = START; at != END; at = around.onward[at])
        line[count++] = around.corners[around.onward[at]];
    const point before_end = line[count - 2];
    step_aside(plan, link, 1, &start, &line[1], line[2]);
    step_aside(plan, link, -1, &end, &line[count - 1], before_end);
    line[0] = start;
    line[count++] = end;
    if (link.cargo == THRONG_CARRIES_SIGNAL)
        widen(&around, taken, line, count);

    route way = diagram_open_route(plan, start);
    for (size_t i = 1; i + 1 < count; i++)
        bend(plan, &way, line[i - 1], line[i], line[i + 1]);
    diagram_extend(plan, &way, end);
    return way;
}

void detours_trace(diagram *plan, const taken_boxes *taken)
{
    const size_t count = plan->scenery->link_count;
    for (size_t i = 0; i < count; i++) {
        plan->hidden_links += i >= MAX_LINKS;
        plan->routes[i] = i < MAX_LINKS ? trace_link(plan, taken, plan->scenery->links[i],
                                                     OBSTACLES_IN_ALL / count)
                                        : (route){0};
    }
}
