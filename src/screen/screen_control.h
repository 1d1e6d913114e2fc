/* The screen-control thread. It obeys input, drains the event buffer and draws frames, and it
 * takes no model lock. */
#ifndef SCREEN_SCREEN_CONTROL_H
#define SCREEN_SCREEN_CONTROL_H

#include "screen/mailbox.h"
#include "screen/painter.h"
#include "screen/triple_buffer.h"

#include <semaphore.h>

/* All that it shares with other threads. */
typedef struct {
    mailbox inbox;
    triple_buffer handover;
    frame frames[TRIPLE_BUFFER_SLOTS];
    sem_t published;  /* posted after each frame */
    atomic_bool quit; /* the user has, or memory has run out: the window should close */
} screen_link;

void screen_link_init(screen_link *link, int width, int height);
void screen_link_release(screen_link *link);
/* Waits for a frame, a signal, or `deadline` by seconds_now. */
void screen_link_await(screen_link *link, double deadline);

typedef struct screen_control screen_control;

/* Starts the run too. NULL, with `error` set, if it cannot. */
screen_control *screen_control_start(throng_model *model, const screen_options *options,
                                     screen_link *link, throng_error *error);
/* Waits for the thread, ends the run and frees both. Returns the last run's result. */
const throng_result *screen_control_stop(screen_control *control);

#endif
