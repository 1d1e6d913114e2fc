/* A binary heap that knows where each member is. */
#include "network/heap.h"

#include "base/compiler.h"

#include <stdlib.h>

bool heap_init(heap *order, size_t limit)
{
    *order = (heap){.slots = calloc(limit, sizeof *order->slots),
                    .places = calloc(limit, sizeof *order->places)};
    return order->slots && order->places;
}

void heap_free(heap *order)
{
    free(order->slots);
    free(order->places);
}

static bool precedes(heap_slot one, heap_slot other)
{
    return one.key < other.key || (one.key == other.key && one.member < other.member);
}

static void put(heap *order, size_t index, heap_slot slot)
{
    order->slots[index] = slot;
    order->places[slot.member] = (uint32_t)index + 1;
}

static HOT void fill_hole(heap *order, size_t hole, heap_slot slot)
{
    for (; hole > 0 && precedes(slot, order->slots[(hole - 1) / 2]); hole = (hole - 1) / 2)
        put(order, hole, order->slots[(hole - 1) / 2]);
    for (size_t child; (child = 2 * hole + 1) < order->count; hole = child) {
        child += child + 1 < order->count && precedes(order->slots[child + 1], order->slots[child]);
        if (!precedes(order->slots[child], slot))
            break;
        put(order, hole, order->slots[child]);
    }
    put(order, hole, slot);
}

void heap_file(heap *order, uint32_t member, int64_t key)
{
    const uint32_t place = order->places[member];
    fill_hole(order, place ? place - 1 : order->count++, (heap_slot){key, member});
}

void heap_remove(heap *order, uint32_t member)
{
    const uint32_t place = order->places[member];
    order->places[member] = 0;
    if (place && place - 1 < --order->count)
        fill_hole(order, place - 1, order->slots[order->count]);
}

uint32_t heap_pop(heap *order)
{
    const uint32_t least = order->slots[0].member;
    heap_remove(order, least);
    return least;
}

void heap_clear(heap *order)
{
    while (order->count > 0)
        order->places[order->slots[--order->count].member] = 0;
}
