/* The screen-control thread. It obeys commands, drains the event buffer and draws frames, and it
 * takes no model lock. */
#ifndef SCREEN_SCREEN_CONTROL_H
#define SCREEN_SCREEN_CONTROL_H

#include "screen/mailbox.h"
#include "screen/painter.h"
#include "screen/triple_buffer.h"

#include <semaphore.h>

#define SCREEN_OUT_OF_MEMORY "throng: out of memory for the window\n  free some, or use --view none"
#define SCREEN_OUT_OF_THREADS                                                                      \
    "throng: out of threads for the window\n  raise `ulimit -u`, or use --view none"

/* All that it shares with other threads. */
typedef struct {
    mailbox inbox;
    triple_buffer handover;
    frame frames[TRIPLE_BUFFER_SLOTS];
    sem_t published;           /* posted after each frame */
    atomic_bool out_of_memory; /* it has stopped drawing, and the window should close */
} screen_link;

void screen_link_init(screen_link *link, int width, int height);
void screen_link_release(screen_link *link);
/* Waits for a frame, a signal, or `deadline` by seconds_now. */
void screen_link_await(screen_link *link, double deadline);

typedef struct screen_control screen_control;

/* Before the run. NULL, with `error` set, if it cannot start. */
screen_control *screen_control_start(throng_sim *sim, const char *title, screen_link *link,
                                     throng_error *error);
/* Waits for the thread, and frees it. */
void screen_control_stop(screen_control *control);

#endif
