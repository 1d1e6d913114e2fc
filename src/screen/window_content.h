/* What fills the window: a watched run, or the builder. The screen-control thread calls these, but
 * for the last. Each that has a result is false if memory runs out. */
#ifndef SCREEN_WINDOW_CONTENT_H
#define SCREEN_WINDOW_CONTENT_H

#include "screen/frame.h"
#include "screen/mailbox.h"
#include "throng/base.h"

#include <math.h>
#include <stdatomic.h>

#define SCREEN_OUT_OF_MEMORY "throng: out of memory for the window\n  free some, or use --view none"
#define SCREEN_OUT_OF_THREADS                                                                      \
    "throng: out of threads for the window\n  raise `ulimit -u`, or use --view none"

/* Seconds from one frame to the next. At rest none is due until the mailbox is woken. */
#define FRAME_PERIOD (1.0 / 60)
#define AT_REST ((double)INFINITY)

typedef struct {
    frame shown; /* its image is lent until the next call */
    double period;
    bool resting; /* nothing moves, so the wait for the next frame is no stall */
} showing;

typedef struct {
    /* After a failure, which sets `error`, no other is called. */
    bool (*enter)(void *self, mailbox *inbox, throng_error *error);
    bool (*resize)(void *self, int width, int height);
    void (*obey)(void *self, const input *event);
    /* The user has clicked the window shut. */
    void (*ask_to_leave)(void *self);
    bool (*refresh)(void *self, meter_reading meter, double now, showing *into);
    bool (*is_done)(const void *self);
    /* On the main thread, once the other has ended. */
    void (*leave)(void *self, bool lacked_memory);
    void *self;
    double roominess; /* the side of its first window, in those of a run's */
    /* Or NULL. Whoever sets it and rings the doorbell asks it to leave, as the user's click does.
     * The content clears it if it stays. */
    atomic_bool *urged;
} window_content;

#endif
