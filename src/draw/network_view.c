/* On an image the view keeps two layers: the backdrop, which lasts until the camera moves, and over
 * it the symbols, each drawn again when its likeness changes. Items and alarms go on top. */
#include "draw/network_view.h"

#include "draw/alarms.h"
#include "draw/backdrop.h"
#include "draw/captions.h"
#include "draw/network_legend.h"
#include "draw/picking.h"
#include "draw/symbols.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double blinks_a_second = 1.6, closest_zoom = 6;

struct network_view {
    network_stage stage;
    bool fitted;   /* the camera follows the area */
    bool refolded; /* the diagram must be made anew */
    box arranged;  /* the window that it was last arranged for; empty if none */
    bool blinks;

    cairo_surface_t *backdrop, *still;
    cairo_rectangle_int_t pixels;
    bool outdated;
    likeness *likenesses; /* as drawn on `still`, for each part */
    traffic seen;
    token_press press;
};

network_view *network_view_create(const throng_scenery *scenery, const char *time_unit)
{
    network_view *view = calloc(1, sizeof *view);
    if (!view)
        return NULL;
    network_stage *stage = &view->stage;
    stage->time_unit = time_unit;
    stage->options.labels = true;
    stage->zoom = 1;
    view->fitted = true;
    view->likenesses = calloc(scenery->node_count + 1, sizeof(likeness));
    if (view->likenesses && folding_make(&stage->folds, scenery) &&
        diagram_make(&stage->plan, &stage->folds.drawn) &&
        item_styles_make(&stage->styles, scenery))
        return view;
    network_view_destroy(view);
    return NULL;
}

void network_view_destroy(network_view *view)
{
    if (!view)
        return;
    diagram_release(&view->stage.plan);
    folding_release(&view->stage.folds);
    item_styles_release(&view->stage.styles);
    cairo_surface_destroy(view->backdrop);
    cairo_surface_destroy(view->still);
    token_press_release(&view->press);
    free(view->seen.sightings.items);
    free(view->likenesses);
    free(view);
}

network_options network_view_options(const network_view *view)
{
    return view->stage.options;
}

void network_view_configure(network_view *view, network_options options)
{
    const network_options old = view->stage.options;
    if (options.colouring != old.colouring || options.attribute != old.attribute)
        item_styles_choose(&view->stage.styles, options.colouring, options.attribute);
    view->outdated |= options.labels != old.labels;
    view->stage.options = options;
}

/* ---- The camera ---- */

static box window_in(box area)
{
    box_cut_bottom(&area, network_legend_height(area.width), 0);
    return box_inset(area, 2, 2);
}

static box stage_in(box window)
{
    return box_inset(window, 6, 4);
}

static bool arrange(network_view *view, box window)
{
    network_stage *stage = &view->stage;
    if (view->refolded) {
        diagram_release(&stage->plan);
        if (!folding_apply(&stage->folds) || !diagram_make(&stage->plan, &stage->folds.drawn))
            return false;
        view->refolded = false;
    }
    if (view->arranged.width > 0 && (!view->fitted || (window.width == view->arranged.width &&
                                                       window.height == view->arranged.height)))
        return true;
    view->outdated = true;
    const bool arranged = diagram_arrange(&stage->plan, stage_in(window));
    view->arranged = arranged ? window : (box){0};
    return arranged;
}

static void move_camera(network_view *view, point origin, double zoom)
{
    network_stage *stage = &view->stage;
    view->outdated |=
        origin.x != stage->origin.x || origin.y != stage->origin.y || zoom != stage->zoom;
    stage->origin = origin;
    stage->zoom = zoom;
}

static bool frame_in(network_view *view, box area)
{
    network_stage *stage = &view->stage;
    stage->window = window_in(area);
    if (!arrange(view, stage->window))
        return false;
    if (view->fitted) {
        const double zoom = diagram_zoom_to_fit(&stage->plan, stage_in(stage->window));
        const point middle = box_centre(stage->window), centre = box_centre(stage->plan.bounds);
        move_camera(view, (point){middle.x - zoom * centre.x, middle.y - zoom * centre.y}, zoom);
    }
    return true;
}

double network_view_zoom_in(const network_view *view, box area)
{
    diagram trial;
    const box room = stage_in(window_in(area));
    const bool made =
        diagram_make(&trial, &view->stage.folds.drawn) && diagram_arrange(&trial, room);
    const double zoom = made ? diagram_zoom_to_fit(&trial, room) : 0;
    diagram_release(&trial);
    return zoom;
}

void network_view_fit(network_view *view)
{
    view->fitted = true;
}

/* Some of the diagram always reaches the middle of the window. */
static void steer(network_view *view, point origin, double zoom)
{
    const box bounds = view->stage.plan.bounds;
    const point middle = box_centre(view->stage.window);
    if (view->arranged.width == 0)
        return;
    origin.x = fmax(middle.x - zoom * (bounds.x + bounds.width),
                    fmin(middle.x - zoom * bounds.x, origin.x));
    origin.y = fmax(middle.y - zoom * (bounds.y + bounds.height),
                    fmin(middle.y - zoom * bounds.y, origin.y));
    view->fitted = false;
    move_camera(view, origin, zoom);
}

void network_view_pan(network_view *view, double dx, double dy)
{
    steer(view, (point){view->stage.origin.x + dx, view->stage.origin.y + dy}, view->stage.zoom);
}

void network_view_zoom(network_view *view, double factor, point about)
{
    const network_stage *stage = &view->stage;
    const double farthest = diagram_zoom_to_fit(&stage->plan, stage_in(stage->window)) / 2;
    const double zoom = fmax(farthest, fmin(closest_zoom, stage->zoom * factor));
    steer(view, point_between(about, stage->origin, zoom / stage->zoom), zoom);
}

/* ---- Painting ---- */

static void draw_backdrop(pen with, const network_stage *stage, box area)
{
    canvas_fill(with.cr, box_inset(area, -1, -1), COLOUR_PAGE);
    canvas_fill_rounded(with.cr, area, 8, COLOUR_PANEL);
    cairo_save(with.cr);
    canvas_clip(with.cr, stage->window);
    backdrop_draw(with, stage);
    cairo_restore(with.cr);
}

static void draw_dot(cairo_t *cr, const network_stage *stage, size_t part, rgb colour)
{
    if (stage->plan.spots[part].type != SPOT_CELL || stage->plan.spots[part].track.count > 0)
        return;
    const double pixel = 1 / canvas_density(cr);
    const box dot = box_around(stage_point(stage, stage->plan.spots[part].centre),
                               fmax(pixel, 96 * stage->zoom), fmax(pixel, 52 * stage->zoom));
    const cairo_rectangle_int_t pixels = canvas_pixels(cr, dot);
    cairo_save(cr);
    cairo_identity_matrix(cr);
    canvas_fill(cr, (box){pixels.x, pixels.y, pixels.width, pixels.height}, colour);
    cairo_restore(cr);
}

static void draw_part(pen with, const network_stage *stage, size_t part, const likeness *look)
{
    const spot *at = &stage->plan.spots[part];
    if (stage_detail(stage) == DETAIL_DOTS) {
        draw_dot(with.cr, stage, part, look->colour);
        return;
    }
    const point centre = stage_point(stage, at->centre);
    cairo_save(with.cr);
    cairo_translate(with.cr, centre.x, centre.y);
    cairo_scale(with.cr, stage_is_group(stage, part) ? stage->zoom : at->facing * stage->zoom,
                stage->zoom);
    if (stage_is_group(stage, part))
        symbol_draw_group(with.cr, look);
    else if (at->type == SPOT_CELL)
        symbol_draw(with.cr, &stage->folds.nodes[part], look);
    cairo_restore(with.cr);
    if (*look->brief_caption)
        captions_draw(with, stage, part, look);
}

/* With `under`, only those that have changed, each over a fresh patch of it. */
static void draw_parts(network_view *view, pen with, cairo_surface_t *under)
{
    const network_stage *stage = &view->stage;
    const bool patches = under && stage_detail(stage) != DETAIL_DOTS;
    cairo_save(with.cr);
    canvas_clip(with.cr, stage->window);
    for (size_t part = 0; part < stage->folds.drawn.node_count; part++) {
        const box patch = stage_patch(stage, part);
        if (!box_overlaps(patch, stage->window))
            continue;
        likeness look;
        likeness_of(stage, part, &look);
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): likeness_of zeroes the padding */
        if (under && memcmp(&look, &view->likenesses[part], sizeof look) == 0)
            continue;
        memcpy(&view->likenesses[part], &look, sizeof look);
        cairo_save(with.cr);
        if (stage_detail(stage) != DETAIL_DOTS)
            canvas_clip(with.cr, patch);
        if (patches)
            canvas_paste(with.cr, under,
                         (cairo_rectangle_int_t){0, 0, view->pixels.width, view->pixels.height});
        draw_part(with, stage, part, &look);
        cairo_restore(with.cr);
    }
    cairo_restore(with.cr);
}

/* Draws on a layer in the coordinates of the drawing that it will be pasted into. */
static pen pen_on(cairo_surface_t *layer, pen with, cairo_rectangle_int_t pixels)
{
    cairo_matrix_t matrix;
    cairo_get_matrix(with.cr, &matrix);
    with.cr = cairo_create(layer);
    cairo_translate(with.cr, -pixels.x, -pixels.y);
    cairo_transform(with.cr, &matrix);
    return with;
}

static bool put_down(pen with)
{
    const bool drawn = cairo_status(with.cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(with.cr);
    return drawn;
}

static void size_layers(network_view *view, cairo_rectangle_int_t pixels)
{
    view->outdated |= memcmp(&pixels, &view->pixels, sizeof pixels) != 0;
    if (!view->still || pixels.width != view->pixels.width ||
        pixels.height != view->pixels.height) {
        cairo_surface_destroy(view->backdrop);
        cairo_surface_destroy(view->still);
        view->backdrop =
            cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels.width, pixels.height);
        view->still = cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels.width, pixels.height);
    }
    view->pixels = pixels;
}

static bool paint_in_layers(network_view *view, pen with, box area)
{
    const cairo_rectangle_int_t pixels = canvas_pixels(with.cr, area);
    size_layers(view, pixels);
    bool drawn = true;
    const pen above = pen_on(view->still, with, pixels);
    if (view->outdated) {
        const pen below = pen_on(view->backdrop, with, pixels);
        draw_backdrop(below, &view->stage, area);
        drawn = put_down(below);
        canvas_paste(above.cr, view->backdrop,
                     (cairo_rectangle_int_t){0, 0, pixels.width, pixels.height});
    }
    draw_parts(view, above, view->outdated ? NULL : view->backdrop);
    drawn &= put_down(above);
    view->outdated = !drawn;
    canvas_paste(with.cr, view->still, pixels);
    return drawn;
}

static bool paint_framed(network_view *view, pen with, box area)
{
    network_stage *stage = &view->stage;
    bool drawn = true;
    if (canvas_is_image(with.cr)) {
        drawn = paint_in_layers(view, with, area);
    } else {
        draw_backdrop(with, stage, area);
        draw_parts(view, with, NULL);
        view->outdated = true;
    }
    const double blink = fmod(blinks_a_second * fabs(stage->state->wall), 1) < 0.6 ? 1 : 0.35;
    cairo_save(with.cr);
    canvas_clip(with.cr, stage->window);
    view->blinks = !stage->options.average && alarms_draw(with.cr, stage, blink);
    view->blinks |= stage->state->message != NULL;
    traffic_survey(&view->seen, stage, blink);
    traffic_draw(&view->seen, with.cr, &view->press);
    cairo_restore(with.cr);
    network_legend_draw(with, box_cut_bottom(&area, network_legend_height(area.width), 0), stage);
    return drawn && !view->seen.failed;
}

bool network_view_paint(network_view *view, pen with, box area, const tableau *state)
{
    cairo_save(with.cr);
    canvas_clip(with.cr, area);
    bool drawn = true;
    const box room = stage_in(window_in(area));
    if (state->keyframe && room.width >= 1 && room.height >= 1) {
        view->stage.state = state;
        drawn = frame_in(view, area) && paint_framed(view, with, area);
        view->stage.state = NULL;
    } else {
        canvas_fill(with.cr, area, COLOUR_PAGE);
        canvas_fill_rounded(with.cr, area, 8, COLOUR_PANEL);
    }
    cairo_restore(with.cr);
    return drawn && cairo_status(with.cr) == CAIRO_STATUS_SUCCESS;
}

/* ---- Questions ---- */

network_hit network_view_hit(const network_view *view, point at)
{
    if (view->arranged.width == 0 || !box_holds(view->stage.window, at))
        return (network_hit){.group = NO_GROUP};
    return picking_at(&view->stage, &view->seen, at);
}

bool network_view_marked_at(const network_view *view, point *at)
{
    *at = view->seen.marked;
    return view->seen.has_marked;
}

bool network_view_place_of(const network_view *view, uint32_t node, point *at)
{
    if (view->arranged.width > 0)
        *at = stage_point(&view->stage,
                          view->stage.plan.spots[view->stage.folds.part_of[node]].centre);
    return view->arranged.width > 0;
}

bool network_view_blinks(const network_view *view)
{
    return view->blinks;
}

size_t network_view_group_count(const network_view *view)
{
    return view->stage.folds.groups.count;
}

const char *network_view_group_name(const network_view *view, size_t group)
{
    return view->stage.folds.groups.items[group].name;
}

bool network_view_is_folded(const network_view *view, size_t group)
{
    return view->stage.folds.groups.items[group].folded;
}

void network_view_fold(network_view *view, size_t group, bool folded)
{
    if (network_view_is_folded(view, group) == folded)
        return;
    view->stage.folds.groups.items[group].folded = folded;
    view->refolded = view->fitted = true;
    view->arranged = (box){0};
}

void network_view_draw_motion(const network_view *view, cairo_t *cr, const motion *moving,
                              double now)
{
    for (size_t i = 0; i < moving->count; i++) {
        const link_glide *item = motion_glide(moving, i);
        const glide_pose pose = glide_pose_at(item, now);
        point from, to;
        if (!pose.over && network_view_place_of(view, item->from, &from) &&
            network_view_place_of(view, item->to, &to))
            token_draw(cr, item_class_token(0), point_between(from, to, pose.along), 5, 1);
    }
}
