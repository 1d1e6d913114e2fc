/* Strands: the real threads that agents live on. A dead agent's strand serves a later newborn. */
#ifndef ENGINE_STRAND_H
#define ENGINE_STRAND_H

#include "kernel/sim.h"

#include <pthread.h>

typedef struct strand {
    _Alignas(CACHE_LINE) bell bell;
    throng_sim *sim;
    struct strand_pool *pool;
    pthread_t thread;
    atomic_int system_id; /* 0 until it has begun */
    struct strand *next_spare;
    char *stack;
    bool is_watched; /* for an overflow of that */

    /* On `threads`: the lane that it has been passed, whose `current` is the agent to run. */
    _Atomic(throng_agent *) baton;

    /* On `realtime`. The rest is set before `due` is. */
    _Atomic throng_time due;
    _Atomic throng_time lag; /* of its agent's own clock behind the global one */
    atomic_bool lockstep;
    atomic_bool held_back; /* its turn is due, but past the boundary */
    atomic_int summonses;
    _Atomic throng_time summoned_at;
    _Atomic(record *) agent;
} strand;

typedef struct strand_block strand_block;

typedef struct strand_pool {
    void (*live)(strand *own); /* returns once `closing` is set and its bell has rung */
    atomic_bool closing;

    uint32_t lock; /* guards the rest, and which agent has which strand */
    ARRAY_OF(strand_block *) blocks;
    size_t count, limit;
    strand *spare;
} strand_pool;

/* Gives the agent a thread, or fails the run. */
bool strand_adopt(strand_pool *strands, throng_sim *sim, record *agent);
void strand_retire(strand_pool *strands, throng_sim *sim, record *agent);
/* At a safepoint: strand `index` of `count`. */
strand *strand_at(const strand_pool *strands, size_t index);
/* Ends and joins all threads. */
void strand_pool_close(strand_pool *strands, throng_sim *sim);

#endif
