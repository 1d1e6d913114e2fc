/* What a viewer can ask of a run. One table serves the keys, the toolbar and its hints. */
#ifndef SCREEN_COMMAND_H
#define SCREEN_COMMAND_H

#include "throng/control.h"
#include "throng/sim.h"

typedef enum {
    COMMAND_PAUSE, /* or resume */
    COMMAND_STEP,
    COMMAND_SLOWER,
    COMMAND_FASTER,
    COMMAND_DEFAULT_SPEED,
    COMMAND_FULL_SPEED,
    COMMAND_QUIT,
    COMMAND_NONE
} command;

typedef struct {
    const char *label, *hint;
    const char *keys; /* the characters that give it */
} command_def;

const command_def *command_describe(command order);
command command_for_key(int32_t character);
bool command_is_available(command order, throng_engine engine, throng_run_state state);

/* Ignores a command that is not available. */
void command_obey(command order, throng_sim *sim);

#endif
