/* How an item enters a station, at once or after its carrier has waited.
 *
 * An entry whose barrier is open has no waiters, so an item that finds room overtakes nobody. */
#include "network/buffer.h"
#include "network/deadlock.h"
#include "network/ranking.h"
#include "network/sink.h"

/* Queues are called by name, so that the commonest move is inlined. */
HOT bool station_has_room(const station *at, const station *from)
{
    if (LIKELY(at->type == THRONG_NODE_QUEUE))
        return queue_has_room(at, from);
    return !at->def->has_room || at->def->has_room(at, from);
}

HOT void station_count(throng_agent *self, station *at, int64_t change)
{
    throng_level_add(&at->present, throng_now(self), change);
    if (UNLIKELY(at->ranked))
        ranking_update(self, at);
}

static HOT void count_in(throng_agent *self, station *at, throng_handle arriving)
{
    item *newcomer = item_of(self, arriving);
    newcomer->at = at;
    newcomer->entered = throng_now(self);
    station_count(self, at, 1);
}

void station_take_in(throng_agent *self, station *at, throng_handle appearing)
{
    count_in(self, at, appearing);
    station_tell(self, THRONG_EVENT_APPEAR, appearing, at, at, 0);
}

void station_absorb(throng_agent *self, station *at, throng_handle merging)
{
    station_count(self, at, -1);
    station_tell(self, THRONG_EVENT_MERGE, merging, at, at, 0);
}

HOT void station_receive(throng_agent *self, station *at, throng_handle arriving,
                         const station *from)
{
    count_in(self, at, arriving);
    station_tell(self, THRONG_EVENT_MOVE, arriving, from, at, 0);
    if (LIKELY(at->type == THRONG_NODE_QUEUE))
        queue_admit(self, at, arriving, from);
    else
        at->def->admit(self, at, arriving, from);
}

static OUT_OF_LINE void find_full(throng_agent *self, station *at, const station *from)
{
    at->found_full++;
    if (at->type == THRONG_NODE_QUEUE && ((queue *)at)->buffer)
        buffer_note_refusal(self, (queue *)at, from);
}

static HOT bool try_entry(throng_agent *self, const station *from, throng_handle traveller,
                          station *to)
{
    throng_enter(self, to->guard);
    const bool admitted = station_has_room(to, from);
    if (LIKELY(admitted))
        station_receive(self, to, traveller, from);
    else
        find_full(self, to, from);
    throng_leave(self, to->guard);
    return admitted;
}

static OUT_OF_LINE bool try_other_entry(throng_agent *self, const station *from,
                                        throng_handle traveller, station *to)
{
    return try_entry(self, from, traveller, to);
}

HOT bool station_deliver(throng_agent *self, station *from, throng_handle traveller, station *to)
{
    if (to->type == THRONG_NODE_QUEUE)
        return try_entry(self, from, traveller, to);
    if (UNLIKELY(to->type != THRONG_NODE_SINK))
        return try_other_entry(self, from, traveller, to);
    sink_receive(self, to, traveller, from);
    return true;
}

void station_lose(throng_agent *self, const station *from, throng_handle lost, const station *full)
{
    station_tell(self, THRONG_EVENT_LOSS, lost, from, full, 0);
    if (from->detailed)
        item_dismiss(self, lost);
    else
        throng_release(self, lost, throng_end());
}

/* ---- Waiting for room ---- */

static void block(throng_agent *self, carrier *hands, station *full)
{
    hands->blocked_on = full;
    if (full->detailed)
        details_of(self, hands->item)->blocked_on = full;
    station_tell(self, THRONG_EVENT_BLOCK, hands->item, hands->home, full, 0);
    deadlock_doubt(self, full);
}

void station_note_blocked(throng_agent *self, carrier *hands, station *to)
{
    throng_enter(self, to->guard);
    block(self, hands, to);
    throng_leave_quietly(self, to->guard);
}

void station_unblock(throng_agent *self, carrier *hands)
{
    hands->blocked_on = NULL;
    if (hands->home->detailed)
        details_of(self, hands->item)->blocked_on = NULL;
}

static throng_wait room_body(throng_agent *self, void *object, throng_handle caller)
{
    carrier *hands = throng_state_of(self, caller);
    station_unblock(self, hands);
    station_receive(self, object, hands->item, hands->home);
    return throng_go_on();
}

static throng_wait offer_body(throng_agent *self, void *object, throng_handle caller)
{
    station *at = object;
    carrier *hands = throng_state_of(self, caller);
    if (station_has_room(at, hands->home))
        return room_body(self, at, caller);
    block(self, hands, at);
    if (at->type == THRONG_NODE_QUEUE && ((queue *)at)->buffer)
        return throng_call(buffer_enrol(self, (queue *)at, caller));
    return throng_call(&at->room);
}

static bool has_room_for_any(const void *object)
{
    const station *at = object;
    return station_has_room(at, at->net->nowhere);
}

const throng_entry_def station_room_by_invitation = {throng_by_invitation, room_body};

void station_open(station *at)
{
    static const throng_entry_def offer = {NULL, offer_body};
    static const throng_entry_def room = {has_room_for_any, room_body};
    throng_entry_init(&at->offer, &offer, at->guard, at);
    throng_entry_init(&at->room, at->invites ? &station_room_by_invitation : &room, at->guard, at);
}

throng_wait station_await_room(station *to)
{
    return throng_call(&to->offer);
}

void station_let_in(throng_agent *self, station *at)
{
    for (throng_handle first; (first = throng_first_caller(&at->room));) {
        if (!station_has_room(at, ((const carrier *)throng_state_of(self, first))->home))
            return;
        throng_invite(self, &at->room);
    }
}
