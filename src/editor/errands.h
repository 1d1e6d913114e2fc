/* What the builder can be asked for by a key or a button. One table serves both, and the help. */
#ifndef EDITOR_ERRANDS_H
#define EDITOR_ERRANDS_H

#include "editor/builder.h"

typedef enum {
    ERRAND_NONE,
    /* The menu bar's, in its order. */
    ERRAND_HOME,
    ERRAND_NEW,
    ERRAND_OPEN,
    ERRAND_SAVE,
    ERRAND_SAVE_AS,
    ERRAND_UNDO,
    ERRAND_REDO,
    ERRAND_DEBUG,
    ERRAND_RUN,
    ERRAND_HELP,

    ERRAND_QUIT,
    ERRAND_NEW_GRID,
    /* These need a path, and so builder_leave_work. */
    ERRAND_OPEN_FILE,
    ERRAND_OPEN_EXAMPLE,
    ERRAND_RESCUE
} errand;

typedef struct {
    const char *label, *keycap, *help;
    int32_t key;
    bool shift;
} errand_def;

/* Of those from ERRAND_HOME to ERRAND_QUIT. */
const errand_def *errand_describe(errand what);
errand errand_for_input(const input *event);

bool errand_is_allowed(const builder *own, errand what);
/* Outside any pass of the widgets. It ignores one that is not allowed. */
void errand_run(builder *own, errand what);

#endif
