/* The strip at the foot of the window: buttons with their keys, the state of the run, and the
 * measured frame rate. */
#ifndef SCREEN_TOOLBAR_H
#define SCREEN_TOOLBAR_H

#include "draw/text.h"
#include "screen/command.h"
#include "screen/meter.h"

enum { TOOLBAR_HEIGHT = 52, LEAST_WINDOW_WIDTH = 800, LEAST_WINDOW_HEIGHT = 520 };

/* A large or small window is scaled. The boxes are in units of `scale` pixels. */
typedef struct {
    double scale;
    box scene, toolbar, heartbeat;
} window_layout;

window_layout window_layout_for(int width, int height);
box toolbar_button(const window_layout *layout, command order);
/* The button at a pixel. */
command toolbar_command_at(const window_layout *layout, int x, int y);

/* All that the toolbar shows. */
typedef struct {
    char status[128], rate[128];
    throng_engine engine;
    throng_run_state state;
    command hovered;
    command chosen; /* the speed in force, if a button stands for it */
} toolbar_state;

/* `result` is NULL until the run has ended. */
toolbar_state toolbar_describe(const throng_sim_def *settings, throng_progress progress,
                               const throng_result *result, meter_reading meter, command hovered);
bool toolbar_same(const toolbar_state *a, const toolbar_state *b);

void toolbar_draw(pen with, const window_layout *layout, const toolbar_state *shown);
/* A hand that turns with each frame of a run, so a stall can be seen. It covers its own box. */
void toolbar_draw_heartbeat(cairo_t *cr, const window_layout *layout, throng_run_state state,
                            double now);

#endif
