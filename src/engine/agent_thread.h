/* The real threads that agents live on. A dead agent's thread serves a later newborn. */
#ifndef ENGINE_AGENT_THREAD_H
#define ENGINE_AGENT_THREAD_H

#include "kernel/sim.h"

#include <pthread.h>

enum { ANY_CORE = -1, CREATORS_CORES = -2 };

typedef struct agent_thread {
    _Alignas(CACHE_LINE) bell bell;
    throng_sim *sim;
    struct thread_pool *pool;
    pthread_t thread;
    atomic_int system_id; /* 0 until it has begun */
    struct agent_thread *next_spare;
    char *stack;
    bool is_watched; /* for an overflow of that */

    /* On `threads`: the lane that it has been passed, whose `current` is the agent to run. */
    _Atomic(throng_agent *) baton;
    int core; /* to which whoever passed it that has confined it */

    /* On `realtime`. The rest is set before `due` is. */
    _Atomic throng_time due;
    _Atomic throng_time lag; /* of its agent's own clock behind the global one */
    atomic_bool lockstep;
    atomic_bool held_back; /* its turn is due, but past the boundary */
    atomic_int summonses;
    _Atomic throng_time summoned_at;
    _Atomic(record *) agent;
} agent_thread;

typedef struct thread_block thread_block;

typedef struct thread_pool {
    void (*live)(agent_thread *own); /* returns once `closing` is set and its bell has rung */
    atomic_bool closing;

    uint32_t lock; /* guards the rest, and which agent has which thread */
    ARRAY_OF(thread_block *) blocks;
    size_t count, limit;
    agent_thread *spare;
} thread_pool;

/* Gives the agent a thread, or fails the run. */
bool thread_pool_adopt(thread_pool *threads, throng_sim *sim, record *agent);
void thread_pool_retire(thread_pool *threads, throng_sim *sim, record *agent);
/* At a safepoint: thread `index` of `count`. */
agent_thread *thread_pool_at(const thread_pool *threads, size_t index);
/* Ends and joins all threads. */
void thread_pool_close(thread_pool *threads, throng_sim *sim);

#endif
