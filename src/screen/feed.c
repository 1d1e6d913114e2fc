/* Asks for no more keyframes than can be shown, since each holds up the run while it is made. */
#include "screen/feed.h"

#include "throng/sim.h"

#include <math.h>

enum { BATCH = 512, MAX_BATCHES = 64 };
/* Seconds. A glide is slower at a slow pace, but not in proportion, or it could not be followed. */
static const double usual_glide = 0.5, quickest_glide = 0.2, slowest_glide = 1.2;
/* A keyframe of millions of cells costs the run several nanoseconds for each. */
static const double rest_for_a_cell = 30e-9;

void feed_open(feed *source, throng_sim *sim)
{
    *source = (feed){.sim = sim, .nudged = true};
    throng_events_subscribe(sim, throng_scenery_of(sim)->node_count > 0);
}

void feed_close(feed *source)
{
    throng_events_subscribe(source->sim, false);
}

static void drain(feed *source, double pace, double now)
{
    const double slowness = pace / throng_sim_settings(source->sim)->pace;
    const double duration = fmin(slowest_glide, fmax(quickest_glide, usual_glide * cbrt(slowness)));
    motion_expire(&source->moving, now);

    /* Bounded, or a model that emits as fast as we drain would starve the display. */
    throng_event events[BATCH];
    size_t count = BATCH;
    for (int batch = 0; batch < MAX_BATCHES && count == BATCH; batch++) {
        count = throng_events_drain(source->sim, events, BATCH);
        for (size_t i = 0; i < count; i++)
            motion_add(&source->moving, &events[i], now, duration);
    }
}

throng_keyframe *feed_receive(feed *source, throng_progress progress, double now)
{
    throng_keyframe *frame = throng_keyframe_take(source->sim);
    if (frame) {
        source->awaited = false;
        source->quiet_until = now + fmin(0.25, rest_for_a_cell * frame->columns * frame->rows);
    }
    drain(source, progress.pace, now);
    return frame;
}

static bool is_stale(const feed *source, throng_progress progress)
{
    return source->nudged || progress.now != source->asked_at.now ||
           progress.state != source->asked_at.state;
}

void feed_request(feed *source, throng_progress progress, double now)
{
    if (source->awaited || now < source->quiet_until || !is_stale(source, progress))
        return;
    source->awaited = true;
    source->asked_at = progress;
    source->nudged = false;
    throng_keyframe_ask(source->sim);
}

void feed_back_off(feed *source, double now, double cost)
{
    source->quiet_until = fmax(source->quiet_until, now + 2 * cost - 0.016);
}

bool feed_is_settled(const feed *source, throng_progress progress)
{
    return progress.state == THRONG_PAUSED && !source->awaited && !is_stale(source, progress);
}
