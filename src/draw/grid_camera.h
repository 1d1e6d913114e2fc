/* Which cells the map shows, and where. */
#ifndef DRAW_GRID_CAMERA_H
#define DRAW_GRID_CAMERA_H

#include "draw/grid_view.h"

/* Sets the options' centre and cell, within their limits, and then all that a drawing goes by. */
void grid_camera_aim(grid_view *view, box area, const throng_scenery *scenery,
                     const throng_keyframe *frame);

/* The middle of a location, in drawing coordinates. */
point grid_camera_locate(const grid_view *view, const throng_keyframe *frame, throng_place place);

#endif
