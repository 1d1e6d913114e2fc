/* A grid in CHAR mode for a terminal: a glyph and a colour for each state, and their legend. */
#ifndef SCREEN_CHAR_GRID_H
#define SCREEN_CHAR_GRID_H

#include "screen/page.h"
#include "throng/watch.h"

/* Fills at most `rows` lines from `top`, and returns how many. */
int char_grid_draw(page *sheet, int top, int rows, const throng_scenery *scenery,
                   const throng_keyframe *frame);

#endif
