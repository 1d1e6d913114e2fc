/* A network's panel without its items: the backdrop, and over it the symbols and their captions. */
#ifndef DRAW_NETWORK_LAYERS_H
#define DRAW_NETWORK_LAYERS_H

#include "draw/backdrop.h"
#include "draw/symbol_state.h"

typedef struct {
    bool outdated; /* set it when the backdrop would be drawn differently */
    cairo_surface_t *backdrop, *still;
    cairo_rectangle_int_t pixels;
    symbol_state *likenesses; /* as drawn on `still`, for each part */
    placed_labels labels;
} network_layers;

/* False if memory runs out. Release it either way. */
bool network_layers_make(network_layers *layers, size_t most_parts);
void network_layers_release(network_layers *layers);
/* False if memory runs out. */
bool network_layers_paint(network_layers *layers, const network_drawing *drawing, pen with,
                          box area);
/* One part's symbol and captions. */
void network_layers_draw_part(pen with, const network_drawing *drawing, size_t part,
                              const symbol_state *look);

#endif
