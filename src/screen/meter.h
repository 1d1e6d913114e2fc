/* Measures the frames that reach the display. One that was drawn but overtaken does not count. */
#ifndef SCREEN_METER_H
#define SCREEN_METER_H

#include "base/wall_clock.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t frames;
    int64_t updates; /* frames that showed a new state of the model, or moving items */
    double seconds;
    double longest; /* between two frames */
} frame_count;

typedef struct {
    frame_count latest; /* the last full second */
    frame_count total;
} meter_reading;

/* Start with it zeroed. */
typedef struct {
    meter_reading reading;
    frame_count current;
    double last_shown;
} frame_meter;

/* After a rest, when no frame was due, the time since the last frame does not count. */
void meter_record(frame_meter *meter, double now, bool rested, bool updated);

#endif
