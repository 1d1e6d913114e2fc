/* Land, and the shallows over it, as a picture to lay on the map. */
#ifndef DRAW_SHORE_H
#define DRAW_SHORE_H

#include "draw/canvas.h"
#include "throng/watch.h"

/* Which cells an image shows. */
typedef struct {
    point origin; /* its corner, in cells */
    point cell;   /* in pixels */
    bool smooth;  /* else each cell is a rectangle */
} shore_camera;

/* Land never changes, so the picture lasts as long as the view does. Start with it zeroed. */
typedef struct {
    cairo_surface_t *image;
    shore_camera camera;
    throng_viewpoint viewpoint;
} shore;

/* Paints the keyframe's land, if it has any, over an image. False if memory runs out. */
bool shore_paint(shore *kept, cairo_surface_t *target, const throng_keyframe *frame,
                 shore_camera camera);
void shore_release(shore *kept);

#endif
