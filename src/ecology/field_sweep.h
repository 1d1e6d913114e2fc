/* A pass over all the lines of a field that run along one axis. */
#ifndef ECOLOGY_FIELD_SWEEP_H
#define ECOLOGY_FIELD_SWEEP_H

#include "ecology/field_set.h"

/* Lines diffuse so many together, which hides the delay of each division. */
enum { BUNDLE = 8, ROOM_PER_LOCATION = 4 * BUNDLE };

typedef struct {
    numeric_field *field;
    size_t length, stride, lines; /* of the lines along the axis, and their number */
    size_t bundles_per_task;
    bool wraps, is_open, has_land;
    const profile *speed, *mixing; /* either may be NULL */
    double locations_per_speed, exchange_per_mixing;
} sweep;

static inline bool sweep_is_water(const sweep *along, size_t index)
{
    return !along->has_land || along->field->set->is_water[index];
}

/* Lines are given by the index of their first location. `room` has ROOM_PER_LOCATION numbers for
 * each location of one. */
void carry_line(const sweep *along, size_t start, double *room);
void mix_bundle(const sweep *along, const size_t starts[BUNDLE], double *room);

#endif
