/* A frame is due sixty times a second while anything moves. Otherwise the thread sleeps. */
#include "screen/screen_control.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Seconds. At full speed there is little to show, and the run should have the machine. A resting
 * thread still looks up, since any other may resume the run. */
static const double frame_period = 1.0 / 60, skipping_period = 1.0 / 20, rest_period = 0.25;

struct screen_control {
    screen_link *link;
    pthread_t thread;
    watched_run *first;
    console desk;
    painter artist;
    mail news;
    bool resting;
    uint64_t rests;
    zone_map published;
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

static bool publish(screen_control *control)
{
    screen_link *link = control->link;
    frame *next = &link->frames[link->handover.back];
    if (!painter_compose(&control->artist, next))
        return false;
    next->rests = control->rests;
    control->published = next->zones;
    triple_buffer_publish(&link->handover);
    sem_post(&link->published);
    return true;
}

/* False if memory runs out. */
static bool draw_frame(screen_control *control, double now)
{
    painter *artist = &control->artist;
    if (!painter_refresh(artist, control->news.meter, now))
        return false;
    control->rests += control->resting;
    control->resting = painter_is_at_rest(artist);
    return memcmp(control->published.versions, artist->zones.versions,
                  sizeof artist->zones.versions) == 0 ||
           publish(control);
}

static double period_of(const screen_control *control)
{
    if (control->resting)
        return rest_period;
    return control->desk.progress.state == THRONG_RUNNING ? skipping_period : frame_period;
}

/* Input is obeyed as it comes, and shown by the next frame, which it brings forward. */
static bool serve(screen_control *control)
{
    mail *news = &control->news;
    for (double due = 0, soonest = 0; !control->desk.quits;) {
        if (mailbox_collect(&control->link->inbox, due, news))
            due = fmin(due, soonest);
        if (news->closing)
            break;
        if (!painter_resize(&control->artist, news->width, news->height))
            return false;
        for (size_t i = 0; i < news->input_count && !control->desk.quits; i++)
            painter_obey(&control->artist, news->inputs[i]);
        const double now = seconds_now();
        if (now < due)
            continue;
        if (!draw_frame(control, now))
            return false;
        /* A frame that is missed is not made up for. */
        const double began = now - due < frame_period ? due : now;
        soonest = began + frame_period;
        due = began + period_of(control);
    }
    return true;
}

static void *control_screen(void *argument)
{
    screen_control *control = argument;
    console_open(&control->desk, control->first, control->first->options->paused);
    if (!serve(control))
        throng_fail(control->desk.run->sim, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
    atomic_store(&control->link->quit, true);
    sem_post(&control->link->published);
    return NULL;
}

screen_control *screen_control_start(throng_model *model, const screen_options *options,
                                     screen_link *link, throng_error *error)
{
    screen_control *control = calloc(1, sizeof *control);
    if (!control) {
        throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
        return NULL;
    }
    control->link = link;
    control->resting = true;
    if (painter_make(&control->artist, &control->desk))
        control->first = watched_start(model, options, &link->inbox, error);
    if (control->first) {
        if (pthread_create(&control->thread, NULL, control_screen, control) == 0)
            return control;
        watched_finish(control->first);
        throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_THREADS);
    }
    throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
    painter_release(&control->artist);
    free(control);
    return NULL;
}

const throng_result *screen_control_stop(screen_control *control)
{
    mailbox_post_closing(&control->link->inbox);
    pthread_join(control->thread, NULL);
    const throng_result *result = console_close(&control->desk);
    painter_release(&control->artist);
    free(control);
    return result;
}
