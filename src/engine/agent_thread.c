/* Threads by the ten thousand. Their small stacks are cut from shared mappings, because a mapping
 * each would exhaust the process's mappings before its threads. */
#include "engine/agent_thread.h"

#include "base/allowance.h"
#include "base/guard_pages.h"
#include "base/sanitizer.h"
#include "kernel/overflow.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    THREADS_PER_BLOCK = 32,
    /* Sanitizers keep their own thread-local state on the stack. */
    STACK_SIZE = SANITIZED ? 2 << 20 : 192 << 10,
    BLOCK_SIZE = THREADS_PER_BLOCK * STACK_SIZE,
    NO_GUARD = -1,
    CROWD = 8 * THREADS_PER_BLOCK,
    CROWD_FUTEX_SLOTS = 1 << 15
};

struct thread_block {
    agent_thread threads[THREADS_PER_BLOCK];
    char *stacks;
};

agent_thread *thread_pool_at(const thread_pool *threads, size_t index)
{
    return &threads->blocks.items[index / THREADS_PER_BLOCK]->threads[index % THREADS_PER_BLOCK];
}

static bool add_block(thread_pool *threads)
{
    thread_block *block = aligned_alloc(CACHE_LINE, sizeof *block);
    char *stacks = mmap(NULL, BLOCK_SIZE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (block && stacks != MAP_FAILED && ARRAY_PUSH(threads->blocks, block)) {
        block->stacks = stacks;
        return true;
    }
    if (stacks != MAP_FAILED)
        munmap(stacks, BLOCK_SIZE);
    free(block);
    return false;
}

static void *begin(void *argument)
{
    agent_thread *own = argument;
    /* Whoever wakes an agent is about to sleep, or holds up many others. Under this policy the
     * agent does not preempt it first, which would cost a second switch. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    atomic_store(&own->system_id, gettid());
    /* Once its stack has overflowed, the handler may have the far end of it. */
    const overflow_watch watch = {own->sim, &own->agent, own->stack, STACK_SIZE};
    if (own->is_watched)
        overflow_watch_begin(&watch, own->stack + sysconf(_SC_PAGESIZE));
    own->pool->live(own);
    return NULL;
}

/* Returns 0, an errno or NO_GUARD. */
static int start_agent_thread(thread_pool *threads, throng_sim *sim)
{
    if (threads->count == CROWD) {
        threads->limit = thread_allowance();
        futex_expect_sleepers(CROWD_FUTEX_SLOTS);
    }
    if (threads->limit && threads->count >= threads->limit)
        return EAGAIN;
    if (threads->count == threads->blocks.count * THREADS_PER_BLOCK && !add_block(threads))
        return ENOMEM;

    agent_thread *fresh = thread_pool_at(threads, threads->count);
    char *stack = threads->blocks.items[threads->count / THREADS_PER_BLOCK]->stacks +
                  threads->count % THREADS_PER_BLOCK * STACK_SIZE;
    *fresh = (agent_thread){.sim = sim,
                            .pool = threads,
                            .core = CREATORS_CORES,
                            .due = THRONG_NEVER,
                            .stack = stack,
                            .is_watched = overflow_is_explained(sim)};
    if (!guard_pages(stack, (size_t)sysconf(_SC_PAGESIZE)))
        return NO_GUARD;

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, STACK_SIZE);
    const int problem = pthread_create(&fresh->thread, &attributes, begin, fresh);
    pthread_attr_destroy(&attributes);
    if (!problem) {
        threads->count++;
        threads->spare = fresh;
    }
    return problem;
}

bool thread_pool_adopt(thread_pool *threads, throng_sim *sim, record *agent)
{
    word_lock(&threads->lock);
    /* Lanes here cannot tell, since agents born on one die on another. */
    const bool allowed = sim->threads < sim->def.max_agents;
    const int problem = !allowed || threads->spare ? 0 : start_agent_thread(threads, sim);
    const size_t count = threads->count;
    if (allowed && !problem) {
        agent_thread *own = threads->spare;
        threads->spare = own->next_spare;
        waiter_of(agent)->agent_thread = own;
        atomic_store(&own->agent, agent);
        sim->threads++;
    }
    word_unlock(&threads->lock);
    if (!allowed)
        sim_refuse_agents(sim);
    else if (problem == NO_GUARD)
        throng_fail(sim, THRONG_SYSTEM_FAILURE,
                    "out of threads: %zu agents have one each, and this kernel has no mapping left "
                    "to guard another's stack\n  run with --engine fibers, " GUARD_PAGES_CURE,
                    count);
    else if (problem)
        throng_fail(sim, THRONG_SYSTEM_FAILURE,
                    "out of threads: %zu agents have one each, and the system gives no more (%s)\n"
                    "  run with --engine fibers, where an agent needs no thread",
                    count, strerrordesc_np(problem));
    return allowed && !problem;
}

void thread_pool_retire(thread_pool *threads, throng_sim *sim, record *agent)
{
    word_lock(&threads->lock);
    agent_thread *own = waiter_of(agent)->agent_thread;
    waiter_of(agent)->agent_thread = NULL;
    own->next_spare = threads->spare;
    threads->spare = own;
    sim->threads--;
    word_unlock(&threads->lock);
}

void thread_pool_close(thread_pool *threads, throng_sim *sim)
{
    sim->result.threads_peak += (int64_t)threads->count;
    atomic_store(&threads->closing, true);
    for (size_t i = 0; i < threads->count; i++)
        bell_ring(&thread_pool_at(threads, i)->bell);
    for (size_t i = 0; i < threads->count; i++)
        pthread_join(thread_pool_at(threads, i)->thread, NULL);
    for (size_t i = 0; i < threads->blocks.count; i++) {
        munmap(threads->blocks.items[i]->stacks, BLOCK_SIZE);
        free(threads->blocks.items[i]);
    }
    free(threads->blocks.items);
}
