/* Plots of metrics against time, on one pair of axes. */
#ifndef DRAW_CURVES_H
#define DRAW_CURVES_H

#include "draw/text.h"
#include "throng/sim.h"
#include "throng/watch.h"

typedef struct {
    const throng_plot *plot;
    rgb colour;
} curve;

/* The first is drawn on top. */
void curves_draw(pen with, box area, const curve *curves, size_t count,
                 const throng_sim_def *settings, const throng_keyframe *frame);

#endif
