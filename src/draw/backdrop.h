/* What changes in a network's picture only with the camera: ornaments, links, tracks, shares
 * and names. */
#ifndef DRAW_BACKDROP_H
#define DRAW_BACKDROP_H

#include "draw/network_drawing.h"

enum { MAX_PLACED = 1536 };

/* In the drawing's coordinates: the cells in sight, and then the words on links. */
typedef struct {
    box boxes[MAX_PLACED];
    size_t links[MAX_PLACED]; /* of those on links */
    size_t count, first_on_link;
} placed_labels;

void backdrop_draw(pen with, const network_drawing *drawing, placed_labels *placed);

/* Whether a block's own value has a place on one of its links. */
bool backdrop_tells_value(const placed_labels *placed, const network_drawing *drawing, size_t part);

bool backdrop_shows(const network_drawing *drawing, route way);
/* With its tip so far along a route, in the present colour. */
void backdrop_arrow_at(cairo_t *cr, const network_drawing *drawing, route way, double distance,
                       double size);
/* Adds a route to cairo's path, carrying on from its current point if it has one. */
void backdrop_trace(cairo_t *cr, const network_drawing *drawing, route way);
/* Fills one whose tip is at `tip`, pointing away from `from`. */
void backdrop_arrowhead(cairo_t *cr, point from, point tip, double size);

#endif
