/* Numbers words. */
#include "base/numbering.h"

size_t numbering_find(const numbering *table, uint64_t word)
{
    const struct numbered *slot = HASH_FIND(*table, word);
    return slot ? slot->number : 0;
}

bool numbering_add(numbering *table, uint64_t word, size_t number)
{
    struct numbered *slot = HASH_ADD(*table, word);
    if (slot)
        slot->number = number;
    return slot != NULL;
}

size_t numbering_count_up(numbering *table, uint64_t word)
{
    return HASH_FIND(*table, word)->number++;
}
