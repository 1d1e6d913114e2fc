/* Arrays that grow at the back and shrink at either end. They start zeroed. */
#ifndef NETWORK_DEQUE_H
#define NETWORK_DEQUE_H

#include "base/array.h"

#include <string.h>

/* The elements are items[first] to items[count - 1]. */
#define DEQUE_OF(type)                                                                             \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t first, count, capacity;                                                             \
    }

#define DEQUE_LENGTH(deque) ((deque).count - (deque).first)
#define DEQUE_FRONT(deque) (&(deque).items[(deque).first])
#define DEQUE_BACK(deque) (&(deque).items[(deque).count - 1])

/* Adds an element for the caller to fill in; NULL if memory runs out. Earlier ones may move. */
#define DEQUE_EXTEND(deque)                                                                        \
    ((deque).count < (deque).capacity ||                                                           \
             deque_close_up((deque).items, &(deque).first, &(deque).count,                         \
                            sizeof(__typeof__(*(deque).items))) ||                                 \
             ARRAY_RESERVE(deque, (deque).count + 1)                                               \
         ? &(deque).items[(deque).count++]                                                         \
         : NULL)

/* Moves the elements to the start of their memory, if that frees at least half of it. */
static inline bool deque_close_up(void *items, size_t *first, size_t *count, size_t size)
{
    if (*first == 0 || *first < *count / 2)
        return false;
    *count -= *first;
    memmove(items, (char *)items + *first * size, *count * size);
    *first = 0;
    return true;
}

#endif
