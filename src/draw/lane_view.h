/* The lanes of a metered run: who has just run on each, and who has waited. */
#ifndef DRAW_LANE_VIEW_H
#define DRAW_LANE_VIEW_H

#include "draw/text.h"
#include "throng/contention.h"

double lane_view_height(const throng_keyframe *frame);
/* Where a lane's timeline lies, in an area of that height. */
box lane_view_strip(box area, size_t lane);
void lane_view_draw(pen with, box area, const throng_keyframe *frame);

#endif
