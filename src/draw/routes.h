/* The lines of links and paths in the automatic layout. */
#ifndef DRAW_ROUTES_H
#define DRAW_ROUTES_H

#include "draw/diagram.h"

/* From the spots, fills in the routes, tracks and hidden links. A bend keeps within `reach`
 * units of its column. */
void routes_trace(diagram *plan, double reach);

#endif
