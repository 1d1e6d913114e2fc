/* Draws those parts of a scene that are asked for. */
#include "draw/scene.h"

#include "draw/arrangement.h"
#include "draw/charts.h"
#include "draw/clock.h"
#include "draw/counters.h"
#include "draw/legend.h"

#include <stdlib.h>

struct scene {
    const throng_scenery *scenery;
    const throng_sim_def *settings;
    const char *title;
    page_contents contents;
    arrangement boxes;
    grid_view grid;
    network_view *network;
    shown_state *still; /* for drawing a network from a keyframe alone */
    const shown_state *playing;
    throng_time clock;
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
    for (size_t i = 0; i < scenery->gauge_count; i++) {
        const throng_metric metric = scenery->gauges[i].metric;
        picture->units[i] = throng_metric_describe(sim, metric).time_power == 1
                                ? settings->time_unit
                                : throng_scenery_unit(scenery, metric);
    }
    if (scenery->node_count > 0) {
        picture->network = network_view_create(scenery, settings->time_unit);
        picture->still = shown_state_create(scenery);
        if (!picture->network || !picture->still) {
            scene_destroy(picture);
            return NULL;
        }
    }
    picture->contents = (page_contents){scenery, .charts = 1};
    if (picture->network && scenery->width == 0)
        picture->contents.wants_width = arrangement_wants_width(
            scenery, picture->network, (box){0, 0, SCENE_WIDTH, SCENE_HEIGHT});
    return picture;
}

void scene_destroy(scene *picture)
{
    if (!picture)
        return;
    grid_view_release(&picture->grid);
    network_view_destroy(picture->network);
    shown_state_destroy(picture->still);
    free(picture);
}

grid_view *scene_grid(scene *picture)
{
    return picture->scenery->width > 0 ? &picture->grid : NULL;
}

network_view *scene_network(scene *picture)
{
    return picture->network;
}

void scene_play(scene *picture, const shown_state *state, throng_time clock)
{
    picture->playing = state && state->keyframe ? state : NULL;
    picture->clock = clock;
}

void scene_arrange(scene *picture, pen with, box area)
{
    picture->contents.glyphs = picture->grid.options.characters;
    picture->boxes = arrangement_for(with, area, picture->contents);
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

static bool draw_part(scene *picture, pen with, const throng_keyframe *frame, scene_part part)
{
    const box area = scene_box(picture, part);
    if (part == SCENE_NETWORK && !picture->playing)
        shown_state_load(picture->still, frame);
    if (part != SCENE_NETWORK) {
        canvas_colour(with.cr, COLOUR_PAGE);
        cairo_paint(with.cr);
    }
    switch (part) {
    case SCENE_MAP:
        return grid_view_draw(&picture->grid, with, area, picture->scenery, frame);
    case SCENE_NETWORK:
        return network_view_paint(picture->network, with, area,
                                  picture->playing ? picture->playing : picture->still);
    case SCENE_CLOCK:
        clock_draw(with, area, picture->title, picture->settings, frame,
                   picture->playing ? picture->clock : frame->time);
        break;
    case SCENE_COUNTERS:
        counters_draw(with, area, picture->scenery, picture->units, frame,
                      scene_network(picture) ? picture->playing : NULL);
        break;
    case SCENE_PLOT:
        charts_draw(with, area, picture->scenery, picture->settings, frame);
        break;
    case SCENE_PAGE:
    case SCENE_ALL:
        if (picture->boxes.legend.height > 0)
            legend_draw(with, picture->boxes.legend, picture->scenery, picture->contents.glyphs,
                        frame->ground_shown, &frame->ground_ends);
        break;
    }
    return true;
}

bool scene_draw(scene *picture, pen with, const throng_keyframe *frame, scene_parts parts)
{
    if (parts & SCENE_PAGE) {
        picture->contents.charts = charts_count(frame);
        scene_arrange(picture, with, picture->boxes.page);
    }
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
