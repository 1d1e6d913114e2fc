/* The map of a grid, in RTS3's two modes: PIX has a shape for each creature, and CHAR a glyph. */
#ifndef DRAW_GRID_VIEW_H
#define DRAW_GRID_VIEW_H

#include "draw/framing.h"
#include "draw/shore.h"
#include "draw/sprites.h"
#include "draw/text.h"

/* What the viewer has chosen. Zeroed, it is PIX with labels, framing the ground that bears food. */
typedef struct {
    bool characters, unlabelled;
    bool follows;     /* the map keeps the inspected creature in view */
    bool steered;     /* the next two hold; else the framing sets them */
    point centre;     /* in cells */
    double cell;      /* its width in units of drawing */
    throng_side side; /* that those two are for */
} grid_options;

/* Start with it zeroed. */
typedef struct {
    grid_options options;
    region framed;
    sprite_sheet sprites;
    shore land;
    cairo_surface_t *layer;

    /* Of the latest drawing. */
    box area, map; /* the map is the part of the area that the grid covers */
    point origin;  /* the map's corner, in cells */
    region shown;
    double row_height; /* a cell's; from the side, layers are stretched to fill the area */
    int32_t scale;
} grid_view;

/* False if memory runs out. */
bool grid_view_draw(grid_view *view, pen with, box area, const throng_scenery *scenery,
                    const throng_keyframe *frame);
void grid_view_release(grid_view *view);

/* ---- After a drawing ---- */

void grid_view_pan(grid_view *view, point by);
/* What lies at `about` stays there. */
void grid_view_zoom(grid_view *view, point about, double factor);
/* Goes back to the framing, or from there to the whole grid. */
void grid_view_fit(grid_view *view, const throng_keyframe *frame);
/* The creatures at or near a point; THRONG_ROLE_NONE if that is off the map. */
throng_target grid_view_target(const grid_view *view, const throng_keyframe *frame, point at);

#endif
