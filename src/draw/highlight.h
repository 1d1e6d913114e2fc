/* The outline round the station or the server that has been clicked. */
#ifndef DRAW_HIGHLIGHT_H
#define DRAW_HIGHLIGHT_H

#include "draw/network_stage.h"

void highlight_draw(cairo_t *cr, const network_stage *stage);

#endif
