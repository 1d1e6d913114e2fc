/* How an item enters a station, at once or after its carrier has waited.
 *
 * An entry whose barrier is open has no waiters, so an item that finds room overtakes nobody. */
#include "network/buffer.h"
#include "network/deadlock.h"
#include "network/ranking.h"
#include "network/sink.h"

/* Most stops are queues, whose hooks are therefore called in line. */
HOT bool station_has_room(const station *at, const station *from)
{
    if (LIKELY(at->type == THRONG_NODE_QUEUE))
        return queue_has_room(at, from);
    return !at->def->has_room || at->def->has_room(at, from);
}

HOT void station_count_as(throng_agent *self, station *at, int64_t change, manner way)
{
    throng_level_add(&at->present, throng_now(self), change);
    if (way == IN_FULL)
        station_alert(at);
    if (way == IN_FULL && UNLIKELY(at->ranked))
        ranking_update(self, at);
}

void station_count(throng_agent *self, station *at, int64_t change)
{
    station_count_as(self, at, change, IN_FULL);
}

static HOT void count_in(throng_agent *self, station *at, throng_handle arriving, manner way)
{
    item *newcomer = item_of(self, arriving);
    newcomer->at = at;
    newcomer->entered = throng_now(self);
    station_count_as(self, at, 1, way);
}

void station_take_in(throng_agent *self, station *at, throng_handle appearing)
{
    count_in(self, at, appearing, IN_FULL);
    station_tell(self, THRONG_EVENT_APPEAR, appearing, at, at, 0);
}

void station_absorb(throng_agent *self, station *at, throng_handle merging)
{
    station_count(self, at, -1);
    station_tell(self, THRONG_EVENT_MERGE, merging, at, at, 0);
}

static HOT void receive_as(throng_agent *self, station *at, throng_handle arriving,
                           const station *from, manner way)
{
    count_in(self, at, arriving, way);
    if (way == BARE) {
        queue_admit_as(self, at, arriving, from, way);
        return;
    }
    station_tell(self, THRONG_EVENT_MOVE, arriving, from, at, 0);
    if (LIKELY(at->type == THRONG_NODE_QUEUE))
        queue_admit_as(self, at, arriving, from, way);
    else
        at->def->admit(self, at, arriving, from);
    /* It may have taken the last place from under somebody who will try again. */
    if (UNLIKELY(at->retriers | at->inner_retriers))
        deadlock_doubt(self, at);
}

void station_receive(throng_agent *self, station *at, throng_handle arriving, const station *from)
{
    receive_as(self, at, arriving, from, IN_FULL);
}

static OUT_OF_LINE void find_full(throng_agent *self, station *at, const station *from)
{
    at->found_full++;
    station_alert(at);
    if (at->type == THRONG_NODE_QUEUE && ((queue *)at)->buffer)
        buffer_note_refusal(self, (queue *)at, from);
}

HOT bool station_deliver_as(throng_agent *self, station *from, throng_handle traveller, station *to,
                            manner way)
{
    if (to->type == THRONG_NODE_SINK) {
        sink_receive_as(self, to, traveller, from, way);
        return true;
    }
    station_enter_as(self, to, way);
    if (way == IN_FULL && to->def->catch_up)
        to->def->catch_up(self, to, false);
    const bool admitted =
        way == BARE ? queue_has_own_room((const queue *)to) : station_has_room(to, from);
    if (LIKELY(admitted))
        receive_as(self, to, traveller, from, way);
    else
        find_full(self, to, from);
    /* Taking a place opens no barrier of a plain queue. */
    if (way == IN_FULL)
        throng_leave(self, to->guard);
    return admitted;
}

bool station_deliver(throng_agent *self, station *from, throng_handle traveller, station *to)
{
    return station_deliver_as(self, from, traveller, to, IN_FULL);
}

void station_lose(throng_agent *self, const station *from, throng_handle lost, const station *full)
{
    station_tell(self, THRONG_EVENT_LOSS, lost, from, full, 0);
    if (from->detailed && !from->net->detailed_for_history)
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

static int64_t *retriers_like(station *to, const carrier *hands)
{
    const queue *q = (const queue *)to;
    const bool inner = to->type == THRONG_NODE_QUEUE && q->buffer && buffer_holds(q, hands->home);
    return inner ? &to->inner_retriers : &to->retriers;
}

bool station_is_wanted(const station *at)
{
    return throng_first_caller(&at->room) || at->retriers > 0;
}

void station_note_blocked(throng_agent *self, carrier *hands, station *to)
{
    throng_enter(self, to->guard);
    if (to->def->catch_up)
        to->def->catch_up(self, to, true);
    ++*retriers_like(to, hands);
    block(self, hands, to);
    throng_leave(self, to->guard);
}

static void unblock(throng_agent *self, carrier *hands)
{
    hands->blocked_on = NULL;
    if (hands->home->detailed)
        details_of(self, hands->item)->blocked_on = NULL;
}

void station_note_retry(throng_agent *self, carrier *hands)
{
    station *to = hands->blocked_on;
    throng_enter(self, to->guard);
    --*retriers_like(to, hands);
    unblock(self, hands);
    throng_leave_quietly(self, to->guard);
}

static throng_wait room_body(throng_agent *self, void *object, throng_handle caller)
{
    carrier *hands = throng_state_of(self, caller);
    unblock(self, hands);
    station_receive(self, object, hands->item, hands->home);
    return throng_go_on();
}

static throng_wait offer_body(throng_agent *self, void *object, throng_handle caller)
{
    station *at = object;
    carrier *hands = throng_state_of(self, caller);
    if (at->def->catch_up)
        at->def->catch_up(self, at, true);
    if (station_has_room(at, hands->home))
        return room_body(self, at, caller);
    block(self, hands, at);
    if (at->def->detain)
        at->def->detain(self, at, hands->item);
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
