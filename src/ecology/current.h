/* The [current]: water that moves, and carries creatures and fields with it. */
#ifndef ECOLOGY_CURRENT_H
#define ECOLOGY_CURRENT_H

#include "ecology/profile.h"

typedef struct current current;

/* In locations: no journey counts as longer, which keeps whole numbers of them exact. */
#define LONGEST_WAY 1e12

extern const throng_section_kind current_kind;

/* From the `build` hooks of creatures and fields on. NULL if the water is still. */
const current *current_of(const throng_section *any);
/* A kind's reach, widened by how far the current can carry a creature in a turn of that length. It
 * may be THRONG_UNBOUNDED_REACH. `flow` may be NULL. */
int32_t current_widen(const current *flow, int32_t reach, throng_time turn);
/* Sets *place to where its water is a turn later; never on land. Draws from the running agent's
 * stream, so that a part of a location is right on average. Call outside any lock. False, with
 * nothing changed, if that water leaves by an open edge. */
bool current_carry(throng_agent *self, const current *flow, throng_place *place, throng_time turn);
/* With one occupant to a location: moves the running agent there, or if that is taken, to the last
 * empty location on the way. False likewise. */
bool current_move(throng_agent *self, const current *flow, throng_time turn);

/* For fields: its speed along an axis, to be opened and kept. */
profile current_profile(const current *flow, grid_axis axis);
/* The locations along the axis that a speed of 1 covers in a time unit; it may be negative. */
double current_scale(const current *flow, grid_axis axis);

#endif
