/* Agents in order: a linked list, or a binary heap in which each knows its place. */
#include "network/lineup.h"

#include "base/compiler.h"
#include "throng/sim.h"

#include <stdlib.h>
#include <string.h>

void lineup_use_keys(lineup *order, size_t offset)
{
    order->keyed = true;
    order->offset = (uint32_t)offset;
}

void lineup_free(lineup *order)
{
    free(order->heap.items);
}

static inline uint32_t *link_of(throng_agent *self, throng_handle agent)
{
    return throng_state_of(self, agent);
}

/* Its index in the heap, from 1. */
static inline uint32_t *place_of(throng_agent *self, const lineup *order, throng_handle agent)
{
    return (uint32_t *)((char *)throng_state_of(self, agent) + order->offset);
}

static inline bool precedes(lineup_key one, lineup_key other)
{
    return one.major < other.major || (one.major == other.major && one.minor < other.minor);
}

static inline void put(throng_agent *self, lineup *order, size_t at, lineup_slot slot)
{
    order->heap.items[at] = slot;
    *place_of(self, order, slot.agent) = (uint32_t)at + 1;
}

/* Fills the hole at `at` with `slot`, which rises or sinks from there. */
static void sift(throng_agent *self, lineup *order, size_t at, lineup_slot slot)
{
    const lineup_slot *heap = order->heap.items;
    for (; at > 0 && precedes(slot.key, heap[(at - 1) / 2].key); at = (at - 1) / 2)
        put(self, order, at, heap[(at - 1) / 2]);
    for (size_t child; (child = 2 * at + 1) < order->heap.count; at = child) {
        child += child + 1 < order->heap.count && precedes(heap[child + 1].key, heap[child].key);
        if (!precedes(heap[child].key, slot.key))
            break;
        put(self, order, at, heap[child]);
    }
    put(self, order, at, slot);
    order->first = heap[0].agent;
}

static OUT_OF_LINE void add_by_key(throng_agent *self, lineup *order, lineup_slot slot)
{
    if (ARRAY_RESERVE(order->heap, order->heap.count + 1))
        sift(self, order, order->heap.count++, slot);
    else
        throng_out_of_memory(throng_sim_of(self));
}

static OUT_OF_LINE void remove_by_key(throng_agent *self, lineup *order, throng_handle agent)
{
    uint32_t *place = place_of(self, order, agent);
    const size_t at = *place;
    if (at == 0) /* memory ran out as it was added */
        return;
    *place = 0;
    const size_t left = --order->heap.count;
    if (at <= left)
        sift(self, order, at - 1, order->heap.items[left]);
    else if (left == 0)
        order->first = THRONG_NOBODY;
}

HOT void lineup_append(throng_agent *self, lineup *order, throng_handle agent)
{
    *link_of(self, agent) = THRONG_NOBODY;
    if (LIKELY(order->first))
        *link_of(self, order->last) = agent;
    else
        order->first = agent;
    order->last = agent;
}

HOT void lineup_pop(throng_agent *self, lineup *order)
{
    order->first = *link_of(self, order->first);
}

HOT void lineup_add(throng_agent *self, lineup *order, throng_handle agent, lineup_key key)
{
    if (order->keyed)
        add_by_key(self, order, (lineup_slot){key, agent});
    else
        lineup_append(self, order, agent);
}

HOT void lineup_remove(throng_agent *self, lineup *order, throng_handle agent)
{
    if (order->keyed)
        remove_by_key(self, order, agent);
    else
        lineup_pop(self, order);
}

size_t lineup_count(throng_agent *self, const lineup *order)
{
    size_t count = order->heap.count;
    for (throng_handle each = order->first; each && !order->keyed; each = *link_of(self, each))
        count++;
    return count;
}

HOT void lineup_file(throng_agent *self, lineup *order, throng_handle agent, bool belongs,
                     lineup_key key)
{
    const uint32_t place = *place_of(self, order, agent);
    if (belongs && place)
        sift(self, order, place - 1, (lineup_slot){key, agent});
    else if (belongs)
        add_by_key(self, order, (lineup_slot){key, agent});
    else if (place)
        remove_by_key(self, order, agent);
}

lineup_key lineup_first_key(const lineup *order)
{
    return order->heap.items[0].key;
}

int64_t lineup_rank_of(double value)
{
    int64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits < 0 ? -(bits & INT64_MAX) : bits;
}
