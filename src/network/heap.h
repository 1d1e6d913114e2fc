/* Numbers from 0, in order of a key and then of themselves. Not thread-safe. */
#ifndef NETWORK_HEAP_H
#define NETWORK_HEAP_H

#include "throng/base.h"

typedef struct {
    int64_t key;
    uint32_t member;
} heap_slot;

typedef struct {
    heap_slot *slots; /* the first is the least */
    size_t count;
    uint32_t *places; /* of each member, from 1; or 0 */
} heap;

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
