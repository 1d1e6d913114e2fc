/* The key to a grid's looks and ground. */
#ifndef DRAW_LEGEND_H
#define DRAW_LEGEND_H

#include "draw/text.h"
#include "throng/watch.h"

/* The height that it would take, up to `room`. */
double legend_height(pen with, const throng_scenery *scenery, bool glyphs, double width,
                     double room);
/* Short of height, the lines close up; then the last line counts what was left out. `ground` is
 * the index of the heat map that is shown. */
void legend_draw(pen with, box area, const throng_scenery *scenery, bool glyphs, size_t ground,
                 const throng_ground_ends *ends);

#endif
