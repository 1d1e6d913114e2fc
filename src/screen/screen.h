/* Runs a model in a window. */
#ifndef SCREEN_SCREEN_H
#define SCREEN_SCREEN_H

#include "throng/model.h"

#include <stdatomic.h>

typedef struct debug_link debug_link;

typedef struct {
    const char *title;
    bool paused; /* at the start */

    /* May be NULL. Called on the thread that ran the simulation, as soon as a run has ended for any
     * reason but a reset. It has the simulation to itself: it may read metrics and make a keyframe.
     */
    void (*ended)(const throng_result *result, void *context);

    /* These two make reset possible, and may both be NULL. The first loads the model afresh, with
     * further overrides (NAME.KEY=VALUE), while the present one may be running; or sets `error`
     * and returns NULL. The second follows each success. With `adopted`, the present model has
     * ended and is the one to destroy; otherwise the fresh one is. */
    throng_model *(*reload)(const char *const *overrides, size_t count, void *context,
                            throng_error *error);
    void (*settle)(bool adopted, void *context);
    void *context;

    /* May be NULL. Once it is true, the window closes, before or after the end of the run. A signal
     * handler may set it, and then ring the doorbell: the screen installs none of its own. */
    const atomic_bool *dismissed;

    /* May be NULL. The model is then a debugger's present one, which that runs and replaces. */
    debug_link *debugged;
    bool is_in_builder; /* so to quit is to go back to editing */
} screen_options;

/* Call it on the main thread, in place of throng_run. It returns the last run's result when the
 * window has closed, which interrupts a run in progress. If no window can be opened it sets `error`
 * and returns NULL, and the simulation is untouched: it can still be run without one. With a
 * debugger, only `error` tells. */
const throng_result *screen_run(throng_model *model, const screen_options *options,
                                throng_error *error);

#endif
