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
typedef struct event_list {
    throng_protected guard;
    ARRAY_OF(event_slot) slots;
    ARRAY_OF(event_order) heap;
    ARRAY_OF(uint32_t) vacant;
    uint64_t serial; /* of the latest event that was scheduled or moved */
    throng_time clerk_wakes;

    throng_handle clerk;
    throng_kind *clerks;
    ARRAY_OF(throng_callback *) callbacks;
} event_list;

/* ---- The heap ---- */

static bool precedes(const event_order *one, const event_order *other)
{
    if (one->time != other->time)
        return one->time < other->time;
    return one->priority != other->priority ? one->priority < other->priority
                                            : one->turn < other->turn;
}

static void place(event_list *list, size_t at, event_order event)
{
    list->heap.items[at] = event;
    list->slots.items[event.slot].position = (uint32_t)at;
}

/* Puts the event where it belongs, starting from a position that is free. */
static void sift(event_list *list, size_t at, event_order event)
{
    const event_order *heap = list->heap.items;
    for (; at > 0 && precedes(&event, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        place(list, at, heap[(at - 1) / 2]);
    for (size_t child = 0; (child = 2 * at + 1) < list->heap.count; at = child) {
        child += child + 1 < list->heap.count && precedes(&heap[child + 1], &heap[child]);
        if (!precedes(&heap[child], &event))
            break;
        place(list, at, heap[child]);
    }
    place(list, at, event);
}

static void strike_out(event_list *list, event_slot *event)
{
    event->serial = 0;
    list->vacant.items[list->vacant.count++] = (uint32_t)(event - list->slots.items);
    if (event->position < --list->heap.count)
        sift(list, event->position, list->heap.items[list->heap.count]);
}

static COLD bool add_slot(throng_sim *sim, event_list *list)
{
    const size_t count = list->slots.count + 1;
    if (count > UINT32_MAX || !sim_spend_memory(sim, sizeof(event_slot) + sizeof(event_order)) ||
        !ARRAY_RESERVE(list->heap, count) || !ARRAY_RESERVE(list->vacant, count) ||
        !ARRAY_PUSH(list->slots, (event_slot){0})) {
        throng_out_of_memory(sim);
        return false;
    }
    return true;
}

static throng_time next_time(const event_list *list)
{
    return list->heap.count ? list->heap.items->time : THRONG_NEVER;
}

static event_order order_of(event_list *list, throng_time time, throng_when when, uint32_t slot)
{
    const int64_t turn = (int64_t)++list->serial;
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
    event_list *list = throng_shared(self);
    const throng_time now = self->now;
    throng_enter(self, &list->guard);
    if (throng_timed_out(self) && next_time(list) <= now) {
        event_slot *first = &list->slots.items[list->heap.items->slot];
        event_slot due = *first;
        strike_out(list, first);
        list->clerk_wakes = AWAKE;
        throng_leave_quietly(self, &list->guard);
        call_back(self, due.callback, &due.argument);
        throng_enter(self, &list->guard);
    }
    const throng_time next = list->clerk_wakes = next_time(list);
    throng_leave_quietly(self, &list->guard);
    return throng_doze(self, next);
}

static void leave_changed(throng_agent *self, event_list *list)
{
    if (list->clerk_wakes != AWAKE && list->clerk_wakes != next_time(list)) {
        list->clerk_wakes = AWAKE;
        throng_rouse(self, list->clerk);
    }
    throng_leave_quietly(self, &list->guard);
}

/* ---- Operations ---- */

/* -1 after failing the run. */
static throng_time time_of(throng_agent *self, throng_when when, const char *call)
{
    const throng_time time =
        may_wake_others(self, call) ? deadline_after(self, when.delay, call) : -1;
    if (UNLIKELY(time == self->now) && lane_is_stuck(self))
        return -1;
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
    event_list *list = self->sim->event_list;
    throng_booking made = {0};
    throng_enter(self, &list->guard);
    const bool reuses = list->vacant.count > 0;
    if (reuses || add_slot(self->sim, list)) {
        made.slot =
            reuses ? list->vacant.items[--list->vacant.count] : (uint32_t)list->slots.count - 1;
        sift(list, list->heap.count++, order_of(list, time, when, made.slot));
        event_slot *event = &list->slots.items[made.slot];
        event->serial = made.serial = list->serial;
        event->callback = list->callbacks.items[callback->index];
        if (callback->def.argument_size)
            copy_item(&event->argument, argument, callback->def.argument_size);
        else
            event->argument.pointer = (void *)argument;
    }
    leave_changed(self, list);
    return made;
}

/* Enters the event list if the event is pending, and otherwise returns NULL. */
static event_slot *enter_at(throng_agent *self, throng_booking booking, const char *call)
{
    event_list *list = self->sim->event_list;
    if (!list || !booking.serial || !may_reach_afar(self, call))
        return NULL;
    throng_enter(self, &list->guard);
    if (booking.slot < list->slots.count &&
        list->slots.items[booking.slot].serial == booking.serial)
        return &list->slots.items[booking.slot];
    throng_leave_quietly(self, &list->guard);
    return NULL;
}

bool throng_is_pending(throng_agent *self, throng_booking event)
{
    const bool pending = enter_at(self, event, __func__);
    if (pending)
        throng_leave_quietly(self, &self->sim->event_list->guard);
    return pending;
}

double throng_event_time(throng_agent *self, throng_booking event)
{
    const event_slot *found = enter_at(self, event, __func__);
    if (!found)
        return THRONG_FOREVER;
    const throng_time time = self->sim->event_list->heap.items[found->position].time;
    throng_leave_quietly(self, &self->sim->event_list->guard);
    return throng_units(self->sim, time);
}

bool throng_try_cancel_event(throng_agent *self, throng_booking event)
{
    event_slot *found = may_wake_others(self, __func__) ? enter_at(self, event, __func__) : NULL;
    if (found) {
        strike_out(self->sim->event_list, found);
        leave_changed(self, self->sim->event_list);
    }
    return found;
}

bool throng_try_reschedule_event(throng_agent *self, throng_booking event, throng_when when)
{
    event_list *list = self->sim->event_list;
    const throng_time time = time_of(self, when, "throng_reschedule_event");
    const event_slot *found = time < 0 ? NULL : enter_at(self, event, __func__);
    if (found) {
        sift(list, found->position, order_of(list, time, when, event.slot));
        leave_changed(self, list);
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

static void keep_slot(throng_archive *archive, event_list *list, uint32_t slot)
{
    event_slot *event = &list->slots.items[slot];
    throng_keep(archive, "serial", &event->serial);
    if (!event->serial) {
        if (archive->restoring)
            list->vacant.items[list->vacant.count++] = slot;
        return;
    }
    event_order order =
        archive->restoring ? (event_order){.slot = slot} : list->heap.items[event->position];
    event->callback = list->callbacks.items[throng_keep_choice(
        archive, "callback", archive->restoring ? 0 : event->callback->index,
        list->callbacks.count)];
    throng_keep(archive, "time", &order.time);
    throng_keep(archive, "priority", &order.priority);
    throng_keep(archive, "turn", &order.turn);
    keep_argument(archive, event);
    if (archive->restoring)
        sift(list, list->heap.count++, order);
}

static void keep(throng_archive *archive, void *object)
{
    event_list *list = object;
    throng_keep_agent(archive, "clerk", list->clerks, &list->clerk);
    throng_keep(archive, "clerk_wakes", &list->clerk_wakes);
    throng_keep(archive, "serial", &list->serial);
    throng_archive_check(archive, list->clerk);
    const size_t callbacks = throng_keep_row(archive, "callbacks", list->callbacks.count);
    for (size_t i = 0; i < callbacks; i++) {
        throng_keep_next(archive);
        throng_keep(archive, "stream", &list->callbacks.items[i]->stream);
    }
    throng_keep_close(archive);

    const size_t count = throng_keep_list(archive, "events", list->slots.count);
    if (archive->restoring) {
        list->slots.count = list->heap.count = list->vacant.count = 0;
        /* All at once, since a pointer that is being restored must stay in place. */
        while (list->slots.count < count &&
               archive_had_memory(archive, add_slot(archive->sim, list)))
            continue;
    }
    for (uint32_t slot = 0; slot < list->slots.count && archive_is_sound(archive); slot++) {
        throng_keep_next(archive);
        keep_slot(archive, list, slot);
    }
    throng_keep_close(archive);
}

/* ---- The entity ---- */

static void describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    (void)agent;
    const event_list *list = self->sim->event_list;
    throng_report_number(report, "pending", (double)list->heap.count, "");
    if (list->heap.count)
        throng_report_text(report, "next", "%s",
                           list->slots.items[list->heap.items->slot].callback->guise->def.name);
}

static void start(throng_agent *self, void *object)
{
    event_list *list = object;
    list->clerk = throng_spawn(self, list->clerks, namesake_key_of_own(self->sim, "events"));
    if (list->clerk)
        throng_release(self, list->clerk, throng_go_on());
}

static void destroy(void *object)
{
    event_list *list = object;
    free(list->slots.items);
    free(list->heap.items);
    free(list->vacant.items);
    free(list->callbacks.items);
}

static event_list *event_list_of(throng_sim *sim)
{
    static const throng_entity_def def = {.start = start, .keep = keep, .destroy = destroy};
    event_list *list = sim->event_list;
    if (!list && (list = throng_alloc(sim, 1, sizeof *list))) {
        throng_protected_init(&list->guard, THRONG_RANK_INNERMOST + 1);
        list->clerk_wakes = AWAKE;
        list->clerks = throng_kind_add(sim, &(throng_kind_def){.name = "events",
                                                               .step = keep_appointments,
                                                               .describe = describe,
                                                               .shared = list,
                                                               .phase = THRONG_PHASE_AT_REST});
        if (list->clerks && throng_entity_add(sim, "events", &def, list, &list->guard))
            sim->event_list = list;
    }
    return sim->event_list;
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
    event_list *list = event_list_of(sim);
    throng_callback *callback = list ? throng_alloc(sim, 1, sizeof *callback) : NULL;
    throng_kind *guise =
        callback ? throng_kind_add(sim, &(throng_kind_def){.name = name,
                                                           .shared = def->shared,
                                                           .phase = THRONG_PHASE_AT_REST})
                 : NULL;
    if (!guise)
        return NULL;
    *callback =
        (throng_callback){*def, guise,
                          throng_stream_from(def->key ? namesake_key_of_callback(sim, def->key)
                                                      : namesake_key_of_own(sim, name)),
                          (uint32_t)list->callbacks.count};
    if (ARRAY_PUSH(list->callbacks, callback))
        return callback;
    throng_out_of_memory(sim);
    return NULL;
}
