/* Where each node and link of a network lies, in the diagram's units: pixels at a zoom of 1. A
 * network with positions follows its plan, and any other is set out in rows. */
#ifndef DRAW_DIAGRAM_H
#define DRAW_DIAGRAM_H

#include "draw/canvas.h"
#include "draw/layering.h"

enum { TERMINAL_RADIUS = 18, STATION_REACH = 56, TRACK_WIDTH = 13 };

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
    int facing;  /* 1 where items flow to the right, -1 to the left */
    box cell;    /* overlaps no other; empty if there was no room for its words */
    route track; /* of a path */
    int lane;    /* 1 if its track lies to the right of its course, -1 to the left */
} spot;

typedef struct {
    const throng_scenery *scenery;
    bool planned;
    layering layers; /* unless it is planned */
    size_t columns;  /* layers in a row, as last arranged */
    struct layer_span *spans;

    /* Set by diagram_arrange. */
    box bounds;
    spot *spots;   /* for each node, and then each lane */
    route *routes; /* for each link */
    ARRAY_OF(waypoint) waypoints;
    size_t hidden_links;
    bool failed; /* memory ran out for a waypoint */
} diagram;

/* False if memory runs out. Release it either way. */
bool diagram_make(diagram *plan, const throng_scenery *scenery);
void diagram_release(diagram *plan);

/* Sets it out to suit an area's shape. False if memory runs out. */
bool diagram_arrange(diagram *plan, box area);
/* The zoom at which it fills an area, as it is arranged. */
double diagram_zoom_to_fit(const diagram *plan, box area);

/* That, but a plan is made to fill any area, so it counts as smaller where its scale is. */
double diagram_size_in(const diagram *plan, box area);

/* Layout knows no fonts, so this is generous. */
double diagram_name_width(const char *name);
/* The cell that a station takes on a plan. */
box diagram_cell_for(const throng_node_def *node, point centre);
/* Where items enter a node, with `way` -1, or leave it, with 1. */
point diagram_port(const diagram *plan, size_t node, int way);
/* How far below a port a link meets its node, when its other end is `drop` below that. Signals keep
 * clear of items and fluids, and of each other. */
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

#endif
