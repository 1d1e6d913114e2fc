/* A queue network: its diagram, the state of each node, and the items that move between them. */
#ifndef DRAW_NETWORK_VIEW_H
#define DRAW_NETWORK_VIEW_H

#include "animation/motion.h"
#include "animation/tableau.h"
#include "draw/diagram.h"
#include "draw/text.h"

typedef enum { COLOUR_BY_SOURCE, COLOUR_BY_SINK, COLOUR_BY_ATTRIBUTE } item_colouring;

typedef struct {
    bool labels;
    bool average; /* means in place of the moment, and no items */
    item_colouring colouring;
    size_t attribute;    /* an index into the scenery's */
    uint32_t mark_every; /* rings every Nth item of each source; 0 rings none */
    bool has_marked;     /* rings the item `marked` */
    throng_key marked;
} network_options;

typedef enum { HIT_NOTHING, HIT_ITEM, HIT_SERVER, HIT_NODE, HIT_GROUP } network_hit_type;

typedef struct {
    network_hit_type type;
    throng_key item;
    uint32_t node;   /* in the scenery: the one hit, or that of the item or the server */
    uint32_t server; /* among its queue's */
    size_t group;    /* the folded sub-network, or the innermost that the node is in, or NO_GROUP */
} network_hit;

#define NO_GROUP SIZE_MAX

typedef struct network_view {
    diagram plan;
    const char *time_unit;     /* of the waits; set it after network_view_make */
    cairo_surface_t *backdrop; /* NULL until the plan has been fitted */
    cairo_rectangle_int_t pixels;
    network_options options;
} network_view;

/* The arguments must outlive it. NULL if memory runs out. Treat the view as opaque. */
network_view *network_view_create(const throng_scenery *scenery, const char *time_unit);
void network_view_destroy(network_view *view);

network_options network_view_options(const network_view *view);
void network_view_configure(network_view *view, network_options options);

/* Draws the whole panel with its legend; call it for every frame. On an image it keeps what has not
 * changed, and on SVG or PDF it draws only vectors. For a keyframe alone, load one into a tableau.
 * False if memory runs out. */
bool network_view_paint(network_view *view, pen with, box area, const tableau *state);

/* ---- As last painted, in the coordinates of that drawing ---- */

/* It starts fitted, and stays so in any area until it is panned or zoomed. */
void network_view_fit(network_view *view);
void network_view_pan(network_view *view, double dx, double dy);
void network_view_zoom(network_view *view, double factor, point about);

network_hit network_view_hit(const network_view *view, point at);
/* Where the marked item was drawn, or the station that hides it. False if it has gone. To follow
 * it, pan by the distance from there to the middle. */
bool network_view_marked_at(const network_view *view, point *at);
/* Whether it changes with no change of state, so that frames are needed even during a pause. */
bool network_view_blinks(const network_view *view);

/* Sub-networks, from the dots in names. A folded one is drawn as one symbol. */
size_t network_view_group_count(const network_view *view);
const char *network_view_group_name(const network_view *view, size_t group);
bool network_view_is_folded(const network_view *view, size_t group);
void network_view_fold(network_view *view, size_t group, bool folded);

/* The rest, but for network_view_zoom_in, serves the window without a player. */

/* False if memory runs out. Release it either way. */
bool network_view_make(network_view *view, const throng_scenery *scenery);
void network_view_release(network_view *view);

/* How large the diagram would be in an area. */
double network_view_zoom_in(const network_view *view, box area);
/* False if memory runs out. */
bool network_view_draw(network_view *view, pen with, box area, const throng_keyframe *frame);
/* Over the latest drawing. */
void network_view_draw_motion(const network_view *view, cairo_t *cr, const motion *moving,
                              double now);

#endif
