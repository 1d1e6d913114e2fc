/* The whole picture of a simulation, for a window or a file. It reads only what is fixed before
 * the run, and keyframes. Use a scene from one thread at a time. */
#ifndef DRAW_SCENE_H
#define DRAW_SCENE_H

#include "draw/grid_view.h"
#include "draw/network_view.h"
#include "throng/sim.h"

/* The size that the scene is designed for. It adapts to others. */
enum { SCENE_WIDTH = 1280, SCENE_HEIGHT = 720 };

typedef struct scene scene;

/* Each part has a box of its own, and can be drawn again without the others. */
typedef enum {
    SCENE_PAGE = 1 << 0, /* the background and the legend; it blanks all other parts */
    SCENE_CLOCK = 1 << 1,
    SCENE_MAP = 1 << 2,
    SCENE_NETWORK = 1 << 3,
    SCENE_COUNTERS = 1 << 4,
    SCENE_PLOT = 1 << 5,
    SCENE_ALL = (1 << 6) - 1
} scene_part;
typedef unsigned scene_parts;

/* Before the run or after it. The arguments must outlive the scene. NULL if memory runs out. */
scene *scene_create(const throng_sim *sim, const char *title);
void scene_destroy(scene *picture);

/* Shares out an area among the parts. Draw them all after it, which may share it out again to suit
 * the keyframe's plots. */
void scene_arrange(scene *picture, pen with, box area);
/* Empty if the model has no such part. */
box scene_box(const scene *picture, scene_part part);

/* For their options and cameras. NULL if the model has no such part. After a change of the grid's
 * mode, draw all parts. */
grid_view *scene_grid(scene *picture);
network_view *scene_network(scene *picture);

/* From now on the network shows this state, which must outlast each drawing, and the clock this
 * time. Until then, and with NULL, both show the keyframe. */
void scene_play(scene *picture, const shown_state *state, throng_time clock);

/* False if memory runs out. */
bool scene_draw(scene *picture, pen with, const throng_keyframe *frame, scene_parts parts);

#endif
