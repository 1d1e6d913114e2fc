/* Gives each node of a network a layer, so that links run forward wherever they can. */
#ifndef DRAW_RANKING_H
#define DRAW_RANKING_H

#include "throng/watch.h"

/* Fills `layers`, which has an element for each node. Only links that close a cycle fail to reach
 * a later layer. False if memory runs out. */
bool rank_nodes(const throng_scenery *scenery, uint32_t *layers);

#endif
