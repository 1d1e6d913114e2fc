/* The grid's shape. */
#include "base/compiler.h"
#include "grid/grid.h"

const int8_t throng_heading_dx[THRONG_HEADINGS] = {1, 1, 0, -1, -1, -1, 0, 1};
const int8_t throng_heading_dy[THRONG_HEADINGS] = {0, 1, 1, 1, 0, -1, -1, -1};

HOT const throng_extent *throng_grid_extent(const throng_grid *grid)
{
    return &grid->extent;
}

HOT size_t throng_grid_index(const throng_grid *grid, throng_place place)
{
    return (size_t)place.y * (size_t)grid->extent.width + (size_t)place.x;
}

static int32_t wrapped(int64_t coordinate, int32_t length)
{
    const int64_t remainder = coordinate % length;
    return (int32_t)(remainder < 0 ? remainder + length : remainder);
}

HOT bool throng_grid_shift(const throng_grid *grid, throng_place *place, int32_t dx, int32_t dy)
{
    const throng_extent *extent = &grid->extent;
    const int64_t x = (int64_t)place->x + dx;
    const int64_t y = (int64_t)place->y + dy;
    if (LIKELY((uint64_t)x < (uint64_t)extent->width && (uint64_t)y < (uint64_t)extent->height)) {
        place->x = (int32_t)x;
        place->y = (int32_t)y;
        return true;
    }
    if (extent->wraps) {
        place->x = wrapped(x, extent->width);
        place->y = wrapped(y, extent->height);
    }
    return extent->wraps;
}

void throng_grid_read_by(const throng_grid *grid, throng_kind *kind)
{
    if (grid->extent.many)
        return;
    throng_offer_races(grid->sim);
    throng_kind_reads(kind, grid->looks, sizeof *grid->looks);
    throng_kind_reads(kind, grid->occupants, sizeof *grid->occupants);
}
