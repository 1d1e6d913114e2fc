/* A run of the manuscript as it stands, with the views of `throng run` or `throng debug`. */
#ifndef EDITOR_TRYOUT_H
#define EDITOR_TRYOUT_H

#include "editor/readout.h"
#include "screen/painter.h"

typedef struct {
    const char *path; /* names it in messages, and tells where its data files are */
    const char *title;
    throng_load_options load;
    bool debugs;
} tryout_def;

typedef struct tryout tryout;

/* The manuscript must stay as it is until the end. What is selected in it is inspected. NULL, with
 * `error` set, if it cannot run. */
tryout *tryout_start(const workbench *bench, const tryout_def *def, mailbox *inbox,
                     throng_error *error);
painter *tryout_painter(tryout *attempt);
/* Whether the user has left it, or it has failed where no debugger could look into that. */
bool tryout_is_over(const tryout *attempt);

/* Ends and frees it, and selects what was inspected last. `results` is empty if its clock never
 * moved, and `failure` is set if it failed. */
void tryout_finish(tryout *attempt, workbench *bench, readout *results, throng_error *failure);

#endif
