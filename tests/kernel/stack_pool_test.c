/* Stacks by the hundred thousand, and their guards, on this kernel and as on one before 6.13. */
#include "base/sanitizer.h"
#include "kernel/playbill.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GUARD_INSTALL = 102, SMALL_STACK = 64 << 10 };

static bool is_old_kernel;

/* The library calls this one, since it is linked into the same program. */
int madvise(void *start, size_t size, int advice) // NOLINT(readability-inconsistent-*)
{
    if (advice != GUARD_INSTALL || !is_old_kernel)
        return (int)syscall(SYS_madvise, start, size, advice);
    errno = EINVAL;
    return -1;
}

static bool has_guard_regions(void)
{
    return syscall(SYS_madvise, NULL, 0, GUARD_INSTALL) == 0;
}

static long most_mappings(void)
{
    char text[32] = "";
    FILE *file = fopen("/proc/sys/vm/max_map_count", "re");
    assert_non_null(file);
    assert_non_null(fgets(text, sizeof text, file));
    fclose(file);
    return strtol(text, NULL, 10);
}

typedef struct {
    throng_resource *turnstile;
    long count, through;
    uintptr_t lowest, highest;
} crowd;

static void queue_up(throng_agent *self, void *argument)
{
    crowd *all = argument;
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    all->lowest = all->lowest && all->lowest < here ? all->lowest : here;
    all->highest = all->highest > here ? all->highest : here;
    throng_resource_acquire(self, all->turnstile, 1, THRONG_FOREVER);
    throng_hold(self, 1);
    all->through++;
}

/* They come `gap` apart. */
static throng_error run_crowd(crowd *all, double gap)
{
    const throng_sim_def def = play_settings(THRONG_FIBERS);
    throng_sim *sim = throng_sim_create(&def, &(throng_error){0});
    all->turnstile = throng_resource_add(sim, "turnstile", 1);
    throng_process_kind *kind =
        throng_process_kind_add(sim, &(throng_process_def){.body = queue_up});
    for (long i = 0; i < all->count; i++)
        throng_start_after(throng_observer(sim), gap * (double)i, kind, all);
    const throng_error error = throng_run(sim)->error;
    if (error.status == THRONG_OK && gap == 0)
        assert_close(metric_of(sim, "turnstile.waiting.max"), (double)all->count - 1, 0);
    throng_sim_destroy(sim);
    return error;
}

TEST(a_hundred_thousand_processes_wait_at_once)
{
    is_old_kernel = false;
    crowd all = {.count = SANITIZED || !has_guard_regions() ? 500 : 100000};
    assert_string_equal(run_crowd(&all, 0).message, "");
    assert_int_equal(all.through, all.count);
}

TEST(one_stack_serves_processes_that_come_one_after_another)
{
    crowd all = {.count = 100};
    assert_string_equal(run_crowd(&all, 2).message, "");
    assert_int_equal(all.through, all.count);
    assert_int_equal(all.lowest, all.highest);
}

/* A sanitizer would itself die for want of mappings. */
TEST(an_old_kernel_is_refused_at_its_limit_and_works_below_it)
{
    is_old_kernel = true;
    if (!SANITIZED && most_mappings() < 200000) {
        const throng_error error = run_crowd(&(crowd){.count = most_mappings() / 2 + 1}, 0);
        assert_int_equal(error.status, THRONG_SYSTEM_FAILURE);
        assert_contains(error.message, "out of stacks");
        assert_contains(error.message, "raise vm.max_map_count");
    }
    crowd all = {.count = 500};
    assert_string_equal(run_crowd(&all, 0).message, "");
    assert_int_equal(all.through, all.count);
}

/* The first of two writes so far down its stack, towards that of the second. */
static void reach_down(throng_agent *self, void *argument)
{
    const size_t depth = *(size_t *)argument;
    throng_hold(self, 1);
    volatile char *top = __builtin_frame_address(0);
    for (size_t at = 4096; at <= depth; at += 1024)
        *(top - at) = 1;
}

static int signal_of_reaching(size_t depth)
{
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGSEGV, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        const throng_sim_def def = play_settings(THRONG_FIBERS);
        throng_sim *sim = throng_sim_create(&def, &(throng_error){0});
        throng_process_kind *kind = throng_process_kind_add(
            sim, &(throng_process_def){.body = reach_down, .stack_size = SMALL_STACK});
        throng_start(throng_observer(sim), kind, &depth);
        throng_start_after(throng_observer(sim), 0.5, kind, &(size_t){0});
        _exit(throng_run(sim)->stop != THRONG_STOP_EMPTY);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? WTERMSIG(status) : -WEXITSTATUS(status);
}

TEST(an_overflow_hits_the_guard_on_either_kernel)
{
    if (SANITIZED)
        skip();
    for (int old = 0; old < 2; old++) {
        is_old_kernel = old;
        assert_int_equal(signal_of_reaching(SMALL_STACK - 1024), 0);
        assert_int_equal(signal_of_reaching(SMALL_STACK + (12 << 10)), SIGSEGV);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_thousand_processes_wait_at_once),
        cmocka_unit_test(one_stack_serves_processes_that_come_one_after_another),
        cmocka_unit_test(an_old_kernel_is_refused_at_its_limit_and_works_below_it),
        cmocka_unit_test(an_overflow_hits_the_guard_on_either_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
