/* Stacks of one size, each above a guard. They are cut from shared mappings, and are reused most
 * recent first. */
#ifndef KERNEL_STACK_POOL_H
#define KERNEL_STACK_POOL_H

#include "kernel/coroutine.h"
#include "kernel/lane.h"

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
pooled_stack *stack_take(throng_agent *lane, stack_pool *stacks);
/* Where the lane takes no locks, the caller may still be running on it. */
void stack_return(throng_agent *lane, stack_pool *stacks, pooled_stack *spent);
void stack_pool_free(stack_pool *stacks);

#endif
