/* A frame is due sixty times a second while anything moves. Otherwise the thread sleeps. */
#include "screen/screen_control.h"

#include "screen/feed.h"

#include <math.h>
#include <stdlib.h>

/* Seconds. A resting thread still looks up, since any other may resume the run. */
static const double frame_period = 1.0 / 60, rest_period = 0.25;

struct screen_control {
    throng_sim *sim;
    screen_link *link;
    pthread_t thread;
    painter artist;
    feed source;
    bool resting;
    uint64_t rests, published_version;
};

void screen_link_init(screen_link *link, int width, int height)
{
    *link = (screen_link){0};
    mailbox_init(&link->inbox, width, height);
    triple_buffer_init(&link->handover);
    sem_init(&link->published, 0, 0);
}

void screen_link_release(screen_link *link)
{
    mailbox_release(&link->inbox);
    sem_destroy(&link->published);
    for (int slot = 0; slot < TRIPLE_BUFFER_SLOTS; slot++)
        cairo_surface_destroy(link->frames[slot].image);
}

void screen_link_await(screen_link *link, double deadline)
{
    const struct timespec until = {(time_t)deadline, (long)(1e9 * (deadline - floor(deadline)))};
    sem_clockwait(&link->published, CLOCK_MONOTONIC, &until);
}

static void obey(screen_control *control, const mail *news)
{
    for (size_t i = 0; i < news->command_count; i++) {
        command_obey(news->commands[i], control->sim);
        control->source.nudged = true;
    }
}

/* Returns whether the model's state is new. */
static bool catch_up(screen_control *control, const mail *news, throng_progress progress,
                     double now)
{
    throng_keyframe *keyframe = feed_receive(&control->source, progress, now);
    if (news->result) {
        throng_keyframe_free(keyframe);
        keyframe = news->last_keyframe;
    }
    if (keyframe)
        painter_show(&control->artist, keyframe);
    return keyframe != NULL;
}

static bool publish(screen_control *control, double now)
{
    screen_link *link = control->link;
    frame *next = &link->frames[link->handover.back];
    if (!painter_compose(&control->artist, next, &control->source.moving, now))
        return false;
    next->rests = control->rests;
    control->published_version = next->version;
    triple_buffer_publish(&link->handover);
    sem_post(&link->published);
    return true;
}

/* False if memory runs out. */
static bool draw_frame(screen_control *control, const mail *news, double now)
{
    const throng_progress progress = throng_progress_of(control->sim);
    const bool fresh = catch_up(control, news, progress, now);
    const bool was_resting = control->resting;
    control->resting = (news->result || feed_is_settled(&control->source, progress)) &&
                       control->source.moving.count == 0;
    control->rests += was_resting;

    const toolbar_state toolbar = toolbar_describe(throng_sim_settings(control->sim), progress,
                                                   news->result, news->meter, news->hovered);
    painter *artist = &control->artist;
    if (!painter_resize(artist, news->width, news->height) ||
        !painter_refresh(artist, &toolbar, !control->resting, now))
        return false;
    const bool idle =
        was_resting && control->resting && artist->version == control->published_version;
    if (!idle && !publish(control, now))
        return false;

    const double finished = seconds_now();
    if (fresh)
        feed_back_off(&control->source, finished, finished - now);
    if (!news->result)
        feed_request(&control->source, progress, finished + frame_period / 2);
    return true;
}

static void *control_screen(void *argument)
{
    screen_control *control = argument;
    for (double due = 0;;) {
        const mail news = mailbox_collect(&control->link->inbox, due);
        if (news.closing) {
            throng_keyframe_free(news.last_keyframe);
            break;
        }
        obey(control, &news);
        const double now = seconds_now();
        if (control->resting)
            due = now;
        if (!draw_frame(control, &news, now)) {
            atomic_store(&control->link->out_of_memory, true);
            break;
        }
        /* A frame that is missed is not made up for. */
        if (now >= due)
            due = fmax(due + (control->resting ? rest_period : frame_period), seconds_now());
    }
    feed_close(&control->source);
    return NULL;
}

screen_control *screen_control_start(throng_sim *sim, const char *title, screen_link *link,
                                     throng_error *error)
{
    screen_control *control = calloc(1, sizeof *control);
    if (!control) {
        throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
        return NULL;
    }
    control->sim = sim;
    control->link = link;
    control->resting = true;
    if (painter_make(&control->artist, sim, title)) {
        feed_open(&control->source, sim);
        if (pthread_create(&control->thread, NULL, control_screen, control) == 0)
            return control;
        feed_close(&control->source);
        throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_THREADS);
    }
    throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
    painter_release(&control->artist);
    free(control);
    return NULL;
}

void screen_control_stop(screen_control *control)
{
    mailbox_post_closing(&control->link->inbox);
    pthread_join(control->thread, NULL);
    painter_release(&control->artist);
    free(control);
}
