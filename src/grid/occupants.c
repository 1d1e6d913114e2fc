/* The protected operations of a grid with one occupant to a location.
 *
 * An unprotected run finds a location empty in one operation, and takes it in another. So two may
 * take the same, and the second overwrites the first; the run then fails. Each half keeps its lock,
 * so the grid never holds the handle of an agent that has ended. */
#include "base/compiler.h"
#include "grid/grid.h"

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
    const throng_look look = grid_look_at(grid, throng_grid_index(grid, (throng_place){x, y, z}));
    throng_leave_quietly(self, guard);
    return look;
}

HOT throng_look throng_grid_look(throng_agent *self, throng_grid *grid, throng_place place)
{
    return throng_takes_locks(self) ? look_under_lock(self, grid, place.x, place.y, place.z)
                                    : grid_look_at(grid, throng_grid_index(grid, place));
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
    const bool empty = grid_look_at(grid, throng_grid_index(grid, place)) == THRONG_EMPTY;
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
    fill(grid, throng_grid_index(grid, to), throng_me(self), grid_look_at(grid, source));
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
    const bool empty = grid_look_at(grid, throng_grid_index(grid, to)) == THRONG_EMPTY;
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
        wanted[grid_look_at(grid, index)] && !throng_stock_load(self, &grid->collided)
            ? grid->occupants[index]
            : THRONG_NOBODY;
    if (seized)
        throng_retain(self, seized);
    throng_grid_leave(self, grid, place);
    return seized;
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
