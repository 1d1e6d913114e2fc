/* A hash table from folded names to positions, by linear probing. */
#include "model/names.h"

#include <string.h>

struct name_slot {
    const char *name;
    uint32_t length, hash, position;
};

/* FNV-1a, with the high half mixed in because only low bits choose the slot. */
static uint32_t hash_of(span name)
{
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < name.length; i++)
        hash = (hash ^ (unsigned char)name.start[i]) * 0x100000001B3;
    return (uint32_t)(hash ^ (hash >> 32));
}

static name_slot *slot_for(const name_index *index, span name, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        name_slot *slot = &index->slots[i & index->mask];
        if (slot->position == NAME_ABSENT || (slot->hash == hash && slot->length == name.length &&
                                              memcmp(slot->name, name.start, name.length) == 0))
            return slot;
    }
}

bool name_index_create(name_index *index, arena *memory, size_t count)
{
    size_t size = 8;
    while (size < 2 * count)
        size *= 2;
    *index = (name_index){.slots = ARENA_NEW(memory, name_slot, size), .mask = size - 1};
    return index->slots != NULL;
}

bool name_index_reserve(name_index *index, arena *memory, size_t count)
{
    if (index->slots && 2 * count <= index->mask + 1)
        return true;
    name_index grown;
    if (!name_index_create(&grown, memory, count))
        return false;
    for (size_t i = 0; index->slots && i <= index->mask; i++) {
        const name_slot *slot = &index->slots[i];
        if (slot->position != NAME_ABSENT)
            *slot_for(&grown, (span){slot->name, slot->length}, slot->hash) = *slot;
    }
    *index = grown;
    return true;
}

uint32_t *name_index_claim(name_index *index, span name)
{
    const uint32_t hash = hash_of(name);
    name_slot *slot = slot_for(index, name, hash);
    if (slot->position == NAME_ABSENT)
        *slot = (name_slot){.name = name.start, .length = (uint32_t)name.length, .hash = hash};
    return &slot->position;
}

uint32_t name_index_find(const name_index *index, span name)
{
    return index->slots ? slot_for(index, name, hash_of(name))->position : NAME_ABSENT;
}
