/* A lineup of numbers, with room for all from the start. */
#include "network/heap.h"

#include "base/compiler.h"

#include <stdlib.h>

bool heap_init(heap *order, size_t limit)
{
    *order = (heap){.places = calloc(limit, sizeof *order->places)};
    return order->places && ARRAY_RESERVE(order->ranks.heap, limit);
}

void heap_free(heap *order)
{
    lineup_free(&order->ranks);
    free(order->places);
}

HOT void heap_file(heap *order, uint32_t member, int64_t key)
{
    uint32_t *place = &order->places[member];
    lineup_sift(&order->ranks, *place ? *place - 1 : order->ranks.heap.count++,
                (lineup_key){key, member}, place, member);
}

HOT void heap_remove(heap *order, uint32_t member)
{
    lineup_extract(&order->ranks, &order->places[member]);
}

uint32_t heap_pop(heap *order)
{
    const uint32_t least = heap_least(order);
    heap_remove(order, least);
    return least;
}

void heap_clear(heap *order)
{
    while (!heap_is_empty(order))
        *order->ranks.heap.items[--order->ranks.heap.count].place = 0;
}
