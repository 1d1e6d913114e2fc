/* A priority queue as a knock-out tournament. Each entrant keeps one leaf, and changing its key
 * replays one path to the root. That path is known beforehand, so unlike a heap's sifting it has no
 * branch to mispredict and no load that waits for a comparison. */
#ifndef ENGINE_TOURNAMENT_H
#define ENGINE_TOURNAMENT_H

#include "base/array.h"
#include "throng/base.h"

/* `tag` packs the agent's handle, its leaf and two flags, so that a match moves two words. */
typedef struct {
    uint64_t key; /* at most INT64_MAX; empty leaves have larger keys, all different */
    uint64_t tag;
} entrant;

enum {
    ENTRANT_TIED = 1,   /* on a winner: another entrant has the same key */
    ENTRANT_MARKED = 2, /* for the owner's use */
    ENTRANT_LEAF_SHIFT = 2,
    ENTRANT_AGENT_SHIFT = 32
};

typedef struct {
    entrant winner;
    uint64_t *keys, *tags; /* 2 and 3 are the finalists, and the leaves begin at `leaves` */
    size_t leaves;
    ARRAY_OF(uint32_t) vacant;
} tournament;

bool tournament_init(tournament *games);
void tournament_free(tournament *games);

static inline entrant tournament_winner(const tournament *games)
{
    return games->winner;
}

static inline entrant entrant_of(uint64_t key, throng_handle agent, uint32_t leaf)
{
    return (entrant){key,
                     (uint64_t)agent << ENTRANT_AGENT_SHIFT | (uint64_t)leaf << ENTRANT_LEAF_SHIFT};
}

/* One with the other's leaf. */
static inline entrant entrant_after(entrant other, uint64_t key, throng_handle agent)
{
    const uint32_t leaf = (uint32_t)other.tag & ~(uint32_t)(ENTRANT_TIED | ENTRANT_MARKED);
    return (entrant){key, (uint64_t)agent << ENTRANT_AGENT_SHIFT | leaf};
}

static inline bool entrant_is_flagged(entrant who)
{
    return who.tag & (ENTRANT_TIED | ENTRANT_MARKED);
}

static inline bool entrant_is_tied(entrant who)
{
    return who.tag & ENTRANT_TIED;
}

static inline bool entrant_is_nobody(entrant who)
{
    return who.key > INT64_MAX;
}

static inline throng_handle entrant_agent(entrant who)
{
    return (throng_handle)(who.tag >> ENTRANT_AGENT_SHIFT);
}

static inline uint32_t entrant_leaf(entrant who)
{
    return (uint32_t)who.tag >> ENTRANT_LEAF_SHIFT;
}

/* Cuts the leaves into so many parts, a power of two from 2, and gives the best of this leaf's. */
static inline entrant tournament_best_around(const tournament *games, uint32_t leaf, size_t parts)
{
    const size_t at = parts + (leaf * parts >> __builtin_ctzl(games->leaves));
    return (entrant){games->keys[at], games->tags[at]};
}

entrant tournament_at_leaf(const tournament *games, uint32_t leaf);

/* Gives its leaf through `leaf`. False if memory runs out. */
bool tournament_enter(tournament *games, uint64_t key, throng_handle agent, bool marked,
                      uint32_t *leaf);
/* The same in the winner's place. */
void tournament_succeed(tournament *games, entrant who);
void tournament_withdraw(tournament *games, uint32_t leaf);

#endif
