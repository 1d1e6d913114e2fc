/* A fault in the guard of a stack is named, and then ends the program as it would have. */
#include "kernel/overflow.h"

#include "base/sanitizer.h"
#include "kernel/process.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* A signal's handler takes no argument. */
static atomic_bool explaining;
static _Thread_local const overflow_watch *watched;

static bool lies_in(const void *address, uintptr_t start, size_t size)
{
    return (uintptr_t)address - start < size;
}

static const record *process_that_overflowed(const throng_sim *sim, const void *address)
{
    for (int i = 0; i <= sim->def.workers; i++) {
        record *agent = sim->lanes[i].current;
        const pooled_stack *stack = agent && agent->kind->process ? process_of(agent)->stack : NULL;
        if (stack && lies_in(address, (uintptr_t)stack->memory.bottom - GUARD_SIZE, GUARD_SIZE))
            return agent;
    }
    return NULL;
}

/* Formatting strings and whole numbers takes neither a lock nor memory. */
static void explain(const overflow_watch *watch, const void *address)
{
    char text[THRONG_MESSAGE_SIZE];
    int length = 0;
    const record *agent = process_that_overflowed(watch->sim, address);
    if (agent)
        length = snprintf(text, sizeof text,
                          "the process %.100s has overflowed its stack of %zu KiB\n"
                          "  look for endless recursion or a large local array, or raise "
                          "`stack_size` in its throng_process_def\n",
                          agent->kind->def.name, agent->kind->process->stacks->stack_size >> 10);
    else if (lies_in(address, (uintptr_t)watch->stack, watch->stack_size) &&
             (agent = atomic_load(watch->agent)))
        length = snprintf(text, sizeof text,
                          "a step of %.100s has overflowed its thread's stack of %zu KiB\n"
                          "  look for endless recursion, and keep large arrays off the stack\n",
                          agent->kind->def.name, watch->stack_size >> 10);
    (void)!write(STDERR_FILENO, text, (size_t)length);
}

static void on_fault(int number, siginfo_t *fault, void *context)
{
    (void)context;
    if (watched && fault->si_code > 0)
        explain(watched, fault->si_addr);
    signal(number, SIG_DFL);
    raise(number);
}

void throng_explain_overflows(void)
{
    const struct sigaction own = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    struct sigaction before;
    if (!SANITIZED && sigaction(SIGSEGV, NULL, &before) == 0 && before.sa_handler == SIG_DFL &&
        sigaction(SIGSEGV, &own, NULL) == 0)
        atomic_store(&explaining, true);
}

bool overflow_is_explained(const throng_sim *sim)
{
    return sim_runs_users_code(sim) && atomic_load(&explaining);
}

bool overflow_watch_begin(const overflow_watch *watch, char *room)
{
    stack_t given;
    if (sigaltstack(NULL, &given) != 0 || !(given.ss_flags & SS_DISABLE))
        return false;
    given = (stack_t){.ss_size = OVERFLOW_ROOM};
    given.ss_sp = room;
    if (sigaltstack(&given, NULL) != 0)
        return false;
    watched = watch;
    return true;
}

void overflow_watch_end(void)
{
    watched = NULL;
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
}
