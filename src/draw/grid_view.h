/* The map of a grid: its ground, its creatures, and where the map lies within the whole. */
#ifndef DRAW_GRID_VIEW_H
#define DRAW_GRID_VIEW_H

#include "draw/framing.h"
#include "draw/sprites.h"
#include "draw/text.h"

/* What is kept from one keyframe to the next. Start with it zeroed. */
typedef struct {
    region framed;
    sprite_sheet sprites;
    cairo_surface_t *layer;
    region shown; /* by the latest drawing, */
    box map;      /* and where */
} grid_view;

/* False if memory runs out. */
bool grid_view_draw(grid_view *view, pen with, box area, const throng_scenery *scenery,
                    const throng_keyframe *frame);
void grid_view_release(grid_view *view);

#endif
