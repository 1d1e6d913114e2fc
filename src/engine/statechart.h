/* The run-control statechart, which the window, the terminal and the debugger all go by. */
#ifndef ENGINE_STATECHART_H
#define ENGINE_STATECHART_H

#include "throng/control.h"

#include <stdio.h>

typedef enum {
    CONTROL_PAUSE,
    CONTROL_RESUME,
    CONTROL_STEP,
    CONTROL_SMALL_STEP,
    CONTROL_SEEK,
    CONTROL_REWIND,
    CONTROL_ARRIVE,
    CONTROL_BREAK,
    CONTROL_NEW_PACE,
    CONTROL_END,
    CONTROL_COUNT
} run_command;

/* False, and it stays, if the state ignores the command. */
bool statechart_follow(throng_run_state *state, run_command command, bool has_pace);
/* In Graphviz's language. */
void statechart_print(FILE *file);

#endif
