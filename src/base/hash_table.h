/* Hash tables with 64-bit keys. A slot is any structure that begins with a `hash_key`. */
#ifndef BASE_HASH_TABLE_H
#define BASE_HASH_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t stored; /* 0 in an empty slot, so the key 0 is stored as HASH_KEY_FOR_ZERO */
} hash_key;

#define HASH_KEY_FOR_ZERO UINT64_C(0x5851f42d4c957f2d)

typedef struct {
    char *bytes;
    size_t size, count; /* of slots, and of those in use */
} hash_table;

/* It starts zeroed, and its owner frees `slots`. A slot stays in place until the next addition or
 * removal. */
#define HASH_TABLE_OF(type)                                                                        \
    union {                                                                                        \
        hash_table any;                                                                            \
        __typeof__(type) *slots;                                                                   \
    }

#define HASH_CALL(function, table, argument)                                                       \
    function(&(table).any, sizeof *(table).slots, (argument))

/* A slot with that key, and then the next with the same. Each is NULL if there is none. */
#define HASH_FIND(table, key) ((__typeof__((table).slots))HASH_CALL(hash_table_find, table, key))
#define HASH_FIND_NEXT(table, slot)                                                                \
    ((__typeof__((table).slots))HASH_CALL(hash_table_find_next, table, slot))
/* A new slot, even if the key has one, with the rest zeroed. NULL if memory runs out. */
#define HASH_ADD(table, key) ((__typeof__((table).slots))HASH_CALL(hash_table_add, table, key))
#define HASH_REMOVE(table, slot) HASH_CALL(hash_table_remove, table, slot)
/* A hint that the key will soon be looked for. */
#define HASH_EXPECT(table, key) HASH_CALL(hash_table_expect, table, key)

void *hash_table_find(const hash_table *table, size_t slot_size, uint64_t key);
void *hash_table_find_next(const hash_table *table, size_t slot_size, const void *slot);
void *hash_table_add(hash_table *table, size_t slot_size, uint64_t key);
void hash_table_remove(hash_table *table, size_t slot_size, const void *slot);
void hash_table_expect(const hash_table *table, size_t slot_size, uint64_t key);

#endif
