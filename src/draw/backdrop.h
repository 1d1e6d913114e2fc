/* What never changes in a network's picture: links, their shares, and the names of nodes. */
#ifndef DRAW_BACKDROP_H
#define DRAW_BACKDROP_H

#include "draw/diagram.h"
#include "draw/text.h"

/* How much there is room for at a zoom. */
typedef enum { DETAIL_DOTS, DETAIL_SYMBOLS, DETAIL_BRIEF, DETAIL_FULL } detail;
detail detail_at(double zoom);

/* Whether a line of text fits a node's width. */
bool label_fits(pen with, const diagram *plan, text_font font, const char *text);
/* Line -1 is above the node, and 1 and 2 are below it. Text grows with a zoom above 1. */
void label_draw(pen with, const diagram *plan, size_t node, int line, text_style style,
                const char *text);

void backdrop_draw(pen with, const diagram *plan);

#endif
