/* The outline round the station or the server that has been clicked. */
#ifndef DRAW_HIGHLIGHT_H
#define DRAW_HIGHLIGHT_H

#include "draw/network_drawing.h"

void highlight_draw(cairo_t *cr, const network_drawing *drawing);

#endif
