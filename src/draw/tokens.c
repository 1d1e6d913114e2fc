/* Draws each shape once with cairo, in white and at every quarter of a pixel, and then tints and
 * blends copies by hand: a call to cairo costs more than the pixels that an item covers. */
#include "draw/tokens.h"

#include <math.h>
#include <stddef.h>

enum { PHASES = 4 };
/* In radii: how far a shape and its rim may reach. */
static const double overhang = 1.45;

static void trace_polygon(cairo_t *cr, int corners, double radius, double drop)
{
    for (int i = 0; i < corners; i++)
        cairo_line_to(cr, radius * sin(2 * M_PI * i / corners),
                      drop - radius * cos(2 * M_PI * i / corners));
    cairo_close_path(cr);
}

static void trace(cairo_t *cr, token_shape shape)
{
    cairo_new_path(cr);
    if (shape == TOKEN_DISC)
        canvas_circle(cr, (point){0, 0}, 1);
    else if (shape == TOKEN_DIAMOND)
        trace_polygon(cr, 4, 1.18, 0);
    else if (shape == TOKEN_TRIANGLE)
        trace_polygon(cr, 3, 1.25, 0.2);
    else if (shape == TOKEN_SQUARE)
        canvas_rounded(cr, (box){-0.86, -0.86, 1.72, 1.72}, 0.2);
    else
        canvas_rounded(cr, (box){-1.1, -1.1, 2.2, 2.2}, 0.25);
}

void token_draw(cairo_t *cr, token look, point centre, double radius, double opacity)
{
    cairo_save(cr);
    cairo_translate(cr, centre.x, centre.y);
    cairo_scale(cr, radius, radius);
    trace(cr, look.shape);
    /* A dark rim parts an item from its neighbours. */
    canvas_tint(cr, 0, 0.55 * opacity);
    cairo_set_line_width(cr, 0.3);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(cr);
    canvas_tint(cr, look.colour, opacity);
    cairo_fill(cr);
    if (look.shape == TOKEN_PARCEL) {
        canvas_tint(cr, 0, 0.75 * opacity);
        cairo_rectangle(cr, -1.1, -0.13, 2.2, 0.26);
        cairo_rectangle(cr, -0.13, -1.1, 0.26, 2.2);
        cairo_fill(cr);
    }
    cairo_restore(cr);
}

/* From a sprite's corner to its centre, in whole pixels. */
static int reach_of(int size)
{
    return (int)ceil(overhang * size / 2);
}

static cairo_surface_t *make_sheet(token_shape shape, int size)
{
    const int reach = reach_of(size), side = 2 * reach + 1;
    cairo_surface_t *sheet =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side * PHASES * PHASES);
    cairo_t *cr = cairo_create(sheet);
    for (int down = 0; down < PHASES; down++)
        for (int across = 0; across < PHASES; across++)
            token_draw(cr, (token){shape, 0xffffff},
                       (point){reach + (double)across / PHASES,
                               (down * PHASES + across) * side + reach + (double)down / PHASES},
                       size / 2.0, 1);
    cairo_destroy(cr);
    cairo_surface_flush(sheet);
    return sheet;
}

void token_press_begin(token_press *press, cairo_t *cr)
{
    cairo_surface_t *target = cairo_get_group_target(cr);
    press->cr = cr;
    press->pixels = NULL;
    if (!canvas_is_image(cr))
        return;
    double left, top, right, bottom;
    cairo_clip_extents(cr, &left, &top, &right, &bottom);
    press->clip = canvas_pixels(cr, (box){left, top, right - left, bottom - top});
    cairo_get_matrix(cr, &press->to_pixels);
    cairo_surface_flush(target);
    press->pixels = (uint32_t *)cairo_image_surface_get_data(target);
    press->stride = cairo_image_surface_get_stride(target) / (int)sizeof(uint32_t);
}

void token_press_end(token_press *press)
{
    if (press->pixels)
        cairo_surface_mark_dirty(cairo_get_group_target(press->cr));
    press->pixels = NULL;
}

void token_press_release(token_press *press)
{
    for (int shape = 0; shape < TOKEN_SHAPES; shape++)
        for (int size = 0; size < TOKEN_SIZES; size++)
            cairo_surface_destroy(press->sheets[shape][size]);
    *press = (token_press){0};
}

/* Weights run to 256. Red and blue are scaled in one multiplication. */
static uint32_t mix(uint32_t top, uint32_t top_weight, uint32_t under, uint32_t under_weight)
{
    return (((top & 0xff00ff) * top_weight + (under & 0xff00ff) * under_weight) >> 8 & 0xff00ff) |
           (((top & 0x00ff00) * top_weight + (under & 0x00ff00) * under_weight) >> 8 & 0x00ff00) |
           (under & 0xff000000);
}

static void blend_row(uint32_t *into, const uint32_t *sprite, int count, rgb colour,
                      uint32_t opacity)
{
    for (int x = 0; x < count; x++) {
        if (sprite[x] == 0)
            continue;
        const uint32_t cover = sprite[x] >> 24, white = sprite[x] & 0xff;
        into[x] = mix(colour, (white + (white >> 7)) * opacity >> 8, into[x],
                      256 - ((cover + (cover >> 7)) * opacity >> 8));
    }
}

static const uint32_t *sheet_of(token_press *press, token_shape shape, double size)
{
    if (!press->pixels || size >= TOKEN_SIZES)
        return NULL;
    cairo_surface_t **sheet = &press->sheets[shape][(int)size];
    if (!*sheet)
        *sheet = make_sheet(shape, (int)size);
    return (const uint32_t *)cairo_image_surface_get_data(*sheet);
}

void token_stamp(token_press *press, token look, point centre, double radius, double opacity)
{
    const cairo_matrix_t *matrix = &press->to_pixels;
    const double size = fmax(1, 2 * radius * matrix->xx + 0.5);
    const uint32_t *sheet = sheet_of(press, look.shape, size);
    if (!sheet) {
        token_draw(press->cr, look, centre, radius, opacity);
        return;
    }
    const int reach = reach_of((int)size), side = 2 * reach + 1;
    const double x = matrix->xx * centre.x + matrix->x0 + 0.5 / PHASES;
    const double y = matrix->yy * centre.y + matrix->y0 + 0.5 / PHASES;
    const int column = (int)floor(x), row = (int)floor(y);
    const int phase = (int)((y - row) * PHASES) * PHASES + (int)((x - column) * PHASES);
    const int left = column - reach, top = row - reach;

    const cairo_rectangle_int_t clip = press->clip;
    const int first = left < clip.x ? clip.x - left : 0;
    const int end = left + side > clip.x + clip.width ? clip.x + clip.width - left : side;
    for (int line = top < clip.y ? clip.y - top : 0;
         first < end && line < side && top + line < clip.y + clip.height; line++)
        blend_row(press->pixels + (ptrdiff_t)(top + line) * press->stride + left + first,
                  sheet + (ptrdiff_t)(phase * side + line) * side + first, end - first, look.colour,
                  (uint32_t)(256 * opacity));
}
