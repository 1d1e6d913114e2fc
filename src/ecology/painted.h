/* What all painted founders have in common. */
#ifndef ECOLOGY_PAINTED_H
#define ECOLOGY_PAINTED_H

#include "throng/grid.h"

/* For its key. It follows from its place, and is none that a founder placed at random has, so
 * painting one more changes no other's stream. */
static inline uint64_t painted_rank(const throng_grid *grid, throng_place place)
{
    return UINT64_MAX - throng_grid_index(grid, place);
}

#endif
