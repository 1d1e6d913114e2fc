/* The grid's insides, shared by the files of this folder. */
#ifndef GRID_GRID_H
#define GRID_GRID_H

#include "throng/grid.h"

typedef enum { EDGES_REFLECT, EDGES_WRAP, EDGES_OPEN } grid_edges;
typedef enum { OCCUPANCY_ONE, OCCUPANCY_MANY } grid_occupancy;
typedef enum { COORDINATES_AUTO, COORDINATES_METRES, COORDINATES_DEGREES } map_coordinates;
typedef enum { SOUNDING_AUTO, SOUNDING_ELEVATION, SOUNDING_DEPTH } sounding_rule;
typedef enum {
    LAND_AUTO,
    LAND_DARK,
    LAND_LIGHT,
    LAND_NOT_BLUE,
    LAND_POSITIVE,
    LAND_ZERO,
    LAND_DATA,
    LAND_NODATA
} land_rule;

/* Those without a default are 0 or NULL if they are not given. */
typedef struct {
    int64_t width, height, depth;
    double cell_size, layer_thickness;
    const throng_raster *land, *bathymetry;
    land_rule land_is;
    sounding_rule bathymetry_is;
    map_coordinates coordinates;
    grid_edges edges;
    grid_occupancy occupancy;
    throng_painting obstacles;
} grid_keys;

/* Invariant, with one occupant to a location: a location is empty exactly if its look is, and an
 * occupant's own place is the location that names it. */
struct throng_grid {
    throng_extent extent;
    const uint16_t *water_layers; /* of each column; NULL without land */
    uint64_t open_width; /* the width, or 0 with land: so a shift's test of the edges tests both */
    throng_look *looks;  /* NULL with occupancy = many */
    throng_handle *occupants; /* likewise */
    /* A guard for each patch of whole columns, row by row; NULL on `fibers`. Shifts turn a place
     * into its patch. */
    throng_protected *guards;
    size_t patches_across;
    int x_shift, y_shift;
    throng_stock collided; /* in an unprotected run: not 0 once that invariant is broken */
    throng_herd *herds;
    uint64_t *seen; /* with occupancy = many: a bitmap in which to count occupied locations */
    throng_sim *sim;
    const double *floor_depths; /* of each column; NULL without a bathymetry */
    /* Of each location: the steps within its layer to land or off the grid, up to 255. NULL without
     * land. */
    const uint8_t *clearance;
    bool *reserved; /* for painted founders; NULL if none is */
    grid_keys keys;
};

static inline size_t grid_bitmap_words(const throng_grid *grid)
{
    return grid->extent.locations / 64 + 1;
}

static inline throng_look grid_look_at(const throng_grid *grid, size_t index)
{
    return __atomic_load_n(&grid->looks[index], __ATOMIC_RELAXED);
}

/* A coordinate that is less than one length away from `centre`, brought back onto its axis. */
static inline int32_t wrap_along(int32_t centre, int64_t offset, int32_t length)
{
    const int64_t at = centre + offset;
    return (int32_t)(at < 0 ? at + length : at >= length ? at - length : at);
}

/* Fills in the extent and the land. False after an error on the section. */
bool grid_survey(const throng_section *section, throng_grid *grid);

/* The cells of a raster that stand for a column: at least one. `right` and `bottom` are past them.
 */
typedef struct {
    int32_t left, right, top, bottom;
} footprint;

footprint grid_footprint(const throng_grid *grid, const throng_raster *raster, throng_place place);
/* The raster's, with the grid's locations as its cells. */
throng_georeference grid_georeference_from(const throng_extent *extent,
                                           const throng_raster *raster);

void grid_portray(throng_agent *self, const void *object, throng_keyframe *frame);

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

/* The sum of a layer within a radius. Each row is read in an operation of its own. */
int64_t grid_sum_near(throng_agent *self, throng_grid *grid, const uint32_t *numbers,
                      throng_place centre, int32_t radius);

/* At a safepoint: the locations that hold a member of any herd. */
int64_t herds_occupied(throng_agent *self, const throng_grid *grid);
void herds_prepare(throng_grid *grid);
void herds_free(throng_grid *grid);
void herds_portray(throng_agent *self, const throng_grid *grid, throng_keyframe *frame);

#endif
