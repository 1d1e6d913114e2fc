/* Linear probing without tombstones, in a table that is at most half full. */
#include "base/hash_table.h"

#include "base/compiler.h"
#include "base/mix.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SIZE = 64 };

static uint64_t as_stored(uint64_t key)
{
    return key ? key : HASH_KEY_FOR_ZERO;
}

static hash_key *slot_at(const hash_table *table, size_t slot_size, size_t at)
{
    return (hash_key *)(table->bytes + (at & (table->size - 1)) * slot_size);
}

static size_t index_of(const hash_table *table, size_t slot_size, const void *slot)
{
    return (size_t)((const char *)slot - table->bytes) / slot_size;
}

static hash_key *find_from(const hash_table *table, size_t slot_size, uint64_t stored, size_t at)
{
    for (hash_key *slot; (slot = slot_at(table, slot_size, at))->stored; at++)
        if (slot->stored == stored)
            return slot;
    return NULL;
}

void *hash_table_find(const hash_table *table, size_t slot_size, uint64_t key)
{
    return table->count ? find_from(table, slot_size, as_stored(key), mix(as_stored(key))) : NULL;
}

void *hash_table_find_next(const hash_table *table, size_t slot_size, const void *slot)
{
    return find_from(table, slot_size, ((const hash_key *)slot)->stored,
                     index_of(table, slot_size, slot) + 1);
}

void hash_table_expect(const hash_table *table, size_t slot_size, uint64_t key)
{
    if (table->size)
        prefetch(slot_at(table, slot_size, mix(as_stored(key))));
}

static hash_key *vacancy_for(const hash_table *table, size_t slot_size, uint64_t stored)
{
    size_t at = mix(stored);
    while (slot_at(table, slot_size, at)->stored)
        at++;
    return slot_at(table, slot_size, at);
}

static bool enlarge(hash_table *table, size_t slot_size)
{
    const size_t slots = table->size ? 2 * table->size : FIRST_SIZE;
    const hash_table larger = {calloc(slots, slot_size), slots, table->count};
    if (!larger.bytes)
        return false;
    for (size_t at = 0; at < table->size; at++) {
        const hash_key *slot = slot_at(table, slot_size, at);
        if (slot->stored)
            memcpy(vacancy_for(&larger, slot_size, slot->stored), slot, slot_size);
    }
    free(table->bytes);
    *table = larger;
    return true;
}

void *hash_table_add(hash_table *table, size_t slot_size, uint64_t key)
{
    if (2 * table->count >= table->size && !enlarge(table, slot_size))
        return NULL;
    hash_key *slot = vacancy_for(table, slot_size, as_stored(key));
    slot->stored = as_stored(key);
    table->count++;
    return slot;
}

/* Each later slot of the run fills the gap, unless its home lies after the gap. */
void hash_table_remove(hash_table *table, size_t slot_size, const void *slot)
{
    size_t gap = index_of(table, slot_size, slot);
    const hash_key *later = NULL;
    for (size_t at = gap + 1; (later = slot_at(table, slot_size, at))->stored; at++)
        if (((at - mix(later->stored)) & (table->size - 1)) >= at - gap) {
            memcpy(slot_at(table, slot_size, gap), later, slot_size);
            gap = at;
        }
    memset(slot_at(table, slot_size, gap), 0, slot_size);
    table->count--;
}
