/* Which lock guards which location. */
#include "base/compiler.h"
#include "grid/grid.h"

/* A patch's sides, as powers of two. */
enum { ONE = 0, TILE = 3, WHOLE = 31 };

static const struct {
    const char *name;
    int x_shift, y_shift;
} grains[THRONG_GRAINS] = {[THRONG_PER_ROW] = {"grid row", WHOLE, ONE},
                           [THRONG_PER_GRID] = {"the grid", WHOLE, WHOLE},
                           [THRONG_PER_TILE] = {"grid tile", TILE, TILE},
                           [THRONG_PER_LOCATION] = {"location", ONE, ONE}};

static int32_t side_of(int shift)
{
    return shift == WHOLE ? INT32_MAX : 1 << shift;
}

bool grid_guard(throng_grid *grid)
{
    const throng_sim_def *settings = throng_sim_settings(grid->sim);
    const throng_grain grain = settings->locking.grain;
    if (settings->engine == THRONG_FIBERS)
        return true;
    grid->x_shift = grains[grain].x_shift;
    grid->y_shift = grains[grain].y_shift;
    grid->patches_across = (size_t)((grid->extent.width - 1) >> grid->x_shift) + 1;
    const size_t count =
        grid->patches_across * ((size_t)((grid->extent.height - 1) >> grid->y_shift) + 1);
    grid->guards = throng_alloc(grid->sim, count, sizeof *grid->guards);
    if (!grid->guards)
        return false;
    for (size_t i = 0; i < count; i++)
        throng_protected_init(&grid->guards[i], THRONG_RANK_GRID);
    return throng_label_add(grid->sim,
                            &(throng_label_def){.name = grains[grain].name,
                                                .first = grid->guards,
                                                .size = sizeof *grid->guards,
                                                .count = grain == THRONG_PER_GRID ? 0 : count,
                                                .patch_width = side_of(grid->x_shift),
                                                .patch_height = side_of(grid->y_shift)});
}

HOT throng_protected *grid_guard_at(const throng_grid *grid, int32_t x, int32_t y)
{
    return &grid->guards[(size_t)(y >> grid->y_shift) * grid->patches_across +
                         (size_t)(x >> grid->x_shift)];
}

HOT guard_pair grid_pair_at(const throng_grid *grid, throng_place one, throng_place other)
{
    throng_protected *a = grid_guard_at(grid, one.x, one.y),
                     *b = grid_guard_at(grid, other.x, other.y);
    return a < b ? (guard_pair){a, b} : (guard_pair){b, a};
}

HOT void pair_enter(throng_agent *self, guard_pair both)
{
    throng_enter(self, both.outer);
    if (both.inner != both.outer)
        throng_enter(self, both.inner);
}

HOT void pair_leave(throng_agent *self, guard_pair both)
{
    if (both.inner != both.outer)
        throng_leave_quietly(self, both.inner);
    throng_leave_quietly(self, both.outer);
}

/* These take coordinates, so that their hot callers need not pack places for them. */
static COLD void enter_two(throng_agent *self, throng_grid *grid, int32_t x, int32_t y,
                           int32_t other_x, int32_t other_y)
{
    pair_enter(self,
               grid_pair_at(grid, (throng_place){x, y, 0}, (throng_place){other_x, other_y, 0}));
}

static COLD void leave_two(throng_agent *self, throng_grid *grid, int32_t x, int32_t y,
                           int32_t other_x, int32_t other_y)
{
    pair_leave(self,
               grid_pair_at(grid, (throng_place){x, y, 0}, (throng_place){other_x, other_y, 0}));
}

static COLD void enter_one(throng_agent *self, throng_grid *grid, int32_t x, int32_t y)
{
    throng_enter(self, grid_guard_at(grid, x, y));
}

static COLD void leave_one(throng_agent *self, throng_grid *grid, int32_t x, int32_t y)
{
    throng_leave_quietly(self, grid_guard_at(grid, x, y));
}

HOT void grid_enter_both(throng_agent *self, throng_grid *grid, throng_place one,
                         throng_place other)
{
    if (throng_takes_locks(self))
        enter_two(self, grid, one.x, one.y, other.x, other.y);
}

HOT void grid_leave_both(throng_agent *self, throng_grid *grid, throng_place one,
                         throng_place other)
{
    if (throng_takes_locks(self))
        leave_two(self, grid, one.x, one.y, other.x, other.y);
}

HOT void throng_grid_enter(throng_agent *self, throng_grid *grid, throng_place place)
{
    if (throng_takes_locks(self))
        enter_one(self, grid, place.x, place.y);
}

HOT void throng_grid_leave(throng_agent *self, throng_grid *grid, throng_place place)
{
    if (throng_takes_locks(self))
        leave_one(self, grid, place.x, place.y);
}

throng_protected *grid_pass_to(throng_agent *self, throng_grid *grid, throng_protected *held,
                               throng_place place)
{
    throng_protected *next = grid_guard_at(grid, place.x, place.y);
    if (next == held)
        return held;
    if (held)
        throng_leave_quietly(self, held);
    throng_enter(self, next);
    return next;
}

/* ---- Layers of stocks ---- */

bool throng_grid_add_stocks(throng_grid *grid, const char *name, const throng_stock *layer)
{
    throng_offer_races(grid->sim);
    return throng_label_add(grid->sim,
                            &(throng_label_def){name, layer, sizeof *layer, grid->extent.locations,
                                                .patch_width = 1, .patch_height = 1});
}

static COLD int64_t enter_and_load(throng_agent *self, throng_grid *grid, int32_t x, int32_t y,
                                   const throng_stock *stock)
{
    throng_enter_stocks(self, grid_guard_at(grid, x, y));
    return throng_stock_load(self, stock);
}

static COLD void leave_stocks(throng_agent *self, throng_grid *grid, int32_t x, int32_t y)
{
    throng_leave_stocks(self, grid_guard_at(grid, x, y));
}

static COLD void store(throng_agent *self, throng_stock *stock, int64_t seen, int64_t value)
{
    throng_stock_store(self, stock, seen, value);
}

HOT int64_t throng_grid_begin_update(throng_agent *self, throng_grid *grid, throng_place place,
                                     const throng_stock *stock)
{
    return throng_takes_locks(self) ? enter_and_load(self, grid, place.x, place.y, stock)
                                    : throng_stock_get(stock);
}

HOT void throng_grid_end_update(throng_agent *self, throng_grid *grid, throng_place place,
                                throng_stock *stock, int64_t seen, int64_t value)
{
    if (throng_takes_locks(self)) {
        store(self, stock, seen, value);
        leave_stocks(self, grid, place.x, place.y);
    } else {
        throng_stock_set(stock, value);
    }
}

HOT void throng_grid_skip_update(throng_agent *self, throng_grid *grid, throng_place place)
{
    if (throng_takes_locks(self))
        leave_stocks(self, grid, place.x, place.y);
}
