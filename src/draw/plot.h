/* The history of the plotted gauges, as curves against time. */
#ifndef DRAW_PLOT_H
#define DRAW_PLOT_H

#include "draw/text.h"
#include "throng/sim.h"
#include "throng/watch.h"

bool plot_has_curves(const throng_scenery *scenery);
void plot_draw(pen with, box area, const throng_scenery *scenery, const throng_sim_def *settings,
               const throng_keyframe *frame);

#endif
