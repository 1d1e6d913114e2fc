/* What other threads tell the screen-control thread. Its lock is held only to copy, and never with
 * another. */
#ifndef SCREEN_MAILBOX_H
#define SCREEN_MAILBOX_H

#include "screen/input.h"
#include "screen/meter.h"

#include <pthread.h>

enum { MAX_PENDING_INPUTS = 128 };

typedef struct {
    /* These stand until they are changed. */
    int width, height; /* in pixels */
    meter_reading meter;
    bool closing;

    /* These are delivered once. */
    bool asked_to_leave;
    size_t input_count;
    input inputs[MAX_PENDING_INPUTS];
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
/* Whether there is room for another input. Only one thread may post them. */
bool mailbox_has_room(mailbox *inbox);
/* A move of the pointer replaces one that is still there. */
void mailbox_post_input(mailbox *inbox, const input *event);
void mailbox_ask_to_leave(mailbox *inbox);
void mailbox_post_closing(mailbox *inbox);
void mailbox_wake(mailbox *inbox);
/* Wakes nobody, since each frame would otherwise cause another. */
void mailbox_leave_meter(mailbox *inbox, meter_reading meter);

/* Waits for a post, or until `deadline` by seconds_now, which may be infinite. Returns whether
 * there was one. */
bool mailbox_collect(mailbox *inbox, double deadline, mail *into);

#endif
