/* A run of the model text as it stands, with the views of `throng run` or `throng debug`. */
#ifndef EDITOR_PREVIEW_RUN_H
#define EDITOR_PREVIEW_RUN_H

#include "editor/run_results.h"
#include "screen/painter.h"

typedef struct {
    const char *path; /* names it in messages, and tells where its data files are */
    const char *title;
    throng_load_options load;
    bool debugs;
} preview_run_def;

typedef struct preview_run preview_run;

/* The model text must stay as it is until the end. What is selected in it is inspected. NULL, with
 * `error` set, if it cannot run. */
preview_run *preview_run_start(const workbench *bench, const preview_run_def *def, mailbox *inbox,
                               throng_error *error);
painter *preview_run_painter(preview_run *preview);
/* Whether the user has left it, or it has failed where no debugger could look into that. */
bool preview_run_is_over(const preview_run *preview);

/* Ends and frees it, and selects what was inspected last. `results` is empty if its clock never
 * moved, and `failure` is set if it failed. */
void preview_run_finish(preview_run *preview, workbench *bench, run_results *results,
                        throng_error *failure);

#endif
