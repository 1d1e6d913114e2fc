/* The layout of a network in which some nodes or all have positions. */
#ifndef DRAW_SITING_H
#define DRAW_SITING_H

#include "draw/diagram.h"

/* Fills in the spots and routes. False if memory runs out. */
bool siting_arrange(diagram *plan);

#endif
