/* Draws each shape once with cairo, then blends copies by hand: a call to cairo for each creature
 * costs more than the few dozen pixels that it covers. */
#include "draw/sprites.h"

#include <math.h>

enum { POSES = 12 };
/* A shape may overhang its location, up to this many locations across. */
static const double overhang = 1.6;

/* Within a location that is one unit wide and centred on the origin. */
static void trace(cairo_t *cr, throng_shape shape)
{
    switch (shape) {
    case THRONG_SHAPE_DISC:
        canvas_circle(cr, (point){0, 0}, 0.42);
        break;
    case THRONG_SHAPE_CHAIN:
        canvas_circle(cr, (point){-0.46, 0.08}, 0.235);
        canvas_circle(cr, (point){0, -0.06}, 0.235);
        canvas_circle(cr, (point){0.46, 0.08}, 0.235);
        break;
    case THRONG_SHAPE_DART:
        cairo_move_to(cr, 0.54, 0);
        cairo_line_to(cr, -0.42, 0.36);
        cairo_line_to(cr, -0.22, 0);
        cairo_line_to(cr, -0.42, -0.36);
        cairo_close_path(cr);
        break;
    case THRONG_SHAPE_SPECK:
        canvas_circle(cr, (point){0, 0}, 0.2);
        break;
    case THRONG_SHAPE_BLOCK:
        cairo_rectangle(cr, -0.5, -0.5, 1, 1);
        break;
    }
}

void shape_draw(cairo_t *cr, const throng_look_def *look, point centre, double size, double angle)
{
    const bool block = look->shape == THRONG_SHAPE_BLOCK;
    cairo_save(cr);
    cairo_translate(cr, centre.x, centre.y);
    cairo_scale(cr, size, size);
    cairo_rotate(cr, block ? 0 : angle);
    trace(cr, look->shape);
    if (!block) {
        /* A dark rim parts a creature from its neighbours and from bright ground. */
        canvas_tint(cr, COLOUR_PAGE, 0.45);
        cairo_set_line_width(cr, 0.16);
        cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
        cairo_stroke_preserve(cr);
    }
    canvas_colour(cr, look->colour);
    cairo_fill(cr);
    cairo_restore(cr);
}

void glyph_draw(pen with, const throng_look_def *look, point centre, double size)
{
    const double scale = size / 13.5;
    /* Thin strokes need more light than a filled shape. */
    const bool is_dark = (look->colour >> 16) + 2 * (look->colour >> 8 & 0xff) < 0x170;
    const rgb colour = rgb_mix(look->colour, 0xffffff, is_dark ? 0.3 : 0);
    cairo_save(with.cr);
    cairo_translate(with.cr, centre.x, centre.y);
    cairo_scale(with.cr, scale, scale);
    text_draw(with, (box){-10, -11, 20, 20}, (text_style){FONT_STRONG, colour, ALIGN_CENTRE},
              (const char[]){look->glyph, 0});
    cairo_restore(with.cr);
}

bool sprites_prepare(sprite_sheet *sheet, const throng_scenery *scenery, double size,
                     typesetter *lettering)
{
    if (sheet->image && sheet->size == size && sheet->glyphs == (lettering != NULL))
        return true;
    sprites_release(sheet);
    const int side = (int)ceil(size * overhang) + 1;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side * POSES,
                                                        side * (int)scenery->look_count);
    cairo_t *cr = cairo_create(image);
    for (size_t look = 1; look < scenery->look_count; look++) {
        if (lettering) {
            glyph_draw((pen){cr, lettering}, &scenery->looks[look],
                       (point){0.5 * side, ((double)look + 0.5) * side}, size);
            continue;
        }
        /* Blocks are rounded up, so that a wall has no seams. */
        const bool block = scenery->looks[look].shape == THRONG_SHAPE_BLOCK;
        cairo_set_antialias(cr, block ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_GOOD);
        for (int pose = 0; pose < POSES; pose++)
            shape_draw(cr, &scenery->looks[look],
                       (point){(pose + 0.5) * side, ((double)look + 0.5) * side},
                       block ? ceil(size) : size, 2 * M_PI * (pose + 0.5) / POSES);
    }
    const bool drawn = cairo_status(cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cr);
    cairo_surface_flush(image);
    *sheet = (sprite_sheet){image, size, lettering != NULL, side};
    if (!drawn)
        sprites_release(sheet);
    return drawn;
}

void sprites_release(sprite_sheet *sheet)
{
    cairo_surface_destroy(sheet->image);
    sheet->image = NULL;
}

/* `top` is premultiplied. Red and blue are scaled in one multiplication. */
static uint32_t over(uint32_t top, uint32_t under)
{
    const uint32_t clear = 256 - (top >> 24);
    return (top & 0xffffff) + ((under & 0xff00ff) * clear >> 8 & 0xff00ff) +
           ((under & 0x00ff00) * clear >> 8 & 0x00ff00);
}

static uint32_t faded(uint32_t pixel, uint32_t faintness)
{
    const uint32_t left = 256 - faintness;
    return ((pixel & 0xff00ff) * left >> 8 & 0xff00ff) |
           ((pixel >> 8 & 0xff00ff) * left & 0xff00ff00);
}

void sprites_stamp(const sprite_sheet *sheet, throng_look look, uint32_t pose, point centre,
                   uint32_t faintness, cairo_surface_t *target)
{
    const ptrdiff_t side = sheet->side;
    const ptrdiff_t width = cairo_image_surface_get_width(target);
    const ptrdiff_t height = cairo_image_surface_get_height(target);
    const ptrdiff_t left = lround(centre.x - (double)side / 2);
    const ptrdiff_t top = lround(centre.y - (double)side / 2);
    const ptrdiff_t first = left < 0 ? -left : 0, end = left + side > width ? width - left : side;

    /* Rows of four-byte pixels are never padded. */
    const uint32_t *sprite = (const uint32_t *)cairo_image_surface_get_data(sheet->image) +
                             (look * side * POSES + pose % POSES) * side;
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(target);
    for (ptrdiff_t y = top < 0 ? -top : 0; y < side && top + y < height; y++) {
        const uint32_t *from = sprite + y * side * POSES;
        uint32_t *row = pixels + (top + y) * width;
        for (ptrdiff_t x = first; !faintness && x < end; x++)
            row[left + x] = over(from[x], row[left + x]);
        for (ptrdiff_t x = first; faintness && x < end; x++)
            row[left + x] = over(faded(from[x], faintness), row[left + x]);
    }
}
