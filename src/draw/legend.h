/* The key to a grid's looks and ground. */
#ifndef DRAW_LEGEND_H
#define DRAW_LEGEND_H

#include "draw/text.h"
#include "throng/watch.h"

/* The height that shows all of it. */
double legend_height(pen with, const throng_scenery *scenery, double width);
/* In less height, the last line counts what was left out. */
void legend_draw(pen with, box area, const throng_scenery *scenery);

#endif
