/* Runs a simulation in a window. */
#ifndef SCREEN_SCREEN_H
#define SCREEN_SCREEN_H

#include "throng/sim.h"
#include "throng/watch.h"

#include <stdatomic.h>

typedef struct {
    const char *title;

    /* May be NULL. Called once, on the thread that ran the simulation, as soon as the run has ended
     * for any reason. It has the simulation to itself: it may read metrics and make a keyframe. */
    void (*ended)(const throng_result *result, void *context);
    void *context;

    /* May be NULL. Once it is true, the window closes, before or after the end of the run. A signal
     * handler may set it: the screen installs none of its own. */
    const atomic_bool *dismissed;
} screen_options;

/* Call it on the main thread, in place of throng_run. It returns when the window has closed, which
 * interrupts a run in progress. If no window can be opened it sets `error` and returns NULL, and
 * the simulation is untouched: it can still be run without one. */
const throng_result *screen_run(throng_sim *sim, const screen_options *options,
                                throng_error *error);

#endif
