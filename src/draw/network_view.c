/* Keeps the camera, and paints in turn the layers, the alarms, the items and the legend. */
#include "draw/network_view.h"

#include "base/compare.h"
#include "draw/alarms.h"
#include "draw/faulty_loop.h"
#include "draw/highlight.h"
#include "draw/network_layers.h"
#include "draw/network_legend.h"
#include "draw/ornaments.h"
#include "draw/picking.h"
#include "draw/readings.h"

#include <math.h>
#include <stdlib.h>

static const double blinks_a_second = 1.6, closest_zoom = 6, legible_zoom = 0.55;

struct network_view {
    network_drawing drawing;
    bool fitted;   /* the camera follows the area */
    bool refolded; /* the diagram must be made anew */
    box arranged;  /* the window that it was last arranged for; empty if none */
    bool blinks;
    bool faulted; /* it has opened the groups that hide a faulty loop */

    size_t picture_count;
    network_layers layers;
    traffic seen;
    token_press press;
};

network_view *network_view_create(const throng_scenery *scenery, const char *time_unit)
{
    network_view *view = calloc(1, sizeof *view);
    if (!view)
        return NULL;
    network_drawing *drawing = &view->drawing;
    drawing->time_unit = time_unit;
    drawing->options.labels = true;
    drawing->zoom = 1;
    view->fitted = true;
    drawing->pictures = calloc(scenery->ornament_count + 1, sizeof(cairo_surface_t *));
    view->picture_count = drawing->pictures ? scenery->ornament_count : 0;
    for (size_t i = 0; i < view->picture_count; i++)
        drawing->pictures[i] =
            picture_decode(scenery->ornaments[i].png, scenery->ornaments[i].png_size);
    if (drawing->pictures && network_layers_make(&view->layers, scenery->node_count) &&
        folding_make(&drawing->folds, scenery) &&
        diagram_make(&drawing->plan, &drawing->folds.drawn) &&
        item_styles_make(&drawing->styles, scenery))
        return view;
    network_view_destroy(view);
    return NULL;
}

void network_view_destroy(network_view *view)
{
    if (!view)
        return;
    for (size_t i = 0; i < view->picture_count; i++)
        cairo_surface_destroy(view->drawing.pictures[i]);
    free(view->drawing.pictures);
    diagram_release(&view->drawing.plan);
    folding_release(&view->drawing.folds);
    item_styles_release(&view->drawing.styles);
    network_layers_release(&view->layers);
    token_press_release(&view->press);
    free(view->seen.sightings.items);
    free(view);
}

network_options network_view_options(const network_view *view)
{
    return view->drawing.options;
}

void network_view_configure(network_view *view, network_options options)
{
    const network_options old = view->drawing.options;
    if (options.colouring != old.colouring || options.attribute != old.attribute)
        item_styles_choose(&view->drawing.styles, options.colouring, options.attribute);
    view->layers.outdated |= options.labels != old.labels || options.average != old.average;
    view->drawing.options = options;
}

/* ---- The camera ---- */

static box window_in(box area)
{
    box_cut_bottom(&area, network_legend_height(area.width), 0);
    return box_inset(area, 2, 2);
}

static box room_in(box window)
{
    return box_inset(window, 6, 4);
}

static bool arrange(network_view *view, box window)
{
    network_drawing *drawing = &view->drawing;
    if (view->refolded) {
        diagram_release(&drawing->plan);
        if (!folding_apply(&drawing->folds) || !diagram_make(&drawing->plan, &drawing->folds.drawn))
            return false;
        view->refolded = false;
    }
    if (view->arranged.width > 0 && (!view->fitted || (window.width == view->arranged.width &&
                                                       window.height == view->arranged.height)))
        return true;
    view->layers.outdated = true;
    const bool arranged = diagram_arrange(&drawing->plan, room_in(window));
    view->arranged = arranged ? window : (box){0};
    return arranged;
}

static void move_camera(network_view *view, point origin, double zoom)
{
    network_drawing *drawing = &view->drawing;
    view->layers.outdated |=
        origin.x != drawing->origin.x || origin.y != drawing->origin.y || zoom != drawing->zoom;
    drawing->origin = origin;
    drawing->zoom = zoom;
}

static void reveal_fault(network_view *view)
{
    const folding *folds = &view->drawing.folds;
    view->faulted = true;
    for (uint32_t node = (uint32_t)throng_station_count(folds->whole);
         node < folds->whole->node_count; node++)
        for (size_t group = folds->group_of[node];
             drawing_block(&view->drawing, node)->faulty && group != NO_GROUP;
             group = folds->groups.items[group].parent)
            network_view_fold(view, group, false);
}

/* A faulty loop leaves room for its notice, and is shown alone where the whole could not be read.
 */
static void fit_camera(network_view *view)
{
    const network_drawing *drawing = &view->drawing;
    const char *fault = drawing->state->keyframe->fault;
    box room = room_in(drawing->window), shown = drawing->plan.bounds;
    if (fault)
        box_cut_bottom(&room, fmin(FAULT_NOTICE_ROOM, room.height / 2), 0);
    double zoom = diagram_zoom_to_fit(&drawing->plan, room);
    if (fault && zoom < legible_zoom) {
        shown = box_inset(faulty_loop_bounds(drawing), -NODE_WIDTH / 2.0, -LANE_HEIGHT);
        zoom = fmin(1, fmin(room.width / shown.width, room.height / shown.height));
    }
    const point middle = box_centre(room), centre = box_centre(shown);
    move_camera(view, (point){middle.x - zoom * centre.x, middle.y - zoom * centre.y}, zoom);
}

static bool frame_in(network_view *view, box area)
{
    network_drawing *drawing = &view->drawing;
    drawing->window = window_in(area);
    if (drawing->state->keyframe->fault && !view->faulted)
        reveal_fault(view);
    if (!arrange(view, drawing->window))
        return false;
    if (view->fitted)
        fit_camera(view);
    return true;
}

double network_view_zoom_in(const network_view *view, box area)
{
    diagram trial;
    const box room = room_in(window_in(area));
    const bool made =
        diagram_make(&trial, &view->drawing.folds.drawn) && diagram_arrange(&trial, room);
    const double zoom = made ? diagram_size_in(&trial, room) : 0;
    diagram_release(&trial);
    return zoom;
}

void network_view_fit(network_view *view)
{
    view->fitted = true;
}

/* Some of the diagram always reaches the middle of the window. */
void network_view_take_camera(network_view *view, const network_view *other)
{
    view->fitted = other->fitted;
    move_camera(view, other->drawing.origin, other->drawing.zoom);
}

static void steer(network_view *view, point origin, double zoom)
{
    const box bounds = view->drawing.plan.bounds;
    const point middle = box_centre(view->drawing.window);
    if (view->arranged.width == 0)
        return;
    origin.x =
        clamp(origin.x, middle.x - zoom * (bounds.x + bounds.width), middle.x - zoom * bounds.x);
    origin.y =
        clamp(origin.y, middle.y - zoom * (bounds.y + bounds.height), middle.y - zoom * bounds.y);
    view->fitted = false;
    move_camera(view, origin, zoom);
}

void network_view_pan(network_view *view, double dx, double dy)
{
    steer(view, (point){view->drawing.origin.x + dx, view->drawing.origin.y + dy},
          view->drawing.zoom);
}

void network_view_zoom(network_view *view, double factor, point about)
{
    const network_drawing *drawing = &view->drawing;
    const double farthest = diagram_zoom_to_fit(&drawing->plan, room_in(drawing->window)) / 2;
    const double zoom = clamp(drawing->zoom * factor, farthest, closest_zoom);
    steer(view, point_between(about, drawing->origin, zoom / drawing->zoom), zoom);
}

/* ---- Painting ---- */

static bool paint_framed(network_view *view, pen with, box area)
{
    network_drawing *drawing = &view->drawing;
    const bool drawn = network_layers_paint(&view->layers, drawing, with, area);
    /* The end of a run stands still, and a video must not close on the dim half of a blink. */
    const bool steady = drawing->state->keyframe->final;
    const double blink =
        steady || fmod(blinks_a_second * fabs(drawing->state->wall), 1) < 0.6 ? 1 : 0.35;
    cairo_save(with.cr);
    canvas_clip(with.cr, drawing->window);
    readings_draw_flows(with.cr, drawing);
    faulty_loop_trace(with.cr, drawing);
    readings_draw(with, drawing, &view->layers.labels);
    view->blinks = !drawing->options.average &&
                   alarms_draw(with.cr, drawing, &view->layers.labels, blink) && !steady;
    view->blinks |= drawing->state->message != NULL;
    highlight_draw(with.cr, drawing);
    traffic_survey(&view->seen, drawing, blink);
    traffic_draw(&view->seen, with.cr, &view->press);
    faulty_loop_explain(with, drawing);
    cairo_restore(with.cr);
    network_legend_draw(with, box_cut_bottom(&area, network_legend_height(area.width), 0), drawing);
    return drawn && !view->seen.failed;
}

bool network_view_paint(network_view *view, pen with, box area, const shown_state *state)
{
    cairo_save(with.cr);
    canvas_clip(with.cr, area);
    bool drawn = true;
    const box room = room_in(window_in(area));
    if (state->keyframe && room.width >= 1 && room.height >= 1) {
        view->drawing.state = state;
        drawn = frame_in(view, area) && paint_framed(view, with, area);
        view->drawing.state = NULL;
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
    if (view->arranged.width == 0 || !box_holds(view->drawing.window, at))
        return (network_hit){.group = NO_GROUP};
    return picking_at(&view->drawing, &view->seen, at);
}

bool network_view_marked_at(const network_view *view, point *at)
{
    *at = view->seen.marked;
    return view->seen.has_marked;
}

bool network_view_place_of(const network_view *view, uint32_t node, point *at)
{
    if (view->arranged.width > 0)
        *at = drawing_point(&view->drawing,
                            view->drawing.plan.spots[view->drawing.folds.part_of[node]].centre);
    return view->arranged.width > 0;
}

bool network_view_blinks(const network_view *view)
{
    return view->blinks;
}

size_t network_view_group_count(const network_view *view)
{
    return view->drawing.folds.groups.count;
}

const char *network_view_group_name(const network_view *view, size_t group)
{
    return view->drawing.folds.groups.items[group].name;
}

bool network_view_is_folded(const network_view *view, size_t group)
{
    return view->drawing.folds.groups.items[group].folded;
}

void network_view_fold(network_view *view, size_t group, bool folded)
{
    if (network_view_is_folded(view, group) == folded)
        return;
    view->drawing.folds.groups.items[group].folded = folded;
    view->refolded = view->fitted = true;
    view->arranged = (box){0};
}
