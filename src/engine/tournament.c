/* The knock-out tournament that orders timers. */
#include "engine/tournament.h"

#include "base/compiler.h"

#include <stdlib.h>

enum { FIRST_LEAVES = 2, MAX_LEAVES = 1 << (ENTRANT_AGENT_SHIFT - ENTRANT_LEAF_SHIFT) };

static entrant nobody_at(size_t leaf)
{
    return entrant_of((uint64_t)INT64_MAX + 1 + leaf, THRONG_NOBODY, (uint32_t)leaf);
}

static inline entrant match(entrant one, entrant other)
{
    if (UNLIKELY(one.key == other.key)) {
        one.tag |= ENTRANT_TIED;
        return one;
    }
    /* Who wins is as good as random, and a compiler would branch on it. */
#if defined(__x86_64__)
    __asm__("cmp %0, %2; cmovb %2, %0; cmovb %3, %1"
            : "+&r"(one.key), "+&r"(one.tag)
            : "r"(other.key), "rm"(other.tag)
            : "cc");
#else
    const uint64_t beaten = -(uint64_t)(other.key < one.key);
    one.key ^= (one.key ^ other.key) & beaten;
    one.tag ^= (one.tag ^ other.tag) & beaten;
#endif
    return one;
}

static inline entrant node_at(const tournament *games, size_t at)
{
    return (entrant){games->keys[at], games->tags[at]};
}

static inline void set_node(const tournament *games, size_t at, entrant who)
{
    games->keys[at] = who.key;
    games->tags[at] = who.tag;
}

static HOT void tournament_replay(tournament *games, entrant who)
{
    const tournament tree = {.keys = games->keys, .tags = games->tags};
    size_t at = games->leaves + entrant_leaf(who);
    do {
        set_node(&tree, at, who);
        who = match(who, node_at(&tree, at ^ 1));
        at /= 2;
    } while (at > 1);
    games->winner = who;
}

static inline bool has_lone_entrant(const tournament *games)
{
    return games->vacant.count + 1 == games->leaves;
}

/* A lone entrant plays no match, and its nodes are out of date until another enters. */
HOT void tournament_succeed(tournament *games, entrant who)
{
    if (has_lone_entrant(games))
        games->winner = who;
    else
        tournament_replay(games, who);
}

static HOT void seat_lone_entrant(const tournament *games)
{
    const entrant who = games->winner;
    for (size_t at = games->leaves + entrant_leaf(who); at > 1; at /= 2)
        set_node(games, at, who);
}

entrant tournament_at_leaf(const tournament *games, uint32_t leaf)
{
    return has_lone_entrant(games) && leaf == entrant_leaf(games->winner)
               ? games->winner
               : node_at(games, games->leaves + leaf);
}

static COLD bool double_leaves(tournament *games)
{
    const size_t old = games->leaves;
    const size_t leaves = old ? 2 * old : FIRST_LEAVES;
    if (leaves > MAX_LEAVES || !ARRAY_RESERVE(games->vacant, leaves))
        return false;
    /* The odd line between the two arrays keeps them out of each other's cache sets. */
    const size_t stride = 2 * leaves + CACHE_LINE / sizeof(uint64_t);
    uint64_t *block = reallocarray(NULL, 2 * stride, sizeof *block);
    if (!block)
        return false;

    const tournament larger = {.keys = block, .tags = block + stride};
    for (size_t leaf = 0; leaf < leaves; leaf++)
        set_node(&larger, leaves + leaf, leaf < old ? node_at(games, old + leaf) : nobody_at(leaf));
    for (size_t at = leaves - 1; at > 0; at--)
        set_node(&larger, at, match(node_at(&larger, 2 * at), node_at(&larger, 2 * at + 1)));
    for (size_t leaf = leaves; leaf-- > old;)
        games->vacant.items[games->vacant.count++] = (uint32_t)leaf;
    free(games->keys);
    games->winner = node_at(&larger, 1);
    games->keys = larger.keys;
    games->tags = larger.tags;
    games->leaves = leaves;
    return true;
}

bool tournament_init(tournament *games)
{
    *games = (tournament){0};
    return double_leaves(games);
}

void tournament_free(tournament *games)
{
    free(games->keys);
    free(games->vacant.items);
}

HOT bool tournament_enter(tournament *games, uint64_t key, throng_handle agent, bool marked,
                          uint32_t *leaf)
{
    if (UNLIKELY(games->vacant.count == 0) && !double_leaves(games))
        return false;
    if (has_lone_entrant(games))
        seat_lone_entrant(games);
    *leaf = games->vacant.items[--games->vacant.count];
    entrant who = entrant_of(key, agent, *leaf);
    who.tag |= marked ? ENTRANT_MARKED : 0U;
    tournament_replay(games, who);
    return true;
}

HOT void tournament_withdraw(tournament *games, uint32_t leaf)
{
    games->vacant.items[games->vacant.count++] = leaf;
    tournament_replay(games, nobody_at(leaf));
}
