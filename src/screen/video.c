/* Frame n shows the animation at n / rate seconds, and the model waits for it. So no event is
 * dropped, and the frames do not depend on the machine's speed. Only `realtime` keeps to the wall.
 */
#include "screen/video.h"

#include "base/compare.h"
#include "draw/slide.h"
#include "screen/feed.h"
#include "screen/meter.h"
#include "screen/runner.h"

#include <errno.h>
#include <math.h>
#include <time.h>

enum { USUAL_RATE = 30, GIF_RATE = 20, GIF_WIDTH = 1280, GIF_HEIGHT = 720 };

/* Seconds. Unless it is told otherwise, a video keeps the model's pace, within the first two. */
static const double shortest = 5, longest = 60;
/* Seconds for the first items to set out, the last to arrive, and the end to stand still. */
static const double margins = 1.5;
/* Seconds. The plots are dear to draw, and move by a pixel or so in this time. */
static const double plot_period = 0.1;

typedef struct {
    throng_sim *sim;
    video_options wanted;
    double most_seconds;
    encoder out;
    feed *source;
    cairo_surface_t *image;
    slide page;

    uint64_t keyframes_drawn;
    scene_parts outdated;
    double plot_due;
    int64_t frames, drawings;
    double drawing_seconds;
} recording;

static bool runs_free(const recording *film)
{
    return throng_sim_settings(film->sim)->engine == THRONG_REALTIME;
}

static video_file with_defaults(video_file file)
{
    const bool is_gif = file.format == VIDEO_GIF;
    if (!file.rate)
        file.rate = is_gif ? GIF_RATE : USUAL_RATE;
    if (!file.width) {
        file.width = is_gif ? GIF_WIDTH : SLIDE_WIDTH;
        file.height = is_gif ? GIF_HEIGHT : SLIDE_HEIGHT;
    }
    return file;
}

/* A run with an end is paced to fit. Any other keeps its own pace, and may outlast the video. */
static void choose_pace(recording *film)
{
    const throng_sim_def *settings = throng_sim_settings(film->sim);
    const double asked = film->wanted.seconds;
    double pace = settings->pace;
    film->most_seconds = asked > 0 ? asked : longest;
    if (settings->until != THRONG_NEVER && settings->until > 0 && !runs_free(film)) {
        const double units = (double)settings->until / (double)settings->ticks_per_unit;
        player_settings style = player_defaults();
        /* Moves that stop the clock would make it longer than it was meant to be. */
        if (asked > 0)
            style.stretch = 0;
        else
            style.stretch = clamp(style.stretch, 0, longest / (units * pace) - 1);
        player_configure(feed_player(film->source), style);
        pace = (asked > 0 ? fmax(asked - margins, asked / 4)
                          : fmin(longest, fmax(shortest, units * pace))) /
               units;
        film->most_seconds = INFINITY;
    }
    throng_set_pace(film->sim, pace);
}

static bool draw_frame(recording *film, double now, bool is_last)
{
    const player *show = feed_player(film->source);
    const throng_keyframe *keyframe = player_keyframe(show);
    const double start = seconds_now();
    if (film->keyframes_drawn != player_keyframes_shown(show))
        film->outdated |= film->keyframes_drawn ? SCENE_ALL & ~SCENE_PAGE : SCENE_ALL;
    film->keyframes_drawn = player_keyframes_shown(show);

    scene_parts parts = film->outdated | SCENE_CLOCK | SCENE_NETWORK;
    if (now < film->plot_due && !is_last)
        parts &= ~(scene_parts)SCENE_PLOT;
    else if (parts & SCENE_PLOT)
        film->plot_due = now + plot_period;
    film->outdated &= ~parts;
    scene_play(film->page.picture, player_shown_state(show), player_clock(show));
    const bool drawn = scene_draw(film->page.picture, film->page.with, keyframe, parts);
    film->drawings++;
    film->drawing_seconds += seconds_now() - start;
    return drawn;
}

static bool add_frames(recording *film, int64_t count)
{
    for (; count > 0; count--, film->frames++)
        if (!encoder_add(&film->out, film->image))
            return false;
    return true;
}

/* Returns how many frames the picture stands for, which on `realtime` includes those missed. */
static int64_t advance(recording *film, double now, double began)
{
    if (!runs_free(film)) {
        feed_frame_exactly(film->source, now);
        return 1;
    }
    const double due = began + now;
    const struct timespec until = {(time_t)due, (long)(1e9 * (due - floor(due)))};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
    const double late = fmax(0, seconds_now() - due);
    feed_frame(film->source, now + late);
    return 1 + (int64_t)(late * film->wanted.file.rate);
}

static int64_t closing_frames(const recording *film)
{
    const int rate = film->wanted.file.rate;
    const double left =
        film->wanted.seconds > 0 ? film->wanted.seconds * rate - (double)film->frames : rate;
    return llround(clamp(left, 1, 2 * margins * rate));
}

/* Returns whether all of the run was shown. */
static bool record(recording *film, const atomic_bool *dismissed, throng_error *error)
{
    const int rate = film->wanted.file.rate;
    const double began = seconds_now();
    for (;;) {
        const double now = (double)film->frames / rate;
        const int64_t count = advance(film, now, began);
        const bool over = feed_is_over(film->source);
        const bool is_last = over || atomic_load(dismissed) ||
                             (double)(film->frames + count) / rate >= film->most_seconds;
        if (!player_keyframe(feed_player(film->source))) {
            if (!throng_failure(film->sim))
                continue;
            return throng_error_set(error, THRONG_SYSTEM_FAILURE,
                                    "throng: the run failed before the video's first frame\n"
                                    "  mend what made it fail");
        }
        if (!draw_frame(film, now, is_last))
            return draft_refuse(error, "the video", film->wanted.file.path, ENOMEM);
        if (!add_frames(film, over ? closing_frames(film) : count) || is_last)
            return over;
    }
}

static const throng_result *shoot(recording *film, const video_client *client, throng_error *error)
{
    const throng_focus usual = throng_usual_focus(film->sim);
    throng_set_focus(film->sim, &usual);
    choose_pace(film);
    if (!runs_free(film))
        feed_hold(film->source);
    runner model;
    if (!runner_start(&model, film->sim, error)) {
        encoder_finish(&film->out, error);
        return NULL;
    }
    video_report report = {0};
    const bool whole = record(film, client->dismissed, &report.failure);
    report.seconds = (double)film->frames / film->wanted.file.rate;
    report.reached = player_clock(feed_player(film->source));
    report.cut_short = !whole && !atomic_load(client->dismissed);
    report.drawing_rate = (double)film->drawings / film->drawing_seconds;
    throng_set_pace(film->sim, 0);
    throng_events_subscribe(film->sim, false);
    encoder_finish(&film->out, &report.failure);
    client->ended(&report, client->context);
    return runner_join(&model);
}

const throng_result *video_run(throng_sim *sim, video_options wanted, const video_client *client,
                               throng_error *error)
{
    wanted.file = with_defaults(wanted.file);
    const video_file *file = &wanted.file;
    recording film = {
        .sim = sim,
        .wanted = wanted,
        .source = feed_create(sim),
        .image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, file->width, file->height)};
    const throng_result *result = NULL;
    if (!slide_open(&film.page, film.image, file->width, file->height, sim, client->title) ||
        !film.source)
        draft_refuse(error, "the video", file->path, ENOMEM);
    else if (encoder_start(&film.out, file, error))
        result = shoot(&film, client, error);
    slide_close(&film.page);
    cairo_surface_destroy(film.image);
    feed_destroy(film.source);
    return result;
}
