/* Arranges the panels, and draws those that are asked for. */
#include "draw/scene.h"

#include "draw/counters.h"
#include "draw/grid_view.h"
#include "draw/legend.h"
#include "draw/network_view.h"
#include "draw/plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double gap = 14, clock_height = 46, least_plot_height = 130;

typedef struct {
    box page, clock, map, network, counters, plot, legend;
} arrangement;

struct scene {
    const throng_scenery *scenery;
    const throng_sim_def *settings;
    const char *title;
    arrangement boxes;
    grid_view grid;
    network_view network;
    const char *units[]; /* of the gauges */
};

scene *scene_create(const throng_sim *sim, const char *title)
{
    const throng_scenery *scenery = throng_scenery_of(sim);
    const throng_sim_def *settings = throng_sim_settings(sim);
    scene *picture = calloc(1, sizeof *picture + scenery->gauge_count * sizeof(const char *));
    if (!picture)
        return NULL;
    *picture = (scene){.scenery = scenery, .settings = settings, .title = title};
    for (size_t i = 0; i < scenery->gauge_count; i++)
        if (throng_metric_describe(sim, scenery->gauges[i].metric).time_power == 1)
            picture->units[i] = settings->time_unit;
    if (scenery->node_count > 0 && !network_view_make(&picture->network, scenery)) {
        scene_destroy(picture);
        return NULL;
    }
    picture->network.time_unit = settings->time_unit;
    return picture;
}

void scene_destroy(scene *picture)
{
    if (!picture)
        return;
    grid_view_release(&picture->grid);
    network_view_release(&picture->network);
    free(picture);
}

/* Both arrangements return what is left for the map and the network. */
static box arrange_sidebar(arrangement *boxes, pen with, const throng_scenery *scenery, box body)
{
    if (scenery->gauge_count == 0 && scenery->width == 0)
        return body;
    /* On a small page the map can shrink and stay legible, which words cannot. */
    const double width = fmax(fmin(400, body.width * 0.31), fmin(352, body.width * 0.47));
    box side = box_cut_right(&body, round(width), 20);
    boxes->counters =
        box_cut_top(&side, counters_height(scenery, side.width, side.height / 3), gap);
    const bool plotted = plot_has_curves(scenery);
    if (scenery->width > 0) {
        const double room = side.height - (plotted ? least_plot_height + gap : 0);
        boxes->legend =
            box_cut_bottom(&side, legend_height(with, scenery, side.width, fmax(0, room)), gap);
    }
    if (plotted)
        boxes->plot = box_cut_top(&side, 1.3 * side.width, gap);
    if (side.height > 0)
        boxes->legend.y = side.y;
    return body;
}

static box arrange_footer(arrangement *boxes, const throng_scenery *scenery, box body)
{
    if (plot_has_curves(scenery)) {
        boxes->plot =
            box_cut_bottom(&body, round(fmax(least_plot_height, body.height * 0.29)), gap);
        boxes->counters = box_cut_left(&boxes->plot, round(body.width * 0.38), gap);
    } else if (scenery->gauge_count > 0) {
        boxes->counters =
            box_cut_bottom(&body, counters_height(scenery, body.width, body.height), gap);
    }
    return body;
}

void scene_arrange(scene *picture, pen with, box area)
{
    const throng_scenery *scenery = picture->scenery;
    arrangement beside = {.page = area};
    box body = box_inset(area, 20, 12);
    beside.clock = box_cut_top(&body, clock_height, gap);
    arrangement below = beside;

    box stage = arrange_sidebar(&beside, with, scenery, body);
    if (scenery->node_count > 0)
        beside.network = box_cut_bottom(
            &stage, scenery->width > 0 ? round(stage.height * 0.4) : stage.height, 6);
    if (scenery->width > 0)
        beside.map = stage;
    picture->boxes = beside;

    /* A network alone takes the whole width, unless height serves it much better. */
    if (scenery->node_count > 0 && scenery->width == 0) {
        below.network = arrange_footer(&below, scenery, body);
        if (network_view_zoom_in(&picture->network, below.network) >=
            0.85 * fmin(1, network_view_zoom_in(&picture->network, beside.network)))
            picture->boxes = below;
    }
}

box scene_box(const scene *picture, scene_part part)
{
    const arrangement *boxes = &picture->boxes;
    switch (part) {
    case SCENE_CLOCK:
        return boxes->clock;
    case SCENE_MAP:
        return boxes->map;
    case SCENE_NETWORK:
        return boxes->network;
    case SCENE_COUNTERS:
        return boxes->counters;
    case SCENE_PLOT:
        return boxes->plot;
    case SCENE_PAGE:
    case SCENE_ALL:
        break;
    }
    return boxes->page;
}

static bool differ(const void *a, const void *b, size_t size)
{
    return size > 0 && memcmp(a, b, size) != 0;
}

scene_parts scene_changes(const scene *picture, const throng_keyframe *before,
                          const throng_keyframe *after)
{
    if (!before)
        return SCENE_ALL;
    const throng_scenery *scenery = picture->scenery;
    const size_t cells = (size_t)after->columns * (size_t)after->rows;
    scene_parts parts = 0;
    if (before->time != after->time || before->final != after->final)
        parts |= SCENE_CLOCK | SCENE_PLOT;
    if (before->threads != after->threads || !before->deadlock != !after->deadlock)
        parts |= SCENE_CLOCK;
    if (differ(before->gauges, after->gauges, scenery->gauge_count * sizeof(double)))
        parts |= SCENE_COUNTERS | SCENE_PLOT;
    if (differ(before->looks, after->looks, cells) || differ(before->ground, after->ground, cells))
        parts |= SCENE_MAP;
    if (differ(before->nodes, after->nodes, scenery->node_count * sizeof(throng_node_state)))
        parts |= SCENE_NETWORK;
    return parts;
}

static bool draw_part(scene *picture, pen with, const throng_keyframe *frame, scene_part part)
{
    const box area = scene_box(picture, part);
    if (part != SCENE_NETWORK) {
        canvas_colour(with.cr, COLOUR_PAGE);
        cairo_paint(with.cr);
    }
    switch (part) {
    case SCENE_MAP:
        return grid_view_draw(&picture->grid, with, area, picture->scenery, frame);
    case SCENE_NETWORK:
        return network_view_draw(&picture->network, with, area, frame);
    case SCENE_CLOCK:
        clock_draw(with, area, picture->title, picture->settings, frame);
        break;
    case SCENE_COUNTERS:
        counters_draw(with, area, picture->scenery, picture->units, frame);
        break;
    case SCENE_PLOT:
        plot_draw(with, area, picture->scenery, picture->settings, frame);
        break;
    case SCENE_PAGE:
    case SCENE_ALL:
        if (picture->boxes.legend.height > 0)
            legend_draw(with, picture->boxes.legend, picture->scenery);
        break;
    }
    return true;
}

bool scene_draw(scene *picture, pen with, const throng_keyframe *frame, scene_parts parts)
{
    bool drawn = true;
    for (scene_parts part = SCENE_PAGE; drawn && part < SCENE_ALL; part <<= 1) {
        const box area = scene_box(picture, (scene_part)part);
        if (!(parts & part) || area.width < 1 || area.height < 1)
            continue;
        cairo_save(with.cr);
        canvas_clip(with.cr, area);
        drawn = draw_part(picture, with, frame, (scene_part)part);
        cairo_restore(with.cr);
    }
    return drawn && cairo_status(with.cr) == CAIRO_STATUS_SUCCESS;
}

void scene_draw_motion(const scene *picture, cairo_t *cr, const motion *moving, double now)
{
    cairo_save(cr);
    canvas_clip(cr, picture->boxes.network);
    network_view_draw_motion(&picture->network, cr, moving, now);
    cairo_restore(cr);
}
