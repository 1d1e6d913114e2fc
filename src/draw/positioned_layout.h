/* The layout of a network in which some nodes or all have positions. */
#ifndef DRAW_POSITIONED_LAYOUT_H
#define DRAW_POSITIONED_LAYOUT_H

#include "draw/diagram.h"

/* Fills in the spots and routes. False if memory runs out. */
bool positioned_layout_arrange(diagram *plan);

#endif
