/* Asks for no more keyframes than can be shown, since each holds up the run while it is made. */
#include "screen/feed.h"

#include "throng/sim.h"

#include <math.h>
#include <stdlib.h>

enum { BATCH = 512, MAX_BATCHES = 64 };
/* The run is left alone for so many times what a keyframe cost it; at full speed, also for at least
 * so many seconds. */
static const double paced_rest = 3, skipping_rest = 60, least_skipping_rest = 0.1;

struct feed {
    throng_sim *sim;
    player *show;
    bool finished; /* no more will come */

    bool awaited; /* a keyframe has been asked for */
    throng_progress asked_at;
    bool nudged;
    double quiet_until;
    throng_event batch[BATCH];
};

static double rest_after(const feed *source, const throng_keyframe *frame)
{
    return source->asked_at.state == THRONG_RUNNING
               ? fmax(least_skipping_rest, skipping_rest * frame->cost)
               : paced_rest * frame->cost;
}

static bool is_stale(const feed *source, throng_progress progress)
{
    return source->nudged || progress.now != source->asked_at.now ||
           progress.state != source->asked_at.state || progress.pace != source->asked_at.pace;
}

static void ask_if_stale(feed *source, throng_progress progress, double now)
{
    const bool resting = now < source->quiet_until && progress.state != THRONG_PAUSED;
    if (source->awaited || resting || !is_stale(source, progress))
        return;
    if (source->finished || !player_wants_keyframe(source->show))
        return;
    source->awaited = true;
    source->asked_at = progress;
    source->nudged = false;
    throng_keyframe_ask(source->sim);
}

void feed_nudge(feed *source)
{
    source->nudged = true;
    source->quiet_until = 0;
}

void feed_back_off(feed *source, double now, double cost)
{
    source->quiet_until = fmax(source->quiet_until, now + 2 * cost - 0.016);
}

bool feed_is_settled(const feed *source, throng_progress progress)
{
    const bool will_ask = is_stale(source, progress) && player_wants_keyframe(source->show);
    return feed_is_over(source) || (progress.state == THRONG_PAUSED && !source->awaited &&
                                    !will_ask && player_is_at_rest(source->show));
}

static bool has_network(const feed *source)
{
    return throng_station_count(throng_scenery_of(source->sim)) > 0;
}

feed *feed_create(throng_sim *sim)
{
    feed *source = calloc(1, sizeof *source);
    if (!source)
        return NULL;
    source->sim = sim;
    source->nudged = true;
    source->show = player_create(throng_scenery_of(sim), throng_sim_settings(sim));
    if (!source->show) {
        feed_destroy(source);
        return NULL;
    }
    throng_events_subscribe(sim, true);
    if (has_network(source))
        feed_hold(source);
    return source;
}

void feed_destroy(feed *source)
{
    if (!source)
        return;
    throng_events_subscribe(source->sim, false);
    player_destroy(source->show);
    free(source);
}

player *feed_player(const feed *source)
{
    return source->show;
}

void feed_hold(feed *source)
{
    throng_events_allow(source->sim, 0);
}

/* A keyframe is made before the events that follow it, so one that is taken after a drain is never
 * late for them. Returns the watermark. */
static throng_time collect(feed *source, double now)
{
    const throng_watermark mark = throng_events_watermark(source->sim);
    /* Bounded, or a model that emits as fast as events are dropped would starve the display. */
    size_t count = BATCH;
    for (int batch = 0; batch < MAX_BATCHES && count == BATCH; batch++) {
        const size_t room = player_room(source->show);
        count = throng_events_drain(source->sim, source->batch, room < BATCH ? room : BATCH);
        throng_keyframe *frame = throng_keyframe_take(source->sim);
        if (frame) {
            source->awaited = false;
            source->finished |= frame->final;
            source->quiet_until = now + rest_after(source, frame);
            player_take_keyframe(source->show, frame);
        }
        player_take_events(source->show, source->batch, count);
    }
    player_take_watermark(source->show, mark);
    return mark.time;
}

void feed_frame(feed *source, double now)
{
    throng_progress progress = throng_progress_of(source->sim);
    /* A debugger's own moves are not paced, and have no events. */
    if (progress.state == THRONG_SEEKING || progress.state == THRONG_REWINDING)
        progress = (throng_progress){THRONG_RUNNING, progress.now, 0};
    player_follow(source->show, progress);
    collect(source, now);
    /* A run that fails before its first safepoint sends no last keyframe. */
    source->finished |= progress.state == THRONG_ENDED;
    if (has_network(source))
        throng_events_allow(source->sim, player_permit(source->show, now));
    player_advance(source->show, now);
    ask_if_stale(source, progress, now);
}

/* Whether waiting can bring anything. */
static bool is_live(const feed *source)
{
    return !source->finished && player_room(source->show) > 0 &&
           throng_progress_of(source->sim).state == THRONG_PACED;
}

static void await_keyframe(feed *source, double now)
{
    if (!player_wants_keyframe(source->show))
        return;
    /* The first comes unasked, and a second would come at a time that depends on a race. */
    source->awaited = true;
    if (player_keyframe(source->show))
        throng_keyframe_ask(source->sim);
    while (source->awaited && is_live(source)) {
        throng_events_await(source->sim, THRONG_NEVER);
        collect(source, now);
    }
}

void feed_frame_exactly(feed *source, double now)
{
    throng_progress progress = throng_progress_of(source->sim);
    const bool ended = progress.state == THRONG_ENDED;
    player_follow(source->show, progress);
    throng_time reached = collect(source, now);
    if (player_is_adrift(source->show))
        await_keyframe(source, now);
    for (throng_time permit;
         is_live(source) && (permit = player_permit(source->show, now)) > reached;) {
        throng_events_allow(source->sim, permit);
        while ((reached = collect(source, now)) < permit && is_live(source))
            throng_events_await(source->sim, permit);
        await_keyframe(source, now);
    }
    collect(source, now);

    /* Run control learns of the end a moment after the last keyframe, so go by that. */
    source->finished |= ended;
    progress.state = source->finished ? THRONG_ENDED : progress.state;
    player_follow(source->show, progress);
    player_advance(source->show, now);
}

bool feed_is_over(const feed *source)
{
    return source->finished && player_is_at_rest(source->show);
}
