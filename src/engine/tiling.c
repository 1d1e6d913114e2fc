/* Plans tiles from the grid, the reach, the population and a salt; never from the workers. */
#include "engine/tiling.h"

#include "throng/random.h"

#include <math.h>

/* Enough agents to pay for a tile's overhead, and few enough to share out evenly. */
enum { AGENTS_PER_TILE = 1024 };

static tile_axis cut_axis(int32_t length, double side, size_t at_most, throng_stream *lots)
{
    size_t tiles = (size_t)(length / side);
    tiles = tiles < at_most ? tiles : at_most;
    tiles = tiles < 2 ? 1 : tiles - tiles % 2;
    /* Turning by up to one tile gives every cut its chance, and keeps the first tile in front. */
    return (tile_axis){.angle_per_location = length ? UINT64_MAX / (uint64_t)length : 0,
                       .first_angle = throng_draw_bits(lots) / tiles,
                       .tiles = tiles};
}

tiling tiling_plan(int32_t width, int32_t height, int32_t reach, size_t population, uint64_t salt)
{
    throng_stream lots = throng_stream_from(salt);
    const size_t wanted = population / AGENTS_PER_TILE + 1;
    /* Rounding can take a location from a tile's width at either cut. */
    const double side = fmax(2.0 * reach + 3, sqrt((double)width * height / (double)wanted));
    tiling tiles = {.colour_order = {0, 1, 2, 3}};
    tiles.y = cut_axis(height, side, wanted, &lots);
    tiles.x = cut_axis(width, side, wanted / tiles.y.tiles, &lots);

    for (size_t i = 1; i < TILE_COLOURS; i++) {
        const uint64_t other = throng_draw_below(&lots, i + 1);
        const uint8_t colour = tiles.colour_order[i];
        tiles.colour_order[i] = tiles.colour_order[other];
        tiles.colour_order[other] = colour;
    }
    return tiles;
}

static size_t of_parity(const tile_axis *axis, size_t parity)
{
    return (axis->tiles + 1 - parity) / 2;
}

size_t tiling_wave_size(const tiling *tiles, size_t wave)
{
    const size_t colour = tiles->colour_order[wave];
    return of_parity(&tiles->x, colour % 2) * of_parity(&tiles->y, colour / 2);
}

size_t tiling_tile(const tiling *tiles, size_t wave, size_t rank)
{
    const size_t colour = tiles->colour_order[wave];
    const size_t across = of_parity(&tiles->x, colour % 2);
    return (rank / across * 2 + colour / 2) * tiles->x.tiles + rank % across * 2 + colour % 2;
}

static size_t wave_at(const tiling *tiles, size_t x, size_t y)
{
    size_t wave = 0;
    while (tiles->colour_order[wave] != x % 2 + y % 2 * 2)
        wave++;
    return wave;
}

size_t tiling_forerunners(const tiling *tiles, size_t tile, size_t found[TILE_NEIGHBOURS])
{
    const size_t across = tiles->x.tiles;
    const size_t down = tiles->y.tiles;
    const size_t x = tile % across;
    const size_t y = tile / across;
    const size_t columns[] = {x ? x - 1 : across - 1, x, x + 1 < across ? x + 1 : 0};
    const size_t rows[] = {y ? y - 1 : down - 1, y, y + 1 < down ? y + 1 : 0};
    const size_t own = wave_at(tiles, x, y);
    size_t count = 0;
    for (size_t i = 0; i < 3; i++)
        for (size_t k = 0; k < 3; k++)
            if (wave_at(tiles, columns[k], rows[i]) < own)
                found[count++] = rows[i] * across + columns[k];
    return count;
}
