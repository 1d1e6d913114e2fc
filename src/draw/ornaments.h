/* What lies on a plan under the network: pictures, the outlines of buffers, and labels. */
#ifndef DRAW_ORNAMENTS_H
#define DRAW_ORNAMENTS_H

#include "draw/network_drawing.h"

/* NULL if it is no PNG, is too large, or memory runs out. */
cairo_surface_t *picture_decode(const char *png, size_t size);

/* In the diagram's units. Layout knows no fonts, so that of a label is generous. */
box ornament_box(projection onto, const throng_ornament *shown);
/* A corner of a part's outline, in the diagram's units. */
point outline_corner(const diagram *plan, size_t part, size_t corner);

void ornaments_draw(pen with, const network_drawing *drawing);

#endif
