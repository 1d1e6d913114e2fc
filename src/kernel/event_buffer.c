/* Events and keyframes on their way to the viewer. */
#include "kernel/sim.h"

#include <stdlib.h>
#include <time.h>

enum { SLOTS = 1 << 14, INTERRUPT_POLL = 20 * WALL_MILLISECOND };

void event_buffer_init(event_buffer *buffer)
{
    pthread_mutex_init(&buffer->lock, NULL);
    pthread_cond_init(&buffer->room, NULL);
    buffer->booked_at = THRONG_NEVER;
}

void event_buffer_free(event_buffer *buffer)
{
    throng_keyframe_free(buffer->keyframe);
    throng_keyframe_free(buffer->booked);
    free(buffer->slots);
    pthread_cond_destroy(&buffer->room);
    pthread_mutex_destroy(&buffer->lock);
}

static OUT_OF_LINE void append(throng_agent *self, throng_event event)
{
    if (!ARRAY_RESERVE(self->events, self->events.count + 1)) {
        throng_out_of_memory(self->sim);
        return;
    }
    event.sequence = atomic_fetch_add(&self->sim->buffer.next_sequence, 1);
    event.time = self->now;
    self->events.items[self->events.count++] = event;
}

HOT bool throng_is_watched(const throng_agent *self)
{
    return self->emitting;
}

HOT void throng_emit(throng_agent *self, throng_event event)
{
    if (UNLIKELY(self->emitting))
        append(self, event);
}

/* A signal handler cannot signal the condition, so an interrupt is polled. */
static bool await_slot(throng_sim *sim, uint64_t sequence)
{
    event_buffer *buffer = &sim->buffer;
    while (buffer->subscribed && !buffer->has_gap && !atomic_load(&sim->interrupted)) {
        if (sequence < buffer->drained + SLOTS)
            return true;
        struct timespec soon;
        timespec_get(&soon, TIME_UTC);
        soon.tv_sec += (soon.tv_nsec + INTERRUPT_POLL) / WALL_SECOND;
        soon.tv_nsec = (soon.tv_nsec + INTERRUPT_POLL) % WALL_SECOND;
        pthread_cond_timedwait(&buffer->room, &buffer->lock, &soon);
    }
    return false;
}

void event_buffer_flush(throng_agent *lane)
{
    if (lane->events.count == 0)
        return;
    event_buffer *buffer = &lane->sim->buffer;
    pthread_mutex_lock(&buffer->lock);
    for (size_t i = 0; i < lane->events.count; i++) {
        const throng_event *event = &lane->events.items[i];
        if (await_slot(lane->sim, event->sequence))
            buffer->slots[event->sequence % SLOTS] = *event;
        else
            buffer->has_gap = true;
    }
    pthread_mutex_unlock(&buffer->lock);
    lane->events.count = 0;
}

void event_buffer_tune(throng_sim *sim, bool wanted)
{
    event_buffer *buffer = &sim->buffer;
    for (int i = 0; i < sim->def.workers; i++)
        event_buffer_flush(&sim->lanes[i]);

    pthread_mutex_lock(&buffer->lock);
    const bool emitting = wanted && buffer->subscribed;
    if (buffer->has_gap)
        buffer->drained = atomic_load(&buffer->next_sequence);
    buffer->has_gap = false;
    pthread_mutex_unlock(&buffer->lock);

    for (int i = 0; i < sim->def.workers; i++)
        sim->lanes[i].emitting = emitting;
}

void throng_events_subscribe(throng_sim *sim, bool subscribed)
{
    event_buffer *buffer = &sim->buffer;
    pthread_mutex_lock(&buffer->lock);
    if (subscribed && !buffer->slots) {
        buffer->slots = calloc(SLOTS, sizeof *buffer->slots);
        if (buffer->slots)
            buffer->slots[0].sequence = UINT64_MAX; /* not yet event 0 */
        else
            throng_out_of_memory(sim);
    }
    buffer->subscribed = subscribed && buffer->slots;
    pthread_cond_broadcast(&buffer->room);
    pthread_mutex_unlock(&buffer->lock);
    sim_alert(sim);
}

size_t throng_events_drain(throng_sim *sim, throng_event *events, size_t capacity)
{
    event_buffer *buffer = &sim->buffer;
    size_t count = 0;
    pthread_mutex_lock(&buffer->lock);
    while (buffer->slots && count < capacity &&
           buffer->slots[buffer->drained % SLOTS].sequence == buffer->drained)
        events[count++] = buffer->slots[buffer->drained++ % SLOTS];
    pthread_cond_broadcast(&buffer->room);
    pthread_mutex_unlock(&buffer->lock);
    return count;
}

/* Returns whether one had been asked for. */
static bool set_asked(event_buffer *buffer, bool asked)
{
    pthread_mutex_lock(&buffer->lock);
    const bool before = buffer->keyframe_asked;
    buffer->keyframe_asked = asked;
    pthread_mutex_unlock(&buffer->lock);
    return before;
}

static throng_keyframe *swap_keyframe(event_buffer *buffer, throng_keyframe *frame)
{
    pthread_mutex_lock(&buffer->lock);
    throng_keyframe *old = buffer->keyframe;
    buffer->keyframe = frame;
    pthread_mutex_unlock(&buffer->lock);
    return old;
}

static throng_keyframe *make_or_fail(throng_sim *sim)
{
    throng_keyframe *frame = throng_keyframe_make(sim);
    if (!frame)
        throng_out_of_memory(sim);
    return frame;
}

void throng_keyframe_ask(throng_sim *sim)
{
    set_asked(&sim->buffer, true);
    sim_alert(sim);
}

void event_buffer_answer_viewer(throng_sim *sim)
{
    if (set_asked(&sim->buffer, false))
        throng_keyframe_free(swap_keyframe(&sim->buffer, make_or_fail(sim)));
}

throng_keyframe *throng_keyframe_take(throng_sim *sim)
{
    return swap_keyframe(&sim->buffer, NULL);
}

void throng_keyframe_book(throng_sim *sim, throng_time at)
{
    sim->buffer.booked_at = at;
}

void event_buffer_keep_booking(throng_sim *sim)
{
    sim->buffer.booked_at = THRONG_NEVER;
    sim->buffer.booked = make_or_fail(sim);
}

throng_keyframe *throng_keyframe_collect(throng_sim *sim)
{
    throng_keyframe *frame = sim->buffer.booked;
    sim->buffer.booked = NULL;
    return frame;
}
