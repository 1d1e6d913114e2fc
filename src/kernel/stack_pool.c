/* A guard region needs no mapping of its own. Kernels before Linux 6.13 have none, and there each
 * guard splits a mapping, of which a process may have only so many. */
#include "kernel/stack_pool.h"

#include "base/allowance.h"
#include "kernel/sim.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    GUARD_SIZE = 32 << 10, /* so that a large local array cannot step over it */
    FEWEST_IN_A_MAPPING = 4,
    LARGEST_MAPPING = 64 << 20,
    /* Tops are staggered, or all would compete for the same few sets of a cache. */
    STAGGERS = 41,
    PAGES_CHARGED = 2 /* about what one touches, with its share of the page tables */
};

static size_t page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t in_whole_pages(size_t size)
{
    return (size + page_size() - 1) / page_size() * page_size();
}

static size_t header_size(const stack_pool *stacks)
{
    return sizeof(pooled_stack) + stacks->extra_size;
}

static size_t stride_of(const stack_pool *stacks)
{
    return in_whole_pages(GUARD_SIZE) +
           in_whole_pages(stacks->stack_size + header_size(stacks) + (size_t)STAGGERS * CACHE_LINE);
}

static bool add_mapping(stack_pool *stacks)
{
    const size_t stride = stride_of(stacks), most = LARGEST_MAPPING / stride + 1;
    const size_t wanted = stacks->count + FEWEST_IN_A_MAPPING;
    const size_t count = wanted < most ? wanted : most;
    if (!ARRAY_RESERVE(stacks->mappings, stacks->mappings.count + 1))
        return false;
    char *base = mmap(NULL, count * stride, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (base == MAP_FAILED)
        return false;
    madvise(base, count * stride, MADV_NOHUGEPAGE);
    stacks->mappings.items[stacks->mappings.count++] = (stack_mapping){base, count * stride};
    stacks->uncut = count;
    return true;
}

static bool install_guard(throng_sim *sim, const stack_pool *stacks, char *guard)
{
    const size_t size = in_whole_pages(GUARD_SIZE);
    if (madvise(guard, size, GUARD_INSTALL) == 0 || mprotect(guard, size, PROT_NONE) == 0)
        return true;
    throng_fail(
        sim, THRONG_SYSTEM_FAILURE,
        "out of stacks: %zu processes have one each, and this kernel needs two mappings to "
        "guard each\n"
        "  raise vm.max_map_count with sysctl, or use Linux 6.13 or later, which needs none",
        stacks->count);
    return false;
}

static COLD pooled_stack *cut_stack(throng_sim *sim, stack_pool *stacks)
{
    if (!sim_spend_memory(sim, PAGES_CHARGED * page_size()) ||
        (!stacks->uncut && !add_mapping(stacks))) {
        throng_fail(sim, THRONG_SYSTEM_FAILURE,
                    "out of memory for stacks: %zu processes have one each\n"
                    "  look for a queue that grows without bound, or set a smaller `stack_size`",
                    stacks->count);
        return NULL;
    }
    const size_t stride = stride_of(stacks);
    char *guard =
        stacks->mappings.items[stacks->mappings.count - 1].base + (stacks->uncut - 1) * stride;
    if (!install_guard(sim, stacks, guard))
        return NULL;
    char *top = guard + stride - stacks->count % STAGGERS * CACHE_LINE - header_size(stacks);
    pooled_stack *fresh = (pooled_stack *)(top - (uintptr_t)top % CACHE_LINE);
    *fresh = (pooled_stack){.memory.bottom = guard + in_whole_pages(GUARD_SIZE),
                            .older = stacks->newest};
    stacks->newest = fresh;
    stacks->uncut--;
    stacks->count++;
    return fresh;
}

HOT pooled_stack *stack_take(throng_agent *lane, stack_pool *stacks)
{
    if (UNLIKELY(lane->locking))
        word_lock(&stacks->lock);
    pooled_stack *taken = stacks->spare;
    if (LIKELY(taken))
        stacks->spare = taken->next_spare;
    else
        taken = cut_stack(lane->sim, stacks);
    if (UNLIKELY(lane->locking))
        word_unlock(&stacks->lock);
    return taken;
}

HOT void stack_return(throng_agent *lane, stack_pool *stacks, pooled_stack *spent)
{
    if (UNLIKELY(lane->locking))
        word_lock(&stacks->lock);
    spent->next_spare = stacks->spare;
    stacks->spare = spent;
    if (UNLIKELY(lane->locking))
        word_unlock(&stacks->lock);
}

void stack_pool_free(stack_pool *stacks)
{
    for (pooled_stack *each = stacks->newest; each && !COROUTINES_ARE_BARE; each = each->older)
        coroutine_stack_clear(&each->memory);
    for (size_t i = 0; i < stacks->mappings.count; i++)
        munmap(stacks->mappings.items[i].base, stacks->mappings.items[i].size);
    free(stacks->mappings.items);
}
