/* Code with a stack of its own, which a step resumes, and which yields what that step returns.
 *
 * A processor predicts each return from the calls that it has seen, and a change of stack makes
 * that wrong. So the switches are jumps: resuming is inlined, and yielding is best a tail call.
 */
#ifndef KERNEL_COROUTINE_H
#define KERNEL_COROUTINE_H

#include "base/context.h"
#include "base/sanitizer.h"
#include "kernel/lane.h"
#include "throng/process.h"

/* Otherwise they switch through context.h, which is slower. */
#if defined(__x86_64__) && !defined(__APX_F__) && !SANITIZED
#define COROUTINES_ARE_BARE 1
#else
#define COROUTINES_ARE_BARE 0
#endif

/* Where one that has left its stack goes on; NULL until it has started. */
typedef struct {
    void *place;
} coroutine;

typedef struct {
    void (*body)(throng_agent *self, void *argument);
    void (*end)(throng_agent *self); /* follows the body, and never returns */
    throng_agent *self;
    void *argument;
} coroutine_task;

/* The memory from `bottom` up to this, which starts zeroed but for that. */
typedef struct {
#if !COROUTINES_ARE_BARE
    context own, resumer;
    coroutine_task task;
    throng_wait yielded;
    throng_outcome given;
#endif
    char *bottom;
} coroutine_stack;

/* Both keep their caller's place in `resumer`, and return what is yielded to it. The first
 * abandons whatever ran on the stack before. */
throng_wait coroutine_start(coroutine *fresh, coroutine_stack *memory, coroutine_task task,
                            resumer_place *resumer);
throng_wait coroutine_resume(coroutine *waiting, throng_outcome given, resumer_place *resumer);
throng_outcome coroutine_yield(coroutine *running, throng_wait wait, const resumer_place *resumer);
/* The same for one that is never resumed. */
void coroutine_leave(coroutine *running, throng_wait wait, const resumer_place *resumer);
/* Before a stack is used again whose body did not return. */
void coroutine_forget_frames(coroutine_stack *memory);
/* Before its memory is unmapped. */
void coroutine_stack_clear(coroutine_stack *memory);

#endif
