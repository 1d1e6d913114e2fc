/* Baseline for the `threads` engine: two threads hand a turn to and fro through bare futexes.
 *
 * Run: ./futex_relay HAND_OFFS */
#include <linux/futex.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct runner {
    _Alignas(128) atomic_uint has_turn;
    struct runner *other;
    long turns;
} runner;

static void *run(void *argument)
{
    runner *me = argument;
    for (long turn = 0; turn < me->turns; turn++) {
        while (!atomic_exchange(&me->has_turn, 0))
            syscall(SYS_futex, &me->has_turn, FUTEX_WAIT_PRIVATE, 0, NULL);
        atomic_store(&me->other->has_turn, 1);
        syscall(SYS_futex, &me->other->has_turn, FUTEX_WAKE_PRIVATE, 1);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return fputs("usage: futex_relay HAND_OFFS\n", stderr), 2;
    const long turns = strtol(argv[1], NULL, 10) / 2;
    runner first = {.has_turn = 1, .turns = turns};
    runner second = {.other = &first, .turns = turns};
    first.other = &second;
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, &second) != 0)
        return 1;
    run(&first);
    return pthread_join(thread, NULL);
}
