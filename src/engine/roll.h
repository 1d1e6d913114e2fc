/* Agents that wait for a turn, found by their keys. One may be in it several times. */
#ifndef ENGINE_ROLL_H
#define ENGINE_ROLL_H

#include "kernel/record.h"

typedef struct {
    throng_key key;
    record *agent; /* NULL in an empty slot */
    throng_time due;
} roll_slot;

/* It starts zeroed. */
typedef struct {
    roll_slot *slots;
    size_t size, count;
} roll;

void roll_free(roll *names);
/* False if memory runs out. */
bool roll_add(roll *names, record *agent, throng_time due);
/* An agent with this key, if possible one that is due at that time; or NULL. */
const roll_slot *roll_find(const roll *names, throng_key key, throng_time time);
/* Takes that one out. */
record *roll_take(roll *names, throng_key key, throng_time time);
/* False if it is not there. */
bool roll_remove(roll *names, const record *agent);

#endif
