/* The knock-out tournament that orders timers. */
#include "engine/tournament.h"

#include "base/compiler.h"

#include <stdlib.h>

enum { FIRST_LEAVES = 2, MAX_LEAVES = 1 << (ENTRANT_AGENT_SHIFT - ENTRANT_LEAF_SHIFT) };

static entrant nobody_at(size_t leaf)
{
    return (entrant){(uint64_t)INT64_MAX + 1 + leaf, leaf << ENTRANT_LEAF_SHIFT};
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

HOT void tournament_replay(tournament *games, entrant who)
{
    entrant *nodes = games->nodes;
    size_t at = games->leaves + entrant_leaf(who);
    do {
        nodes[at] = who;
        who = match(who, nodes[at ^ 1]);
        at /= 2;
    } while (at > 1);
    nodes[1] = who;
}

static COLD bool double_leaves(tournament *games)
{
    const size_t old = games->leaves;
    const size_t leaves = old ? 2 * old : FIRST_LEAVES;
    if (leaves > MAX_LEAVES || !ARRAY_RESERVE(games->vacant, leaves))
        return false;
    entrant *nodes = reallocarray(games->nodes, 2 * leaves, sizeof *nodes);
    if (!nodes)
        return false;

    for (size_t leaf = 0; leaf < leaves; leaf++)
        nodes[leaves + leaf] = leaf < old ? nodes[old + leaf] : nobody_at(leaf);
    for (size_t at = leaves - 1; at > 0; at--)
        nodes[at] = match(nodes[2 * at], nodes[2 * at + 1]);
    for (size_t leaf = leaves; leaf-- > old;)
        games->vacant.items[games->vacant.count++] = (uint32_t)leaf;
    games->nodes = nodes;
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
    free(games->nodes);
    free(games->vacant.items);
}

HOT bool tournament_enter(tournament *games, uint64_t key, throng_handle agent, bool marked,
                          uint32_t *leaf)
{
    if (UNLIKELY(games->vacant.count == 0) && !double_leaves(games))
        return false;
    *leaf = games->vacant.items[--games->vacant.count];
    const uint64_t tag = (uint64_t)agent << ENTRANT_AGENT_SHIFT |
                         (uint64_t)*leaf << ENTRANT_LEAF_SHIFT | (marked ? ENTRANT_MARKED : 0U);
    tournament_replay(games, (entrant){key, tag});
    return true;
}

HOT void tournament_withdraw(tournament *games, uint32_t leaf)
{
    games->vacant.items[games->vacant.count++] = leaf;
    tournament_replay(games, nobody_at(leaf));
}
