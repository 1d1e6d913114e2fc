/* Counts who has asked for each key. */
#include "kernel/namesakes.h"

#include "kernel/sim.h"

/* Returns the entry for a key within one sort of asker, with this one counted. */
static shared_key ask(throng_sim *sim, const char *sort, throng_key key)
{
    const throng_key word = throng_key_of_name(key, sort);
    shared_key *entry = HASH_FIND(sim->namesakes.keys, word);
    if (!entry && !(entry = HASH_ADD(sim->namesakes.keys, word))) {
        throng_out_of_memory(sim);
        return (shared_key){.count = 1, .latest = key};
    }
    entry->latest = entry->count++ ? throng_key_of_name(entry->latest, "again") : key;
    return *entry;
}

throng_key namesake_key_of_own(throng_sim *sim, const char *name)
{
    namesake_table *all = &sim->namesakes;
    for (; all->kinds_counted < sim->kinds.count; all->kinds_counted++) {
        const char *other = sim->kinds.items[all->kinds_counted]->def.name;
        if (other)
            ask(sim, other, 0);
    }
    const shared_key *kinds = HASH_FIND(all->keys, throng_key_of_name(0, name));
    return throng_key_of_name(throng_key_of_child(sim->def.seed, kinds ? kinds->count : 0), name);
}

throng_key namesake_key_of_crowd(throng_sim *sim, throng_key key)
{
    return ask(sim, "crowd", key).latest;
}

throng_key namesake_key_of_process(throng_sim *sim, throng_key key)
{
    return ask(sim, "process", key).latest;
}

throng_key namesake_key_of_callback(throng_sim *sim, throng_key key)
{
    const uint64_t earlier = ask(sim, "callback", key).count - 1;
    return earlier ? throng_key_of_child(key, UINT64_MAX - earlier) : key;
}
