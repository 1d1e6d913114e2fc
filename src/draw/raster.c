/* Turns cells into pixels by table look-up, so that millions take a few milliseconds. */
#include "draw/raster.h"

#include <math.h>

/* The ground stays dark and dull, which leaves light and strong colour to the creatures. */
enum { BARREN = 0x091626, BARE = 0x0c1e32, HALF = 0x103742, FULL = 0x17524b };

/* Red, green, blue and a count in 16 bits each: one addition sums all four. */
typedef uint64_t colour_sum;
enum { SHADES = 256, MAX_SIDE = 16, MAX_CELLS = MAX_SIDE * MAX_SIDE };

typedef struct {
    colour_sum ground[SHADES], looks[SHADES];
    float cover[MAX_CELLS + 1]; /* opacity, by the share of cells that are occupied */
} tables;

rgb ground_colour(uint8_t shade)
{
    if (shade == 0)
        return BARREN;
    const double level = (shade - 1) / 127.0;
    return level < 1 ? rgb_mix(BARE, HALF, level) : rgb_mix(HALF, FULL, level - 1);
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
        colours[shade] = ground_colour((uint8_t)shade);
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

static void fill_tables(tables *table, const throng_scenery *scenery)
{
    for (size_t i = 0; i < SHADES; i++) {
        table->ground[i] = one_of(ground_colour((uint8_t)i));
        table->looks[i] =
            i != THRONG_EMPTY && i < scenery->look_count ? one_of(scenery->looks[i].colour) : 0;
    }
    /* Steeper than linear, or a lone creature in a square would not show. */
    for (int i = 0; i <= MAX_CELLS; i++)
        table->cover[i] = powf((float)i / MAX_CELLS, 0.7F);
}

static rgb blended(const tables *table, colour_sum ground, colour_sum creatures)
{
    const uint32_t cells = (uint32_t)(ground >> 48), occupied = (uint32_t)(creatures >> 48);
    const float cover = table->cover[occupied * MAX_CELLS / cells];
    const float under = (1 - cover) / (float)cells, top = occupied ? cover / (float)occupied : 0;
    rgb colour = 0;
    for (unsigned channel = 0; channel < 3; channel++) {
        const float level = (float)(uint16_t)(ground >> 16 * channel) * under +
                            (float)(uint16_t)(creatures >> 16 * channel) * top + 0.25F;
        colour |= (rgb)(int32_t)level << 8 * channel;
    }
    return colour;
}

static rgb square_colour(const tables *table, const throng_keyframe *frame, region square,
                         int32_t stride)
{
    colour_sum ground = 0, creatures = 0;
    for (int32_t y = 0; y < square.rows; y += stride) {
        const size_t row = cell_index(frame, square.x, square.y + y);
        for (int32_t x = 0; x < square.columns; x += stride) {
            ground += table->ground[frame->ground[row + (size_t)x]];
            creatures += table->looks[frame->looks[row + (size_t)x]];
        }
    }
    return ground ? blended(table, ground, creatures) : BARREN;
}

cairo_surface_t *raster_density(const throng_scenery *scenery, const throng_keyframe *frame,
                                region view, int32_t span)
{
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (view.columns + span - 1) / span, (view.rows + span - 1) / span);
    rgb *pixel = (rgb *)cairo_image_surface_get_data(image);
    if (!pixel)
        return image;
    tables table;
    fill_tables(&table, scenery);

    /* A larger square would overflow the sums, so it is sampled. */
    const int32_t stride = (span + MAX_SIDE - 1) / MAX_SIDE;
    for (int32_t y = 0; y < view.rows; y += span) {
        const int32_t rows = view.rows - y < span ? view.rows - y : span;
        for (int32_t x = 0; x < view.columns; x += span) {
            const int32_t columns = view.columns - x < span ? view.columns - x : span;
            *pixel++ = square_colour(&table, frame, (region){view.x + x, view.y + y, columns, rows},
                                     stride);
        }
    }
    cairo_surface_mark_dirty(image);
    return image;
}
