/* The protected grid. Each call with a `self` is one protected operation. */
#ifndef THRONG_GRID_H
#define THRONG_GRID_H

#include "throng/model.h"
#include "throng/watch.h"

THRONG_BEGIN_API

typedef struct throng_grid throng_grid;

extern const throng_section_kind throng_grid_kind;

/* The model's grid, from a `build` hook on. If it has none: an error on `section`, and NULL. */
throng_grid *throng_grid_of(const throng_section *section);

/* ---- Geometry, which never changes ---- */

/* x runs east, y south and z down from the surface. z never wraps. Land lies under water: a column
 * is water from the surface down to its floor, which on a coast is the surface itself. */
typedef struct {
    int32_t width, height, depth;
    size_t area;      /* width x height */
    size_t locations; /* area x depth, land included */
    size_t water;     /* the locations that are not land: at least 1 */
    bool wraps;
    bool is_open; /* a current passes through the sides; to all else they are walls */
    bool many;    /* occupancy = many: members are kept in herds, and locations have no occupant */
    double cell_width, cell_height, layer_thickness; /* of a location along x, y and z, in metres */
    throng_georeference georeference;                /* with the grid's locations as its cells */
} throng_extent;

const throng_extent *throng_grid_extent(const throng_grid *grid);
/* Row by row, and layer by layer: the index into an array that has an element for each location. */
size_t throng_grid_index(const throng_grid *grid, throng_place place);
/* The same from a copy of the extent, which saves a load where that is kept beside the array. */
size_t throng_extent_index(const throng_extent *extent, throng_place place);
throng_place throng_grid_place(const throng_grid *grid, size_t index);
/* Of the middle of a layer, in metres below the surface. */
double throng_grid_depth_of(const throng_grid *grid, int32_t z);
/* The layer that holds a depth in metres, or else the nearest. */
int32_t throng_grid_layer_at(const throng_grid *grid, double metres);

bool throng_grid_is_water(const throng_grid *grid, throng_place place);
/* How many layers of the place's column are water. */
int32_t throng_grid_water_layers(const throng_grid *grid, throng_place place);
/* Of the floor under water, in metres: as the bathymetry gives it, whatever the layers. */
double throng_grid_floor_depth(const throng_grid *grid, throng_place place);

/* Shifts a place in the water along a straight line, wrapping on a torus. Returns false, and
 * changes nothing, if it would leave the grid, enter or cross land, or slip between two locations
 * of land that touch at a corner. */
bool throng_grid_shift_3d(const throng_grid *grid, throng_place *place, int32_t dx, int32_t dy,
                          int32_t dz);
/* The same within the place's layer. */
bool throng_grid_shift(const throng_grid *grid, throng_place *place, int32_t dx, int32_t dy);
/* True only if every shift of up to `radius` within the layer is a plain sum, with no edge or land
 * to test for. */
bool throng_grid_is_open_around(const throng_grid *grid, throng_place place, int32_t radius);
/* Goes along the same line as far as it can, and returns where that is. */
throng_place throng_grid_drift(const throng_grid *grid, throng_place from, int32_t dx, int32_t dy,
                               int32_t dz);

/* Lists the places that a shift by one can reach, and returns how many: those of its own layer
 * first, by heading. On a torus under 3 wide, one may come twice, or be the place itself. */
enum { THRONG_MAX_NEIGHBOURS = 26 };
size_t throng_grid_neighbours(const throng_grid *grid, throng_place place,
                              throng_place found[THRONG_MAX_NEIGHBOURS]);

/* From `build` hooks on: whether the raster of a key covers the grid. It may be finer or coarser,
 * but must have the same shape and lie in the same place. If not: an error on the key. */
bool throng_grid_fits(const throng_grid *grid, const throng_section *section, const char *key,
                      const throng_raster *raster);
/* The mean of the raster's cells in the place's column; NAN if none has data. */
double throng_grid_sample(const throng_grid *grid, const throng_raster *raster, throng_place place);

/* From a `build` hook: makes a painting's streaks. What lies off the grid is left out, with a
 * warning, and so are creatures on land. False after an error on the section. */
bool throng_grid_spread(const throng_grid *grid, const throng_section *section,
                        throng_pigment pigment, throng_painting *painting);
/* The same for founders that take room, and returns how many there are, or -1 after an error. With
 * one occupant to a location it reserves theirs, and leaves out those that were reserved before. */
int64_t throng_grid_reserve(throng_grid *grid, const throng_section *section,
                            throng_painting *founders);
/* Whatever is placed at random keeps off those. */
bool throng_grid_is_reserved(const throng_grid *grid, throng_place place);
throng_rectangle throng_grid_rectangle(const throng_grid *grid);

/* For `portray` hooks: paints a ground as the frame's viewpoint sees it, from the shades of
 * locations in the water (see throng_keyframe.ground). */
typedef uint8_t (*throng_shader)(throng_agent *self, const void *object, size_t index);
void throng_grid_paint_ground(throng_agent *self, const throng_grid *grid, throng_keyframe *frame,
                              throng_shader shade_of, const void *object);

/* The eight headings, each 45 degrees from the last. */
enum { THRONG_HEADINGS = 8 };
extern const int8_t throng_heading_dx[THRONG_HEADINGS], throng_heading_dy[THRONG_HEADINGS];

/* Around an operation on a location's element in a layer of a model's own. */
void throng_grid_enter(throng_agent *self, throng_grid *grid, throng_place place);
void throng_grid_leave(throng_agent *self, throng_grid *grid, throng_place place);
/* The same around an update of a stock there, which an unprotected run leaves unguarded (races.h).
 * The first loads it; either of the others ends the operation. */
int64_t throng_grid_begin_update(throng_agent *self, throng_grid *grid, throng_place place,
                                 const throng_stock *stock);
void throng_grid_end_update(throng_agent *self, throng_grid *grid, throng_place place,
                            throng_stock *stock, int64_t seen, int64_t value);
void throng_grid_skip_update(throng_agent *self, throng_grid *grid, throng_place place);
/* Before the run: names a layer of such stocks, and offers races on it. */
bool throng_grid_add_stocks(throng_grid *grid, const char *name, const throng_stock *layer);
/* Tells the engine that a kind's turns read looks and occupants; see throng_kind_reads. It also
 * offers races on occupancy. */
void throng_grid_read_by(const throng_grid *grid, throng_kind *kind);

/* ---- One occupant to a location ---- */

/* How a location looks between a claim and the put or clear that must follow in the same step.
 * Land is claimed for good. */
enum { THRONG_CLAIMED = THRONG_MAX_LOOKS, THRONG_LAND = THRONG_CLAIMED };

throng_look throng_grid_look(throng_agent *self, throng_grid *grid, throng_place place);
/* Looks at each place that up to `steps` shifts by one lead to, and counts those that are `wanted`.
 * Each look is an operation. */
int32_t throng_grid_count_along(throng_agent *self, throng_grid *grid, throng_place from,
                                throng_place way, int32_t steps,
                                const bool wanted[THRONG_MAX_LOOKS + 1]);
/* Takes a location if it is empty. */
bool throng_grid_claim(throng_agent *self, throng_grid *grid, throng_place place);
/* Fills a claimed location, and sets the agent's place. An obstacle is THRONG_NOBODY. */
void throng_grid_put(throng_agent *self, throng_grid *grid, throng_place place, throng_handle agent,
                     throng_look look);
void throng_grid_clear(throng_agent *self, throng_grid *grid, throng_place place);
/* Changes the look of an occupied location. */
void throng_grid_show(throng_agent *self, throng_grid *grid, throng_place place, throng_look look);
/* Moves the running agent, with its look, if `to` is empty. */
bool throng_grid_move(throng_agent *self, throng_grid *grid, throng_place to);
/* The occupant, retained for the caller to drop, if `wanted[look]`; else THRONG_NOBODY. */
throng_handle throng_grid_seize(throng_agent *self, throng_grid *grid, throng_place place,
                                const bool wanted[THRONG_MAX_LOOKS + 1]);
/* Claims a random one of the nearest empty locations, `from` to `radius` away from *place, and sets
 * *place to it. Returns its distance, from which the next of a litter can start, or 0 if there is
 * none. It looks in all three dimensions, and not across land. Draws from the running agent's
 * stream. */
int32_t throng_grid_claim_near(throng_agent *self, throng_grid *grid, throng_place *place,
                               int32_t from, int32_t radius);

/* At a safepoint, for invariants. */
throng_handle throng_grid_occupant(const throng_grid *grid, throng_place place);
/* At a safepoint: the locations that hold an agent. */
int64_t throng_grid_occupied(throng_agent *self, const throng_grid *grid);

/* ---- Many to a location ---- */

/* The agents of one kind. Their state must begin with a throng_herd_member. */
typedef struct throng_herd throng_herd;
typedef struct {
    uint32_t seat; /* private */
} throng_herd_member;

/* Before the run. */
throng_herd *throng_herd_add(throng_grid *grid, throng_kind *kind, throng_look look);
/* Before the run: lets `hunters` take from the herd. */
bool throng_herd_expose(throng_herd *herd, throng_kind *hunters);

/* The places given to a herd must be in the water. */
void throng_herd_join(throng_agent *self, throng_herd *herd, throng_handle agent,
                      throng_place place);
/* These two act on the running agent. They return false if it has been taken, and then it
 * must end. */
bool throng_herd_move(throng_agent *self, throng_herd *herd, throng_place to);
bool throng_herd_leave(throng_agent *self, throng_herd *herd);
/* Takes a random other member from the running agent's location. False if there is none. */
bool throng_herd_take(throng_agent *self, throng_herd *herd);
/* From the `keep` hook of the members' kind. */
void throng_herd_keep(throng_archive *archive, throng_herd *herd, throng_handle member);
/* At a safepoint: whether a member has not been taken. */
bool throng_herd_holds(throng_agent *self, const throng_herd *herd, throng_handle member);
/* As throng_next_agent, for the members that have not been taken. */
throng_handle throng_herd_next(throng_agent *self, const throng_herd *herd, throng_cursor *cursor);

THRONG_END_API

#endif
