/* Open addressing, in a table that is at most half full. */
#include "base/numbering.h"

#include "base/mix.h"

#include <stdlib.h>

enum { FIRST_SLOTS = 256 };

static struct numbered *slot_of(const numbering *table, uint64_t word)
{
    size_t at = mix(word) & (table->size - 1);
    while (table->slots[at].number && table->slots[at].word != word)
        at = (at + 1) & (table->size - 1);
    return &table->slots[at];
}

size_t numbering_find(const numbering *table, uint64_t word)
{
    return table->size ? slot_of(table, word)->number : 0;
}

bool numbering_add(numbering *table, uint64_t word, size_t number)
{
    if (2 * table->count >= table->size) {
        const size_t size = table->size ? 2 * table->size : FIRST_SLOTS;
        const numbering larger = {calloc(size, sizeof *table->slots), size, table->count};
        if (!larger.slots)
            return false;
        for (size_t i = 0; i < table->size; i++)
            if (table->slots[i].number)
                *slot_of(&larger, table->slots[i].word) = table->slots[i];
        free(table->slots);
        *table = larger;
    }
    *slot_of(table, word) = (struct numbered){word, number};
    table->count++;
    return true;
}

size_t numbering_count_up(numbering *table, uint64_t word)
{
    return slot_of(table, word)->number++;
}
