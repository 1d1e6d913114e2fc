/* Open addressing, with linear probing and no tombstones. */
#include "engine/turn_table.h"

#include "base/mix.h"

#include <stdlib.h>

enum { FIRST_SIZE = 64 };

static size_t home_of(const turn_table *names, throng_key key)
{
    return mix(key) & (names->size - 1);
}

static size_t after(const turn_table *names, size_t at)
{
    return (at + 1) & (names->size - 1);
}

static void place(turn_table *names, turn_table_slot slot)
{
    size_t at = home_of(names, slot.key);
    while (names->slots[at].agent)
        at = after(names, at);
    names->slots[at] = slot;
    names->count++;
}

void turn_table_free(turn_table *names)
{
    free(names->slots);
}

bool turn_table_add(turn_table *names, record *agent, throng_time due)
{
    if (2 * names->count >= names->size) {
        const size_t size = names->size ? 2 * names->size : FIRST_SIZE;
        turn_table larger = {.slots = calloc(size, sizeof(turn_table_slot)), .size = size};
        if (!larger.slots)
            return false;
        for (size_t i = 0; i < names->size; i++)
            if (names->slots[i].agent)
                place(&larger, names->slots[i]);
        free(names->slots);
        *names = larger;
    }
    place(names, (turn_table_slot){agent->key, agent, due});
    return true;
}

/* Those that follow it are placed anew. */
static void vacate(turn_table *names, size_t at)
{
    names->slots[at].agent = NULL;
    names->count--;
    for (at = after(names, at); names->slots[at].agent; at = after(names, at)) {
        const turn_table_slot moved = names->slots[at];
        names->slots[at].agent = NULL;
        names->count--;
        place(names, moved);
    }
}

const turn_table_slot *turn_table_find(const turn_table *names, throng_key key, throng_time time)
{
    if (names->count == 0)
        return NULL;
    const turn_table_slot *best = NULL;
    for (size_t at = home_of(names, key); names->slots[at].agent; at = after(names, at))
        if (names->slots[at].key == key && (!best || names->slots[at].due == time))
            best = &names->slots[at];
    return best;
}

record *turn_table_take(turn_table *names, throng_key key, throng_time time)
{
    const turn_table_slot *best = turn_table_find(names, key, time);
    record *agent = best ? best->agent : NULL;
    if (best)
        vacate(names, (size_t)(best - names->slots));
    return agent;
}

bool turn_table_remove(turn_table *names, const record *agent)
{
    if (names->count == 0)
        return false;
    for (size_t at = home_of(names, agent->key); names->slots[at].agent; at = after(names, at)) {
        if (names->slots[at].agent == agent) {
            vacate(names, at);
            return true;
        }
    }
    return false;
}
