/* Where each node and link of a network lies, in the diagram's units: pixels at a zoom of 1. A
 * network with positions follows its plan, and any other is set out in rows. */
#ifndef DRAW_DIAGRAM_H
#define DRAW_DIAGRAM_H

#include "draw/canvas.h"
#include "draw/layering.h"

enum { TERMINAL_RADIUS = 18, STATION_REACH = 56, TRACK_WIDTH = 13 };
/* The room for the words beside an upright symbol, and the most that cairo draws reliably. */
enum { WORDS_BESIDE = 116, FARTHEST_ON_PLAN = 1000000 };
/* For what must not depend on the size of a window. */
#define AMPLE_AREA ((box){0, 0, 1240, 600})

/* From metres to the diagram's units. */
typedef struct {
    throng_point origin;
    double scale;
} projection;

typedef enum {
    PLAN_NONE,
    PLAN_FITTED,            /* at a scale that suits the area; the rest stand by their neighbours */
    PLAN_SKETCH,            /* see sketch.h */
    PLAN_SKETCH_WITH_HOMES, /* the same, while some station or block has no position */
} plan_manner;

typedef struct {
    point at;
    double distance; /* from the start of its route */
} waypoint;

/* A run of waypoints; none if the link is one too many to draw. */
typedef struct {
    size_t first, count;
} route;

typedef enum {
    SPOT_CELL,     /* a symbol, with its name above and its captions below */
    SPOT_JUNCTION, /* a dot where tracks meet; its cell has only its name */
    SPOT_COURSE    /* a path that follows its course; its cell has only its words */
} spot_type;

typedef struct {
    spot_type type;
    point centre;
    int facing;   /* 1 where items flow to the right, -1 to the left */
    bool upright; /* they flow down or up instead */
    bool crowded; /* in a sketch, its cell may overlap another; no other cell does */
    box cell;     /* empty if there was no room for its words */
    route track;  /* of a path */
    int lane;     /* 1 if its track lies to the right of its course, -1 to the left */
} node_spot;

static inline bool rotation_is_upright(throng_rotation rotation)
{
    return rotation == THRONG_ROTATION_90 || rotation == THRONG_ROTATION_270;
}

static inline bool node_is_upright(const throng_node_def *node)
{
    return rotation_is_upright(node->rotation);
}

/* From a symbol's coordinates, in which items flow to the right, to the diagram's. */
static inline point spot_point(const node_spot *at, point local)
{
    return at->upright ? (point){at->centre.x - local.y, at->centre.y + at->facing * local.x}
                       : (point){at->centre.x + at->facing * local.x, at->centre.y + local.y};
}

typedef struct {
    const throng_scenery *scenery;
    bool planned;
    plan_manner manner;
    bool literal;    /* it keeps its scale, and moves nothing aside that has a position */
    projection onto; /* of a plan, as last arranged */
    layering layers; /* unless it is planned */
    size_t columns;  /* layers in a row, as last arranged */
    struct layer_span *spans;

    /* Set by diagram_arrange. */
    box bounds;
    node_spot *spots; /* for each node, and then each lane */
    route *routes;    /* for each link */
    ARRAY_OF(waypoint) waypoints;
    size_t hidden_links;
    bool failed; /* memory ran out for a waypoint */
} diagram;

/* False if memory runs out. Release it either way. */
bool diagram_make(diagram *plan, const throng_scenery *scenery);
/* The same for the builder, on which everything must stay where it is put. `onto` is used unless
 * its scale is 0, and is then set to the one that suits. */
bool diagram_make_literal(diagram *plan, const throng_scenery *scenery, projection *onto);
void diagram_release(diagram *plan);

/* Sets it out to suit an area's shape. False if memory runs out. */
bool diagram_arrange(diagram *plan, box area);
/* The zoom at which it fills an area, as it is arranged. */
double diagram_zoom_to_fit(const diagram *plan, box area);

/* That, but a plan is made to fill any area, so it counts as smaller where its scale is. */
double diagram_size_in(const diagram *plan, box area);

/* Layout knows no fonts, so this is generous. */
double diagram_name_width(const char *name);
/* From the middle of a symbol to its ports. */
double diagram_reach(const throng_node_def *node);
/* What a symbol covers, without its words. */
box diagram_symbol_box(const throng_node_def *node, point centre);
/* The cell that a station takes on a plan. */
box diagram_cell_for(const throng_node_def *node, point centre);
/* Where items enter a node, with `way` -1, or leave it, with 1. */
point diagram_port(const diagram *plan, size_t node, int way);
/* How far below a port a link meets its node, when its other end is `drop` below that; to the
 * right, if it is upright. Signals keep clear of items and fluids, and of each other. */
double diagram_port_offset(const diagram *plan, throng_link_def link, int way, double drop);
/* Whether a link runs back against the flow, in a lane of its own. */
bool diagram_is_feedback(const diagram *plan, size_t link);

/* ---- Routes ---- */

/* Only the latest route can be extended. */
route diagram_open_route(diagram *plan, point start);
void diagram_extend(diagram *plan, route *way, point to);

/* These take a route that is not empty. A distance beyond an end is at that end. */
point diagram_along(const diagram *plan, route way, double distance);
double diagram_length(const diagram *plan, route way);

/* Whether the route passes through the area. */
bool diagram_route_cuts(const diagram *plan, route way, box area);

#endif
