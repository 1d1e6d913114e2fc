/* The whole face of the window: it passes input to the widgets, the camera and the commands, and
 * keeps a picture of which only the changed parts are drawn again. It needs no SDL. */
#ifndef SCREEN_PAINTER_H
#define SCREEN_PAINTER_H

#include "draw/digest.h"
#include "screen/camera_input.h"
#include "screen/panels.h"
#include "screen/toolbar.h"

typedef struct {
    console *desk;
    ui face; /* its pen draws onto `still` */
    toolbar bar;
    drawer side;
    camera_grip grip;

    cairo_surface_t *still;
    window_layout layout;
    zone_map zones;
    uint64_t updates;

    /* What the still picture shows, and what of it is out of date. */
    uint64_t runs, keyframes, events;
    scene_digest shown;
    throng_time clock;
    bool dark, was_moving;
    bool arranged, toolbar_outdated, drawer_outdated;
    scene_parts outdated;
    double plot_due, stirred_at;
} painter;

/* Each function with a result is false if memory runs out. Release it either way. */
bool painter_make(painter *artist, console *desk);
void painter_release(painter *artist);
/* Makes it, and opens its console on a run of the model. After a failure, which sets `error`, there
 * is nothing to release and the model has not run. */
bool painter_open(painter *artist, console *desk, throng_model *model,
                  const screen_options *options, mailbox *inbox, throng_error *error);

/* Does nothing if that is its size already. */
bool painter_resize(painter *artist, int width, int height);
/* After a resize. Its place is in pixels. */
void painter_obey(painter *artist, input event);
/* Advances the console to `now`, and brings the still picture up to date. */
bool painter_refresh(painter *artist, meter_reading meter, double now);
/* After a refresh. */
void painter_show(painter *artist, double now, showing *into);

#endif
