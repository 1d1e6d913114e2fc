/* The lines of links on a plan: as straight as the cells between their ends allow. */
#ifndef DRAW_DETOURS_H
#define DRAW_DETOURS_H

#include "draw/diagram.h"
#include "draw/taken_boxes.h"

/* How far links keep from a cell, and cells from each other. */
enum { DETOUR_CLEARANCE = 9, CELL_SPACING = 2 * DETOUR_CLEARANCE + 2 };

/* From the spots and tracks, fills in the routes and hidden links. */
void detours_trace(diagram *plan, const taken_boxes *taken);

#endif
