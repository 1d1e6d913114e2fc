/* A keyframe's cells as pixels. */
#ifndef DRAW_RASTER_H
#define DRAW_RASTER_H

#include "draw/canvas.h"
#include "draw/framing.h"

/* The heat map's colour for a keyframe's shade. */
rgb ground_colour(uint8_t shade);
/* The same on any ramp. */
rgb shade_colour(uint8_t shade, throng_ramp ramp);

/* The ground alone, a pixel to a cell. Like all of cairo's surfaces, it may be in error. */
cairo_surface_t *raster_ground(const throng_keyframe *frame, region view);

/* Fills an RGB24 image whose corner is at `origin`, in cells, with `cell` pixels to a cell. A pixel
 * has the mean colour of its cells. False if memory runs out. */
bool raster_density(cairo_surface_t *image, const throng_scenery *scenery,
                    const throng_keyframe *frame, point origin, point cell);

/* cairo makes no image with a side of 32,768 pixels, and scales none well that comes near it. */
enum { RASTER_LONGEST_SIDE = 16384 };

#endif
