/* The run-control statechart, which the window, the terminal and the debugger all go by. */
#ifndef ENGINE_STATECHART_H
#define ENGINE_STATECHART_H

#include "throng/control.h"

#include <stdio.h>

typedef enum {
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_STEP,
    COMMAND_SMALL_STEP,
    COMMAND_SEEK,
    COMMAND_REWIND,
    COMMAND_ARRIVE,
    COMMAND_BREAK,
    COMMAND_NEW_PACE,
    COMMAND_END,
    COMMAND_COUNT
} run_command;

/* False, and it stays, if the state ignores the command. */
bool statechart_follow(throng_run_state *state, run_command command, bool has_pace);
/* In Graphviz's language. */
void statechart_print(FILE *file);

#endif
