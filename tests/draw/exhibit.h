/* The network view of a real run, painted on an easel. */
#ifndef DRAW_EXHIBIT_H
#define DRAW_EXHIBIT_H

#include "draw/easel.h"
#include "draw/network_drawing.h"
#include "support/trial.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 1000, HEIGHT = 400 };
static const box exhibit_area = {0, 0, WIDTH, HEIGHT};

/* The end of a run, on an easel. */
typedef struct {
    trial run;
    throng_keyframe *frame;
    shown_state *state;
    network_view *view;
    pen with;
    cairo_surface_t *image;
} exhibit;

static inline void paint(const exhibit *shown)
{
    assert_true(network_view_paint(shown->view, shown->with, exhibit_area, shown->state));
    cairo_surface_flush(shown->image);
}

static inline exhibit exhibit_for(trial run)
{
    exhibit shown = {.run = run};
    const throng_scenery *scenery = throng_scenery_of(shown.run.sim);
    shown.frame = throng_keyframe_make(shown.run.sim);
    shown.state = shown_state_create(scenery);
    shown.view = network_view_create(scenery, "s");
    assert_true(shown.frame && shown.state && shown.view);
    shown_state_load(shown.state, shown.frame);
    shown.with = easel_open(WIDTH, HEIGHT);
    shown.image = cairo_get_target(shown.with.cr);
    paint(&shown);
    return shown;
}

static inline exhibit exhibit_of(const char *model, const char *until)
{
    return exhibit_for(trial_run(model, (trial_setup){THRONG_FIBERS, .set = {until}}));
}

static inline void take_down(exhibit shown)
{
    easel_close(shown.with);
    network_view_destroy(shown.view);
    shown_state_destroy(shown.state);
    throng_keyframe_free(shown.frame);
    trial_end(shown.run);
}

static inline uint32_t node_named(const exhibit *shown, const char *name)
{
    uint32_t node = 0;
    while (strcmp(shown->state->scenery->nodes[node].name, name) != 0)
        assert_true(++node < shown->state->scenery->node_count);
    return node;
}

/* `dx` and `dy` are in the symbol's coordinates, and hold while the view is fitted. */
static inline point near(const exhibit *shown, const char *name, double dx, double dy)
{
    const double zoom = network_view_zoom_in(shown->view, exhibit_area);
    point at;
    assert_true(network_view_place_of(shown->view, node_named(shown, name), &at));
    dx += station_shift(&shown->state->scenery->nodes[node_named(shown, name)]);
    return (point){at.x + dx * zoom, at.y + dy * zoom};
}

static inline rgb colour_near(const exhibit *shown, const char *name, double dx, double dy)
{
    return pixel_of(shown->image, near(shown, name, dx, dy));
}

static inline int count_colour(const exhibit *shown, rgb colour)
{
    return pixels_in(shown->image, (box){0, 0, WIDTH, HEIGHT - 30}, colour);
}

#endif
