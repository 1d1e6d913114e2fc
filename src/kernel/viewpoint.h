/* Looking at a grid from one of its sides. */
#ifndef KERNEL_VIEWPOINT_H
#define KERNEL_VIEWPOINT_H

#include "throng/watch.h"

/* The grid's size as that side sees it. */
throng_place viewpoint_size(const throng_scenery *scene, throng_side side);
/* The nearest that the grid has. One layer is only seen from above. */
throng_viewpoint viewpoint_within(const throng_scenery *scene, throng_viewpoint wanted);
/* How many planes lie between a place and the viewer, from where it is `seen`. */
static inline int64_t planes_before(throng_side side, int32_t planes, throng_place seen)
{
    return side == THRONG_FROM_SOUTH ? planes - 1 - seen.z : seen.z;
}

/* Before the run: what throng_usual_focus has. */
void viewpoint_make_usual(throng_sim *sim, throng_viewpoint viewpoint, size_t ground);
/* Fills frame->land. */
void viewpoint_paint_land(const throng_scenery *scene, throng_keyframe *frame);

#endif
