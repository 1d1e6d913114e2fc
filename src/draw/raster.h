/* A region of a keyframe as an image of about one pixel to a cell, or to a square of cells. */
#ifndef DRAW_RASTER_H
#define DRAW_RASTER_H

#include "draw/canvas.h"
#include "draw/framing.h"

/* The heat map's colour for a keyframe's shade. */
rgb ground_colour(uint8_t shade);

/* The ground alone, a pixel to a cell. Like all of cairo's surfaces, it may be in error. */
cairo_surface_t *raster_ground(const throng_keyframe *frame, region view);

/* A pixel for each square of `span` cells: its mean ground, covered by the mean colour of its
 * creatures in proportion to their density. */
cairo_surface_t *raster_density(const throng_scenery *scenery, const throng_keyframe *frame,
                                region view, int32_t span);

#endif
