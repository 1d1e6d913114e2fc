/* The strip at the foot of the window: buttons with their keys, the state of the run, and the
 * measured frame rate. */
#ifndef SCREEN_TOOLBAR_H
#define SCREEN_TOOLBAR_H

#include "screen/debug_bar.h"
#include "screen/layout.h"

/* All that changes in it with no input. */
typedef struct {
    char status[THRONG_MESSAGE_SIZE], rate[128];
    throng_run_state state;
    uint32_t lit;    /* a bit for each command */
    throng_time now; /* with a debugger, as are its answers */
    uint64_t answers;
} toolbar_state;

/* Start with it zeroed. */
typedef struct {
    text_field stride;
    toolbar_state shown;
    debug_bar debugger;
} toolbar;

box toolbar_button(const window_layout *layout, command order);

/* Returns whether that changed what it shows. */
bool toolbar_update(toolbar *bar, console *desk, meter_reading meter);
void toolbar_run(toolbar *bar, ui *face, console *desk, const window_layout *layout);
/* A hand that turns with each frame of a run, so a stall can be seen. It covers its own box. */
void toolbar_draw_heartbeat(cairo_t *cr, box area, throng_run_state state, double now);

/* A command as a widget, here or in a panel. */
button button_for(const console *desk, command order);

#endif
