/* Traces each link straight through its slots and in curves between them. Curves are flattened,
 * so that what is drawn and what items follow is one line. */
#include "draw/routes.h"

#include <math.h>

/* Past this many, links without lanes would only be a fog, and slow to draw. */
enum { MAX_DIRECT_LINKS = 400, MAX_WAYPOINTS = 400000 };

typedef struct {
    diagram *plan;
    double reach;
    waypoint last;
    int heading; /* along x */
    bool failed;
} tracer;

static void line_to(tracer *trace, point at)
{
    trace->last.distance += hypot(at.x - trace->last.at.x, at.y - trace->last.at.y);
    trace->last.at = at;
    if (!ARRAY_PUSH(trace->plan->waypoints, trace->last))
        trace->failed = true;
}

/* Level at both ends. */
static void curve_to(tracer *trace, point end, int heading)
{
    const point start = trace->last.at;
    const double zoom = trace->plan->zoom;
    const double run = fabs(end.x - start.x), rise = fabs(end.y - start.y);
    const bool turns = heading != trace->heading;
    /* A cubic reaches three quarters of the way to its handles. The limit is approached and never
     * met, so that bends of different sizes stay apart. */
    const double limit = trace->reach * zoom / 0.75;
    const double handle = turns ? limit * rise / (rise + limit) : fmin(run / 2, 80 * zoom);
    const int pieces = !turns && rise < 0.5 ? 1 : (int)fmin(24, 4 + sqrt(run + rise));
    for (int piece = 1; piece <= pieces; piece++) {
        const double t = (double)piece / pieces, s = 1 - t;
        const double share = t * t * (3 - 2 * t);
        const double bulge = 3 * s * t * handle * (s * trace->heading - t * heading);
        line_to(trace, (point){start.x + (end.x - start.x) * share + bulge,
                               start.y + (end.y - start.y) * share});
    }
    trace->heading = heading;
}

static point beside(const diagram *plan, size_t slot, double offset)
{
    const spot at = plan->spots[slot];
    return (point){at.centre.x + at.facing * plan->zoom * offset, at.centre.y};
}

/* `way` is 1 with the flow and -1 against it. */
static void pass_lane(tracer *trace, size_t lane, int way)
{
    curve_to(trace, beside(trace->plan, lane, -way * NODE_WIDTH / 2.0),
             way * trace->plan->spots[lane].facing);
    line_to(trace, beside(trace->plan, lane, way * NODE_WIDTH / 2.0));
}

static double port_offset(const diagram *plan, uint32_t node)
{
    return plan->scenery->nodes[node].type == THRONG_NODE_QUEUE ? NODE_WIDTH / 2.0 - 8
                                                                : TERMINAL_RADIUS;
}

static void trace_link(tracer *trace, throng_link_def link, passage way)
{
    const diagram *plan = trace->plan;
    trace->last = (waypoint){beside(plan, link.from, port_offset(plan, link.from)), 0};
    trace->heading = plan->spots[link.from].facing;
    line_to(trace, trace->last.at);
    line_to(trace, beside(plan, link.from, NODE_WIDTH / 2.0));
    for (uint32_t i = 0; i < way.lane_count; i++) {
        if (way.type == PASSAGE_FORWARD)
            pass_lane(trace, way.first_lane + i, 1);
        else
            pass_lane(trace, way.first_lane + way.lane_count - 1 - i, -1);
    }
    curve_to(trace, beside(plan, link.to, -NODE_WIDTH / 2.0), plan->spots[link.to].facing);
    line_to(trace, beside(plan, link.to, -port_offset(plan, link.to)));
}

bool routes_trace(diagram *plan, double reach)
{
    size_t direct = 0;
    for (size_t link = 0; link < plan->scenery->link_count; link++)
        direct += plan->layers.passages[link].type == PASSAGE_DIRECT;

    tracer trace = {plan, .reach = reach};
    plan->waypoints.count = 0;
    plan->hidden_links = 0;
    for (size_t link = 0; link < plan->scenery->link_count; link++) {
        const passage way = plan->layers.passages[link];
        const size_t first = plan->waypoints.count;
        if ((way.type == PASSAGE_DIRECT && direct > MAX_DIRECT_LINKS) || first > MAX_WAYPOINTS)
            plan->hidden_links++;
        else
            trace_link(&trace, plan->scenery->links[link], way);
        plan->routes[link] = (route){first, plan->waypoints.count - first};
    }
    return !trace.failed;
}
