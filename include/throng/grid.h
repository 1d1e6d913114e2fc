/* The protected grid. Each call with a `self` is one protected operation. */
#ifndef THRONG_GRID_H
#define THRONG_GRID_H

#include "throng/model.h"
#include "throng/watch.h"

typedef struct throng_grid throng_grid;

extern const throng_section_kind throng_grid_kind;

/* The model's grid, from a `build` hook on. If it has none: an error on `section`, and NULL. */
throng_grid *throng_grid_of(const throng_section *section);

/* ---- Geometry, which never changes ---- */

typedef struct {
    int32_t width, height;
    size_t locations;
    bool wraps;
    bool many; /* occupancy = many: members are kept in herds, and locations have no occupant */
} throng_extent;

const throng_extent *throng_grid_extent(const throng_grid *grid);
/* Row by row: the index into a layer that has an element for each location. */
size_t throng_grid_index(const throng_grid *grid, throng_place place);
/* Shifts a place, wrapping on a torus. Returns false, and changes nothing, if it would leave. */
bool throng_grid_shift(const throng_grid *grid, throng_place *place, int32_t dx, int32_t dy);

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

/* How a location looks between a claim and the put or clear that must follow in the same step. */
enum { THRONG_CLAIMED = THRONG_MAX_LOOKS };

throng_look throng_grid_look(throng_agent *self, throng_grid *grid, throng_place place);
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
 * none. Draws from the running agent's stream. */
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

#endif
