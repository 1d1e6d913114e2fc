/* The parents whose children are still to come in a pass over births, found by their keys. */
#ifndef EXPERIMENT_PARENT_TABLE_H
#define EXPERIMENT_PARENT_TABLE_H

#include "throng/base.h"

typedef struct {
    throng_key key; /* 0 in an empty slot */
    uint64_t nodes;
    throng_time birth;
    uint32_t depth;
} parent_slot;

/* It starts zeroed. A slot is valid until the next entry or removal. */
typedef struct {
    parent_slot *slots;
    size_t size, count;
} parent_table;

/* A hint that the key will soon be looked for. */
void parent_table_expect(const parent_table *table, throng_key key);
/* NULL if it is not there. */
parent_slot *parent_table_find(const parent_table *table, throng_key key);
/* Finds it, or adds it with the rest zeroed. NULL if memory runs out. */
parent_slot *parent_table_enter(parent_table *table, throng_key key);
void parent_table_remove(parent_table *table, parent_slot *slot);
void parent_table_free(parent_table *table);

#endif
