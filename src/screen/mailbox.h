/* What the main thread and the runner tell the screen-control thread. Its lock is held only to
 * copy, and never with another. */
#ifndef SCREEN_MAILBOX_H
#define SCREEN_MAILBOX_H

#include "screen/command.h"
#include "screen/meter.h"
#include "throng/watch.h"

#include <pthread.h>

enum { MAX_PENDING_COMMANDS = 32 };

typedef struct {
    /* These stand until they are changed. */
    int width, height;
    command hovered;
    meter_reading meter;
    const throng_result *result; /* once the run has ended */
    bool closing;

    /* These are delivered once. */
    command commands[MAX_PENDING_COMMANDS];
    size_t command_count;
    throng_keyframe *last_keyframe; /* the receiver's to free */
} mail;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t posted;
    bool unread;
    mail contents;
} mailbox;

void mailbox_init(mailbox *inbox, int width, int height);
void mailbox_release(mailbox *inbox);

void mailbox_post_size(mailbox *inbox, int width, int height);
void mailbox_post_hover(mailbox *inbox, command hovered);
void mailbox_post_command(mailbox *inbox, command order);
/* `last` may be NULL. */
void mailbox_post_end(mailbox *inbox, const throng_result *result, throng_keyframe *last);
void mailbox_post_closing(mailbox *inbox);
/* Wakes nobody, since each frame would otherwise cause another. */
void mailbox_leave_meter(mailbox *inbox, meter_reading meter);

/* Waits for a post, or until `deadline` by seconds_now. */
mail mailbox_collect(mailbox *inbox, double deadline);

#endif
