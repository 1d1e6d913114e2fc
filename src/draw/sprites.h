/* The shapes of creatures: as paths, and as small images that are quick to stamp in thousands. */
#ifndef DRAW_SPRITES_H
#define DRAW_SPRITES_H

#include "draw/text.h"
#include "throng/watch.h"

/* `size` is the width of a location, and `angle` is in radians. */
void shape_draw(cairo_t *cr, const throng_look_def *look, point centre, double size, double angle);

void glyph_draw(pen with, const throng_look_def *look, point centre, double size);

/* Every look at one size, in several poses. Start with it zeroed. */
typedef struct {
    cairo_surface_t *image; /* a row for each look, and a column for each pose */
    double size;
    bool glyphs;
    int side; /* of one sprite, in pixels */
} sprite_sheet;

/* Draws glyphs with `lettering`, or shapes if that is NULL, unless the sheet has them already.
 * False if memory runs out. */
bool sprites_prepare(sprite_sheet *sheet, const throng_scenery *scenery, double size,
                     typesetter *lettering);
void sprites_release(sprite_sheet *sheet);

/* Writes straight to the pixels of an RGB24 image, which the caller flushes and marks dirty. Any
 * number will do for `pose`, but glyphs have only pose 0. `faintness` runs from 0 to 255. */
void sprites_stamp(const sprite_sheet *sheet, throng_look look, uint32_t pose, point centre,
                   uint32_t faintness, cairo_surface_t *target);

#endif
