/* Cutting stacks, guarding them, and lending them out. */
#include "kernel/stack_pool.h"

#include "base/guard_pages.h"
#include "kernel/sim.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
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
    if (guard_pages(guard, in_whole_pages(GUARD_SIZE)))
        return true;
    throng_fail(sim, THRONG_SYSTEM_FAILURE,
                "out of stacks: %zu processes have one each, and this kernel has no mapping left "
                "to guard another\n  " GUARD_PAGES_CURE,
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

OUT_OF_LINE pooled_stack *stack_take(throng_sim *sim, stack_pool *stacks)
{
    word_lock(&stacks->lock);
    pooled_stack *taken = stacks->spare ? stack_take_spare(stacks) : cut_stack(sim, stacks);
    word_unlock(&stacks->lock);
    return taken;
}

void stack_return(stack_pool *stacks, pooled_stack *spent)
{
    coroutine_forget_frames(&spent->memory);
    word_lock(&stacks->lock);
    stack_add_spare(stacks, spent);
    word_unlock(&stacks->lock);
}

void stack_pool_free(stack_pool *stacks)
{
    for (pooled_stack *each = stacks->newest; each; each = each->older)
        coroutine_stack_clear(&each->memory);
    for (size_t i = 0; i < stacks->mappings.count; i++)
        munmap(stacks->mappings.items[i].base, stacks->mappings.items[i].size);
    free(stacks->mappings.items);
}
