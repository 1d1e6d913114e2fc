/* Trouble that lies along links and tracks: an arrow from each blocked item to the station that is
 * full, a deadlock's cycle, and belts that have stopped. */
#ifndef DRAW_ALARMS_H
#define DRAW_ALARMS_H

#include "draw/backdrop.h"

/* `blink` is the opacity of what blinks. Returns whether any item is blocked. */
bool alarms_draw(cairo_t *cr, const network_drawing *drawing, const placed_labels *labels,
                 double blink);

#endif
