/* Composes the window's frames. A still picture is kept, and only its changed parts are drawn
 * again; a frame is a copy of it with whatever moves on top. */
#ifndef SCREEN_PAINTER_H
#define SCREEN_PAINTER_H

#include "draw/scene.h"
#include "screen/toolbar.h"

/* One slot of the triple buffer. Start with it zeroed, and destroy the image at the end. */
typedef struct {
    cairo_surface_t *image;
    uint64_t version; /* frames of one version differ only within the next two */
    cairo_rectangle_int_t clock, heartbeat;
    uint64_t updates; /* grows when the model's state or its moving items change */
    uint64_t rests;   /* grows after each time when no frame was due */
} frame;

typedef struct {
    scene *picture;
    pen with; /* onto `still` */
    cairo_surface_t *still;
    window_layout layout;
    throng_keyframe *keyframe;
    scene_parts outdated;
    double plot_due;
    toolbar_state toolbar;
    bool was_moving;
    uint64_t version, updates;
} painter;

/* Each function with a result is false if memory runs out. Release it either way. */
bool painter_make(painter *artist, const throng_sim *sim, const char *title);
void painter_release(painter *artist);

/* Does nothing if that is its size already. */
bool painter_resize(painter *artist, int width, int height);
/* Takes over the keyframe. */
void painter_show(painter *artist, throng_keyframe *keyframe);
/* Brings the still picture up to date. While `hurried`, the plot may lag a little. */
bool painter_refresh(painter *artist, const toolbar_state *toolbar, bool hurried, double now);
bool painter_compose(painter *artist, frame *into, const motion *moving, double now);

#endif
