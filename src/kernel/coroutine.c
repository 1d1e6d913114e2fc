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
#define PUSH_REGISTERS "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15;"
#define POP_REGISTERS "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp; pop %rcx;"

/* What that pops, and above it the end of all backtraces. */
typedef struct {
    uintptr_t r15;
    coroutine_task in_r14_r13_r12_rbx;
    uintptr_t rbp;
    void (*goes_on_at)(void);
    uintptr_t no_caller[2];
} first_frame;

static BARE void begin(void)
{
    __asm__("mov %r12, %rdi; mov %rbx, %rsi; call *%r14; mov %r12, %rdi; call *%r13");
}

HOT void coroutine_open(coroutine *fresh, coroutine_stack *memory, coroutine_task task)
{
    first_frame *frame = (first_frame *)memory - 1;
    frame->in_r14_r13_r12_rbx = task;
    frame->rbp = frame->no_caller[0] = 0;
    frame->goes_on_at = begin;
    fresh->place = frame;
}

BARE throng_wait coroutine_resume(IN_A_REGISTER coroutine *waiting,
                                  IN_A_REGISTER throng_outcome given,
                                  IN_A_REGISTER coroutine *resumer)
{
    __asm__("mov %esi, %eax; mov (%rdi), %rcx;" PUSH_REGISTERS
            "mov %rsp, (%rdx); mov %rcx, %rsp;" POP_REGISTERS "jmp *%rcx");
}

/* A wait's second word is passed in the register in which it is returned. */
BARE throng_outcome coroutine_yield(IN_A_REGISTER coroutine *running,
                                    IN_A_REGISTER throng_wait wait,
                                    IN_A_REGISTER coroutine *resumer)
{
    __asm__("mov %rsi, %rax; mov (%rcx), %rcx;" PUSH_REGISTERS
            "mov %rsp, (%rdi); mov %rcx, %rsp;" POP_REGISTERS "jmp *%rcx");
}

/* A user's program may have AddressSanitizer, whose marks outlast a frame that never returns. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__attribute__((weak, visibility("default"))) void
__asan_unpoison_memory_region(const volatile void *start, size_t size);

void coroutine_forget_frames(coroutine_stack *memory)
{
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(memory->bottom, (size_t)((char *)memory - memory->bottom));
}

void coroutine_stack_clear(coroutine_stack *memory)
{
    coroutine_forget_frames(memory);
}

#else

static void begin(context *own)
{
    const coroutine_task task = ((coroutine_stack *)own)->task;
    task.body(task.self, task.argument);
    task.end(task.self);
}

void coroutine_open(coroutine *fresh, coroutine_stack *memory, coroutine_task task)
{
    coroutine_stack_clear(memory);
    context_open(&memory->own, memory->bottom, (size_t)((char *)memory - memory->bottom), begin);
    memory->task = task;
    fresh->place = memory;
}

throng_wait coroutine_resume(coroutine *waiting, throng_outcome given, coroutine *resumer)
{
    (void)resumer;
    coroutine_stack *memory = waiting->place;
    memory->given = given;
    context_switch(&memory->resumer, &memory->own);
    return memory->yielded;
}

throng_outcome coroutine_yield(coroutine *running, throng_wait wait, coroutine *resumer)
{
    (void)resumer;
    coroutine_stack *memory = running->place;
    memory->yielded = wait;
    context_switch(&memory->own, &memory->resumer);
    return memory->given;
}

/* Opening a context does that. */
void coroutine_forget_frames(coroutine_stack *memory)
{
    (void)memory;
}

void coroutine_stack_clear(coroutine_stack *memory)
{
    if (memory->task.body)
        context_close(&memory->own);
    memory->task.body = NULL;
}

#endif
