/* Stacks of one size, each above a guard. They are cut from shared mappings, and are reused most
 * recent first. */
#ifndef KERNEL_STACK_POOL_H
#define KERNEL_STACK_POOL_H

#include "kernel/coroutine.h"
#include "kernel/lane.h"

/* Code that does not probe its frames steps over it only with a larger one. */
enum { GUARD_SIZE = 32 << 10 };

typedef struct {
    char *base;
    size_t size;
} stack_mapping;

typedef struct stack_pool {
    size_t stack_size, extra_size;
    struct stack_pool *next;

    uint32_t lock; /* guards the rest */
    struct pooled_stack *spare, *newest;
    size_t count;
    ARRAY_OF(stack_mapping) mappings;
    size_t uncut; /* stacks of the last mapping */
} stack_pool;

/* It lies at the top of its own memory. */
typedef struct pooled_stack {
    coroutine_stack memory;
    struct pooled_stack *next_spare, *older;
    /* A condition that its process waits for. */
    throng_entry_def condition_def;
    throng_entry condition;
    _Alignas(CACHE_LINE) char extra[];
} pooled_stack;

/* NULL after failing the run. */
pooled_stack *stack_take(throng_sim *sim, stack_pool *stacks);
void stack_return(stack_pool *stacks, pooled_stack *spent);

/* The same where one thread runs all processes. The first needs a spare one; and the caller of the
 * second may still be running on the stack. */
static inline pooled_stack *stack_take_spare(stack_pool *stacks)
{
    pooled_stack *taken = stacks->spare;
    stacks->spare = taken->next_spare;
    return taken;
}

static inline void stack_add_spare(stack_pool *stacks, pooled_stack *spent)
{
    spent->next_spare = stacks->spare;
    stacks->spare = spent;
}

void stack_pool_free(stack_pool *stacks);

#endif
