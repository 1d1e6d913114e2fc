/* A monitor round one `mail`. */
#include "screen/mailbox.h"

#include <math.h>

void mailbox_init(mailbox *inbox, int width, int height)
{
    *inbox = (mailbox){.contents = {width, height, .hovered = COMMAND_NONE}};
    pthread_mutex_init(&inbox->lock, NULL);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&inbox->posted, &monotonic);
    pthread_condattr_destroy(&monotonic);
}

void mailbox_release(mailbox *inbox)
{
    throng_keyframe_free(inbox->contents.last_keyframe);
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

void mailbox_post_hover(mailbox *inbox, command hovered)
{
    open_to_post(inbox)->hovered = hovered;
    close_and_wake(inbox);
}

void mailbox_post_command(mailbox *inbox, command order)
{
    mail *contents = open_to_post(inbox);
    if (contents->command_count < MAX_PENDING_COMMANDS)
        contents->commands[contents->command_count++] = order;
    close_and_wake(inbox);
}

void mailbox_post_end(mailbox *inbox, const throng_result *result, throng_keyframe *last)
{
    mail *contents = open_to_post(inbox);
    contents->result = result;
    contents->last_keyframe = last;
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

mail mailbox_collect(mailbox *inbox, double deadline)
{
    const struct timespec until = {(time_t)deadline, (long)(1e9 * (deadline - floor(deadline)))};
    pthread_mutex_lock(&inbox->lock);
    while (!inbox->unread && pthread_cond_timedwait(&inbox->posted, &inbox->lock, &until) == 0)
        continue;
    const mail collected = inbox->contents;
    inbox->contents.command_count = 0;
    inbox->contents.last_keyframe = NULL;
    inbox->unread = false;
    pthread_mutex_unlock(&inbox->lock);
    return collected;
}
