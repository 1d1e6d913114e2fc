/* Events and keyframes on their way to the viewer. */
#include "kernel/sim.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SLOTS = 1 << 14, INTERRUPT_POLL = 20 * WALL_MILLISECOND };

void event_buffer_init(event_buffer *buffer)
{
    pthread_mutex_init(&buffer->lock, NULL);
    pthread_cond_init(&buffer->room, NULL);
    pthread_cond_init(&buffer->news, NULL);
    buffer->booked_at = buffer->allowed = buffer->awaited = THRONG_NEVER;
}

void event_buffer_free(event_buffer *buffer)
{
    throng_keyframe_free(buffer->keyframe);
    throng_keyframe_free(buffer->booked);
    free(buffer->slots);
    pthread_cond_destroy(&buffer->room);
    pthread_cond_destroy(&buffer->news);
    pthread_mutex_destroy(&buffer->lock);
}

static OUT_OF_LINE void append(throng_agent *self, throng_event event)
{
    const throng_chooser *chooser = &self->sim->chooser;
    if (chooser->witness) {
        chooser->witness(chooser->context, self, &event);
        return;
    }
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

void throng_narrate(throng_agent *self, const char *format, ...)
{
    const throng_chooser *chooser = &self->sim->chooser;
    if (LIKELY(!chooser->hear))
        return;
    char words[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    chooser->hear(chooser->context, self, words);
}

static void wait_briefly(event_buffer *buffer, pthread_cond_t *condition)
{
    const wall_time soon = wall_now() + INTERRUPT_POLL;
    pthread_cond_clockwait(condition, &buffer->lock, CLOCK_MONOTONIC,
                           &(struct timespec){soon / WALL_SECOND, soon % WALL_SECOND});
}

/* A signal handler cannot signal the condition, so an interrupt is polled. */
static bool await_slot(throng_sim *sim, uint64_t sequence)
{
    event_buffer *buffer = &sim->buffer;
    while (buffer->subscribed && !buffer->has_gap && !atomic_load(&sim->interrupted)) {
        if (sequence < buffer->drained + SLOTS)
            return true;
        pthread_cond_signal(&buffer->news);
        wait_briefly(buffer, &buffer->room);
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

throng_time event_buffer_tune(throng_sim *sim, bool wanted)
{
    event_buffer *buffer = &sim->buffer;
    for (int i = 0; i < sim->def.workers; i++)
        event_buffer_flush(&sim->lanes[i]);

    pthread_mutex_lock(&buffer->lock);
    const bool emitting = wanted && buffer->subscribed;
    if (buffer->has_gap)
        buffer->drained = atomic_load(&buffer->next_sequence);
    const bool broken = buffer->has_gap || !sim->lanes[0].emitting;
    buffer->breaks += broken;
    buffer->keyframe_asked |= (broken && emitting) || (sim->ended && buffer->subscribed);
    buffer->has_gap = false;
    const throng_time allowed = sim->def.engine == THRONG_REALTIME ? THRONG_NEVER : buffer->allowed;
    pthread_mutex_unlock(&buffer->lock);

    for (int i = 0; i < sim->def.workers; i++)
        sim->lanes[i].emitting = emitting;
    return allowed;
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
    if (!subscribed)
        buffer->allowed = THRONG_NEVER;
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

throng_watermark throng_events_watermark(throng_sim *sim)
{
    pthread_mutex_lock(&sim->buffer.lock);
    const throng_watermark mark = sim->buffer.watermark;
    pthread_mutex_unlock(&sim->buffer.lock);
    return mark;
}

void throng_events_allow(throng_sim *sim, throng_time time)
{
    pthread_mutex_lock(&sim->buffer.lock);
    const bool changed = sim->buffer.allowed != time;
    sim->buffer.allowed = time;
    pthread_mutex_unlock(&sim->buffer.lock);
    if (changed)
        sim_alert(sim);
}

void throng_events_await(throng_sim *sim, throng_time time)
{
    event_buffer *buffer = &sim->buffer;
    pthread_mutex_lock(&buffer->lock);
    buffer->awaited = time;
    if (buffer->watermark.time < time && !buffer->keyframe &&
        atomic_load(&buffer->next_sequence) - buffer->drained < SLOTS / 2)
        wait_briefly(buffer, &buffer->news);
    buffer->awaited = THRONG_NEVER;
    pthread_mutex_unlock(&buffer->lock);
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
    pthread_mutex_lock(&sim->buffer.lock);
    sim->buffer.keyframe_asked = true;
    pthread_mutex_unlock(&sim->buffer.lock);
    sim_alert(sim);
}

void event_buffer_answer_viewer(throng_sim *sim)
{
    event_buffer *buffer = &sim->buffer;
    throng_keyframe *outdated = NULL;
    pthread_mutex_lock(&buffer->lock);
    if (buffer->keyframe_asked) {
        buffer->keyframe_asked = false;
        pthread_mutex_unlock(&buffer->lock);
        throng_keyframe *frame = make_or_fail(sim);
        pthread_mutex_lock(&buffer->lock);
        outdated = buffer->keyframe;
        buffer->keyframe = frame;
    }
    buffer->watermark =
        (throng_watermark){throng_observer(sim)->now, atomic_load(&buffer->next_sequence)};
    if (buffer->keyframe || buffer->watermark.time >= buffer->awaited)
        pthread_cond_signal(&buffer->news);
    pthread_mutex_unlock(&buffer->lock);
    throng_keyframe_free(outdated);
}

throng_keyframe *throng_keyframe_take(throng_sim *sim)
{
    pthread_mutex_lock(&sim->buffer.lock);
    throng_keyframe *frame = sim->buffer.keyframe;
    sim->buffer.keyframe = NULL;
    pthread_mutex_unlock(&sim->buffer.lock);
    return frame;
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
