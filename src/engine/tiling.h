/* How the grid is cut into tiles for one phase of one instant.
 *
 * Tiles are coloured like a 2 x 2 chequer, and each is more than twice the reach wide, so agents in
 * different tiles of one colour cannot touch the same location. Both axes are cut as rings, which
 * is safe on a torus too. The cuts and the order of colours are drawn anew each time, so that no
 * place or direction is favoured. */
#ifndef ENGINE_TILING_H
#define ENGINE_TILING_H

#include "base/mix.h"
#include "throng/base.h"

enum { TILE_COLOURS = 4, TILE_NEIGHBOURS = 8 };

/* A coordinate becomes an angle on a ring of 2^64, which is cut into equal arcs. */
typedef struct {
    uint64_t angle_per_location, first_angle;
    uint64_t tiles; /* 1, or even */
} tile_axis;

typedef struct {
    tile_axis x, y;
    uint8_t colour_order[TILE_COLOURS];
} tiling;

tiling tiling_plan(int32_t width, int32_t height, int32_t reach, size_t population, uint64_t salt);

static inline size_t tiling_count(const tiling *tiles)
{
    return tiles->x.tiles * tiles->y.tiles;
}

static inline size_t tile_along(const tile_axis *axis, int32_t coordinate)
{
    return scale_bits((uint32_t)coordinate * axis->angle_per_location + axis->first_angle,
                      axis->tiles);
}

static inline size_t tile_of(const tiling *tiles, throng_place place)
{
    return tile_along(&tiles->y, place.y) * tiles->x.tiles + tile_along(&tiles->x, place.x);
}

/* Wave 0 is the colour that goes first. Its tiles are ranked from north to south. */
size_t tiling_wave_size(const tiling *tiles, size_t wave);
size_t tiling_tile(const tiling *tiles, size_t wave, size_t rank);
/* Lists the neighbours that go in earlier waves, which are all that a tile has to wait for. */
size_t tiling_forerunners(const tiling *tiles, size_t tile, size_t found[TILE_NEIGHBOURS]);

#endif
