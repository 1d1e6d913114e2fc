/* The paths of a diagram's links. */
#ifndef DRAW_ROUTES_H
#define DRAW_ROUTES_H

#include "draw/diagram.h"

/* From the spots, fills in the routes, waypoints and hidden links. A bend keeps within `reach`
 * units of its column. False if memory runs out. */
bool routes_trace(diagram *plan, double reach);

#endif
