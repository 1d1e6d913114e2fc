/* Event style. Pending events are a heap in a protected object, and one agent, the clerk, dozes
 * until the first and runs its callback. */
#include "kernel/archive.h"
#include "kernel/process.h"
#include "throng/events.h"
#include "throng/inspect.h"
#include "throng/units.h"

#include <stdlib.h>
#include <string.h>

/* As when the clerk means to wake: it will look at the heap before it dozes again. */
enum { AWAKE = -1 };

struct throng_callback {
    throng_callback_def def;
    throng_kind *guise; /* the clerk's kind while it runs this */
    throng_stream stream;
    uint32_t index;
};

typedef union {
    _Alignas(max_align_t) uint64_t words[THRONG_MAX_EVENT_ARGUMENT / sizeof(uint64_t)];
    void *pointer;
} event_argument;

typedef struct {
    uint64_t serial; /* 0 while it is vacant */
    throng_callback *callback;
    uint32_t position; /* in the heap */
    event_argument argument;
} event_slot;

typedef struct {
    throng_time time;
    int32_t priority;
    uint32_t slot;
    int64_t turn;
} event_order;

/* Invariant: each slot is either vacant or in the heap, and both have room for all slots. */
typedef struct diary {
    throng_protected guard;
    ARRAY_OF(event_slot) slots;
    ARRAY_OF(event_order) heap;
    ARRAY_OF(uint32_t) vacant;
    uint64_t serial; /* of the latest event that was scheduled or moved */
    throng_time clerk_wakes;

    throng_handle clerk;
    throng_kind *clerks;
    ARRAY_OF(throng_callback *) callbacks;
} diary;

/* ---- The heap ---- */

static bool precedes(const event_order *one, const event_order *other)
{
    if (one->time != other->time)
        return one->time < other->time;
    return one->priority != other->priority ? one->priority < other->priority
                                            : one->turn < other->turn;
}

static void place(diary *book, size_t at, event_order event)
{
    book->heap.items[at] = event;
    book->slots.items[event.slot].position = (uint32_t)at;
}

/* Puts the event where it belongs, starting from a position that is free. */
static void sift(diary *book, size_t at, event_order event)
{
    const event_order *heap = book->heap.items;
    for (; at > 0 && precedes(&event, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        place(book, at, heap[(at - 1) / 2]);
    for (size_t child = 0; (child = 2 * at + 1) < book->heap.count; at = child) {
        child += child + 1 < book->heap.count && precedes(&heap[child + 1], &heap[child]);
        if (!precedes(&heap[child], &event))
            break;
        place(book, at, heap[child]);
    }
    place(book, at, event);
}

static void strike_out(diary *book, event_slot *event)
{
    event->serial = 0;
    book->vacant.items[book->vacant.count++] = (uint32_t)(event - book->slots.items);
    if (event->position < --book->heap.count)
        sift(book, event->position, book->heap.items[book->heap.count]);
}

static COLD bool add_slot(throng_sim *sim, diary *book)
{
    const size_t count = book->slots.count + 1;
    if (count > UINT32_MAX || !sim_spend_memory(sim, sizeof(event_slot) + sizeof(event_order)) ||
        !ARRAY_RESERVE(book->heap, count) || !ARRAY_RESERVE(book->vacant, count) ||
        !ARRAY_PUSH(book->slots, (event_slot){0})) {
        throng_out_of_memory(sim);
        return false;
    }
    return true;
}

static throng_time next_time(const diary *book)
{
    return book->heap.count ? book->heap.items->time : THRONG_NEVER;
}

static event_order order_of(diary *book, throng_time time, throng_when when, uint32_t slot)
{
    const int64_t turn = (int64_t)++book->serial;
    return (event_order){time, when.priority, slot, when.lifo ? -turn : turn};
}

/* ---- The clerk ---- */

static void call_back(throng_agent *self, throng_callback *callback, event_argument *argument)
{
    record *clerk = self->current;
    throng_kind *own_kind = clerk->kind;
    clerk->kind = callback->guise;
    clerk->stream = callback->stream;
    callback->def.call(self, callback->def.argument_size ? argument : argument->pointer);
    if (UNLIKELY(lane_is_inside(self)))
        lane_refuse_inside(self, "ends its callback");
    callback->stream = clerk->stream;
    clerk->kind = own_kind;
}

/* Only after its timer does the clerk run in its own phase, when all else that was readied has. */
static throng_wait keep_appointments(throng_agent *self)
{
    diary *book = throng_shared(self);
    const throng_time now = self->now;
    throng_enter(self, &book->guard);
    if (throng_timed_out(self) && next_time(book) <= now) {
        event_slot *first = &book->slots.items[book->heap.items->slot];
        event_slot due = *first;
        strike_out(book, first);
        book->clerk_wakes = AWAKE;
        throng_leave_quietly(self, &book->guard);
        call_back(self, due.callback, &due.argument);
        throng_enter(self, &book->guard);
    }
    const throng_time next = book->clerk_wakes = next_time(book);
    throng_leave_quietly(self, &book->guard);
    return throng_doze(self, next);
}

static void leave_changed(throng_agent *self, diary *book)
{
    if (book->clerk_wakes != AWAKE && book->clerk_wakes != next_time(book)) {
        book->clerk_wakes = AWAKE;
        throng_rouse(self, book->clerk);
    }
    throng_leave_quietly(self, &book->guard);
}

/* ---- Operations ---- */

/* -1 after failing the run. */
static throng_time time_of(throng_agent *self, throng_when when, const char *call)
{
    const throng_time time =
        may_wake_others(self, call) ? deadline_after(self, when.delay, call) : -1;
    return time == UNTIL_WITHDRAWN ? THRONG_NEVER : time;
}

throng_booking throng_schedule_event(throng_agent *self, const throng_callback *callback,
                                     throng_when when, const void *argument)
{
    if (UNLIKELY(!callback || callback->guise->sim != self->sim)) {
        lane_refuse(self, "schedules a callback that is not of this simulation\n"
                          "  pass what throng_callback_add returned for it");
        return (throng_booking){0};
    }
    const throng_time time = time_of(self, when, __func__);
    if (time < 0 || !may_reach_afar(self, __func__))
        return (throng_booking){0};
    diary *book = self->sim->diary;
    throng_booking made = {0};
    throng_enter(self, &book->guard);
    const bool reuses = book->vacant.count > 0;
    if (reuses || add_slot(self->sim, book)) {
        made.slot =
            reuses ? book->vacant.items[--book->vacant.count] : (uint32_t)book->slots.count - 1;
        sift(book, book->heap.count++, order_of(book, time, when, made.slot));
        event_slot *event = &book->slots.items[made.slot];
        event->serial = made.serial = book->serial;
        event->callback = book->callbacks.items[callback->index];
        if (callback->def.argument_size)
            copy_item(&event->argument, argument, callback->def.argument_size);
        else
            event->argument.pointer = (void *)argument;
    }
    leave_changed(self, book);
    return made;
}

/* Enters the diary if the event is pending, and otherwise returns NULL. */
static event_slot *enter_at(throng_agent *self, throng_booking booking, const char *call)
{
    diary *book = self->sim->diary;
    if (!book || !booking.serial || !may_reach_afar(self, call))
        return NULL;
    throng_enter(self, &book->guard);
    if (booking.slot < book->slots.count &&
        book->slots.items[booking.slot].serial == booking.serial)
        return &book->slots.items[booking.slot];
    throng_leave_quietly(self, &book->guard);
    return NULL;
}

bool throng_is_pending(throng_agent *self, throng_booking event)
{
    const bool pending = enter_at(self, event, __func__);
    if (pending)
        throng_leave_quietly(self, &self->sim->diary->guard);
    return pending;
}

double throng_event_time(throng_agent *self, throng_booking event)
{
    const event_slot *found = enter_at(self, event, __func__);
    if (!found)
        return THRONG_FOREVER;
    const throng_time time = self->sim->diary->heap.items[found->position].time;
    throng_leave_quietly(self, &self->sim->diary->guard);
    return throng_units(self->sim, time);
}

bool throng_try_cancel_event(throng_agent *self, throng_booking event)
{
    event_slot *found = may_wake_others(self, __func__) ? enter_at(self, event, __func__) : NULL;
    if (found) {
        strike_out(self->sim->diary, found);
        leave_changed(self, self->sim->diary);
    }
    return found;
}

bool throng_try_reschedule_event(throng_agent *self, throng_booking event, throng_when when)
{
    diary *book = self->sim->diary;
    const throng_time time = time_of(self, when, "throng_reschedule_event");
    const event_slot *found = time < 0 ? NULL : enter_at(self, event, __func__);
    if (found) {
        sift(book, found->position, order_of(book, time, when, event.slot));
        leave_changed(self, book);
    }
    return found;
}

static COLD void refuse_stale(throng_agent *self, const char *call)
{
    lane_refuse(self,
                "gives %s a stale booking: that event has happened, or has been cancelled\n"
                "  use throng_try_%s where it may have",
                call, call + sizeof "throng");
    process_halt(self);
}

void throng_cancel_event(throng_agent *self, throng_booking event)
{
    if (!throng_try_cancel_event(self, event))
        refuse_stale(self, __func__);
}

void throng_reschedule_event(throng_agent *self, throng_booking event, throng_when when)
{
    if (!throng_try_reschedule_event(self, event, when))
        refuse_stale(self, __func__);
}

/* ---- Checkpoints ---- */

void throng_keep_booking(throng_archive *archive, const char *name, throng_booking *field)
{
    throng_keep_group(archive, name);
    throng_keep(archive, "serial", &field->serial);
    throng_keep(archive, "slot", &field->slot);
    throng_keep_close(archive);
}

static void keep_argument(throng_archive *archive, event_slot *event)
{
    const throng_callback_def *def = &event->callback->def;
    throng_keep_group(archive, "argument");
    if (def->argument_size && def->keep)
        def->keep(archive, &event->argument);
    else if ((def->argument_size || event->argument.pointer) && !archive->errand)
        throng_archive_refuse(archive,
                              "an event of %.100s is pending, with no way to keep its argument\n"
                              "  give the callback an `argument_size` and a `keep` hook",
                              event->callback->guise->def.name);
    throng_keep_close(archive);
}

static void keep_slot(throng_archive *archive, diary *book, uint32_t slot)
{
    event_slot *event = &book->slots.items[slot];
    throng_keep(archive, "serial", &event->serial);
    if (!event->serial) {
        if (archive->restoring)
            book->vacant.items[book->vacant.count++] = slot;
        return;
    }
    event_order order =
        archive->restoring ? (event_order){.slot = slot} : book->heap.items[event->position];
    event->callback = book->callbacks.items[throng_keep_choice(
        archive, "callback", archive->restoring ? 0 : event->callback->index,
        book->callbacks.count)];
    throng_keep(archive, "time", &order.time);
    throng_keep(archive, "priority", &order.priority);
    throng_keep(archive, "turn", &order.turn);
    keep_argument(archive, event);
    if (archive->restoring)
        sift(book, book->heap.count++, order);
}

static void keep(throng_archive *archive, void *object)
{
    diary *book = object;
    throng_keep_agent(archive, "clerk", book->clerks, &book->clerk);
    throng_keep(archive, "clerk_wakes", &book->clerk_wakes);
    throng_keep(archive, "serial", &book->serial);
    throng_archive_check(archive, book->clerk);
    const size_t callbacks = throng_keep_row(archive, "callbacks", book->callbacks.count);
    for (size_t i = 0; i < callbacks; i++) {
        throng_keep_next(archive);
        throng_keep(archive, "stream", &book->callbacks.items[i]->stream);
    }
    throng_keep_close(archive);

    const size_t count = throng_keep_list(archive, "events", book->slots.count);
    if (archive->restoring) {
        book->slots.count = book->heap.count = book->vacant.count = 0;
        /* All at once, since a pointer that is being restored must stay in place. */
        while (book->slots.count < count &&
               archive_had_memory(archive, add_slot(archive->sim, book)))
            continue;
    }
    for (uint32_t slot = 0; slot < book->slots.count && archive_is_sound(archive); slot++) {
        throng_keep_next(archive);
        keep_slot(archive, book, slot);
    }
    throng_keep_close(archive);
}

/* ---- The entity ---- */

static void describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    (void)agent;
    const diary *book = self->sim->diary;
    throng_report_number(report, "pending", (double)book->heap.count, "");
    if (book->heap.count)
        throng_report_text(report, "next", "%s",
                           book->slots.items[book->heap.items->slot].callback->guise->def.name);
}

static void start(throng_agent *self, void *object)
{
    diary *book = object;
    book->clerk = throng_spawn(self, book->clerks, sim_key_of_own(self->sim, "events"));
    if (book->clerk)
        throng_release(self, book->clerk, throng_go_on());
}

static void destroy(void *object)
{
    diary *book = object;
    free(book->slots.items);
    free(book->heap.items);
    free(book->vacant.items);
    free(book->callbacks.items);
}

static diary *diary_of(throng_sim *sim)
{
    static const throng_entity_def def = {.start = start, .keep = keep, .destroy = destroy};
    diary *book = sim->diary;
    if (!book && (book = throng_alloc(sim, 1, sizeof *book))) {
        throng_protected_init(&book->guard, THRONG_RANK_INNERMOST + 1);
        book->clerk_wakes = AWAKE;
        book->clerks = throng_kind_add(sim, &(throng_kind_def){.name = "events",
                                                               .step = keep_appointments,
                                                               .describe = describe,
                                                               .shared = book,
                                                               .phase = THRONG_PHASE_AT_REST});
        if (book->clerks && throng_entity_add(sim, "events", &def, book, &book->guard))
            sim->diary = book;
    }
    return sim->diary;
}

/* Callbacks that are given one key, such as their section's, must not draw the same numbers. */
static throng_key unused_key(const diary *book, throng_key key)
{
    uint64_t sharers = 0;
    for (size_t i = 0; i < book->callbacks.count; i++)
        sharers += book->callbacks.items[i]->def.key == key;
    return sharers ? throng_key_of_child(key, UINT64_MAX - sharers) : key;
}

throng_callback *throng_callback_add(throng_sim *sim, const throng_callback_def *def)
{
    const char *name = sim_keep_text(sim, def->name ? def->name : "callback");
    if (!name || !is_in_time(sim, !throng_observer(sim)->counts, __func__))
        return NULL;
    if (!def->call || def->argument_size > THRONG_MAX_EVENT_ARGUMENT) {
        throng_fail(sim, THRONG_BAD_MODEL, "the callback %.100s %s", name,
                    def->call ? "has an argument of over 64 bytes\n  pass a pointer to it instead"
                              : "has no function\n  set `call` in its throng_callback_def");
        return NULL;
    }
    diary *book = diary_of(sim);
    throng_callback *callback = book ? throng_alloc(sim, 1, sizeof *callback) : NULL;
    throng_kind *guise =
        callback ? throng_kind_add(sim, &(throng_kind_def){.name = name,
                                                           .shared = def->shared,
                                                           .phase = THRONG_PHASE_AT_REST})
                 : NULL;
    if (!guise)
        return NULL;
    *callback = (throng_callback){
        *def, guise,
        throng_stream_from(def->key ? unused_key(book, def->key) : sim_key_of_own(sim, name)),
        (uint32_t)book->callbacks.count};
    if (ARRAY_PUSH(book->callbacks, callback))
        return callback;
    throng_out_of_memory(sim);
    return NULL;
}
