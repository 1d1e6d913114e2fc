/* A frame is due sixty times a second while anything moves. Otherwise the thread sleeps. */
#include "screen/screen_control.h"

#include "screen/doorbell.h"

#include <stdlib.h>
#include <string.h>

struct screen_control {
    const window_content *content;
    screen_link *link;
    pthread_t thread;
    throng_error refusal; /* of the content, to enter */
    bool lacked_memory;
    mail news;
    showing latest;
    uint64_t rests;
    zone_map published;
};

void screen_link_init(screen_link *link, int width, int height)
{
    *link = (screen_link){0};
    mailbox_init(&link->inbox, width, height);
    triple_buffer_init(&link->handover);
}

void screen_link_release(screen_link *link)
{
    mailbox_release(&link->inbox);
    for (int slot = 0; slot < TRIPLE_BUFFER_SLOTS; slot++) {
        cairo_surface_destroy(link->frames[slot].image);
        free(link->frames[slot].clipboard);
    }
}

static bool publish(screen_control *control)
{
    screen_link *link = control->link;
    frame *next = &link->frames[link->handover.back];
    if (!frame_follow(next, &control->latest.shown))
        return false;
    next->rests = control->rests;
    control->published = next->zones;
    triple_buffer_publish(&link->handover);
    doorbell_ring();
    return true;
}

/* False if memory runs out. */
static bool draw_frame(screen_control *control, double now)
{
    const window_content *content = control->content;
    control->rests += control->latest.resting;
    if (!content->refresh(content->self, control->news.meter, now, &control->latest))
        return false;
    return memcmp(control->published.versions, control->latest.shown.zones.versions,
                  sizeof control->published.versions) == 0 ||
           publish(control);
}

/* Input is obeyed as it comes, and shown by the next frame, which it brings forward. */
static bool serve(screen_control *control)
{
    const window_content *content = control->content;
    mail *news = &control->news;
    for (double due = 0, soonest = 0; !content->is_done(content->self);) {
        if (mailbox_collect(&control->link->inbox, due, news))
            due = fmin(due, soonest);
        if (!content->resize(content->self, news->width, news->height))
            return false;
        for (size_t i = 0; i < news->input_count; i++) {
            if (!content->is_done(content->self))
                content->obey(content->self, &news->inputs[i]);
            input_release(&news->inputs[i]);
        }
        if (news->asked_to_leave)
            content->ask_to_leave(content->self);
        if (news->closing)
            break;
        const double now = seconds_now();
        if (now < due)
            continue;
        if (!draw_frame(control, now))
            return false;
        /* A frame that is missed is not made up for. */
        const double began = now - due < FRAME_PERIOD ? due : now;
        soonest = began + FRAME_PERIOD;
        due = began + control->latest.period;
    }
    return true;
}

static void *control_screen(void *argument)
{
    screen_control *control = argument;
    const window_content *content = control->content;
    if (content->enter(content->self, &control->link->inbox, &control->refusal))
        control->lacked_memory = !serve(control);
    atomic_store(&control->link->quit, true);
    doorbell_ring();
    return NULL;
}

screen_control *screen_control_start(const window_content *content, screen_link *link,
                                     throng_error *error)
{
    screen_control *control = calloc(1, sizeof *control);
    if (!control) {
        throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
        return NULL;
    }
    control->content = content;
    control->link = link;
    control->latest.resting = true;
    if (pthread_create(&control->thread, NULL, control_screen, control) == 0)
        return control;
    throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_THREADS);
    free(control);
    return NULL;
}

bool screen_control_stop(screen_control *control, throng_error *error)
{
    mailbox_post_closing(&control->link->inbox);
    pthread_join(control->thread, NULL);
    const bool entered = !control->refusal.status;
    if (entered)
        control->content->leave(control->content->self, control->lacked_memory);
    else
        *error = control->refusal;
    free(control);
    return entered;
}
