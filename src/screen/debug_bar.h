/* The debugger's part of the toolbar: its moves as buttons and keys, and the timeline. */
#ifndef SCREEN_DEBUG_BAR_H
#define SCREEN_DEBUG_BAR_H

#include "screen/console.h"
#include "screen/widgets.h"

/* Start with it zeroed. */
typedef struct {
    bool scrubbing, owed; /* the second: the debugger has yet to be sent there */
    throng_time wanted;
} debug_bar;

/* Returns what is left of the row. */
box debug_bar_run_buttons(ui *face, console *desk, box row);
void debug_bar_run_timeline(debug_bar *bar, ui *face, console *desk, box area);
/* With each frame: one `goto` at a time follows the pointer. */
void debug_bar_follow(debug_bar *bar, console *desk);
/* Returns whether it was one of its keys. */
bool debug_bar_obey(console *desk, const input *event);

/* For the help: count up from 0 until NULL. */
const command_def *debug_bar_describe(size_t index);

#endif
