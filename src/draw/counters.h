/* The counters: a network's totals, and the model's gauges. */
#ifndef DRAW_COUNTERS_H
#define DRAW_COUNTERS_H

#include "animation/shown_state.h"
#include "draw/text.h"
#include "throng/sim.h"
#include "throng/watch.h"

typedef enum { ARRIVED, INSIDE, DEPARTED, LOST, TOTALS } network_total;

typedef struct {
    const char *labels[TOTALS];
    int64_t values[TOTALS];
} network_totals;

/* `played`, unless it is NULL, has the events since the keyframe too. */
network_totals counters_total(const throng_scenery *scenery, const throng_keyframe *frame,
                              const shown_state *played);

size_t counters_count(const throng_scenery *scenery);
/* The height that shows them all, or as many whole rows as are worth their `room`. */
double counters_height(const throng_scenery *scenery, double width, double room);
/* The width that shows them all, up to `room`. */
double counters_width(const throng_scenery *scenery, double height, double room);
/* A plotted gauge bears the colour of its curve. `units` has a name or NULL for each gauge. */
void counters_draw(pen with, box area, const throng_scenery *scenery, const char *const *units,
                   const throng_keyframe *frame, const shown_state *played);

#endif
