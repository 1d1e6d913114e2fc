/* Code with a stack of its own, which a step resumes, and which yields what that step returns.
 *
 * A processor predicts each return from the calls that it has seen, and a change of stack makes
 * that wrong. So make either switch as a tail call: it then jumps straight to its caller's caller.
 */
#ifndef KERNEL_COROUTINE_H
#define KERNEL_COROUTINE_H

#include "base/context.h"
#include "base/sanitizer.h"
#include "throng/process.h"

/* Otherwise they switch through context.h, which is slower. */
#if defined(__x86_64__) && !SANITIZED
#define COROUTINES_ARE_BARE 1
#else
#define COROUTINES_ARE_BARE 0
#endif

/* It never returns. */
typedef void coroutine_body(throng_agent *self);

/* The memory from `bottom` up to this, which starts zeroed but for that. */
typedef struct {
#if !COROUTINES_ARE_BARE
    context own, resumer;
    coroutine_body *body;
    throng_agent *self;
    throng_wait yielded;
    throng_outcome given;
#endif
    char *bottom;
} coroutine_stack;

typedef struct {
    void *other_side; /* where whichever is not running goes on: it, or its resumer */
} coroutine;

/* Abandons whatever ran on the stack before. The body begins when it is first resumed. */
void coroutine_open(coroutine *fresh, coroutine_stack *memory, coroutine_body *body,
                    throng_agent *self);
throng_wait coroutine_resume(coroutine *waiting, throng_outcome given);
throng_outcome coroutine_yield(coroutine *running, throng_wait wait);
/* Before its memory is unmapped. */
void coroutine_stack_clear(coroutine_stack *memory);

#endif
