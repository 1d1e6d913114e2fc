/* Worker threads that spin briefly between jobs, since the next is usually microseconds away. */
#include "engine/worker_pool.h"

#include "engine/engine.h"

#include <sched.h>

enum { SPINS_BEFORE_YIELD = 200, TRIES_BEFORE_SLEEP = 600 };

struct pool_worker {
    _Alignas(CACHE_LINE) bell call;
    worker_pool *workers;
    throng_agent *lane;
    pthread_t thread;
};

void worker_back_off(unsigned *tries)
{
    if (++*tries < SPINS_BEFORE_YIELD)
        spin_pause();
    else
        sched_yield();
}

static void *work(void *argument)
{
    pool_worker *me = argument;
    for (;;) {
        for (unsigned tries = 0; tries < TRIES_BEFORE_SLEEP && !bell_has_rung(&me->call);)
            worker_back_off(&tries);
        bell_await(&me->call);
        if (atomic_load(&me->workers->dismissed))
            return NULL;
        me->workers->job(me->lane);
        atomic_fetch_sub(&me->workers->working, 1);
    }
}

static void muster(worker_pool *workers, throng_sim *sim)
{
    const int wanted = sim->def.workers - 1;
    workers->members = throng_alloc(sim, (size_t)wanted, sizeof *workers->members);
    for (; workers->members && workers->started < wanted; workers->started++) {
        pool_worker *member = &workers->members[workers->started];
        member->workers = workers;
        member->lane = &sim->lanes[workers->started + 1];
        if (!engine_start_thread(sim, &member->thread, "throng-worker", work, member))
            return;
    }
}

void worker_pool_run(worker_pool *workers, throng_sim *sim, void (*job)(throng_agent *lane))
{
    if (!workers->members)
        muster(workers, sim);
    workers->job = job;
    atomic_store(&workers->working, workers->started);
    for (int i = 0; i < workers->started; i++)
        bell_ring(&workers->members[i].call);
    job(sim->lanes);
    for (unsigned tries = 0; atomic_load(&workers->working) > 0;)
        worker_back_off(&tries);
}

void worker_pool_dismiss(worker_pool *workers)
{
    atomic_store(&workers->dismissed, true);
    for (int i = 0; i < workers->started; i++)
        bell_ring(&workers->members[i].call);
    for (int i = 0; i < workers->started; i++)
        pthread_join(workers->members[i].thread, NULL);
}
