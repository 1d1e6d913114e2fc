/* What a viewer can ask for by a key or a button. One table serves both, and the help. */
#ifndef SCREEN_COMMAND_H
#define SCREEN_COMMAND_H

#include "screen/input.h"
#include "throng/control.h"
#include "throng/sim.h"

typedef enum {
    /* The toolbar's, in its order. */
    COMMAND_GO, /* or pause */
    COMMAND_STEP,
    COMMAND_GO_FOR,
    COMMAND_RESET,
    COMMAND_SLOWER,
    COMMAND_FASTER,
    COMMAND_DEFAULT_SPEED,
    COMMAND_SCAN,
    COMMAND_FULL_SPEED,
    COMMAND_NO_DISPLAY,
    COMMAND_PLOTS,
    COMMAND_VIEW,
    COMMAND_SETTINGS,
    COMMAND_HELP,

    COMMAND_DEBUGGER,
    COMMAND_LANES,
    COMMAND_INSPECTOR,
    COMMAND_CHARACTERS,
    COMMAND_HEAT_MAP,
    COMMAND_TURN,
    COMMAND_SLICE,
    COMMAND_LAST_SLICE,
    COMMAND_NEXT_SLICE,
    COMMAND_AVERAGE,
    COMMAND_LABELS,
    COMMAND_FOLLOW,
    COMMAND_ZOOM_IN,
    COMMAND_ZOOM_OUT,
    COMMAND_FIT,
    COMMAND_BACK,
    COMMAND_QUIT,
    COMMAND_NONE
} command;

typedef struct {
    const char *label, *keycap, *help;
    int32_t keys[3]; /* characters in lower case, and keys from input.h */
} command_def;

const command_def *command_describe(command order);
command command_for_key(int32_t key);
command command_for_input(const input *event);

/* Whether the engine and the state of the run allow it. */
bool command_is_available(command order, throng_engine engine, throng_run_state state);
/* Obeys those that need nothing but the simulation: go, step and the speeds. */
void command_obey(command order, throng_sim *sim);

#endif
