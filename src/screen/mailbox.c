/* A monitor round one `mail`. */
#include "screen/mailbox.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

void mailbox_init(mailbox *inbox, int width, int height)
{
    *inbox = (mailbox){.contents = {.width = width, .height = height}};
    pthread_mutex_init(&inbox->lock, NULL);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&inbox->posted, &monotonic);
    pthread_condattr_destroy(&monotonic);
}

void mailbox_release(mailbox *inbox)
{
    for (size_t i = 0; i < inbox->contents.input_count; i++)
        input_release(&inbox->contents.inputs[i]);
    pthread_cond_destroy(&inbox->posted);
    pthread_mutex_destroy(&inbox->lock);
}

static mail *open_to_post(mailbox *inbox)
{
    pthread_mutex_lock(&inbox->lock);
    return &inbox->contents;
}

static void close_and_wake(mailbox *inbox)
{
    inbox->unread = true;
    pthread_mutex_unlock(&inbox->lock);
    pthread_cond_signal(&inbox->posted);
}

void mailbox_post_size(mailbox *inbox, int width, int height)
{
    mail *contents = open_to_post(inbox);
    contents->width = width;
    contents->height = height;
    close_and_wake(inbox);
}

bool mailbox_has_room(mailbox *inbox)
{
    const bool has_room = open_to_post(inbox)->input_count < MAX_PENDING_INPUTS;
    pthread_mutex_unlock(&inbox->lock);
    return has_room;
}

void mailbox_post_input(mailbox *inbox, const input *event)
{
    mail *contents = open_to_post(inbox);
    if (event->type == INPUT_MOVE && contents->input_count > 0 &&
        contents->inputs[contents->input_count - 1].type == INPUT_MOVE)
        contents->input_count--;
    if (contents->input_count < MAX_PENDING_INPUTS)
        contents->inputs[contents->input_count++] = *event;
    close_and_wake(inbox);
}

void mailbox_wake(mailbox *inbox)
{
    open_to_post(inbox);
    close_and_wake(inbox);
}

void mailbox_ask_to_leave(mailbox *inbox)
{
    open_to_post(inbox)->asked_to_leave = true;
    close_and_wake(inbox);
}

void mailbox_post_closing(mailbox *inbox)
{
    open_to_post(inbox)->closing = true;
    close_and_wake(inbox);
}

void mailbox_leave_meter(mailbox *inbox, meter_reading meter)
{
    open_to_post(inbox)->meter = meter;
    pthread_mutex_unlock(&inbox->lock);
}

bool mailbox_collect(mailbox *inbox, double deadline, mail *into)
{
    deadline = fmin(deadline, INT32_MAX);
    const struct timespec until = {(time_t)deadline, (long)(1e9 * (deadline - floor(deadline)))};
    pthread_mutex_lock(&inbox->lock);
    while (!inbox->unread && pthread_cond_timedwait(&inbox->posted, &inbox->lock, &until) == 0)
        continue;
    memcpy(into, &inbox->contents,
           offsetof(mail, inputs) + inbox->contents.input_count * sizeof(input));
    const bool posted = inbox->unread;
    inbox->contents.input_count = 0;
    inbox->contents.asked_to_leave = false;
    inbox->unread = false;
    pthread_mutex_unlock(&inbox->lock);
    return posted;
}
