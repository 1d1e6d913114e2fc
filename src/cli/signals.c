/* Signal handlers take no argument, so this file holds the program's only mutable globals. */
#include "cli/signals.h"

#include "base/array.h"
#include "cli/commands.h"
#include "screen/doorbell.h"
#include "throng/control.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* timeout(1) and make pass one signal on by two routes. Its echo is not a second request. */
enum { ECHO_MILLISECONDS = 200 };

static throng_sim *_Atomic target;
static atomic_bool received, awaited, urged;
static _Atomic int64_t first_received_at;

static const int FATAL[] = {SIGHUP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
static struct sigaction unguarded[COUNT_OF(FATAL)];
static tty *_Atomic guarded;

static void give_terminal_back(void)
{
    tty *screen = atomic_load(&guarded);
    if (screen)
        tty_give_back(screen);
}

static void drop_guard(void)
{
    for (size_t i = 0; i < COUNT_OF(FATAL); i++)
        sigaction(FATAL[i], &unguarded[i], NULL);
}

/* A bad access comes again by itself, and with its address. */
static void on_fatal_signal(int number, siginfo_t *cause, void *context)
{
    (void)context;
    give_terminal_back();
    drop_guard();
    if (number != SIGSEGV || cause->si_code <= 0)
        raise(number);
}

void signals_guard(tty *screen)
{
    atomic_store(&guarded, screen);
    if (!screen) {
        drop_guard();
        return;
    }
    for (size_t i = 0; i < COUNT_OF(FATAL); i++) {
        sigaction(FATAL[i], NULL, &unguarded[i]);
        if (unguarded[i].sa_handler != SIG_IGN) /* as under nohup */
            sigaction(FATAL[i],
                      &(struct sigaction){.sa_sigaction = on_fatal_signal,
                                          .sa_flags = SA_SIGINFO | SA_ONSTACK},
                      NULL);
    }
}

static void on_signal(int number)
{
    throng_sim *sim = atomic_load(&target);
    if (!sim && !atomic_load(&awaited))
        _exit(EXIT_INTERRUPTED);
    if (number == SIGINT && atomic_load(&awaited) && !atomic_exchange(&urged, true)) {
        doorbell_ring();
        return;
    }

    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    const int64_t now = time.tv_sec * 1000 + time.tv_nsec / 1000000;
    int64_t first = 0;
    if (atomic_compare_exchange_strong(&first_received_at, &first, now)) {
        if (sim)
            throng_interrupt(sim);
        atomic_store(&received, true);
        doorbell_ring();
    } else if (now - first > ECHO_MILLISECONDS) {
        give_terminal_back();
        signal(number, SIG_DFL);
        raise(number);
    }
}

/* The kernel repeats it every second, which is no second request. */
static void on_time_spent(int number)
{
    static const char NEWS[] =
        "throng: stopping at the limit on CPU time\n"
        "  raise `ulimit -t`, or go on from a checkpoint that --save keeps\n";
    const int reason = errno;
    signal(number, SIG_IGN);
    (void)!write(STDERR_FILENO, NEWS, sizeof NEWS - 1);
    if (!atomic_load(&received))
        on_signal(number);
    errno = reason;
}

/* `ulimit -t` sets both limits alike, and the hard one kills without notice. */
static void leave_time_to_stop(void)
{
    struct rlimit seconds;
    if (getrlimit(RLIMIT_CPU, &seconds) != 0 || seconds.rlim_cur != seconds.rlim_max ||
        seconds.rlim_max == RLIM_INFINITY || seconds.rlim_max < 2)
        return;
    seconds.rlim_cur -= 1 + seconds.rlim_max / 50;
    setrlimit(RLIMIT_CPU, &seconds);
}

void signals_install(void)
{
    const struct sigaction stop = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGXCPU, &(struct sigaction){.sa_handler = on_time_spent, .sa_flags = SA_RESTART},
              NULL);
    leave_time_to_stop();
    throng_explain_overflows();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void signals_aim(throng_sim *sim)
{
    atomic_store(&target, sim);
}

atomic_bool *signals_await(void)
{
    atomic_store(&awaited, true);
    return &urged;
}

const atomic_bool *signals_received(void)
{
    return &received;
}
