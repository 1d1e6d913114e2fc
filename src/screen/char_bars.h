/* A network for a terminal: a line for each station, with a bar of what it holds. */
#ifndef SCREEN_CHAR_BARS_H
#define SCREEN_CHAR_BARS_H

#include "screen/page.h"
#include "throng/watch.h"

/* The lines that would show every station. */
int char_bars_height(const throng_scenery *scenery);
/* Fills at most `rows` lines from `top`. If the stations do not all fit, it shows the fullest. */
void char_bars_draw(page *sheet, int top, int rows, const throng_scenery *scenery,
                    const throng_keyframe *frame);

#endif
