/* The worker threads of `fibers`. They start when first needed, and all do one job at a time. */
#ifndef ENGINE_WORKER_POOL_H
#define ENGINE_WORKER_POOL_H

#include "kernel/sim.h"

#include <pthread.h>

typedef struct pool_worker pool_worker;

typedef struct {
    void (*job)(throng_agent *lane);
    pool_worker *members; /* for the lanes after the first, which is the caller's */
    int started;
    atomic_int working;
    atomic_bool dismissed;
} worker_pool;

/* Runs the job on every lane at once, and returns when all have finished. If a thread cannot be
 * had, the run fails and the others do the job without it. */
void worker_pool_run(worker_pool *workers, throng_sim *sim, void (*job)(throng_agent *lane));
void worker_pool_dismiss(worker_pool *workers);

/* For the body of a loop that awaits another worker: spins at first, then yields the core. */
void worker_back_off(unsigned *tries);

#endif
