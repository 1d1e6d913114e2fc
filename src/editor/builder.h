/* The builder as the content of a window: the frame around the panes, files, and runs. It needs no
 * SDL. */
#ifndef EDITOR_BUILDER_H
#define EDITOR_BUILDER_H

#include "screen/window_content.h"
#include "throng/model.h"

typedef struct {
    const char *path;         /* NULL begins at the start page */
    bool is_example;          /* so it is saved under another name */
    throng_load_options load; /* its kinds, and the engine that is chosen at first */
} builder_def;

/* Its window is so much larger than a run's at the same scale. */
#define BUILDER_ROOMINESS 1.25

typedef struct builder builder;

/* Opens the file. NULL, with `error` set, if it cannot. */
builder *builder_create(const builder_def *def, throng_error *error);
/* `urged` is as window_content has it. */
window_content builder_as_content(builder *own, atomic_bool *urged);

typedef enum { BUILDER_CLOSED, BUILDER_KEPT_WORK, BUILDER_LACKED_MEMORY } builder_ending;
/* Unsaved work that the user did not choose to drop is kept for the next start. */
builder_ending builder_destroy(builder *own);

#endif
