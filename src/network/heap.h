/* Numbers from 0, in order of a key and then of themselves. Not thread-safe. */
#ifndef NETWORK_HEAP_H
#define NETWORK_HEAP_H

#include "network/lineup.h"

typedef struct {
    lineup ranks;
    uint32_t *places; /* of each member, from 1; or 0 */
} heap;

static inline bool heap_is_empty(const heap *order)
{
    return order->ranks.heap.count == 0;
}

/* These two of a heap that is not empty. */
static inline uint32_t heap_least(const heap *order)
{
    return order->ranks.first;
}

static inline int64_t heap_least_key(const heap *order)
{
    return order->ranks.heap.items[0].key.major;
}

/* For members below `limit`. False if memory runs out; free it even so. */
bool heap_init(heap *order, size_t limit);
void heap_free(heap *order);

/* Adds the member, or moves it. */
void heap_file(heap *order, uint32_t member, int64_t key);
/* It need not be there. */
void heap_remove(heap *order, uint32_t member);
/* Takes out the least, of a heap that is not empty. */
uint32_t heap_pop(heap *order);
void heap_clear(heap *order);

#endif
