/* Growable arrays. */
#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    void *old = NULL;
    memcpy(&old, items, sizeof old);
    const size_t doubled = *capacity ? 2 * *capacity : 4;
    const size_t larger = wanted > doubled ? wanted : doubled;
    void *grown = reallocarray(old, larger, item_size);
    if (!grown)
        return false;
    memcpy(items, &grown, sizeof grown);
    *capacity = larger;
    return true;
}
