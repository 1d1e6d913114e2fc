/* Claims one of the nearest empty locations, by lot, on a grid with one occupant to a location. */
#include "base/compiler.h"
#include "grid/grid.h"

#include <stdlib.h>

enum { RING_WINDOW = 32 };

/* The offsets along one axis that reach each location once, by the shortest way. */
typedef struct {
    int64_t low, high;
} offset_range;

static offset_range offsets_around(int32_t centre, int32_t length, bool wraps)
{
    return wraps ? (offset_range){-((length - 1) / 2), length / 2}
                 : (offset_range){-centre, length - 1 - centre};
}

static offset_range within(offset_range offsets, int64_t distance)
{
    return (offset_range){offsets.low > -distance ? offsets.low : -distance,
                          offsets.high < distance ? offsets.high : distance};
}

typedef struct {
    throng_place centre;
    offset_range across, down;
} vicinity;

/* The empty locations at one distance. Of a ring with very many, only a window is kept. */
typedef struct {
    uint64_t count, first_kept;
    struct {
        int32_t x, y;
    } kept[RING_WINDOW + 1];
} ring;

/* `locking` is a constant wherever this is inlined. A lock is kept while it covers what is next. */
static HOT void scan_rows(throng_agent *self, throng_grid *grid, const vicinity *near,
                          int64_t distance, ring *empty, bool locking)
{
    const throng_extent extent = grid->extent;
    const int64_t top = near->down.low > -distance ? near->down.low : -distance;
    const int64_t bottom = near->down.high < distance ? near->down.high : distance;
    const int64_t right = near->across.high < distance ? near->across.high : distance;
    const bool has_left = near->across.low <= -distance;
    uint64_t slot = -empty->first_kept;
    for (int64_t dy = top; dy <= bottom; dy++) {
        const bool whole_row = dy == -distance || dy == distance;
        const int64_t left = has_left ? -distance : whole_row ? near->across.low : distance;
        const throng_place start = {0, wrap_along(near->centre.y, dy, extent.height),
                                    near->centre.z};
        const size_t row = throng_grid_index(grid, start);
        throng_protected *held = NULL;
        for (int64_t dx = left; dx <= right; dx += whole_row ? 1 : 2 * distance) {
            /* Each is noted and only an empty one counted, which needs no branch. */
            const size_t at = slot < RING_WINDOW ? slot : RING_WINDOW;
            empty->kept[at].x = wrap_along(near->centre.x, dx, extent.width);
            empty->kept[at].y = start.y;
            if (locking)
                held = grid_pass_to(self, grid, held,
                                    (throng_place){empty->kept[at].x, start.y, start.z});
            slot += grid_look_at(grid, row + (size_t)empty->kept[at].x) == THRONG_EMPTY;
        }
        if (held)
            throng_leave_quietly(self, held);
    }
    empty->count = slot + empty->first_kept;
}

static COLD void scan_under_locks(throng_agent *self, throng_grid *grid, vicinity near,
                                  int64_t distance, ring *empty)
{
    scan_rows(self, grid, &near, distance, empty, true);
}

static HOT void scan_ring(throng_agent *self, throng_grid *grid, const vicinity *near,
                          int64_t distance, ring *empty)
{
    if (throng_takes_locks(self))
        scan_under_locks(self, grid, *near, distance, empty);
    else
        scan_rows(self, grid, near, distance, empty, false);
}

/* With depth or land: counts the empty locations at one distance that a straight line reaches, and
 * stops at the one numbered `lot`, which it leaves in *chosen. */
static uint64_t scan_shell(throng_agent *self, throng_grid *grid, const vicinity *near,
                           int32_t distance, uint64_t lot, throng_place *chosen)
{
    const offset_range across = within(near->across, distance), down = within(near->down, distance);
    const offset_range deep =
        within(offsets_around(near->centre.z, grid->extent.depth, false), distance);
    uint64_t count = 0;
    for (int64_t dz = deep.low; dz <= deep.high; dz++)
        for (int64_t dy = down.low; dy <= down.high; dy++) {
            const bool whole_row = llabs(dz) == distance || llabs(dy) == distance;
            const int64_t left = whole_row || across.low == -distance ? across.low : distance;
            for (int64_t dx = left; dx <= across.high;
                 dx += whole_row ? 1 : 2 * (int64_t)distance) {
                *chosen = near->centre;
                if (throng_grid_shift_3d(grid, chosen, (int32_t)dx, (int32_t)dy, (int32_t)dz) &&
                    throng_grid_look(self, grid, *chosen) == THRONG_EMPTY && count++ == lot)
                    return count;
            }
        }
    return count;
}

static OUT_OF_LINE int32_t claim_in_shells(throng_agent *self, throng_grid *grid,
                                           const vicinity *near, throng_place *place, int32_t from,
                                           int32_t radius)
{
    for (int64_t distance = from; distance <= radius;) {
        throng_place chosen;
        const uint64_t count = scan_shell(self, grid, near, (int32_t)distance, UINT64_MAX, &chosen);
        if (count == 0) {
            distance++;
            continue;
        }
        const uint64_t lot = throng_draw_below(throng_random(self), count);
        if (scan_shell(self, grid, near, (int32_t)distance, lot, &chosen) > lot &&
            throng_grid_claim(self, grid, chosen)) {
            *place = chosen;
            return (int32_t)distance;
        }
    }
    return 0;
}

int32_t throng_grid_claim_near(throng_agent *self, throng_grid *grid, throng_place *place,
                               int32_t from, int32_t radius)
{
    const throng_extent *extent = &grid->extent;
    const vicinity near = {*place, offsets_around(place->x, extent->width, extent->wraps),
                           offsets_around(place->y, extent->height, extent->wraps)};
    /* Rings and shells take different locks, and recordings hold the order of those. */
    if (UNLIKELY(extent->depth > 1 ||
                 (grid->water_layers &&
                  (throng_takes_locks(self) || !throng_grid_is_open_around(grid, *place, radius)))))
        return claim_in_shells(self, grid, &near, place, from, radius);
    ring empty;
    for (int64_t distance = from; distance <= radius; distance += empty.count == 0) {
        empty.first_kept = 0;
        scan_ring(self, grid, &near, distance, &empty);
        if (empty.count == 0)
            continue;
        const uint64_t lot = throng_draw_below(throng_random(self), empty.count);
        if (lot >= RING_WINDOW) {
            empty.first_kept = lot;
            scan_ring(self, grid, &near, distance, &empty);
        }
        /* Before the claim others may get in, and then the ring is scanned anew. */
        if (lot >= empty.count)
            continue;
        const throng_place chosen = {empty.kept[lot - empty.first_kept].x,
                                     empty.kept[lot - empty.first_kept].y, place->z};
        if (throng_grid_claim(self, grid, chosen)) {
            *place = chosen;
            return (int32_t)distance;
        }
    }
    return 0;
}
