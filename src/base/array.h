/* Growable arrays, kept by their owners as a typed pointer, a count and a capacity. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

#define ARRAY_OF(type)                                                                             \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

/* Each is false, and leaves the array as it was, if memory runs out. */
#define ARRAY_RESERVE(array, wanted)                                                               \
    ((wanted) <= (array).capacity ||                                                               \
     array_grow(&(array).items, &(array).capacity, (wanted), sizeof(__typeof__(*(array).items))))
#define ARRAY_PUSH(array, item)                                                                    \
    (ARRAY_RESERVE(array, (array).count + 1) && ((array).items[(array).count++] = (item), true))

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof(__typeof__(*(fixed_array))))

/* `items` is the address of a pointer of any type. */
bool array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

#endif
