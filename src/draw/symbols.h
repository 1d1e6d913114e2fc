/* The symbols of sources, queues and sinks. */
#ifndef DRAW_SYMBOLS_H
#define DRAW_SYMBOLS_H

#include "draw/canvas.h"
#include "throng/watch.h"

typedef enum { SERVER_IDLE, SERVER_BUSY, SERVER_BLOCKED } server_state;

/* In the diagram's units, centred on the origin, with items flowing to the right. */
void symbol_draw(cairo_t *cr, const throng_node_def *node, const throng_node_state *state);
void symbol_draw_server(cairo_t *cr, point centre, double radius, server_state state);

/* One colour for a node that is too small for its symbol. */
rgb symbol_colour(const throng_node_def *node, const throng_node_state *state);

#endif
