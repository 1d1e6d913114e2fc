/* Places on a plan for the words of paths and junctions, which have no cell of their own. */
#ifndef DRAW_SIGNPOSTS_H
#define DRAW_SIGNPOSTS_H

#include "draw/diagram.h"
#include "draw/taken_boxes.h"

/* After all else is placed. Words stay beside what they name, or are left out. */
void signposts_place(diagram *plan, taken_boxes *taken);

#endif
