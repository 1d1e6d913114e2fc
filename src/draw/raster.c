/* Turns cells into pixels by table look-up, so that millions take a few milliseconds. */
#include "draw/raster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The ground stays dark and dull, which leaves light and strong colour to the creatures. */
enum { BARREN = 0x091626, BARE = 0x0c1e32, HALF = 0x103742, FULL = 0x17524b };
enum { COLD_PATCH = 0x141c33, WARM_PATCH = 0x45214f, HOT_PATCH = 0x8f2350 };

/* Red, green, blue and a weight in 16 bits each: one addition sums all four. */
typedef uint64_t colour_sum;
/* A creature outweighs the ground, or a lone one in a pixel would not show. More than MAX_SIDE
 * cells each way would overflow the sums, so those are sampled. */
enum { SHADES = 256, CREATURE_WEIGHT = 2, MAX_SIDE = 11 };
enum { MAX_WEIGHT = CREATURE_WEIGHT * MAX_SIDE * MAX_SIDE };

typedef struct {
    colour_sum ground[SHADES], looks[SHADES];
    uint64_t hides[SHADES]; /* a mask for the ground under each look */
    uint32_t inverse[MAX_WEIGHT + 1];
} tables;

/* The cells under one row or column of pixels, counting only every `stride`th. */
typedef struct {
    int32_t first, end;
} stretch;

static const rgb VIVID_HALF = 0x177E7A, VIVID_FULL = 0x8CC751;

static rgb ramp_colour(uint8_t shade, rgb low, rgb middle, rgb high)
{
    if (shade == 0)
        return BARREN;
    const double level = (shade - 1) / 127.0;
    return level < 1 ? rgb_mix(low, middle, level) : rgb_mix(middle, high, level - 1);
}

rgb ground_colour(uint8_t shade)
{
    return ramp_colour(shade, BARE, HALF, FULL);
}

rgb shade_colour(uint8_t shade, throng_ramp ramp)
{
    if (ramp == THRONG_RAMP_VIVID)
        return ramp_colour(shade, BARE, VIVID_HALF, VIVID_FULL);
    return ramp == THRONG_RAMP_HEAT ? ramp_colour(shade, COLD_PATCH, WARM_PATCH, HOT_PATCH)
                                    : ground_colour(shade);
}

static size_t cell_index(const throng_keyframe *frame, int32_t x, int32_t y)
{
    return (size_t)y * (size_t)frame->columns + (size_t)x;
}

cairo_surface_t *raster_ground(const throng_keyframe *frame, region view)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, view.columns, view.rows);
    rgb *pixel = (rgb *)cairo_image_surface_get_data(image);
    if (!pixel)
        return image;
    rgb colours[SHADES];
    for (int shade = 0; shade < SHADES; shade++)
        colours[shade] = shade_colour((uint8_t)shade, frame->ground_ramp);
    for (int32_t y = view.y; y < view.y + view.rows; y++)
        for (int32_t x = view.x; x < view.x + view.columns; x++)
            *pixel++ = colours[frame->ground[cell_index(frame, x, y)]];
    cairo_surface_mark_dirty(image);
    return image;
}

static colour_sum one_of(rgb colour)
{
    return 1ULL << 48 | (colour_sum)(colour >> 16 & 0xff) << 32 |
           (colour_sum)(colour >> 8 & 0xff) << 16 | (colour & 0xff);
}

static void fill_tables(tables *table, const throng_scenery *scenery, throng_ramp ramp)
{
    for (size_t i = 0; i < SHADES; i++) {
        const bool creature = i != THRONG_EMPTY && i < scenery->look_count;
        table->ground[i] = one_of(shade_colour((uint8_t)i, ramp));
        table->looks[i] = creature ? CREATURE_WEIGHT * one_of(scenery->looks[i].colour) : 0;
        table->hides[i] = creature ? 0 : UINT64_MAX;
    }
    for (uint32_t weight = 1; weight <= MAX_WEIGHT; weight++)
        table->inverse[weight] = (65536 + weight - 1) / weight;
}

static stretch stretch_under(int pixel, double origin, double cell, int32_t cells, int32_t stride)
{
    const int32_t limit = (cells + stride - 1) / stride;
    const int32_t first = (int32_t)fmin((origin + pixel / cell) / stride, limit - 1);
    const int32_t end = (int32_t)fmin((origin + (pixel + 1) / cell) / stride, limit);
    return (stretch){first, end > first ? end : first + 1};
}

static void add_row(const tables *table, const throng_keyframe *frame, size_t start, size_t stride,
                    colour_sum *sums, size_t count)
{
    const throng_look *look = frame->looks + start;
    const uint8_t *shade = frame->ground + start;
    for (size_t i = 0; i < count; i++, look += stride, shade += stride)
        sums[i] += table->looks[*look] + (table->ground[*shade] & table->hides[*look]);
}

/* The running totals overflow, but their differences are exact. */
static void resolve_row(const tables *table, colour_sum *totals, size_t count,
                        const stretch *columns, rgb *pixels, int width)
{
    for (size_t i = 1; i <= count; i++)
        totals[i] += totals[i - 1];
    const int32_t left = columns[0].first;
    for (int x = 0; x < width; x++) {
        const colour_sum sum = totals[columns[x].end - left] - totals[columns[x].first - left];
        const uint32_t inverse = table->inverse[sum >> 48];
        pixels[x] = ((uint16_t)(sum >> 32) * inverse & 0xff0000) |
                    ((uint16_t)(sum >> 16) * inverse >> 8 & 0xff00) | (uint16_t)sum * inverse >> 16;
    }
}

bool raster_density(cairo_surface_t *image, const throng_scenery *scenery,
                    const throng_keyframe *frame, point origin, point cell)
{
    const int width = cairo_image_surface_get_width(image);
    const int height = cairo_image_surface_get_height(image);
    const int32_t stride = (int32_t)ceil(1 / cell.x / (MAX_SIDE - 1));
    const int32_t row_stride = (int32_t)ceil(1 / cell.y / (MAX_SIDE - 1));
    stretch *columns = calloc((size_t)width + 1, sizeof *columns);
    if (!columns)
        return false;
    for (int x = 0; x < width; x++)
        columns[x] = stretch_under(x, origin.x, cell.x, frame->columns, stride);
    const size_t count = width > 0 ? (size_t)(columns[width - 1].end - columns[0].first) : 0;
    colour_sum *totals = malloc((count + 1) * sizeof *totals);

    tables table;
    fill_tables(&table, scenery, frame->ground_ramp);
    cairo_surface_flush(image);
    rgb *pixels = (rgb *)cairo_image_surface_get_data(image);
    for (int y = 0; totals && y < height; y++, pixels += width) {
        const stretch rows = stretch_under(y, origin.y, cell.y, frame->rows, row_stride);
        memset(totals, 0, (count + 1) * sizeof *totals);
        for (int32_t row = rows.first; row < rows.end; row++)
            add_row(&table, frame, cell_index(frame, columns[0].first * stride, row * row_stride),
                    (size_t)stride, totals + 1, count);
        resolve_row(&table, totals, count, columns, pixels, width);
    }
    cairo_surface_mark_dirty(image);
    const bool drawn = totals;
    free(totals);
    free(columns);
    return drawn;
}
