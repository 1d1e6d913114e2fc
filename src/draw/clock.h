/* The title; a deadlock, the warm-up or else the engine; the time, and a bar towards `until`. */
#ifndef DRAW_CLOCK_H
#define DRAW_CLOCK_H

#include "draw/text.h"
#include "throng/sim.h"
#include "throng/watch.h"

/* The time shown is `now`, which may have gone on since the keyframe. */
void clock_draw(pen with, box area, const char *title, const throng_sim_def *settings,
                const throng_keyframe *frame, throng_time now);

#endif
