/* The whole picture of a run as text: clock, counters, grid and network. */
#ifndef SCREEN_CHAR_SCENE_H
#define SCREEN_CHAR_SCENE_H

#include "screen/page.h"
#include "throng/control.h"
#include "throng/watch.h"

/* Onto a cleared page. Only a live one lists the keys. It reads nothing that a run changes. */
void char_scene_draw(page *sheet, const throng_sim *sim, const char *title,
                     const throng_keyframe *frame, throng_progress progress);

#endif
