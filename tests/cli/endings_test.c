/* Runs that are cut short, by a signal or by the system, still end cleanly with their results. */
#include "models.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef __has_feature
#define __has_feature(name) 0
#endif
/* Sanitizers reserve terabytes of address space, and need threads of their own. */
#define SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))

/* ---- Signals. The line of progress tells us that the run is under way. ---- */

static void assert_stops_cleanly(const char *engine, int number)
{
    outcome *running = START((surroundings){.err = TO_TERMINAL}, "run", model_file(ENDLESS),
                             "--engine", engine, "--json", "--require", "exit.count < 0");
    await_text(running, "Ctrl-C stops");
    kill(running->id, number);
    await_text(running, "interrupted at");
    const outcome *run = program_finish(running);
    assert_status(run, 130);
    const json_t *report = report_of(run);
    assert_string_equal(text_in(report, "stop"), "interrupted");
    assert_true(metric_in(report, "run.time") > 0);
}

TEST(ctrl_c_stops_threads)
{
    if (__has_feature(thread_sanitizer))
        skip(); /* it holds signals back while the main thread sleeps on a bare futex */
    assert_stops_cleanly("threads", SIGINT);
}

TEST(ctrl_c_stops_realtime)
{
    assert_stops_cleanly("realtime", SIGINT);
}

TEST(ctrl_c_stops_fibers)
{
    assert_stops_cleanly("fibers", SIGINT);
}

TEST(a_run_with_an_end_shows_the_time_left_and_heeds_sigterm)
{
    outcome *running = START((surroundings){.err = TO_TERMINAL}, "run", model_file(BANK),
                             "--engine", "realtime", "--until", "100 day");
    await_text(running, " left");
    kill(running->id, SIGTERM);
    const outcome *run = program_finish(running);
    assert_status(run, 130);
    assert_contains(run->out, "was interrupted at");
}

TEST(a_second_ctrl_c_kills_a_program_that_is_stuck)
{
    if (__has_feature(thread_sanitizer))
        skip(); /* it holds signals back until the write returns */
    outcome *running = START((surroundings){.out = TO_PIPE}, "run", production_line(1000),
                             "--engine", "fibers", "--json");
    await_text(running, "\"metrics\"");
    while (!program_has_ended(running)) {
        kill(running->id, SIGINT);
        usleep(50000);
    }
    assert_status(program_finish(running), -SIGINT);
}

/* ---- The window ---- */

TEST(a_window_dismissed_after_the_end_is_no_interruption)
{
    const surroundings where = {.out = TO_PIPE, .environment = {"SDL_VIDEODRIVER=dummy"}};
    outcome *running =
        START(where, "run", model_file(BANK), "--view", "window", "--set", "run.pace=1ms");
    await_text(running, "ran for 25 min");
    kill(running->id, SIGINT);
    assert_status(program_finish(running), 0);
}

TEST(a_window_is_the_default_only_at_a_terminal_with_a_display)
{
    /* No window can open, so each attempt shows as a message. */
    surroundings where = {.environment = {"SDL_VIDEODRIVER=absent", "WAYLAND_DISPLAY=absent"}};
    assert_string_equal(RUN_IN(where, "run", model_file(BANK))->err, "");
    assert_status(RUN_IN(where, "run", "model.ini", "--view", "window"), 1);

    where.out = TO_TERMINAL;
    assert_string_equal(RUN_IN(where, "run", "model.ini", "--json")->err, "");
    assert_string_equal(RUN_IN(where, "run", "model.ini", "--view", "none")->err, "");
    const outcome *run = RUN_IN(where, "run", "model.ini");
    assert_status(run, 0);
    assert_contains(run->err, "running without a window");

    where.environment[1] = NULL;
    assert_string_equal(RUN_IN(where, "run", "model.ini")->err, "");
}

/* ---- Output that cannot be written ---- */

TEST(a_full_disk_on_stdout_spares_the_snapshot)
{
    const surroundings where = {.out = TO_FULL_DISK};
    const outcome *run = RUN_IN(where, "run", model_file(BANK), "--snapshot", "a.png");
    assert_status(run, 1);
    assert_contains(run->err, "standard output: No space left on device");
    assert_memory_equal(read_file("a.png", 1000), "\x89PNG", 4);
    assert_status(RUN_IN(where, "help"), 1);
    assert_status(RUN_IN(where, "check", "model.ini"), 1);
}

TEST(a_closed_pipe_is_reported)
{
    const outcome *run = RUN_IN((surroundings){.out = TO_CLOSED_PIPE}, "run", production_line(50),
                                "--engine", "fibers", "--json");
    assert_status(run, 1);
    assert_contains(run->err, "standard output: Broken pipe");
}

TEST(a_snapshot_that_does_not_fit_spares_the_results)
{
    if (__has_feature(thread_sanitizer))
        skip(); /* it writes a large file of its own as it starts */
    write_file("a.png", "precious");
    const outcome *run = RUN_IN((surroundings){.file_size = 4096}, "run", model_file(MEADOW),
                                "--json", "--snapshot", "a.png");
    assert_status(run, 1);
    assert_contains(run->err, "a.png");
    assert_string_equal(text_in(report_of(run), "stop"), "until");
    assert_string_equal(read_file("a.png", 0), "precious");
}

/* ---- Limits. Each model is bounded, in case its limit should not hold. ---- */

#define RABBITS                                                                                    \
    "[grid]\nwidth = 100\nheight = 100\noccupancy = many\n"                                        \
    "[species rabbits]\ncount = 4\nbirth = 1\n"

static void assert_ran_out(const outcome *run, const char *of_what)
{
    assert_status(run, 1);
    assert_contains(run->err, of_what);
    const json_t *report = report_of(run);
    assert_string_equal(text_in(report, "stop"), "failed");
    assert_true(metric_in(report, "rabbits.count") >= 0);
}

TEST(running_out_of_threads_points_to_fibers)
{
    if (SANITIZED)
        skip();
    const surroundings where = {.threads = 100};
    model_file(RABBITS);
    assert_ran_out(RUN_IN(where, "run", "model.ini", "--until=8", "--json"), "--engine fibers");
    assert_ran_out(RUN_IN(where, "run", "model.ini", "--until=8", "--json", "--engine=realtime"),
                   "--engine fibers");
}

TEST(running_out_of_memory_leaves_enough_to_report)
{
    if (SANITIZED)
        skip();
    assert_ran_out(RUN_IN((surroundings){.memory = 200 << 20}, "run", model_file(RABBITS),
                          "--until=23", "--json", "--engine=fibers", "--workers=2"),
                   "memory");
}

TEST(a_limit_on_time_spares_the_results_and_the_checkpoint)
{
    if (SANITIZED)
        skip();
    const outcome *run = RUN_IN((surroundings){.seconds = 2}, "run", model_file(MEADOW), "--json",
                                "--until=1e9", "--engine=fibers", "--save=a.ckpt");
    assert_status(run, 130);
    assert_contains(run->err, "ulimit -t");
    assert_string_equal(text_in(report_of(run), "stop"), "interrupted");
    assert_status(RUN("check", "--restore", "a.ckpt"), 0);
}

TEST(a_file_that_is_replaced_stays_private)
{
    write_file("a.svg", "");
    assert_int_equal(chmod("a.svg", 0600), 0);
    assert_status(RUN("run", model_file(MEADOW), "--json", "--snapshot", "a.svg"), 0);
    struct stat about;
    assert_int_equal(stat("a.svg", &about), 0);
    assert_true(about.st_size > 0);
    assert_int_equal(about.st_mode & ACCESSPERMS, 0600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(ctrl_c_stops_threads),
        PROGRAM_TEST(ctrl_c_stops_realtime),
        PROGRAM_TEST(ctrl_c_stops_fibers),
        PROGRAM_TEST(a_run_with_an_end_shows_the_time_left_and_heeds_sigterm),
        PROGRAM_TEST(a_second_ctrl_c_kills_a_program_that_is_stuck),
        PROGRAM_TEST(a_window_dismissed_after_the_end_is_no_interruption),
        PROGRAM_TEST(a_window_is_the_default_only_at_a_terminal_with_a_display),
        PROGRAM_TEST(a_full_disk_on_stdout_spares_the_snapshot),
        PROGRAM_TEST(a_closed_pipe_is_reported),
        PROGRAM_TEST(a_snapshot_that_does_not_fit_spares_the_results),
        PROGRAM_TEST(running_out_of_threads_points_to_fibers),
        PROGRAM_TEST(running_out_of_memory_leaves_enough_to_report),
        PROGRAM_TEST(a_limit_on_time_spares_the_results_and_the_checkpoint),
        PROGRAM_TEST(a_file_that_is_replaced_stays_private),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
