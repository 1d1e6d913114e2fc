/* Neighbourhoods, and counting who is in them. */
#include "throng/neighbours.h"

#include "base/compiler.h"
#include "grid/grid.h"

#include <stdlib.h>

static HOT int32_t least(int32_t one, int32_t other)
{
    return one < other ? one : other;
}

HOT throng_block throng_grid_around(const throng_grid *grid, throng_place centre, int32_t radius)
{
    const throng_extent *extent = &grid->extent;
    const int32_t width = extent->width, height = extent->height;
    const bool wraps = extent->wraps;
    return (throng_block){.low = {-least(radius, wraps ? (width - 1) / 2 : centre.x),
                                  -least(radius, wraps ? (height - 1) / 2 : centre.y),
                                  -least(radius, centre.z)},
                          .high = {least(radius, wraps ? width / 2 : width - 1 - centre.x),
                                   least(radius, wraps ? height / 2 : height - 1 - centre.y),
                                   least(radius, extent->depth - 1 - centre.z)}};
}

HOT throng_place throng_grid_offset(const throng_grid *grid, throng_place centre,
                                    throng_place offset)
{
    return (throng_place){wrap_along(centre.x, offset.x, grid->extent.width),
                          wrap_along(centre.y, offset.y, grid->extent.height), centre.z + offset.z};
}

HOT int32_t throng_grid_steps_between(const throng_grid *grid, throng_place one, throng_place other)
{
    int32_t across = abs(one.x - other.x), down = abs(one.y - other.y);
    if (grid->extent.wraps) {
        across = least(across, grid->extent.width - across);
        down = least(down, grid->extent.height - down);
    }
    return -least(least(-across, -down), -abs(one.z - other.z));
}

/* What is counted: a herd's numbers, or else the grid's looks from `first` to `first + range`. */
typedef struct {
    const uint32_t *numbers;
    throng_look first, range;
} quarry;

static HOT int64_t count_at(const throng_grid *grid, quarry sought, size_t index)
{
    if (sought.numbers)
        return sought.numbers[index];
    const throng_look look = grid_look_at(grid, index);
    return (throng_look)(look - sought.first) <= sought.range;
}

static COLD int64_t count_row_under_locks(throng_agent *self, throng_grid *grid, quarry sought,
                                          throng_place start, int32_t length)
{
    int64_t count = 0;
    throng_protected *held = NULL;
    for (int32_t i = 0; i < length; i++) {
        const throng_place place = throng_grid_offset(grid, start, (throng_place){i, 0, 0});
        held = grid_pass_to(self, grid, held, place);
        count += count_at(grid, sought, throng_grid_index(grid, place));
    }
    throng_leave_quietly(self, held);
    return count;
}

/* On a torus, a row may go on from the western edge. */
static HOT int64_t count_row(const throng_grid *grid, quarry sought, throng_place start,
                             int32_t length)
{
    const size_t first = throng_grid_index(grid, start);
    const int32_t before_edge = least(length, grid->extent.width - start.x);
    int64_t count = 0;
    for (int32_t i = 0; i < before_edge; i++)
        count += count_at(grid, sought, first + (size_t)i);
    for (int32_t i = before_edge; UNLIKELY(i < length); i++)
        count += count_at(grid, sought, first + (size_t)i - (size_t)grid->extent.width);
    return count;
}

static OUT_OF_LINE int64_t count_block(throng_agent *self, throng_grid *grid, quarry sought,
                                       throng_place centre, int32_t radius)
{
    const throng_block near = throng_grid_around(grid, centre, radius);
    const int32_t length = near.high.x - near.low.x + 1;
    int64_t count = 0;
    for (throng_place row = near.low; row.z <= near.high.z; row.z++)
        for (row.y = near.low.y; row.y <= near.high.y; row.y++) {
            const throng_place start = throng_grid_offset(grid, centre, row);
            count += throng_takes_locks(self)
                         ? count_row_under_locks(self, grid, sought, start, length)
                         : count_row(grid, sought, start, length);
        }
    return count;
}

/* The location itself, and its eight neighbours away from an edge, are what most rules count. */
static HOT int64_t count_near(throng_agent *self, throng_grid *grid, quarry sought,
                              throng_place centre, int32_t radius)
{
    const throng_extent *extent = &grid->extent;
    const size_t at = throng_grid_index(grid, centre), width = (size_t)extent->width;
    if (radius == 0 && !throng_takes_locks(self))
        return count_at(grid, sought, at);
    if (radius > 1 || throng_takes_locks(self) || extent->depth > 1 || centre.x == 0 ||
        centre.y == 0 || centre.x == extent->width - 1 || centre.y == extent->height - 1)
        return count_block(self, grid, sought, centre, radius);
    int64_t count = 0;
    for (size_t row = 0; row < 3; row++)
        for (size_t column = 0; column < 3; column++)
            count += count_at(grid, sought, at - width - 1 + row * width + column);
    return count;
}

HOT int64_t throng_grid_count_near(throng_agent *self, throng_grid *grid, throng_place centre,
                                   int32_t radius, throng_look first, throng_look last)
{
    return count_near(self, grid, (quarry){NULL, first, (throng_look)(last - first)}, centre,
                      radius);
}

HOT int64_t grid_sum_near(throng_agent *self, throng_grid *grid, const uint32_t *numbers,
                          throng_place centre, int32_t radius)
{
    ASSUME(numbers != NULL);
    return count_near(self, grid, (quarry){.numbers = numbers}, centre, radius);
}
