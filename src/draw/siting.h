/* The layout of a network in which some nodes or all have positions. */
#ifndef DRAW_SITING_H
#define DRAW_SITING_H

#include "draw/diagram.h"

/* Whether at least two different points are given. */
bool siting_has_plan(const throng_scenery *scenery);
/* Fills in the spots and routes. False if memory runs out. */
bool siting_arrange(diagram *plan, box area);

#endif
