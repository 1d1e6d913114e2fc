/* `--save`: checkpoints as a run goes on, and as it ends. */
#ifndef CLI_SAVING_H
#define CLI_SAVING_H

#include "base/futex.h"
#include "cli/plan.h"

/* Zeroed, it saves nothing. It must stay in place during the run, whose safepoints own it. */
typedef struct {
    const run_plan *plan;
    wall_time due; /* without --save-every */
    bool has_saved, has_warned;
    throng_time saved_at;
    throng_error failure; /* of the latest try */
} run_saver;

bool saver_open(run_saver *saver, const run_plan *plan, throng_error *error);
/* After the run: says what the file holds, or why it does not. Returns an exit status. */
int saver_conclude(const run_saver *saver);

#endif
