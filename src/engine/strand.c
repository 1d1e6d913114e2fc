/* Threads by the ten thousand. Their small stacks are cut from shared mappings, because a mapping
 * each would exhaust the process's mappings before its threads. */
#include "engine/strand.h"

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
    STRANDS_PER_BLOCK = 32,
    /* Sanitizers keep their own thread-local state on the stack. */
    STACK_SIZE = SANITIZED ? 2 << 20 : 192 << 10,
    BLOCK_SIZE = STRANDS_PER_BLOCK * STACK_SIZE,
    NO_GUARD = -1,
    CROWD = 8 * STRANDS_PER_BLOCK,
    CROWD_FUTEX_SLOTS = 1 << 15
};

struct strand_block {
    strand strands[STRANDS_PER_BLOCK];
    char *stacks;
};

strand *strand_at(const strand_pool *strands, size_t index)
{
    return &strands->blocks.items[index / STRANDS_PER_BLOCK]->strands[index % STRANDS_PER_BLOCK];
}

static bool add_block(strand_pool *strands)
{
    strand_block *block = aligned_alloc(CACHE_LINE, sizeof *block);
    char *stacks = mmap(NULL, BLOCK_SIZE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (block && stacks != MAP_FAILED && ARRAY_PUSH(strands->blocks, block)) {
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
    strand *own = argument;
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
static int start_strand(strand_pool *strands, throng_sim *sim)
{
    if (strands->count == CROWD) {
        strands->limit = thread_allowance();
        futex_expect_sleepers(CROWD_FUTEX_SLOTS);
    }
    if (strands->limit && strands->count >= strands->limit)
        return EAGAIN;
    if (strands->count == strands->blocks.count * STRANDS_PER_BLOCK && !add_block(strands))
        return ENOMEM;

    strand *fresh = strand_at(strands, strands->count);
    char *stack = strands->blocks.items[strands->count / STRANDS_PER_BLOCK]->stacks +
                  strands->count % STRANDS_PER_BLOCK * STACK_SIZE;
    *fresh = (strand){.sim = sim,
                      .pool = strands,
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
        strands->count++;
        strands->spare = fresh;
    }
    return problem;
}

bool strand_adopt(strand_pool *strands, throng_sim *sim, record *agent)
{
    word_lock(&strands->lock);
    /* Lanes here cannot tell, since agents born on one die on another. */
    const bool allowed = sim->threads < sim->def.max_agents;
    const int problem = !allowed || strands->spare ? 0 : start_strand(strands, sim);
    const size_t count = strands->count;
    if (allowed && !problem) {
        strand *own = strands->spare;
        strands->spare = own->next_spare;
        waiter_of(agent)->strand = own;
        atomic_store(&own->agent, agent);
        sim->threads++;
    }
    word_unlock(&strands->lock);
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

void strand_retire(strand_pool *strands, throng_sim *sim, record *agent)
{
    word_lock(&strands->lock);
    strand *own = waiter_of(agent)->strand;
    waiter_of(agent)->strand = NULL;
    own->next_spare = strands->spare;
    strands->spare = own;
    sim->threads--;
    word_unlock(&strands->lock);
}

void strand_pool_close(strand_pool *strands, throng_sim *sim)
{
    sim->result.threads_peak += (int64_t)strands->count;
    atomic_store(&strands->closing, true);
    for (size_t i = 0; i < strands->count; i++)
        bell_ring(&strand_at(strands, i)->bell);
    for (size_t i = 0; i < strands->count; i++)
        pthread_join(strand_at(strands, i)->thread, NULL);
    for (size_t i = 0; i < strands->blocks.count; i++) {
        munmap(strands->blocks.items[i]->stacks, BLOCK_SIZE);
        free(strands->blocks.items[i]);
    }
    free(strands->blocks.items);
}
