/* The buffer's entries, and the lives of those who call them. */
#include "classics/bounded_buffer.h"

/* ---- The protected object ---- */

static bool has_room(const void *object)
{
    const bounded_buffer *store = object;
    return throng_level_value(&store->length) < store->capacity;
}

static bool has_item(const void *object)
{
    return throng_level_value(&((const bounded_buffer *)object)->length) > 0;
}

static throng_time wait_of(throng_agent *self, throng_handle caller)
{
    return throng_now(self) - ((const worker *)throng_state_of(self, caller))->since;
}

static throng_wait put(throng_agent *self, void *object, throng_handle caller)
{
    bounded_buffer *store = object;
    const bool fits = has_room(store);
    throng_level_add(&store->length, throng_now(self), 1);
    store->all_put++;
    store->produced++;
    throng_tally_add(self, &store->put_wait, wait_of(self, caller));
    throng_narrate(self, "producer %" PRId64 " puts an item, which makes %" PRId64 " of %" PRId64,
                   cast_number(self, caller), throng_level_value(&store->length), store->capacity);
    if (!fits)
        CAST_BREAK(self, store->producers.section,
                   "producer %" PRId64 " put an item into a full buffer\n"
                   "  test for room and use it in one protected operation, as an entry does",
                   cast_number(self, caller));
    return throng_go_on();
}

static throng_wait take(throng_agent *self, void *object, throng_handle caller)
{
    bounded_buffer *store = object;
    throng_level_add(&store->length, throng_now(self), -1);
    store->all_taken++;
    store->consumed++;
    throng_tally_add(self, &store->take_wait, wait_of(self, caller));
    throng_narrate(self, "consumer %" PRId64 " takes an item, which leaves %" PRId64,
                   cast_number(self, caller), throng_level_value(&store->length));
    return throng_go_on();
}

const throng_entry_def bounded_put = {has_room, put}, bounded_take = {has_item, take};

/* The fault: each operation is protected, but what the first learns may be stale in the second. */
static throng_wait test_then_put(throng_agent *self, bounded_buffer *store)
{
    throng_enter(self, &store->guard);
    const bool room = has_room(store);
    throng_narrate(self, "producer %" PRId64 " looks, and sees %s",
                   cast_number(self, throng_me(self)), room ? "room" : "no room");
    throng_leave_quietly(self, &store->guard);
    if (!room)
        return throng_call(&store->put);

    throng_enter(self, &store->guard);
    const throng_wait next = put(self, store, throng_me(self));
    throng_leave(self, &store->guard);
    return next;
}

/* ---- The agents ---- */

/* Steps alternate. True for one that is to call the buffer, and false for the one after. */
static bool turns_to_call(throng_agent *self, worker *me)
{
    me->calling = !me->calling;
    me->since = throng_now(self);
    me->items += !me->calling;
    return me->calling;
}

throng_wait producer_step(throng_agent *self)
{
    bounded_buffer *store = throng_shared(self);
    worker *me = throng_state(self);
    if (turns_to_call(self, me))
        return store->fault == FAULT_NONE ? throng_call(&store->put) : test_then_put(self, store);
    return me->items < store->item_limit ? cast_pause(self, store->produce) : throng_end();
}

throng_wait consumer_step(throng_agent *self)
{
    bounded_buffer *store = throng_shared(self);
    return turns_to_call(self, throng_state(self)) ? throng_call(&store->take)
                                                   : cast_pause(self, store->consume);
}
