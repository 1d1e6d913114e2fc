/* Looking at a grid from one of its sides. */
#ifndef KERNEL_VIEWPOINT_H
#define KERNEL_VIEWPOINT_H

#include "throng/watch.h"

/* The grid's size as that side sees it. */
throng_place viewpoint_size(const throng_scenery *scene, throng_side side);
/* The nearest that the grid has. One layer is only seen from above. */
throng_viewpoint viewpoint_within(const throng_scenery *scene, throng_viewpoint wanted);
/* Fills frame->land. */
void viewpoint_paint_land(const throng_scenery *scene, throng_keyframe *frame);

#endif
