/* What the builder can be asked for by a key or a button. One table serves both, and the help. */
#ifndef EDITOR_ACTIONS_H
#define EDITOR_ACTIONS_H

#include "editor/builder.h"

typedef enum {
    ACTION_NONE,
    /* The menu bar's, in its order. */
    ACTION_HOME,
    ACTION_NEW,
    ACTION_OPEN,
    ACTION_SAVE,
    ACTION_SAVE_AS,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_DEBUG,
    ACTION_RUN,
    ACTION_HELP,

    ACTION_QUIT,
    ACTION_NEW_GRID,
    /* These need a path, and so builder_leave_work. */
    ACTION_OPEN_FILE,
    ACTION_OPEN_EXAMPLE,
    ACTION_RESCUE
} action;

typedef struct {
    const char *label, *keycap, *help;
    int32_t key;
    bool shift;
} action_def;

/* Of those from ACTION_HOME to ACTION_QUIT. */
const action_def *action_describe(action what);
action action_for_input(const input *event);

bool action_is_allowed(const builder *own, action what);
/* Outside any pass of the widgets. It ignores one that is not allowed. */
void action_run(builder *own, action what);

#endif
