/* Builds the map in a layer of device pixels: shapes where locations are large enough for them to
 * be told apart, and density where they are not. */
#include "draw/grid_view.h"

#include "draw/numerals.h"
#include "draw/raster.h"

#include <math.h>
#include <stdio.h>

/* Widths of a cell, in pixels. */
static const double least_for_shapes = 3.5, least_for_tiles = 14, largest_cell = 96;
static const double caption_height = 24;
/* In cells. Small creatures stand off centre, or the eye would see the lattice and not the crowd.
 */
static const double most_sway = 0.22;

static bool fit_layer(grid_view *view, cairo_rectangle_int_t pixels)
{
    if (!view->layer || cairo_image_surface_get_width(view->layer) != pixels.width ||
        cairo_image_surface_get_height(view->layer) != pixels.height) {
        cairo_surface_destroy(view->layer);
        view->layer = cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels.width, pixels.height);
    }
    return cairo_surface_status(view->layer) == CAIRO_STATUS_SUCCESS;
}

/* Covers the layer with `image`, which it consumes. */
static bool enlarge(cairo_surface_t *layer, cairo_surface_t *image, double zoom, bool smooth)
{
    cairo_t *cr = cairo_create(layer);
    cairo_scale(cr, zoom, zoom);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             smooth ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_paint(cr);
    const bool drawn = cairo_status(cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    return drawn;
}

/* A keyframe has no headings. A pose that follows from the place keeps a crowd from looking
 * drilled, and a creature that stays put from turning. */
static uint32_t pose_at(int32_t x, int32_t y)
{
    const uint32_t mixed = (uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0x85ebca77U;
    return (mixed ^ mixed >> 15) * 0xc2b2ae3dU >> 16;
}

static void stamp_creatures(const grid_view *view, const throng_scenery *scenery,
                            const throng_keyframe *frame, double cell)
{
    const region shown = view->shown;
    cairo_surface_flush(view->layer);
    for (int32_t y = 0; y < shown.rows; y++) {
        const throng_look *row =
            frame->looks + (size_t)(shown.y + y) * (size_t)frame->columns + shown.x;
        for (int32_t x = 0; x < shown.columns; x++) {
            if (row[x] == THRONG_EMPTY || row[x] >= scenery->look_count)
                continue;
            const uint32_t pose = pose_at(shown.x + x, shown.y + y);
            const bool fixed =
                cell >= least_for_tiles || scenery->looks[row[x]].shape == THRONG_SHAPE_BLOCK;
            const double sway = fixed ? 0 : most_sway / 7.5;
            const point centre = {(x + 0.5 + sway * ((pose >> 8 & 15) - 7.5)) * cell,
                                  (y + 0.5 + sway * ((pose >> 12) - 7.5)) * cell};
            sprites_stamp(&view->sprites, row[x], pose, centre, view->layer);
        }
    }
    cairo_surface_mark_dirty(view->layer);
}

static bool paint_layer(grid_view *view, const throng_scenery *scenery,
                        const throng_keyframe *frame, double cell)
{
    if (cell < least_for_shapes) {
        const int32_t span = (int32_t)ceil(1 / cell);
        return enlarge(view->layer, raster_density(scenery, frame, view->shown, span), cell * span,
                       cell < 2);
    }
    if (!enlarge(view->layer, raster_ground(frame, view->shown), cell, cell < least_for_tiles) ||
        !sprites_prepare(&view->sprites, scenery, cell))
        return false;
    stamp_creatures(view, scenery, frame, cell);
    return true;
}

/* Returns what is left of the caption. */
static box draw_scale_bar(pen with, box caption, double location_width)
{
    const double locations = fmax(1, numeral_step(50 / location_width));
    char label[64];
    snprintf(label, sizeof label, "%s location%s", numeral_full(locations).text,
             locations == 1 ? "" : "s");
    const box bar = box_cut_left(&caption, locations * location_width, 8);
    canvas_fill(with.cr, box_inset(bar, 0, bar.height / 2 - 1), COLOUR_MUTED);
    box_cut_left(
        &caption,
        text_draw(with, caption, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, label), 16);
    return caption;
}

static void draw_extent(const grid_view *view, pen with, box caption, const throng_scenery *scenery,
                        const throng_keyframe *frame)
{
    const region shown = view->shown;
    char whole[80], label[192];
    snprintf(whole, sizeof whole, "%s × %s", numeral_full(scenery->width).text,
             numeral_full(scenery->height).text);
    if (shown.columns == frame->columns && shown.rows == frame->rows)
        snprintf(label, sizeof label, "the whole %s grid", whole);
    else
        snprintf(label, sizeof label, "%s × %s of the %s grid",
                 numeral_full(fmin((double)shown.columns * frame->scale, scenery->width)).text,
                 numeral_full(fmin((double)shown.rows * frame->scale, scenery->height)).text,
                 whole);
    text_draw(with, caption, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT}, label);
}

bool grid_view_draw(grid_view *view, pen with, box area, const throng_scenery *scenery,
                    const throng_keyframe *frame)
{
    box caption = box_cut_bottom(&area, caption_height, 0);
    if (area.width < 1 || area.height < 1)
        return true;
    view->framed = framing_follow(view->framed, scenery, frame);
    const region shown = view->shown = framing_fill(view->framed, frame, area.width / area.height);

    const double density = canvas_density(with.cr);
    const double cell =
        fmin(largest_cell / density, fmin(area.width / shown.columns, area.height / shown.rows));
    view->map = box_inset(area, (area.width - fmax(2, cell * shown.columns)) / 2,
                          (area.height - fmax(2, cell * shown.rows)) / 2);
    const cairo_rectangle_int_t pixels = canvas_pixels(with.cr, view->map);
    if (!fit_layer(view, pixels) || !paint_layer(view, scenery, frame, cell * density))
        return false;
    canvas_paste(with.cr, view->layer, pixels);

    caption.y = view->map.y + view->map.height + 3;
    if (view->map.width > caption.width / 2)
        caption = box_inset(caption, view->map.x - caption.x, 0);
    caption = draw_scale_bar(with, caption, cell / frame->scale);
    if (cell * density < 1 && caption.width > 450) {
        const text_style note = {FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT};
        box_cut_left(&caption, text_draw(with, caption, note, "· brighter where denser"), 16);
    }
    draw_extent(view, with, caption, scenery, frame);
    return true;
}

void grid_view_release(grid_view *view)
{
    sprites_release(&view->sprites);
    cairo_surface_destroy(view->layer);
    view->layer = NULL;
}
