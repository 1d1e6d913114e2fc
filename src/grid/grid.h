/* The grid's insides, shared by the files of this folder. */
#ifndef GRID_GRID_H
#define GRID_GRID_H

#include "throng/grid.h"

typedef enum { EDGES_REFLECT, EDGES_WRAP } grid_edges;
typedef enum { OCCUPANCY_ONE, OCCUPANCY_MANY } grid_occupancy;

/* Invariant, with one occupant to a location: a location is empty exactly if its look is, and an
 * occupant's own place is the location that names it. */
struct throng_grid {
    throng_extent extent;
    throng_look *looks;       /* NULL with occupancy = many */
    throng_handle *occupants; /* likewise */
    /* A guard for each patch, row by row; NULL on `fibers`. Shifts turn a place into its patch. */
    throng_protected *guards;
    size_t patches_across;
    int x_shift, y_shift;
    throng_stock collided; /* in an unprotected run: not 0 once that invariant is broken */
    throng_herd *herds;
    throng_sim *sim;

    struct {
        int64_t width, height;
        grid_edges edges;
        grid_occupancy occupancy;
    } keys;
};

/* Makes the guards. False after failing the simulation. */
bool grid_guard(throng_grid *grid);

/* These four only where lanes take locks. Two locations may share a guard. */
typedef struct {
    throng_protected *outer, *inner;
} guard_pair;

throng_protected *grid_guard_at(const throng_grid *grid, int32_t x, int32_t y);
guard_pair grid_pair_at(const throng_grid *grid, throng_place one, throng_place other);
void pair_enter(throng_agent *self, guard_pair both);
void pair_leave(throng_agent *self, guard_pair both);

/* Around an operation on two locations, on any engine. */
void grid_enter_both(throng_agent *self, throng_grid *grid, throng_place one, throng_place other);
void grid_leave_both(throng_agent *self, throng_grid *grid, throng_place one, throng_place other);
/* Returns the place's guard, entered. Unless that is `held`, which may be NULL, it leaves that. */
throng_protected *grid_pass_to(throng_agent *self, throng_grid *grid, throng_protected *held,
                               throng_place place);

/* At a safepoint: the locations that hold a member of any herd, or -1 if memory runs out. */
int64_t herds_occupied(throng_agent *self, const throng_grid *grid);
void herds_prepare(throng_grid *grid);
void herds_free(throng_grid *grid);
void herds_portray(throng_agent *self, const throng_grid *grid, throng_keyframe *frame);

#endif
