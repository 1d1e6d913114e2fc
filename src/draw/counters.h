/* The gauges as counters, and the clock. */
#ifndef DRAW_COUNTERS_H
#define DRAW_COUNTERS_H

#include "draw/text.h"
#include "throng/sim.h"
#include "throng/watch.h"

/* The height that shows all the gauges, or as many whole rows as are worth their `room`. */
double counters_height(const throng_scenery *scenery, double width, double room);
/* A plotted gauge bears the colour of its curve. `units` has a name or NULL for each gauge. */
void counters_draw(pen with, box area, const throng_scenery *scenery, const char *const *units,
                   const throng_keyframe *frame);

/* The title; a deadlock, the warm-up or else the engine; the time, and a bar towards `until`. */
void clock_draw(pen with, box area, const char *title, const throng_sim_def *settings,
                const throng_keyframe *frame);

#endif
