/* The strip below a network: what its colours and signs mean, or else a message. */
#ifndef DRAW_NETWORK_LEGEND_H
#define DRAW_NETWORK_LEGEND_H

#include "draw/network_drawing.h"

/* Two lines in a narrow panel, and else one. */
double network_legend_height(double width);
void network_legend_draw(pen with, box strip, const network_drawing *drawing);

#endif
