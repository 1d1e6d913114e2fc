/* The protected operations of a grid with one occupant to a location.
 *
 * An unprotected run finds a location empty in one operation, and takes it in another. So two may
 * take the same, and the second overwrites the first; the run then fails. Each half keeps its lock,
 * so the grid never holds the handle of an agent that has ended. */
#include "base/compiler.h"
#include "grid/grid.h"

#include <stdlib.h>

static HOT throng_look look_at(const throng_grid *grid, size_t index)
{
    return __atomic_load_n(&grid->looks[index], __ATOMIC_RELAXED);
}

static HOT void set_look(throng_grid *grid, size_t index, throng_look look)
{
    __atomic_store_n(&grid->looks[index], look, __ATOMIC_RELAXED);
}

static HOT void fill(throng_grid *grid, size_t index, throng_handle agent, throng_look look)
{
    set_look(grid, index, look);
    grid->occupants[index] = agent;
}

static COLD throng_look look_under_lock(throng_agent *self, throng_grid *grid, int32_t x, int32_t y,
                                        int32_t z)
{
    throng_protected *guard = grid_guard_at(grid, x, y);
    throng_enter(self, guard);
    const throng_look look = look_at(grid, throng_grid_index(grid, (throng_place){x, y, z}));
    throng_leave_quietly(self, guard);
    return look;
}

HOT throng_look throng_grid_look(throng_agent *self, throng_grid *grid, throng_place place)
{
    return throng_takes_locks(self) ? look_under_lock(self, grid, place.x, place.y, place.z)
                                    : look_at(grid, throng_grid_index(grid, place));
}

static OUT_OF_LINE int32_t count_by_shifts(throng_agent *self, throng_grid *grid, throng_place at,
                                           throng_place way, int32_t steps, const bool *wanted)
{
    int32_t count = 0;
    for (; steps > 0 && throng_grid_shift_3d(grid, &at, way.x, way.y, way.z); steps--)
        count += wanted[throng_grid_look(self, grid, at)];
    return count;
}

static HOT int32_t steps_within(int32_t steps, int32_t from, int32_t way, int32_t length)
{
    const int32_t room = way > 0 ? length - 1 - from : way < 0 ? from : steps;
    return room < steps ? room : steps;
}

/* Without locks no claim is open, so the looks alone tell where the land is. */
static OUT_OF_LINE int32_t count_up_to_land(const throng_grid *grid, const throng_look *look,
                                            throng_place way, int32_t steps, const bool *wanted)
{
    const ptrdiff_t across = way.x, down = (ptrdiff_t)way.y * grid->extent.width;
    const ptrdiff_t deep = way.z * (ptrdiff_t)grid->extent.area, up = deep < 0 ? deep : 0;
    int32_t count = 0;
    for (; steps > 0; steps--) {
        if (across && down && look[up + across] == THRONG_LAND && look[up + down] == THRONG_LAND)
            break;
        look += across + down + deep;
        if (*look == THRONG_LAND)
            break;
        count += wanted[*look];
    }
    return count;
}

HOT int32_t throng_grid_count_along(throng_agent *self, throng_grid *grid, throng_place from,
                                    throng_place way, int32_t steps,
                                    const bool wanted[THRONG_MAX_LOOKS + 1])
{
    const throng_extent *extent = &grid->extent;
    steps = steps_within(steps, from.z, way.z, extent->depth);
    const int32_t inside = steps_within(steps_within(steps, from.x, way.x, extent->width), from.y,
                                        way.y, extent->height);
    if (throng_takes_locks(self) || (inside < steps && extent->wraps))
        return count_by_shifts(self, grid, from, way, steps, wanted);
    const throng_look *look = &grid->looks[throng_grid_index(grid, from)];
    if (grid->water_layers)
        return count_up_to_land(grid, look, way, inside, wanted);
    const ptrdiff_t stride = ((ptrdiff_t)way.z * extent->height + way.y) * extent->width + way.x;
    int32_t count = 0;
    for (int32_t i = 1; i <= inside; i++)
        count += wanted[look[i * stride]];
    return count;
}

/* ---- Races ---- */

static COLD bool seems_empty(throng_agent *self, throng_grid *grid, throng_place place)
{
    if (throng_grid_look(self, grid, place) != THRONG_EMPTY)
        return false;
    throng_dawdle(self);
    return true;
}

static COLD void collide(throng_agent *self, throng_grid *grid, throng_place place)
{
    throng_stock_store(self, &grid->collided, throng_stock_load(self, &grid->collided), 1);
    const throng_handle first = throng_grid_occupant(grid, place);
    throng_fail_race(self,
                     "two creatures have taken location %d, %d\n"
                     "  %s saw it empty and acted on that, though %s had got in meanwhile",
                     place.x, place.y, throng_label_of(grid->sim, throng_my_place(self)).text,
                     first ? throng_label_of(grid->sim, throng_place_of(self, first)).text
                           : "another");
}

/* Under the location's lock. An unprotected run trusts what it saw before, and has that checked. */
static HOT bool may_take(throng_agent *self, throng_grid *grid, throng_place place)
{
    const bool empty = look_at(grid, throng_grid_index(grid, place)) == THRONG_EMPTY;
    if (empty || !throng_is_unprotected(self))
        return empty;
    collide(self, grid, place);
    return true;
}

/* ---- Operations ---- */

HOT bool throng_grid_claim(throng_agent *self, throng_grid *grid, throng_place place)
{
    if (UNLIKELY(throng_is_unprotected(self)) && !seems_empty(self, grid, place))
        return false;
    throng_grid_enter(self, grid, place);
    const bool empty = may_take(self, grid, place);
    if (empty)
        set_look(grid, throng_grid_index(grid, place), THRONG_CLAIMED);
    throng_grid_leave(self, grid, place);
    return empty;
}

HOT void throng_grid_put(throng_agent *self, throng_grid *grid, throng_place place,
                         throng_handle agent, throng_look look)
{
    throng_grid_enter(self, grid, place);
    fill(grid, throng_grid_index(grid, place), agent, look);
    if (agent)
        *throng_place_of(self, agent) = place;
    throng_grid_leave(self, grid, place);
}

HOT void throng_grid_clear(throng_agent *self, throng_grid *grid, throng_place place)
{
    throng_grid_put(self, grid, place, THRONG_NOBODY, THRONG_EMPTY);
}

HOT void throng_grid_show(throng_agent *self, throng_grid *grid, throng_place place,
                          throng_look look)
{
    throng_grid_enter(self, grid, place);
    set_look(grid, throng_grid_index(grid, place), look);
    throng_grid_leave(self, grid, place);
}

static HOT void relocate(throng_agent *self, throng_grid *grid, throng_place from, throng_place to)
{
    const size_t source = throng_grid_index(grid, from);
    fill(grid, throng_grid_index(grid, to), throng_me(self), look_at(grid, source));
    fill(grid, source, THRONG_NOBODY, THRONG_EMPTY);
    *throng_my_place(self) = to;
}

static COLD bool move_under_locks(throng_agent *self, throng_grid *grid, int32_t x, int32_t y,
                                  int32_t z)
{
    const throng_place from = *throng_my_place(self), to = {x, y, z};
    if (throng_is_unprotected(self) && !seems_empty(self, grid, to))
        return false;
    const guard_pair guards = grid_pair_at(grid, from, to);
    pair_enter(self, guards);
    const bool empty = may_take(self, grid, to);
    if (empty)
        relocate(self, grid, from, to);
    pair_leave(self, guards);
    return empty;
}

HOT bool throng_grid_move(throng_agent *self, throng_grid *grid, throng_place to)
{
    const throng_place from = *throng_my_place(self);
    if (throng_takes_locks(self))
        return move_under_locks(self, grid, to.x, to.y, to.z);
    const bool empty = look_at(grid, throng_grid_index(grid, to)) == THRONG_EMPTY;
    if (empty)
        relocate(self, grid, from, to);
    return empty;
}

throng_handle throng_grid_seize(throng_agent *self, throng_grid *grid, throng_place place,
                                const bool wanted[THRONG_MAX_LOOKS + 1])
{
    const size_t index = throng_grid_index(grid, place);
    throng_grid_enter(self, grid, place);
    /* After a collision a look may be another's, and would pass its occupant off as that kind. */
    const throng_handle seized =
        wanted[look_at(grid, index)] && !throng_stock_load(self, &grid->collided)
            ? grid->occupants[index]
            : THRONG_NOBODY;
    if (seized)
        throng_retain(self, seized);
    throng_grid_leave(self, grid, place);
    return seized;
}

/* ---- Placing near ---- */

enum { RING_WINDOW = 32 };

/* The offsets along one axis that reach each location once, by the shortest way. */
typedef struct {
    int64_t low, high;
} span;

static span span_around(int32_t centre, int32_t length, bool wraps)
{
    return wraps ? (span){-((length - 1) / 2), length / 2} : (span){-centre, length - 1 - centre};
}

static span within(span offsets, int64_t distance)
{
    return (span){offsets.low > -distance ? offsets.low : -distance,
                  offsets.high < distance ? offsets.high : distance};
}

static int32_t along(int32_t centre, int64_t offset, int32_t length)
{
    const int64_t at = centre + offset;
    return (int32_t)(at < 0 ? at + length : at >= length ? at - length : at);
}

typedef struct {
    throng_place centre;
    span across, down;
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
        const throng_place start = {0, along(near->centre.y, dy, extent.height), near->centre.z};
        const size_t row = throng_grid_index(grid, start);
        throng_protected *held = NULL;
        for (int64_t dx = left; dx <= right; dx += whole_row ? 1 : 2 * distance) {
            /* Each is noted and only an empty one counted, which needs no branch. */
            const size_t at = slot < RING_WINDOW ? slot : RING_WINDOW;
            empty->kept[at].x = along(near->centre.x, dx, extent.width);
            empty->kept[at].y = start.y;
            if (locking)
                held = grid_pass_to(self, grid, held,
                                    (throng_place){empty->kept[at].x, start.y, start.z});
            slot += look_at(grid, row + (size_t)empty->kept[at].x) == THRONG_EMPTY;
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
    const span across = within(near->across, distance), down = within(near->down, distance);
    const span deep = within(span_around(near->centre.z, grid->extent.depth, false), distance);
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
    const vicinity near = {*place, span_around(place->x, extent->width, extent->wraps),
                           span_around(place->y, extent->height, extent->wraps)};
    if (UNLIKELY(extent->water != extent->area || extent->depth > 1))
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

/* ---- At safepoints ---- */

HOT throng_handle throng_grid_occupant(const throng_grid *grid, throng_place place)
{
    return grid->occupants[throng_grid_index(grid, place)];
}

int64_t throng_grid_occupied(throng_agent *self, const throng_grid *grid)
{
    if (grid->extent.many)
        return herds_occupied(self, grid);
    int64_t count = 0;
    for (size_t i = 0; i < grid->extent.locations; i++)
        count += grid->occupants[i] != THRONG_NOBODY;
    return count;
}
