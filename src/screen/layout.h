/* The parts of the window. */
#ifndef SCREEN_LAYOUT_H
#define SCREEN_LAYOUT_H

#include "draw/canvas.h"

enum { TOOLBAR_HEIGHT = 72, LEAST_WINDOW_WIDTH = 800, LEAST_WINDOW_HEIGHT = 520 };

/* All is drawn at the window's own pixels, larger in a large one, so it is sharp on any screen. The
 * boxes are in units of `scale` pixels. */
typedef struct {
    double scale;
    box scene, drawer; /* the drawer is empty while no panel is open */
    box toolbar, buttons, status, heartbeat;
    box timeline; /* in the toolbar, with a debugger */
} window_layout;

window_layout window_layout_for(int width, int height, bool has_drawer);
void window_layout_add_timeline(window_layout *layout);

#endif
