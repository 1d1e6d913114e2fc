/* Neighbourhoods on the grid. A radius counts steps, so it spans a square, or with depth a cube. */
#ifndef THRONG_NEIGHBOURS_H
#define THRONG_NEIGHBOURS_H

#include "throng/grid.h"

THRONG_BEGIN_API

/* The offsets from a centre, both ends included, that reach each location within a radius once. */
typedef struct {
    throng_place low, high;
} throng_block;

throng_block throng_grid_around(const throng_grid *grid, throng_place centre, int32_t radius);
/* The place at an offset of such a block, which may be land. */
throng_place throng_grid_offset(const throng_grid *grid, throng_place centre, throng_place offset);
/* The fewest steps between two places, if there were no land. */
int32_t throng_grid_steps_between(const throng_grid *grid, throng_place one, throng_place other);

/* With one occupant to a location: those within the radius whose look is from `first` to `last`.
 * Each row is read in an operation of its own. */
int64_t throng_grid_count_near(throng_agent *self, throng_grid *grid, throng_place centre,
                               int32_t radius, throng_look first, throng_look last);

/* Before the run: has a herd keep its number at each location. */
bool throng_herd_enumerate(throng_herd *herd);
/* Of such a herd, likewise. */
int64_t throng_herd_count_near(throng_agent *self, const throng_herd *herd, throng_place centre,
                               int32_t radius);

/* Before the run, where a kind has several herds: this one holds those agents whose state has
 * `mark` in the byte at `offset`. An agent changes that byte between leaving one herd and joining
 * another.
 */
void throng_herd_mark(throng_herd *herd, size_t offset, uint8_t mark);
/* Whether the running agent, a member, has been taken. It must then leave, and end. */
bool throng_herd_lost_me(throng_agent *self, const throng_herd *herd);

THRONG_END_API

#endif
