/* A sketch is a plan that is drawn at one fixed scale, as the builder lays it out. A node without a
 * position stands at its home, which follows from the links alone: so giving one node a position
 * moves no other. */
#ifndef DRAW_SKETCH_H
#define DRAW_SKETCH_H

#include "draw/diagram.h"

/* The diagram's units in a metre, and between the lines that homes and snapped symbols stand on. */
enum { SKETCH_SCALE = 4, SKETCH_STEP = 20 };

/* False if memory runs out. */
bool manner_find(const throng_scenery *scenery, plan_manner *manner);

/* A series, a user's kind that is no station, and any other outsider have none. */
bool node_has_home(const throng_node_def *node);
/* Fills in `homes` for the nodes that have one, in the diagram's units. Nodes of different kinds
 * may come in any order. False if memory runs out. */
bool homes_find(const throng_scenery *scenery, point *homes);

/* The part of a cell that a symbol and its name need. */
box core_of(const throng_node_def *node, point centre);

#endif
