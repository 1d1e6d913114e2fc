/* What never changes in a network's picture: links, their shares, and the names of nodes. */
#ifndef DRAW_BACKDROP_H
#define DRAW_BACKDROP_H

#include "draw/diagram.h"
#include "draw/text.h"

/* How much there is room for at a zoom. */
typedef enum { DETAIL_DOTS, DETAIL_SYMBOLS, DETAIL_BRIEF, DETAIL_FULL } detail;
detail detail_at(double zoom);

/* The line of text above a node (-1) or below it (1). */
box label_box(const diagram *plan, size_t node, int side);

void backdrop_draw(pen with, const diagram *plan);

#endif
