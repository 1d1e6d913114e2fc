/* What links show anew in each frame: the streams of fluid, and the values of signals and flows. */
#ifndef DRAW_READINGS_H
#define DRAW_READINGS_H

#include "draw/backdrop.h"

/* The size to keep free for any value of it. With `noted`, also for the names of the metric and the
 * key, which stand above and below. */
box reading_room(pen with, const network_drawing *drawing, const throng_reading_def *reading,
                 bool noted);
void readings_draw(pen with, const network_drawing *drawing, const placed_labels *placed);
void readings_draw_flows(cairo_t *cr, const network_drawing *drawing);

#endif
