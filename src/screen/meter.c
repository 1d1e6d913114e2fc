/* Sums the intervals between frames, by the second and in all. */
#include "screen/meter.h"

#include <math.h>

static void add_frame(frame_count *count, double interval, bool updated)
{
    count->frames++;
    count->updates += updated;
    count->seconds += interval;
    count->longest = fmax(count->longest, interval);
}

void meter_record(frame_meter *meter, double now, bool rested, bool updated)
{
    const double interval = now - meter->last_shown;
    meter->last_shown = now;
    if (rested)
        return;
    add_frame(&meter->reading.total, interval, updated);
    add_frame(&meter->current, interval, updated);
    if (meter->current.seconds >= 1) {
        meter->reading.latest = meter->current;
        meter->current = (frame_count){0};
    }
}
