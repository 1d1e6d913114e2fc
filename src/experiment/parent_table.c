/* Linear probing. Keys are uniform, and so are their own hashes. */
#include "experiment/parent_table.h"

#include "base/compiler.h"

#include <stdlib.h>

enum { FIRST_SIZE = 1024 };

static parent_slot *probe(const parent_table *table, throng_key key)
{
    size_t at = key & (table->size - 1);
    while (table->slots[at].key && table->slots[at].key != key)
        at = (at + 1) & (table->size - 1);
    return &table->slots[at];
}

void parent_table_expect(const parent_table *table, throng_key key)
{
    if (table->size)
        prefetch(&table->slots[key & (table->size - 1)]);
}

parent_slot *parent_table_find(const parent_table *table, throng_key key)
{
    parent_slot *slot = table->size ? probe(table, key) : NULL;
    return slot && slot->key ? slot : NULL;
}

static bool enlarge(parent_table *table)
{
    const parent_table old = *table;
    const size_t size = old.size ? 2 * old.size : FIRST_SIZE;
    parent_slot *slots = calloc(size, sizeof *slots);
    if (!slots)
        return false;
    *table = (parent_table){slots, size, old.count};
    for (size_t i = 0; i < old.size; i++)
        if (old.slots[i].key)
            *probe(table, old.slots[i].key) = old.slots[i];
    free(old.slots);
    return true;
}

parent_slot *parent_table_enter(parent_table *table, throng_key key)
{
    if (2 * table->count >= table->size && !enlarge(table))
        return NULL;
    parent_slot *slot = probe(table, key);
    if (!slot->key) {
        *slot = (parent_slot){.key = key};
        table->count++;
    }
    return slot;
}

/* Each later slot of the run fills the gap, unless its home lies after the gap. */
void parent_table_remove(parent_table *table, parent_slot *slot)
{
    const size_t mask = table->size - 1;
    size_t gap = (size_t)(slot - table->slots);
    for (size_t at = (gap + 1) & mask; table->slots[at].key; at = (at + 1) & mask)
        if (((at - table->slots[at].key) & mask) >= ((at - gap) & mask)) {
            table->slots[gap] = table->slots[at];
            gap = at;
        }
    table->slots[gap].key = 0;
    table->count--;
}

void parent_table_free(parent_table *table)
{
    free(table->slots);
    *table = (parent_table){0};
}
