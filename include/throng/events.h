/* Event style: callbacks that are scheduled for a time, with a priority. On every engine they run
 * one at a time, in order, in THRONG_PHASE_AT_REST. Whatever one starts or wakes runs before the
 * next. A callback may do all that a step may, and never waits. */
#ifndef THRONG_EVENTS_H
#define THRONG_EVENTS_H

#include "throng/agent.h"

THRONG_BEGIN_API

typedef struct throng_callback throng_callback;

enum { THRONG_MAX_EVENT_ARGUMENT = 64 };

typedef struct {
    const char *name;
    /* throng_random gives a stream that is this callback's own. */
    void (*call)(throng_agent *self, void *argument);
    void *shared; /* what throng_shared gives */
    /* With 0, `call` gets the very pointer that was scheduled. Else it gets a copy of so many
     * bytes, at most THRONG_MAX_EVENT_ARGUMENT. */
    size_t argument_size;
    /* Saves or restores such a copy: see keep.h. A checkpoint is refused while an event is pending
     * whose argument is a pointer, or a copy without this. */
    void (*keep)(throng_archive *archive, void *argument);
    throng_key key; /* such as a section's; 0 takes it from the seed and the name */
} throng_callback_def;

/* Before the run. */
throng_callback *throng_callback_add(throng_sim *sim, const throng_callback_def *def);

typedef struct {
    double delay;     /* in time units */
    int32_t priority; /* at one time, a lower number goes first */
    bool lifo;        /* it goes before those of its time and priority, not after them */
} throng_when;

/* Names one event, and never a later one. The fields are private; zeroed, it names none. */
typedef struct {
    uint64_t serial;
    uint32_t slot;
} throng_booking;

/* ---- From any agent or event, a `start` or `settle` hook, or throng_observer before the run ----
 */

throng_booking throng_schedule_event(throng_agent *self, const throng_callback *callback,
                                     throng_when when, const void *argument);
/* False once its callback has begun, or it has been cancelled. */
bool throng_is_pending(throng_agent *self, throng_booking event);
/* As throng_clock counts; infinite unless it is pending. */
double throng_event_time(throng_agent *self, throng_booking event);

/* These fail the run unless the event is pending. Its booking stays valid when it is moved. */
void throng_cancel_event(throng_agent *self, throng_booking event);
void throng_reschedule_event(throng_agent *self, throng_booking event, throng_when when);
/* These return false instead. */
bool throng_try_cancel_event(throng_agent *self, throng_booking event);
bool throng_try_reschedule_event(throng_agent *self, throng_booking event, throng_when when);

/* From a `keep` hook. */
void throng_keep_booking(throng_archive *archive, const char *name, throng_booking *field);

THRONG_END_API

#endif
