/* Builds the map in a layer of device pixels: shapes where locations are large enough for them to
 * be told apart, and density where they are not. */
#include "draw/grid_view.h"

#include "draw/grid_camera.h"
#include "draw/numerals.h"
#include "draw/raster.h"
#include "draw/viewpoint_labels.h"
#include "kernel/viewpoint.h"

#include <math.h>
#include <stdio.h>

/* Widths of a cell, in pixels. */
static const double least_for_shapes = 3.5, least_for_tiles = 14;
static const double caption_height = 24;
/* In cells. Small creatures stand off centre, or the eye would see the lattice and not the crowd.
 */
static const double most_sway = 0.22;
/* From the side there is room above and below, so a shape may be wider than its cell: up to this
 * many units of drawing, if that is no more than a few cells. */
static const double usual_from_the_side = 5.5, most_overlap = 4;
/* Of the furthest creatures. */
static const double most_faintness = 0.65;

static bool fit_layer(grid_view *view, cairo_rectangle_int_t pixels)
{
    if (!view->layer || cairo_image_surface_get_width(view->layer) != pixels.width ||
        cairo_image_surface_get_height(view->layer) != pixels.height) {
        cairo_surface_destroy(view->layer);
        view->layer = cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels.width, pixels.height);
    }
    return cairo_surface_status(view->layer) == CAIRO_STATUS_SUCCESS;
}

static bool paint_ground(const grid_view *view, const throng_keyframe *frame, point cell,
                         bool smooth)
{
    cairo_surface_t *image = raster_ground(frame, view->shown);
    cairo_t *cr = cairo_create(view->layer);
    cairo_scale(cr, cell.x, cell.y);
    cairo_set_source_surface(cr, image, view->shown.x - view->origin.x,
                             view->shown.y - view->origin.y);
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
                            const throng_keyframe *frame, point cell)
{
    const region shown = view->shown;
    const point corner = {shown.x - view->origin.x + 0.5, shown.y - view->origin.y + 0.5};
    const bool glyphs = view->options.characters;
    const double spare_height = fmax(0, 1 - view->sprites.size / cell.y) / 2;
    cairo_surface_flush(view->layer);
    for (int32_t y = 0; y < shown.rows; y++) {
        const size_t start = (size_t)(shown.y + y) * (size_t)frame->columns + (size_t)shown.x;
        const throng_look *row = frame->looks + start;
        for (int32_t x = 0; x < shown.columns; x++) {
            if (row[x] == THRONG_EMPTY || row[x] >= scenery->look_count)
                continue;
            const uint32_t pose = glyphs ? 0 : pose_at(shown.x + x, shown.y + y);
            const bool aligned = glyphs || scenery->looks[row[x]].shape == THRONG_SHAPE_BLOCK;
            const double sway = aligned || cell.x >= least_for_tiles ? 0 : most_sway / 7.5;
            const double bob = aligned || spare_height == 0
                                   ? sway * ((pose >> 12) - 7.5)
                                   : spare_height * ((pose >> 8) / 127.5 - 1);
            const point centre = {(corner.x + x + sway * ((pose >> 8 & 15) - 7.5)) * cell.x,
                                  (corner.y + y + bob) * cell.y};
            const double faintness =
                frame->distance ? most_faintness * frame->distance[start + (size_t)x] : 0;
            sprites_stamp(&view->sprites, row[x], pose, centre, (uint32_t)faintness, view->layer);
        }
    }
    cairo_surface_mark_dirty(view->layer);
}

static bool paint_layer(grid_view *view, pen with, const throng_scenery *scenery,
                        const throng_keyframe *frame)
{
    const bool glyphs = view->options.characters;
    const double density = canvas_density(with.cr);
    const point cell = {view->options.cell * density, view->row_height * density};
    const double widened =
        fmax(least_for_shapes, fmin(usual_from_the_side * density, most_overlap * cell.x));
    const double size = fmax(cell.x, fmin(cell.y, widened));
    const shore_camera camera = {view->origin, cell, !glyphs && cell.x < least_for_tiles};
    if (size < least_for_shapes)
        return raster_density(view->layer, scenery, frame, view->origin, cell) &&
               shore_paint(&view->land, view->layer, frame, camera);
    const bool grounded = view->shown.columns > RASTER_LONGEST_SIDE
                              ? raster_density(view->layer, scenery, frame, view->origin, cell)
                              : paint_ground(view, frame, cell, camera.smooth);
    if (!grounded || !shore_paint(&view->land, view->layer, frame, camera) ||
        !sprites_prepare(&view->sprites, scenery, size, glyphs ? with.type : NULL))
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
    const throng_place size = viewpoint_size(scenery, frame->viewpoint.side);
    char whole[128], label[256];
    snprintf(whole, sizeof whole, scenery->relief.depth > 1 ? "%s × %s × %s" : "%s × %s",
             numeral_full(scenery->width).text, numeral_full(scenery->height).text,
             numeral_full(scenery->relief.depth).text);
    if (shown.columns == frame->columns && shown.rows == frame->rows)
        snprintf(label, sizeof label, "the whole %s grid", whole);
    else
        snprintf(label, sizeof label, "%s × %s of the %s grid",
                 numeral_full(fmin((double)shown.columns * frame->scale, size.x)).text,
                 numeral_full(fmin((double)shown.rows * frame->scale, size.y)).text, whole);
    text_draw(with, caption, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT}, label);
}

static void draw_caption(const grid_view *view, pen with, box caption,
                         const throng_scenery *scenery, const throng_keyframe *frame)
{
    const double cell = view->options.cell;
    caption.y = view->map.y + view->map.height + 3;
    if (view->map.width > 400)
        caption = (box){view->map.x, caption.y, view->map.width, caption.height};
    caption = draw_scale_bar(with, caption, cell / frame->scale);
    if (view->row_height * canvas_density(with.cr) < 1 && caption.width > 450) {
        const text_style note = {FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT};
        box_cut_left(&caption, text_draw(with, caption, note, "· brighter where denser"), 16);
    }
    draw_extent(view, with, caption, scenery, frame);
}

/* A ring with four ticks, dashed where the creature was last seen if it has ended, or if it is
 * outside the slice. */
static void draw_mark(const grid_view *view, cairo_t *cr, const throng_keyframe *frame)
{
    const point at = grid_camera_locate(view, frame, frame->report->place);
    const double radius = fmax(9, 0.85 * view->options.cell);
    cairo_save(cr);
    canvas_clip(cr, view->map);
    canvas_circle(cr, at, radius);
    for (int quarter = 0; quarter < 4; quarter++) {
        const point way = {cos(quarter * M_PI_2), sin(quarter * M_PI_2)};
        cairo_move_to(cr, at.x + way.x * radius, at.y + way.y * radius);
        cairo_rel_line_to(cr, way.x * 8, way.y * 8);
    }
    canvas_colour(cr, COLOUR_PAGE);
    cairo_set_line_width(cr, 6);
    cairo_stroke_preserve(cr);
    canvas_colour(cr, 0xffffff);
    cairo_set_line_width(cr, 2);
    const bool seen =
        !frame->report->ended && throng_in_sight(frame->viewpoint, frame->report->place);
    cairo_set_dash(cr, (const double[]){3, 3}, seen ? 0 : 2, 0);
    cairo_stroke(cr);
    cairo_restore(cr);
}

bool grid_view_draw(grid_view *view, pen with, box area, const throng_scenery *scenery,
                    const throng_keyframe *frame)
{
    const box caption = box_cut_bottom(&area, caption_height, 0);
    if (!view->options.unlabelled)
        viewpoint_labels_make_room(&area, scenery, frame->viewpoint);
    if (area.width < 1 || area.height < 1)
        return true;
    grid_camera_aim(view, area, scenery, frame);
    const cairo_rectangle_int_t pixels = canvas_pixels(with.cr, view->map);
    if (!fit_layer(view, pixels) || !paint_layer(view, with, scenery, frame))
        return false;
    canvas_paste(with.cr, view->layer, pixels);
    if (frame->report && frame->report->found && frame->report->role == THRONG_ROLE_CREATURE)
        draw_mark(view, with.cr, frame);
    if (!view->options.unlabelled) {
        draw_caption(view, with, caption, scenery, frame);
        viewpoint_labels_draw(view, with, scenery, frame->viewpoint);
    }
    return true;
}

void grid_view_release(grid_view *view)
{
    sprites_release(&view->sprites);
    shore_release(&view->land);
    cairo_surface_destroy(view->layer);
    view->layer = NULL;
}
