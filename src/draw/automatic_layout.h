/* The automatic layout: layers from left to right, and a long network snaking to and fro in rows.
 */
#ifndef DRAW_AUTOMATIC_LAYOUT_H
#define DRAW_AUTOMATIC_LAYOUT_H

#include "draw/diagram.h"

/* Finds the layers. False if memory runs out. */
bool rows_prepare(diagram *plan);
/* Fills in the spots and routes. */
void rows_arrange(diagram *plan, box area);

#endif
