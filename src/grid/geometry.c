/* The grid's shape, and the ways through its water. */
#include "base/compiler.h"
#include "grid/grid.h"

#include <math.h>
#include <stdlib.h>

const int8_t throng_heading_dx[THRONG_HEADINGS] = {1, 1, 0, -1, -1, -1, 0, 1};
const int8_t throng_heading_dy[THRONG_HEADINGS] = {0, 1, 1, 1, 0, -1, -1, -1};

HOT const throng_extent *throng_grid_extent(const throng_grid *grid)
{
    return &grid->extent;
}

/* A grid has at most 2^31 locations, and 32 bits need no widening. */
HOT size_t throng_extent_index(const throng_extent *extent, throng_place place)
{
    const uint32_t row = (uint32_t)place.z * (uint32_t)extent->height + (uint32_t)place.y;
    return row * (uint32_t)extent->width + (uint32_t)place.x;
}

HOT size_t throng_grid_index(const throng_grid *grid, throng_place place)
{
    return throng_extent_index(&grid->extent, place);
}

throng_place throng_grid_place(const throng_grid *grid, size_t index)
{
    const size_t width = (size_t)grid->extent.width, column = index % grid->extent.area;
    return (throng_place){(int32_t)(column % width), (int32_t)(column / width),
                          (int32_t)(index / grid->extent.area)};
}

double throng_grid_depth_of(const throng_grid *grid, int32_t z)
{
    return (z + 0.5) * grid->extent.layer_thickness;
}

int32_t throng_grid_layer_at(const throng_grid *grid, double metres)
{
    return (int32_t)fmin(fmax(metres / grid->extent.layer_thickness, 0), grid->extent.depth - 1);
}

HOT int32_t throng_grid_water_layers(const throng_grid *grid, throng_place place)
{
    place.z = 0;
    return grid->water_layers ? grid->water_layers[throng_grid_index(grid, place)]
                              : grid->extent.depth;
}

HOT bool throng_grid_is_water(const throng_grid *grid, throng_place place)
{
    return !grid->water_layers || place.z < throng_grid_water_layers(grid, place);
}

/* ---- Shifts ---- */

static int32_t wrapped(int64_t coordinate, int32_t length)
{
    const int64_t remainder = coordinate % length;
    return (int32_t)(remainder < 0 ? remainder + length : remainder);
}

static HOT bool shift_past_land(const throng_extent *extent, throng_place *place, int64_t x,
                                int64_t y)
{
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

/* By at most one along each axis. The way round a corner is widest in the upper of two layers. */
static HOT bool step(const throng_grid *grid, throng_place *place, int32_t dx, int32_t dy,
                     int32_t dz)
{
    throng_place to = {.z = place->z + dz};
    if (to.z < 0 || to.z >= grid->extent.depth ||
        !shift_past_land(&grid->extent, &to, (int64_t)place->x + dx, (int64_t)place->y + dy) ||
        !throng_grid_is_water(grid, to))
        return false;
    const int32_t upper = dz < 0 ? to.z : place->z;
    if (dx && dy && !throng_grid_is_water(grid, (throng_place){to.x, place->y, upper}) &&
        !throng_grid_is_water(grid, (throng_place){place->x, to.y, upper}))
        return false;
    *place = to;
    return true;
}

/* One axis of a line. It rounds alike in both directions, so that neither is favoured. */
typedef struct {
    int64_t length, error;
    int32_t sign;
} slope;

static slope slope_of(int32_t offset, int64_t steps)
{
    return (slope){llabs(offset), steps, offset < 0 ? -1 : 1};
}

static int32_t advance(slope *axis, int64_t steps)
{
    axis->error += 2 * axis->length;
    if (axis->error < 2 * steps)
        return 0;
    axis->error -= 2 * steps;
    return axis->sign;
}

typedef struct {
    throng_place end;
    bool arrived;
} voyage;

static OUT_OF_LINE __attribute__((hot, pure)) voyage
sail(const throng_grid *grid, throng_place from, int32_t dx, int32_t dy, int32_t dz)
{
    int64_t steps = llabs(dx) > llabs(dy) ? llabs(dx) : llabs(dy);
    steps = llabs(dz) > steps ? llabs(dz) : steps;
    if (steps == 1) {
        const bool arrived = step(grid, &from, dx, dy, dz);
        return (voyage){from, arrived};
    }
    slope x = slope_of(dx, steps), y = slope_of(dy, steps), z = slope_of(dz, steps);
    for (int64_t i = 0; i < steps; i++)
        if (!step(grid, &from, advance(&x, steps), advance(&y, steps), advance(&z, steps)))
            return (voyage){from, false};
    return (voyage){from, true};
}

/* So that open water pays nothing for the call: its callers keep their values in registers. */
static COLD __attribute__((pure)) voyage set_sail(const throng_grid *grid, int32_t x, int32_t y,
                                                  int32_t z, int32_t dx, int32_t dy, int32_t dz)
{
    return sail(grid, (throng_place){x, y, z}, dx, dy, dz);
}

/* Water in one layer has water above it, so the lower of two is the narrower. */
static HOT bool shift_among_land(const throng_grid *grid, throng_place *place, int32_t dx,
                                 int32_t dy, int32_t dz)
{
    const throng_place lower = {place->x, place->y, dz > 0 ? place->z + dz : place->z};
    const int32_t room = grid->clearance[throng_grid_index(grid, lower)];
    if (dx < room && dx > -room && dy < room && dy > -room) {
        *place = (throng_place){place->x + dx, place->y + dy, place->z + dz};
        return true;
    }
    const voyage made = set_sail(grid, place->x, place->y, place->z, dx, dy, dz);
    if (made.arrived) {
        place->x = made.end.x;
        place->y = made.end.y;
        place->z += dz;
    }
    return made.arrived;
}

HOT bool throng_grid_shift(const throng_grid *grid, throng_place *place, int32_t dx, int32_t dy)
{
    const int64_t x = (int64_t)place->x + dx;
    const int64_t y = (int64_t)place->y + dy;
    if (LIKELY((uint64_t)x < grid->open_width && (uint64_t)y < (uint64_t)grid->extent.height)) {
        place->x = (int32_t)x;
        place->y = (int32_t)y;
        return true;
    }
    return grid->water_layers ? shift_among_land(grid, place, dx, dy, 0)
                              : shift_past_land(&grid->extent, place, x, y);
}

HOT bool throng_grid_shift_3d(const throng_grid *grid, throng_place *place, int32_t dx, int32_t dy,
                              int32_t dz)
{
    const int64_t z = (int64_t)place->z + dz;
    if ((uint64_t)z >= (uint64_t)grid->extent.depth)
        return false;
    if (grid->water_layers)
        return shift_among_land(grid, place, dx, dy, dz);
    if (!throng_grid_shift(grid, place, dx, dy))
        return false;
    place->z = (int32_t)z;
    return true;
}

HOT bool throng_grid_is_open_around(const throng_grid *grid, throng_place place, int32_t radius)
{
    return LIKELY(place.x >= radius && place.y >= radius &&
                  place.y < grid->extent.height - radius &&
                  (uint64_t)place.x + (uint64_t)radius < grid->open_width) ||
           (grid->clearance && radius < grid->clearance[throng_grid_index(grid, place)]);
}

throng_place throng_grid_drift(const throng_grid *grid, throng_place from, int32_t dx, int32_t dy,
                               int32_t dz)
{
    if (throng_grid_shift_3d(grid, &from, dx, dy, dz))
        return from;
    return sail(grid, from, dx, dy, dz).end;
}

size_t throng_grid_neighbours(const throng_grid *grid, throng_place place,
                              throng_place found[THRONG_MAX_NEIGHBOURS])
{
    static const int8_t layers[] = {0, -1, 1};
    size_t count = 0;
    for (size_t i = 0; i < (grid->extent.depth > 1 ? sizeof layers : 1); i++) {
        throng_place next = place;
        if (layers[i] && step(grid, &next, 0, 0, layers[i]))
            found[count++] = next;
        for (size_t heading = 0; heading < THRONG_HEADINGS; heading++) {
            next = place;
            if (step(grid, &next, throng_heading_dx[heading], throng_heading_dy[heading],
                     layers[i]))
                found[count++] = next;
        }
    }
    return count;
}

void throng_grid_read_by(const throng_grid *grid, throng_kind *kind)
{
    if (grid->extent.many)
        return;
    throng_offer_races(grid->sim);
    throng_kind_reads(kind, grid->looks, sizeof *grid->looks);
    throng_kind_reads(kind, grid->occupants, sizeof *grid->occupants);
}
