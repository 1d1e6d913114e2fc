/* Points, boxes, the palette, and the few cairo idioms that every panel uses. */
#ifndef DRAW_CANVAS_H
#define DRAW_CANVAS_H

#include <cairo.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double x, y;
} point;

typedef struct {
    double x, y, width, height;
} box;

typedef uint32_t rgb; /* 0xRRGGBB */

/* States differ in lightness and in mark as well as in hue, for colour-blind readers. */
enum {
    COLOUR_PAGE = 0x0b1018,
    COLOUR_PANEL = 0x131b27,
    COLOUR_RAISED = 0x1e2939,
    COLOUR_RULE = 0x2a374a,
    COLOUR_LINE = 0x64768e,
    COLOUR_MUTED = 0x97a6ba,
    COLOUR_TEXT = 0xe9eef5,
    COLOUR_ACCENT = 0x56b4e9,
    COLOUR_ITEM = 0xf5d558,
    COLOUR_BUSY = 0x56b4e9,
    COLOUR_TROUBLE = 0xf0702c
};

double point_distance(point a, point b);
/* `share` runs from 0, at `from`, to 1. */
point point_between(point from, point to, double share);

/* Each removes a strip, and the gap after it, from one side of `whole`, and returns the strip. */
box box_cut_top(box *whole, double height, double gap);
box box_cut_bottom(box *whole, double height, double gap);
box box_cut_left(box *whole, double width, double gap);
box box_cut_right(box *whole, double width, double gap);
box box_inset(box outer, double dx, double dy);
point box_centre(box area);
box box_around(point centre, double width, double height);
/* With two opposite corners. */
box box_between(point a, point b);
/* The least that covers both. One without width is nowhere. */
box box_union(box a, box b);
/* Without width or height if they are apart. */
box box_intersection(box a, box b);
bool box_holds(box area, point at);
bool box_overlaps(box a, box b);

/* `share` runs from 0, all `from`, to 1, all `to`. */
rgb rgb_mix(rgb from, rgb to, double share);

void canvas_colour(cairo_t *cr, rgb colour);
void canvas_tint(cairo_t *cr, rgb colour, double opacity);
void canvas_clip(cairo_t *cr, box area);
void canvas_fill(cairo_t *cr, box area, rgb colour);
void canvas_fill_rounded(cairo_t *cr, box area, double radius, rgb colour);
/* These two only add to the path. */
void canvas_rounded(cairo_t *cr, box area, double radius);
void canvas_circle(cairo_t *cr, point centre, double radius);
/* Whether it draws on an image of four bytes a pixel, whose pixels are the device's. */
bool canvas_is_image(cairo_t *cr);
/* The device's pixels to one unit of drawing. */
double canvas_density(cairo_t *cr);
/* The whole pixels of the device that `area` covers. */
cairo_rectangle_int_t canvas_pixels(cairo_t *cr, box area);
/* Paints a surface pixel for pixel, with its corner at that of `where`. */
void canvas_paste(cairo_t *cr, cairo_surface_t *layer, cairo_rectangle_int_t where);

#endif
