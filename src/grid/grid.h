/* The grid's insides, shared by the files of this folder. */
#ifndef GRID_GRID_H
#define GRID_GRID_H

#include "throng/grid.h"

/* Each row has a lock; on a tall grid, distant rows share one. */
enum { GRID_GUARDS = 1024 };

typedef enum { EDGES_REFLECT, EDGES_WRAP } grid_edges;
typedef enum { OCCUPANCY_ONE, OCCUPANCY_MANY } grid_occupancy;

/* Invariant, with one occupant to a location: a location is empty exactly if its look is, and an
 * occupant's own place is the location that names it. */
struct throng_grid {
    throng_extent extent;
    throng_look *looks;       /* NULL with occupancy = many */
    throng_handle *occupants; /* likewise */
    throng_protected *guards;
    throng_herd *herds;
    throng_sim *sim;

    struct {
        int64_t width, height;
        grid_edges edges;
        grid_occupancy occupancy;
    } keys;
};

/* For an operation on two locations, which may share a lock. */
void grid_enter_both(throng_agent *self, throng_grid *grid, throng_place one, throng_place other);
void grid_leave_both(throng_agent *self, throng_grid *grid, throng_place one, throng_place other);

/* At a safepoint: the locations that hold a member of any herd, or -1 if memory runs out. */
int64_t herds_occupied(throng_agent *self, const throng_grid *grid);
void herds_free(throng_grid *grid);
void herds_portray(throng_agent *self, const throng_grid *grid, throng_keyframe *frame);

#endif
