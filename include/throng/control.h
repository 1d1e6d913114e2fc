/* Run control: pause, pace, step and interrupt a simulation from any thread, at any time between
 * its creation and its destruction. None of it changes a virtual-time result. */
#ifndef THRONG_CONTROL_H
#define THRONG_CONTROL_H

#include "throng/base.h"

THRONG_BEGIN_API

typedef enum {
    THRONG_RUNNING, /* as fast as it can */
    THRONG_PACED,
    THRONG_PAUSED,
    THRONG_STEPPING, /* through one instant, then paused */
    THRONG_ENDED,
    /* Under a debugger. */
    THRONG_SMALL_STEPPING,
    THRONG_SEEKING,  /* forwards, to a time */
    THRONG_REWINDING /* from a checkpoint, to an earlier point */
} throng_run_state;

const char *throng_run_state_name(throng_run_state state);

typedef struct {
    throng_run_state state;
    throng_time now; /* at most a few hundredths of a second old */
    double pace;     /* wall seconds for a time unit, or 0 for full speed */
} throng_progress;

void throng_pause(throng_sim *sim);
void throng_resume(throng_sim *sim);
/* Pauses the run just before the events of that time, or at once if it is past. Any pause cancels
 * it, and so does THRONG_NEVER. */
void throng_pause_at(throng_sim *sim, throng_time time);
/* Before the run: has a [breakpoint] pause it, for one who can resume it. */
void throng_pause_at_breaks(throng_sim *sim);
/* From a pause, runs one instant. `realtime` has no instants, and ignores it. */
void throng_step_instant(throng_sim *sim);
/* 0 is full speed, which virtual-time engines start at and `realtime` ignores. */
void throng_set_pace(throng_sim *sim, double pace);
/* Ends the run with the results so far. Safe in a signal handler. */
void throng_interrupt(throng_sim *sim);

throng_progress throng_progress_of(throng_sim *sim);

THRONG_END_API

#endif
