/* Runs a simulation, and records what the window would show. It needs no display. */
#ifndef SCREEN_VIDEO_H
#define SCREEN_VIDEO_H

#include "screen/encoder.h"
#include "throng/sim.h"

#include <stdatomic.h>

typedef struct {
    video_file file; /* a size or a rate of 0 takes the format's usual one */
    double seconds;  /* how long it is to be; 0 suits the run */
} video_options;

typedef struct {
    throng_error failure; /* if it is set, there is no file */
    double seconds;
    throng_time reached; /* the model's time in the last frame */
    bool cut_short;      /* the run went on after it */
    double drawing_rate; /* frames a second of the wall time that was spent drawing */
} video_report;

typedef struct {
    const char *title;
    const atomic_bool *dismissed; /* once it is true, the video ends where it is */
    /* Called once the file is whole or has failed, which may be long before the run ends. */
    void (*ended)(const video_report *report, void *context);
    void *context;
} video_client;

/* Call it in place of throng_run. If the video cannot be begun, it sets `error` and returns NULL.
 * If it fails later, the run goes on to its end. */
const throng_result *video_run(throng_sim *sim, video_options wanted, const video_client *client,
                               throng_error *error);

#endif
