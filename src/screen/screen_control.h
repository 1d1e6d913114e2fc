/* The screen-control thread. It has the window's content obey input and draw frames, and it takes
 * no model lock. */
#ifndef SCREEN_SCREEN_CONTROL_H
#define SCREEN_SCREEN_CONTROL_H

#include "screen/triple_buffer.h"
#include "screen/window_content.h"

/* All that it shares with other threads. It rings the doorbell after each frame, and at its end. */
typedef struct {
    mailbox inbox;
    triple_buffer handover;
    frame frames[TRIPLE_BUFFER_SLOTS];
    atomic_bool quit; /* the user has, or memory has run out: the window should close */
} screen_link;

void screen_link_init(screen_link *link, int width, int height);
void screen_link_release(screen_link *link);

typedef struct screen_control screen_control;

/* NULL, with `error` set, if it cannot start. */
screen_control *screen_control_start(const window_content *content, screen_link *link,
                                     throng_error *error);
/* Waits for the thread, has the content leave, and frees it. False, with `error` set, if the
 * content could not enter. */
bool screen_control_stop(screen_control *control, throng_error *error);

#endif
