/* A queue network: its diagram, the state of each node, and the items that move between them. */
#ifndef DRAW_NETWORK_VIEW_H
#define DRAW_NETWORK_VIEW_H

#include "animation/shown_state.h"
#include "draw/folding.h"
#include "draw/text.h"

typedef enum { COLOUR_BY_SOURCE, COLOUR_BY_SINK, COLOUR_BY_ATTRIBUTE } item_colouring;

typedef struct {
    bool labels;
    bool average; /* means in place of the moment, and no items */
    item_colouring colouring;
    size_t attribute;    /* an index into the scenery's */
    uint32_t mark_every; /* rings every Nth item of each source; 0 rings none */
    bool has_marked;     /* rings the item `marked`, or what stands for it */
    throng_key marked;
    bool has_chosen; /* outlines that server, or with THRONG_NO_SERVER its whole node */
    uint32_t chosen_node, chosen_server;
} network_options;

typedef enum { HIT_NOTHING, HIT_ITEM, HIT_SERVER, HIT_NODE, HIT_GROUP } network_hit_type;

typedef struct {
    network_hit_type type;
    throng_key item;
    uint32_t node;   /* in the scenery: the one hit, or that of the item or the server */
    uint32_t server; /* among its queue's */
    size_t group;    /* the folded sub-network, or the innermost that the node is in, or NO_GROUP */
} network_hit;

typedef struct network_view network_view;

/* The arguments must outlive it. NULL if memory runs out. */
network_view *network_view_create(const throng_scenery *scenery, const char *time_unit);
void network_view_destroy(network_view *view);

network_options network_view_options(const network_view *view);
void network_view_configure(network_view *view, network_options options);

/* Draws the whole panel with its legend; call it for every frame. On an image it keeps what has not
 * changed, and on SVG or PDF it draws only vectors. For a keyframe alone, load one into a shown
 * state. False if memory runs out. */
bool network_view_paint(network_view *view, pen with, box area, const shown_state *state);

/* How large the diagram would be in an area: 1 is its natural size. */
double network_view_zoom_in(const network_view *view, box area);

/* ---- As last painted, in the coordinates of that drawing ---- */

/* It starts fitted, and stays so in any area until it is panned or zoomed. */
void network_view_fit(network_view *view);
/* From a view of the same network. */
void network_view_take_camera(network_view *view, const network_view *other);
void network_view_pan(network_view *view, double dx, double dy);
void network_view_zoom(network_view *view, double factor, point about);

network_hit network_view_hit(const network_view *view, point at);
/* Where the marked item was drawn, or the station that hides it. False if it has gone. To follow
 * it, pan by the distance from there to the middle. */
bool network_view_marked_at(const network_view *view, point *at);
/* The middle of a node's symbol, or of the group that hides it. False before the first drawing. */
bool network_view_place_of(const network_view *view, uint32_t node, point *at);
/* Whether it changes with no change of state, so that frames are needed even during a pause. */
bool network_view_blinks(const network_view *view);

/* Sub-networks, from the dots in names. A folded one is drawn as one symbol. */
size_t network_view_group_count(const network_view *view);
const char *network_view_group_name(const network_view *view, size_t group);
bool network_view_is_folded(const network_view *view, size_t group);
void network_view_fold(network_view *view, size_t group, bool folded);

#endif
