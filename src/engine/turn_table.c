/* Chooses among the agents that share a key. */
#include "engine/turn_table.h"

bool turn_table_add(turn_table *turns, record *agent, throng_time due)
{
    turn_table_slot *slot = HASH_ADD(*turns, agent->key);
    if (slot)
        *slot = (turn_table_slot){slot->key, agent, due};
    return slot != NULL;
}

const turn_table_slot *turn_table_find(const turn_table *turns, throng_key key, throng_time time)
{
    const turn_table_slot *best = HASH_FIND(*turns, key);
    for (const turn_table_slot *each = best; each; each = HASH_FIND_NEXT(*turns, each))
        if (each->due == time)
            best = each;
    return best;
}

record *turn_table_take(turn_table *turns, throng_key key, throng_time time)
{
    const turn_table_slot *best = turn_table_find(turns, key, time);
    record *agent = best ? best->agent : NULL;
    if (best)
        HASH_REMOVE(*turns, best);
    return agent;
}

bool turn_table_remove(turn_table *turns, const record *agent)
{
    const turn_table_slot *slot = HASH_FIND(*turns, agent->key);
    while (slot && slot->agent != agent)
        slot = HASH_FIND_NEXT(*turns, slot);
    if (slot)
        HASH_REMOVE(*turns, slot);
    return slot != NULL;
}
