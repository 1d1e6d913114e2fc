/* Agents that wait for a turn, found by their keys. One may be in it several times. */
#ifndef ENGINE_TURN_TABLE_H
#define ENGINE_TURN_TABLE_H

#include "kernel/record.h"

typedef struct {
    throng_key key;
    record *agent; /* NULL in an empty slot */
    throng_time due;
} turn_table_slot;

/* It starts zeroed. */
typedef struct {
    turn_table_slot *slots;
    size_t size, count;
} turn_table;

void turn_table_free(turn_table *names);
/* False if memory runs out. */
bool turn_table_add(turn_table *names, record *agent, throng_time due);
/* An agent with this key, if possible one that is due at that time; or NULL. */
const turn_table_slot *turn_table_find(const turn_table *names, throng_key key, throng_time time);
/* Takes that one out. */
record *turn_table_take(turn_table *names, throng_key key, throng_time time);
/* False if it is not there. */
bool turn_table_remove(turn_table *names, const record *agent);

#endif
