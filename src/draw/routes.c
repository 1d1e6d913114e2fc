/* Traces each link straight through its slots and in curves between them. Curves are flattened,
 * so that what is drawn and what items follow is one line. */
#include "draw/routes.h"

#include <math.h>

/* Past this many, links without lanes would only be a fog, and slow to draw. */
enum { MAX_DIRECT_LINKS = 400, MAX_WAYPOINTS = 400000 };
/* A buffer's or a resource's line ends above the way in for items. */
static const double shared_rise = 9;

typedef struct {
    diagram *plan;
    double reach;
    route way;
    point last;
    int heading; /* along x */
} tracer;

static void begin_at(tracer *trace, point at, int heading)
{
    trace->way = diagram_open_route(trace->plan, at);
    trace->last = at;
    trace->heading = heading;
}

static void line_to(tracer *trace, point at)
{
    diagram_extend(trace->plan, &trace->way, at);
    trace->last = at;
}

/* Level at both ends. */
static void curve_to(tracer *trace, point end, int heading)
{
    const point start = trace->last;
    const double run = fabs(end.x - start.x), rise = fabs(end.y - start.y);
    const bool turns = heading != trace->heading;
    /* A cubic reaches three quarters of the way to its handles. The limit is approached and never
     * met, so that bends of different sizes stay apart. */
    const double limit = trace->reach / 0.75;
    const double handle = turns ? limit * rise / (rise + limit) : fmin(run / 2, 80);
    const int pieces = !turns && rise < 0.5 ? 1 : (int)fmin(24, 6 + sqrt(run + rise));
    for (int piece = 1; piece <= pieces; piece++) {
        const double t = (double)piece / pieces, s = 1 - t;
        const point on_chord = point_between(start, end, t * t * (3 - 2 * t));
        const double bulge = 3 * s * t * handle * (s * trace->heading - t * heading);
        line_to(trace, (point){on_chord.x + bulge, on_chord.y});
    }
    trace->heading = heading;
}

/* `way` is 1 with the flow and -1 against it. */
static point edge_of(const diagram *plan, size_t slot, int way)
{
    const node_spot *at = &plan->spots[slot];
    return (point){at->centre.x + at->facing * way * NODE_WIDTH / 2.0, at->centre.y};
}

static void pass_lane(tracer *trace, size_t lane, int way)
{
    curve_to(trace, edge_of(trace->plan, lane, -way), way * trace->plan->spots[lane].facing);
    line_to(trace, edge_of(trace->plan, lane, way));
}

static void trace_link(tracer *trace, size_t index)
{
    const diagram *plan = trace->plan;
    const throng_link_def link = plan->scenery->links[index];
    const link_passage way = plan->layers.passages[index];
    point out = edge_of(plan, link.from, 1);
    out.y = trace->last.y;
    line_to(trace, out);
    for (uint32_t i = 0; i < way.lane_count; i++) {
        if (way.type != PASSAGE_FEEDBACK)
            pass_lane(trace, way.first_lane + i, 1);
        else
            pass_lane(trace, way.first_lane + way.lane_count - 1 - i, -1);
    }
    point edge = edge_of(plan, link.to, -1), port = diagram_port(plan, link.to, -1);
    if (link.shared)
        port.y = edge.y += trace->last.y > edge.y + LANE_HEIGHT ? shared_rise : -shared_rise;
    port.y = edge.y += diagram_port_offset(plan, link, -1, trace->last.y - edge.y);
    curve_to(trace, edge, plan->spots[link.to].facing);
    line_to(trace, port);
}

static bool is_path(const diagram *plan, size_t node)
{
    return plan->scenery->nodes[node].type == THRONG_NODE_PATH;
}

/* Whether it is the only way out of one path, and leads to another. Links are sorted by origin. */
static bool is_joint(const diagram *plan, size_t index)
{
    const throng_link_def *links = plan->scenery->links;
    const uint32_t from = links[index].from;
    return is_path(plan, from) && is_path(plan, links[index].to) &&
           plan->layers.passages[index].type != PASSAGE_DIRECT &&
           (index == 0 || links[index - 1].from != from) &&
           (index + 1 == plan->scenery->link_count || links[index + 1].from != from ||
            links[index + 1].cargo != THRONG_CARRIES_ITEMS);
}

/* A path's track runs on to the next path's, so that items cross the joint without a jump. */
static void lay_tracks(tracer *trace)
{
    diagram *plan = trace->plan;
    for (size_t link = 0; link < plan->scenery->link_count; link++) {
        const uint32_t from = plan->scenery->links[link].from;
        if (!is_joint(plan, link))
            continue;
        begin_at(trace, edge_of(plan, from, -1), plan->spots[from].facing);
        trace_link(trace, link);
        plan->spots[from].track = trace->way;
    }
    for (size_t node = 0; node < plan->scenery->node_count; node++) {
        if (!is_path(plan, node) || plan->spots[node].track.count > 0)
            continue;
        begin_at(trace, edge_of(plan, node, -1), plan->spots[node].facing);
        line_to(trace, edge_of(plan, node, 1));
        plan->spots[node].track = trace->way;
    }
}

static point start_of(const diagram *plan, size_t index)
{
    const throng_link_def link = plan->scenery->links[index];
    const link_passage way = plan->layers.passages[index];
    const uint32_t next =
        way.lane_count == 0
            ? link.to
            : way.first_lane + (way.type == PASSAGE_FEEDBACK ? way.lane_count - 1 : 0);
    point start = diagram_port(plan, link.from, 1);
    start.y += diagram_port_offset(plan, link, 1, plan->spots[next].centre.y - start.y);
    return start;
}

void routes_trace(diagram *plan, double reach)
{
    size_t direct = 0;
    for (size_t link = 0; link < plan->scenery->link_count; link++)
        direct += plan->layers.passages[link].type == PASSAGE_DIRECT;

    tracer trace = {plan, .reach = reach};
    lay_tracks(&trace);
    for (size_t link = 0; link < plan->scenery->link_count; link++) {
        const uint32_t from = plan->scenery->links[link].from;
        plan->routes[link] = (route){0};
        if ((plan->layers.passages[link].type == PASSAGE_DIRECT && direct > MAX_DIRECT_LINKS) ||
            plan->waypoints.count > MAX_WAYPOINTS) {
            plan->hidden_links++;
            continue;
        }
        begin_at(&trace, start_of(plan, link), plan->spots[from].facing);
        if (!is_joint(plan, link))
            trace_link(&trace, link);
        plan->routes[link] = trace.way;
    }
}
