/* Switching to a coroutine's stack and back. */
#include "kernel/coroutine.h"

#include "base/compiler.h"

#if COROUTINES_ARE_BARE

/* Nothing may be inferred from the body of such a function. */
#if defined(__clang__)
#define BARE __attribute__((naked, noinline))
#else
#define BARE __attribute__((naked, noipa))
#endif
#define IN_A_REGISTER __attribute__((unused))

/* The floating-point modes are not switched: all that runs on a thread shares them. */
#define SWITCH_STACKS                                                                              \
    "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15;"                            \
    "mov (%rdi), %rcx; mov %rsp, (%rdi); mov %rcx, %rsp;"                                          \
    "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp;"                                  \
    "pop %rcx; jmp *%rcx"

/* What that pops, and above it the end of all backtraces. */
typedef struct {
    uintptr_t r15, r14, r13;
    coroutine_body *r12;
    throng_agent *rbx;
    uintptr_t rbp;
    void (*goes_on_at)(void);
    uintptr_t no_caller;
} first_frame;

static BARE void begin(void)
{
    __asm__("mov %rbx, %rdi; jmp *%r12");
}

HOT void coroutine_open(coroutine *fresh, coroutine_stack *memory, coroutine_body *body,
                        throng_agent *self)
{
    first_frame *frame = (first_frame *)memory - 1;
    *frame = (first_frame){.r12 = body, .rbx = self, .goes_on_at = begin};
    fresh->other_side = frame;
}

BARE throng_wait coroutine_resume(IN_A_REGISTER coroutine *waiting,
                                  IN_A_REGISTER throng_outcome given)
{
    __asm__("mov %esi, %eax;" SWITCH_STACKS);
}

/* A wait's second word is passed in the register in which it is returned. */
BARE throng_outcome coroutine_yield(IN_A_REGISTER coroutine *running,
                                    IN_A_REGISTER throng_wait wait)
{
    __asm__("mov %rsi, %rax;" SWITCH_STACKS);
}

void coroutine_stack_clear(coroutine_stack *memory)
{
    (void)memory;
}

#else

static void begin(context *own)
{
    const coroutine_stack *memory = (coroutine_stack *)own;
    memory->body(memory->self);
}

void coroutine_open(coroutine *fresh, coroutine_stack *memory, coroutine_body *body,
                    throng_agent *self)
{
    coroutine_stack_clear(memory);
    context_open(&memory->own, memory->bottom, (size_t)((char *)memory - memory->bottom), begin);
    memory->body = body;
    memory->self = self;
    fresh->other_side = memory;
}

throng_wait coroutine_resume(coroutine *waiting, throng_outcome given)
{
    coroutine_stack *memory = waiting->other_side;
    memory->given = given;
    context_switch(&memory->resumer, &memory->own);
    return memory->yielded;
}

throng_outcome coroutine_yield(coroutine *running, throng_wait wait)
{
    coroutine_stack *memory = running->other_side;
    memory->yielded = wait;
    context_switch(&memory->own, &memory->resumer);
    return memory->given;
}

void coroutine_stack_clear(coroutine_stack *memory)
{
    if (memory->body)
        context_close(&memory->own);
    memory->body = NULL;
}

#endif
