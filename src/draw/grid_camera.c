/* Pans, zooms and fits the map, and never lets it leave the grid. */
#include "draw/grid_camera.h"

#include "base/compare.h"

#include <math.h>

/* In units of drawing. */
static const double largest_cell = 96, thickest_layer = 96, least_for_glyphs = 13,
                    pointer_reach = 7;
/* The share of the view, each way from its middle, in which a followed creature moves freely. */
static const double leash = 0.3;

static double cell_that_fits(box area, double columns, double rows)
{
    return fmin(largest_cell, fmin(area.width / columns, area.height / rows));
}

/* The middle of a location, in cells. */
static point cell_at(const throng_keyframe *frame, throng_place place)
{
    const throng_place seen = throng_project(frame->viewpoint.side, place);
    const int32_t column = seen.x / frame->scale, row = seen.y / frame->scale;
    return (point){column + 0.5, row + 0.5};
}

static void follow(grid_options *options, box area, const throng_keyframe *frame)
{
    const throng_report *report = frame->report;
    if (!options->follows || !report || !report->found || report->role != THRONG_ROLE_CREATURE)
        return;
    const point at = cell_at(frame, report->place);
    const point slack = {leash * area.width / options->cell, leash * area.height / options->cell};
    options->centre.x = clamp(options->centre.x, at.x - slack.x, at.x + slack.x);
    options->centre.y = clamp(options->centre.y, at.y - slack.y, at.y + slack.y);
}

void grid_camera_aim(grid_view *view, box area, const throng_scenery *scenery,
                     const throng_keyframe *frame)
{
    grid_options *options = &view->options;
    const bool from_above = frame->viewpoint.side == THRONG_FROM_ABOVE;
    if (options->side != frame->viewpoint.side) {
        options->side = frame->viewpoint.side;
        options->steered = false;
        view->framed = (region){0};
    }
    if (!options->steered) {
        view->framed = framing_follow(view->framed, scenery, frame);
        const region wanted = framing_fill(view->framed, frame, area.width / area.height);
        options->centre = (point){wanted.x + wanted.columns / 2.0, wanted.y + wanted.rows / 2.0};
        options->cell = cell_that_fits(area, wanted.columns, wanted.rows);
    }
    const double least = fmax(cell_that_fits(area, frame->columns, frame->rows),
                              options->characters ? least_for_glyphs : 0);
    const double cell = options->cell = clamp(options->cell, least, largest_cell);
    if (options->steered || options->characters)
        follow(options, area, frame);

    view->scale = frame->scale;
    view->row_height =
        from_above ? cell : fmax(cell, fmin(area.height / frame->rows, thickest_layer));
    const point span = {fmin(frame->columns, area.width / cell),
                        fmin(frame->rows, area.height / view->row_height)};
    view->origin = (point){clamp(options->centre.x - span.x / 2, 0, frame->columns - span.x),
                           clamp(options->centre.y - span.y / 2, 0, frame->rows - span.y)};
    options->centre = (point){view->origin.x + span.x / 2, view->origin.y + span.y / 2};
    view->area = area;
    view->map = box_inset(area, (area.width - fmax(2, cell * span.x)) / 2,
                          (area.height - fmax(2, view->row_height * span.y)) / 2);
    const int32_t x = (int32_t)(view->origin.x + 1e-6), y = (int32_t)(view->origin.y + 1e-6);
    view->shown = (region){x, y, (int32_t)ceil(view->origin.x + span.x - 1e-6) - x,
                           (int32_t)ceil(view->origin.y + span.y - 1e-6) - y};
}

point grid_camera_locate(const grid_view *view, const throng_keyframe *frame, throng_place place)
{
    const point at = cell_at(frame, place);
    return (point){view->map.x + (at.x - view->origin.x) * view->options.cell,
                   view->map.y + (at.y - view->origin.y) * view->row_height};
}

void grid_view_pan(grid_view *view, point by)
{
    grid_options *options = &view->options;
    if (options->cell <= 0)
        return;
    options->steered = true;
    options->centre.x -= by.x / options->cell;
    options->centre.y -= by.y / options->cell;
}

void grid_view_zoom(grid_view *view, point about, double factor)
{
    grid_options *options = &view->options;
    const point middle = box_centre(view->area), off = {about.x - middle.x, about.y - middle.y};
    const double cell =
        clamp(options->cell * factor, options->characters ? least_for_glyphs : 0, largest_cell);
    grid_view_pan(view, (point){-off.x, -off.y});
    options->cell = options->cell > 0 ? cell : 0;
    grid_view_pan(view, off);
}

void grid_view_fit(grid_view *view, const throng_keyframe *frame)
{
    grid_options *options = &view->options;
    options->steered = !options->steered && !options->characters &&
                       (view->shown.columns < frame->columns || view->shown.rows < frame->rows);
    options->cell = cell_that_fits(view->area, frame->columns, frame->rows);
}

throng_target grid_view_target(const grid_view *view, const throng_keyframe *frame, point at)
{
    if (!box_holds(view->map, at))
        return (throng_target){0};
    const double cell = view->options.cell;
    const double x = (view->origin.x + (at.x - view->map.x) / cell) * frame->scale;
    const double y = (view->origin.y + (at.y - view->map.y) / view->row_height) * frame->scale;
    const throng_place seen = {(int32_t)fmin(x, INT32_MAX), (int32_t)fmin(y, INT32_MAX), 0};
    return (throng_target){.role = THRONG_ROLE_CREATURE,
                           .place = throng_unproject(frame->viewpoint.side, seen),
                           .viewpoint = frame->viewpoint,
                           .radius = (int32_t)fmin(ceil(pointer_reach / cell) * frame->scale, 1e6)};
}
