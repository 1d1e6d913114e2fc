/* Agents in order: a linked list, or a binary heap in which each knows its place. */
#include "network/lineup.h"

#include "base/compiler.h"
#include "network/keeping.h"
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

// NOLINTNEXTLINE(readability-non-const-parameter): the slot keeps `place`, to write through
OUT_OF_LINE void lineup_sift(lineup *order, size_t at, lineup_key key, uint32_t *place,
                             throng_handle agent)
{
    lineup_slot *heap = order->heap.items;
    const size_t count = order->heap.count;
    const size_t hole = at;
    for (; at > 0 && lineup_precedes(key, heap[(at - 1) / 2].key); at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
        *heap[at].place = (uint32_t)at + 1;
    }
    for (size_t child; at >= hole && (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && lineup_precedes(heap[child + 1].key, heap[child].key);
        if (!lineup_precedes(heap[child].key, key))
            break;
        heap[at] = heap[child];
        *heap[at].place = (uint32_t)at + 1;
    }
    heap[at] = (lineup_slot){key, place, agent};
    *heap[at].place = (uint32_t)at + 1;
    order->first = heap[0].agent;
}

static COLD bool grow(throng_agent *self, lineup *order)
{
    if (ARRAY_RESERVE(order->heap, order->heap.count + 1))
        return true;
    throng_out_of_memory(throng_sim_of(self));
    return false;
}

/* Most lineups are short, and most newcomers go last. Those need no sifting, and no call. */
static HOT void put(lineup *order, size_t at, lineup_slot slot)
{
    order->heap.items[at] = slot;
    *slot.place = (uint32_t)at + 1;
    if (at == 0)
        order->first = slot.agent;
}

static HOT void insert(throng_agent *self, lineup *order, throng_handle agent, lineup_key key)
{
    if (UNLIKELY(order->heap.count == order->heap.capacity) && !grow(self, order))
        return;
    const size_t at = order->heap.count++;
    if (at > 0 && lineup_precedes(key, order->heap.items[(at - 1) / 2].key))
        lineup_sift(order, at, key, place_of(self, order, agent), agent);
    else
        put(order, at, (lineup_slot){key, place_of(self, order, agent), agent});
}

HOT void lineup_extract(lineup *order, uint32_t *place)
{
    const size_t at = *place;
    if (UNLIKELY(at == 0))
        return;
    *place = 0;
    const size_t left = --order->heap.count;
    const lineup_slot *last = &order->heap.items[left];
    if (left == 0)
        order->first = THRONG_NOBODY;
    else if (at == 1 && left == 1)
        put(order, 0, *last);
    else if (at <= left)
        lineup_sift(order, at - 1, last->key, last->place, last->agent);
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
        insert(self, order, agent, key);
    else
        lineup_append(self, order, agent);
}

HOT void lineup_remove(throng_agent *self, lineup *order, throng_handle agent)
{
    if (order->keyed)
        lineup_extract(order, place_of(self, order, agent));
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
    if (belongs && place && order->heap.count == 1)
        order->heap.items[0].key = key;
    else if (belongs && place)
        lineup_sift(order, place - 1, key, place_of(self, order, agent), agent);
    else if (belongs)
        insert(self, order, agent, key);
    else if (place)
        lineup_extract(order, place_of(self, order, agent));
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

throng_handle lineup_next(throng_agent *self, const lineup *order, throng_handle agent)
{
    if (!order->keyed)
        return *link_of(self, agent);
    const uint32_t place = *place_of(self, order, agent);
    return place < order->heap.count ? order->heap.items[place].agent : THRONG_NOBODY;
}

void lineup_keep_key(throng_archive *archive, const char *name, lineup_key *key)
{
    throng_keep_group(archive, name);
    throng_keep(archive, "major", &key->major);
    throng_keep(archive, "minor", &key->minor);
    throng_keep_close(archive);
}

/* Adding them in the heap's order makes the same heap, from which a random discipline draws. */
static void keep_heap(throng_archive *archive, const throng_kind *kind, lineup *order,
                      bool had_keys)
{
    throng_agent *self = throng_archive_self(archive);
    const bool restoring = throng_is_restoring(archive);
    const size_t count = throng_keep_list(archive, "members", order->heap.count);
    for (size_t i = 0; i < count; i++) {
        lineup_slot slot = restoring ? (lineup_slot){.key.minor = (int64_t)i - (int64_t)count}
                                     : order->heap.items[i];
        throng_keep_next(archive);
        if (had_keys)
            lineup_keep_key(archive, "key", &slot.key);
        if (keep_required_agent(archive, "agent", kind, &slot.agent) && restoring &&
            throng_archive_check(archive, !*place_of(self, order, slot.agent)))
            lineup_add(self, order, slot.agent, slot.key);
    }
    throng_keep_close(archive);
}

void lineup_keep(throng_archive *archive, const char *name, const throng_kind *kind, lineup *order)
{
    bool had_keys = order->heap.count > 0;
    throng_keep_group(archive, name);
    throng_keep(archive, "keyed", &had_keys);
    if (order->keyed)
        keep_heap(archive, kind, order, had_keys);
    else if (throng_archive_check(archive, !had_keys))
        order->last = keep_chain(archive, "members", kind, &order->first, 0);
    throng_keep_close(archive);
}
