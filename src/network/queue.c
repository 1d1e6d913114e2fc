/* A queue as a protected object: its line, its places and its three entries. */
#include "base/compiler.h"
#include "network/network.h"

enum { INITIAL_ITEMS, SERVERS }; /* the two families of keys below a queue's own */

static throng_key key_in(const queue *line, uint64_t family, int64_t rank)
{
    return throng_key_of_child(throng_key_of_child(throng_section_key(line->at.section), family),
                               (uint64_t)rank);
}

/* ---- Under the lock ---- */

static OUT_OF_LINE bool hire(throng_agent *self, queue *line)
{
    const throng_handle hired =
        throng_spawn(self, line->at.net->servers, key_in(line, SERVERS, line->hired));
    if (!hired)
        return false;
    *(server *)throng_state_of(self, hired) =
        (server){.hands.home = &line->at, .colleague = line->staff};
    line->staff = hired;
    line->hired++;
    throng_release(self, hired, throng_call(&line->work));
    return true;
}

static inline bool has_room(const void *object)
{
    const queue *line = object;
    return throng_level_value(&line->present) < line->places;
}

static inline bool has_work(const void *object)
{
    return ((const queue *)object)->first;
}

static HOT void admit(throng_agent *self, queue *line, throng_handle arriving, const station *from)
{
    const throng_time now = throng_now(self);
    item *newcomer = throng_state_of(self, arriving);
    newcomer->queued_at = now;
    newcomer->next = THRONG_NOBODY;
    if (LIKELY(line->first))
        ((item *)throng_state_of(self, line->last))->next = arriving;
    else
        line->first = arriving;
    line->last = arriving;
    throng_level_add(&line->length, now, 1);
    throng_level_add(&line->present, now, 1);
    station_tell(self, THRONG_EVENT_MOVE, arriving, from->node, line->at.node);
    if (UNLIKELY(line->hires_on_demand) && line->hired < throng_level_value(&line->present))
        hire(self, line);
}

static HOT void start_service(throng_agent *self, queue *line, server *worker)
{
    const throng_time now = throng_now(self);
    const throng_handle taken = line->first;
    const item *next = throng_state_of(self, taken);
    line->first = next->next;
    worker->hands.item = taken;
    worker->started = now;
    throng_level_add(&line->length, now, -1);
    throng_tally_add(self, &line->wait, now - next->queued_at);
    station_tell(self, THRONG_EVENT_START, taken, line->at.node, line->at.node);
}

/* ---- Entries ---- */

static throng_wait offer_body(throng_agent *self, void *object, throng_handle caller)
{
    queue *line = object;
    carrier *hands = throng_state_of(self, caller);
    if (!has_room(line)) {
        station_tell(self, THRONG_EVENT_BLOCK, hands->item, hands->home->node, line->at.node);
        deadlock_note_blocked(self, hands, line);
    }
    return throng_call(&line->room);
}

static throng_wait room_body(throng_agent *self, void *line, throng_handle caller)
{
    carrier *hands = throng_state_of(self, caller);
    deadlock_note_freed(self, hands);
    admit(self, line, hands->item, hands->home);
    return throng_go_on();
}

static throng_wait work_body(throng_agent *self, void *line, throng_handle caller)
{
    start_service(self, line, throng_state_of(self, caller));
    return throng_go_on();
}

void queue_open(queue *line)
{
    static const throng_entry_def offer = {NULL, offer_body};
    static const throng_entry_def room = {has_room, room_body};
    static const throng_entry_def work = {has_work, work_body};
    line->hires_on_demand = line->servers == THRONG_UNLIMITED;
    throng_entry_init(&line->offer, &offer, &line->at.guard, line);
    throng_entry_init(&line->room, &room, &line->at.guard, line);
    throng_entry_init(&line->work, &work, &line->at.guard, line);
}

/* ---- Procedures. An open barrier has no waiters, so these overtake nobody. ---- */

HOT bool queue_try_admit(throng_agent *self, queue *line, throng_handle arriving,
                         const station *from)
{
    throng_enter(self, &line->at.guard);
    const bool admitted = has_room(line);
    if (LIKELY(admitted))
        admit(self, line, arriving, from);
    throng_leave(self, &line->at.guard);
    return admitted;
}

void queue_note_blocked(throng_agent *self, queue *line)
{
    throng_enter(self, &line->at.guard);
    line->served++;
    throng_level_add(&line->blocked, throng_now(self), 1);
    throng_leave_quietly(self, &line->at.guard);
}

HOT bool queue_exchange(throng_agent *self, queue *line, server *worker, bool was_blocked)
{
    throng_enter(self, &line->at.guard);
    if (was_blocked)
        throng_level_add(&line->blocked, throng_now(self), -1);
    else
        line->served++;
    throng_level_add(&line->present, throng_now(self), -1);
    const bool more = has_work(line);
    if (LIKELY(more))
        start_service(self, line, worker);
    throng_leave(self, &line->at.guard);
    return more;
}

void queue_start(throng_agent *self, queue *line)
{
    for (int64_t rank = 0; rank < line->initial; rank++) {
        const throng_handle created =
            item_create(self, &line->at, key_in(line, INITIAL_ITEMS, rank));
        if (!created)
            return;
        queue_try_admit(self, line, created, &line->at);
    }
    while (!line->hires_on_demand && line->hired < line->servers && hire(self, line))
        continue;
}
