/* Agents that wait for a turn, found by their keys. One may be in it several times. */
#ifndef ENGINE_TURN_TABLE_H
#define ENGINE_TURN_TABLE_H

#include "base/hash_table.h"
#include "kernel/record.h"

typedef struct {
    hash_key key;
    record *agent; /* NULL in an empty slot */
    throng_time due;
} turn_table_slot;

/* It starts zeroed, and its owner frees `slots`. */
typedef HASH_TABLE_OF(turn_table_slot) turn_table;

/* False if memory runs out. */
bool turn_table_add(turn_table *turns, record *agent, throng_time due);
/* An agent with this key, if possible one that is due at that time; or NULL. */
const turn_table_slot *turn_table_find(const turn_table *turns, throng_key key, throng_time time);
/* Takes that one out. */
record *turn_table_take(turn_table *turns, throng_key key, throng_time time);
/* False if it is not there. */
bool turn_table_remove(turn_table *turns, const record *agent);

#endif
