/* A hash table from a word to a number that is not 0. */
#ifndef BASE_NUMBERING_H
#define BASE_NUMBERING_H

#include "base/hash_table.h"

struct numbered {
    hash_key word;
    size_t number;
};

/* It starts zeroed. Its owner frees the slots. */
typedef HASH_TABLE_OF(struct numbered) numbering;

/* 0 if the word is not there. */
size_t numbering_find(const numbering *table, uint64_t word);
/* The word must be new. False if memory runs out. */
bool numbering_add(numbering *table, uint64_t word, size_t number);
/* The word must be there. Returns its number, and raises that by one. */
size_t numbering_count_up(numbering *table, uint64_t word);

#endif
