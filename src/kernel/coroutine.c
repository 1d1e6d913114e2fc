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

/* A resumer keeps three registers in its place, gets that back in rbx, and leaves the rest to its
 * compiler. The floating-point modes are not switched: all that runs on a thread shares them. */
#define KEEP_PLACE                                                                                 \
    "lea 1f(%%rip), %%rdx; mov %%rsp, (%%rbx); mov %%rbp, 8(%%rbx); mov %%rdx, 16(%%rbx);"
#if defined(__AVX512F__)
#define WIDE_REGISTERS                                                                             \
    "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25",      \
        "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2", "k3", "k4", "k5",  \
        "k6", "k7",
#else
#define WIDE_REGISTERS
#endif
/* With those that each of the two names, these are all. */
#define OTHER_REGISTERS                                                                            \
    "r8", "r9", "r10", "r11", "r12", "r14", "r15", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", \
        "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15",      \
        "st", "st(1)", "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)", WIDE_REGISTERS "cc",  \
        "memory"

/* The caller of all bodies, and the end of all backtraces. Its calls are spelt out: real ones,
 * whose returns come out of turn or never, make a short process 6% slower. */
static BARE void begin(void)
{
    __asm__("lea 1f(%rip), %rax; push %rax; jmp *%rcx; 1: mov %r12, %rdi; push %rbp; jmp *%r13");
}

HOT throng_wait coroutine_start(coroutine *fresh, coroutine_stack *memory, coroutine_task task,
                                resumer_place *resumer)
{
    (void)fresh;
    register void (*end)(throng_agent *) __asm__("r13") = task.end;
    throng_wait wait;
    __asm__ volatile(KEEP_PLACE "lea -8(%%rax), %%rsp; xor %%ebp, %%ebp; push %%rbp;"
                                "mov %%rdi, %%r12; jmp %P[begin]; 1:"
                     : "=a"(wait.until), "=&d"(wait.entry), "+D"(task.self), "+S"(task.argument),
                       "+c"(task.body), "+r"(end)
                     : "0"(memory), "b"(resumer), [begin] "X"(begin)
                     : OTHER_REGISTERS);
    return wait;
}

HOT throng_wait coroutine_resume(coroutine *waiting, throng_outcome given, resumer_place *resumer)
{
    throng_wait wait;
    void *place = waiting->place;
    __asm__ volatile(KEEP_PLACE "mov %%rdi, %%rsp; pop %%r15; pop %%r14; pop %%r13; pop %%r12;"
                                "pop %%rbx; pop %%rbp; pop %%rcx; jmp *%%rcx; 1:"
                     : "=a"(wait.until), "=&d"(wait.entry), "+D"(place)
                     : "0"((throng_time)given), "b"(resumer)
                     : "rcx", "rsi", "r13", OTHER_REGISTERS);
    return wait;
}

/* A wait's second word is passed in the register in which the resumer expects it. */
BARE throng_outcome coroutine_yield(IN_A_REGISTER coroutine *running,
                                    IN_A_REGISTER throng_wait wait,
                                    IN_A_REGISTER const resumer_place *resumer)
{
    __asm__("push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15; mov %rsp, (%rdi);"
            "mov %rsi, %rax; mov %rcx, %rbx; mov (%rcx), %rsp; mov 8(%rcx), %rbp; jmp *16(%rcx)");
}

HOT void coroutine_leave(coroutine *running, throng_wait wait, const resumer_place *resumer)
{
    (void)running;
    __asm__ volatile("mov %%rcx, %%rbx; mov (%%rcx), %%rsp; mov 8(%%rcx), %%rbp; jmp *16(%%rcx)"
                     :
                     : "a"(wait.until), "d"(wait.entry), "c"(resumer)
                     : "memory");
    __builtin_unreachable();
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

throng_wait coroutine_start(coroutine *fresh, coroutine_stack *memory, coroutine_task task,
                            resumer_place *resumer)
{
    coroutine_stack_clear(memory);
    context_open(&memory->own, memory->bottom, (size_t)((char *)memory - memory->bottom), begin);
    memory->task = task;
    fresh->place = memory;
    return coroutine_resume(fresh, THRONG_DONE, resumer);
}

throng_wait coroutine_resume(coroutine *waiting, throng_outcome given, resumer_place *resumer)
{
    (void)resumer;
    coroutine_stack *memory = waiting->place;
    memory->given = given;
    context_switch(&memory->resumer, &memory->own);
    return memory->yielded;
}

throng_outcome coroutine_yield(coroutine *running, throng_wait wait, const resumer_place *resumer)
{
    (void)resumer;
    coroutine_stack *memory = running->place;
    memory->yielded = wait;
    context_switch(&memory->own, &memory->resumer);
    return memory->given;
}

void coroutine_leave(coroutine *running, throng_wait wait, const resumer_place *resumer)
{
    coroutine_yield(running, wait, resumer);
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
