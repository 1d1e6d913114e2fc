/* A hash table from folded names to positions in its owner's array. */
#ifndef MODEL_NAMES_H
#define MODEL_NAMES_H

#include "model/span.h"

#include <stdint.h>

typedef struct name_slot name_slot;

typedef struct {
    name_slot *slots;
    size_t mask;
} name_index;

enum { NAME_ABSENT = 0 };

/* Makes an index for at most `count` names. False if memory runs out. */
bool name_index_create(name_index *index, arena *memory, size_t count);
/* Makes room for `count` names in all, in an index that may still be zeroed. */
bool name_index_reserve(name_index *index, arena *memory, size_t count);
/* Where the name's position is kept, counted from 1; NAME_ABSENT until the caller stores one. The
 * name is not copied. */
uint32_t *name_index_claim(name_index *index, span name);
uint32_t name_index_find(const name_index *index, span name);

#endif
