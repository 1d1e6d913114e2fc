/* Chooses the part of a grid that is worth showing. */
#ifndef DRAW_FRAMING_H
#define DRAW_FRAMING_H

#include "throng/watch.h"

/* A rectangle of a keyframe's cells. */
typedef struct {
    int32_t x, y, columns, rows;
} region;

/* The fertile ground with a margin, or more if most creatures lie beyond that; the whole grid if
 * nothing grows, or if there is land. From the side it has all layers. The result holds `before`,
 * which starts zeroed, so a view never swings back. */
region framing_follow(region before, const throng_scenery *scenery, const throng_keyframe *frame);

/* Widens a region about its centre, as far as the grid goes, to `aspect` columns for each row. */
region framing_fill(region wanted, const throng_keyframe *frame, double aspect);

#endif
