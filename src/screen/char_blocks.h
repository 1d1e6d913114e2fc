/* A diagram for a terminal: a line for each block, with its value and what it reads. */
#ifndef SCREEN_CHAR_BLOCKS_H
#define SCREEN_CHAR_BLOCKS_H

#include "screen/page.h"
#include "throng/watch.h"

/* The lines that would show every block. */
int char_blocks_height(const throng_scenery *scenery, const throng_keyframe *frame);
/* Fills at most `rows` lines from `top`. If not all fit, those at fault come first, then those that
 * have counters. */
void char_blocks_draw(page *sheet, int top, int rows, const throng_scenery *scenery,
                      const throng_keyframe *frame);

#endif
