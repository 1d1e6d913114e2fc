/* A queue network: its diagram, the state of each node, and the items that move between them. */
#ifndef DRAW_NETWORK_VIEW_H
#define DRAW_NETWORK_VIEW_H

#include "animation/motion.h"
#include "draw/diagram.h"
#include "draw/text.h"

typedef struct {
    diagram plan;
    const char *time_unit;     /* of the waits; set it after network_view_make */
    cairo_surface_t *backdrop; /* NULL until the plan has been fitted */
    cairo_rectangle_int_t pixels;
} network_view;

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
