/* The bounded buffer between a simulation and its viewer.
 *
 * An event is numbered inside the protected operation that it reports, waits in its lane's batch,
 * and then goes to the slot of its number. The viewer drains up to the first slot not yet filled,
 * so it sees events in sequence. A lane flushes only outside protected objects; the lane with the
 * oldest missing event can therefore always get in. */
#ifndef KERNEL_EVENT_BUFFER_H
#define KERNEL_EVENT_BUFFER_H

#include "throng/watch.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    _Atomic uint64_t next_sequence;
    throng_time booked_at; /* or THRONG_NEVER; only safepoints touch these three */
    throng_keyframe *booked;
    uint64_t breaks; /* counts the safepoints before which events went unreported */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t room, news;
    throng_event *slots;
    uint64_t drained;
    throng_watermark watermark;
    throng_time allowed; /* by the viewer; THRONG_NEVER leaves the pace to the wall */
    throng_time awaited; /* the watermark that the viewer waits for */
    bool subscribed;
    bool has_gap; /* events were dropped for want of a viewer */
    bool keyframe_asked;
    throng_keyframe *keyframe;
} event_buffer;

void event_buffer_init(event_buffer *buffer);
void event_buffer_free(event_buffer *buffer);

/* Moves a lane's batch into the buffer, waiting for room. */
void event_buffer_flush(throng_agent *lane);

/* ---- At safepoints ---- */

/* Flushes every lane, and has them emit from now on if `wanted` and a viewer has subscribed.
 * Returns the time before which the viewer allows a paced run to go on, or THRONG_NEVER. */
throng_time event_buffer_tune(throng_sim *sim, bool wanted);
/* Both as of the observer's time. */
void event_buffer_answer_viewer(throng_sim *sim);
void event_buffer_keep_booking(throng_sim *sim);

#endif
