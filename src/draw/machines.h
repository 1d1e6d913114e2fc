/* The signs of stations that have no servers: gates, resources' seizing and release, packing,
 * splitting and their reverses. */
#ifndef DRAW_MACHINES_H
#define DRAW_MACHINES_H

#include "draw/canvas.h"
#include "throng/watch.h"

/* In the diagram's units, with items flowing to the right. */
void machine_draw(cairo_t *cr, throng_node_type type, point centre, bool shut);

#endif
