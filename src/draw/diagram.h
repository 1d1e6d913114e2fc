/* Where each node and link of a network lies within a box. */
#ifndef DRAW_DIAGRAM_H
#define DRAW_DIAGRAM_H

#include "draw/canvas.h"
#include "draw/layering.h"

/* The radius of a source or a sink, in the diagram's units. */
enum { TERMINAL_RADIUS = 18 };

typedef struct {
    point centre;
    int facing; /* 1 where items flow to the right, -1 to the left */
} spot;

typedef struct {
    point at;
    double distance; /* from the start of its route */
} waypoint;

/* A run of waypoints; none if the link is one too many to draw. */
typedef struct {
    size_t first, count;
} route;

typedef struct {
    uint32_t from, to, link;
} link_key;

typedef struct {
    const throng_scenery *scenery;
    layering layers;
    link_key *keys; /* sorted */
    struct layer_span *spans;

    /* Set by diagram_fit, in drawing coordinates. */
    double zoom;
    spot *spots;   /* for each slot */
    route *routes; /* for each link */
    ARRAY_OF(waypoint) waypoints;
    size_t hidden_links;
} diagram;

/* False if memory runs out. Release it either way. */
bool diagram_make(diagram *plan, const throng_scenery *scenery);
void diagram_release(diagram *plan);

/* The zoom that diagram_fit would reach. */
double diagram_zoom_in(const diagram *plan, box area);
/* A long network snakes to and fro in rows. False if memory runs out. */
bool diagram_fit(diagram *plan, box area);

/* The route of a link between two nodes; an empty one if there is none. */
route diagram_route(const diagram *plan, uint32_t from, uint32_t to);
/* The point at `distance` along a route that is not empty. */
point diagram_along(const diagram *plan, route way, double distance);
double diagram_length(const diagram *plan, route way);

#endif
