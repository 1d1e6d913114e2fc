/* `run --save` and `--restore`, as a user meets them. */
#include "support/program.h"

#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char top[PATH_MAX];

static const char DESK[] = "[run]\nuntil = 100\n[source in]\ninterval = 1\nto = desk\n"
                           "[queue desk]\nservice = 2.5\nto = out\n[sink out]\n";

static const char ENDLESS[] = "[run]\nuntil = 1e9\n[source in]\ninterval = exponential(1)\n"
                              "to = desk\n[queue desk]\nservice = exponential(0.8)\nto = out\n"
                              "[sink out]\n";

static const json_t *metrics_of(const outcome *run)
{
    assert_status(run, 0);
    return json_object_get(report_of(run), "metrics");
}

static size_t size_of(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 ? (size_t)about.st_size : 0;
}

/* The ocean is cut short, for the sake of time. */
TEST(every_example_restored_half_way_ends_as_the_unbroken_run)
{
    char pattern[PATH_MAX + 16];
    snprintf(pattern, sizeof pattern, "%s/config/*.ini", top);
    glob_t found;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): there is no other thread */
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    assert_true(found.gl_pathc > 20);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *model = found.gl_pathv[i];
        const char *cut = strstr(model, "ocean") ? "run.until=6" : "run.pace=1";
        const outcome *whole = RUN("run", model, "--engine", "fibers", "--json", "--set", cut);
        char half[32];
        snprintf(half, sizeof half, "%.6f", metric_in(report_of(whole), "run.time") / 2);
        assert_status(RUN("run", model, "--engine", "fibers", "--until", half, "--save", "half"),
                      0);
        if (!json_equal(metrics_of(RUN("run", "--restore", "half", "--json", "--set", cut)),
                        metrics_of(whole)))
            fail_msg("%s differs when it is restored at %s", model, half);
    }
    globfree(&found);
}

/* Its `times = 6, 12, 0.25 h` are in minutes, and are refused today. */
TEST(a_checkpoint_of_the_first_rules_hands_them_on)
{
    char path[PATH_MAX + 64];
    snprintf(path, sizeof path, "%s/tests/experiment/stored/bare-times-1.ckpt", top);
    const outcome *first =
        RUN("run", "--restore", path, "--until", "13", "--save", "next", "--json");
    assert_contains(first->err, "keeps the rules of the earlier version");
    assert_close(metric_in(report_of(first), "in.created"), 2, 0);
    assert_close(metric_in(report_of(RUN("run", "--restore", "next", "--json")), "in.created"), 3,
                 0);
    assert_status(RUN("sweep", "--restore", "next", "--replications", "2"), 0);
}

TEST(a_checkpoint_needs_no_other_file_and_keeps_its_options)
{
    write_file("times.csv", "time\n1\n2\n30\n40\n");
    const char *model = model_file("[run]\nuntil = 100\n[source in]\ntimes_file = times.csv\n"
                                   "to = desk\n[queue desk]\nservice = 1\nto = out\n[sink out]\n");
    const outcome *run =
        RUN("run", model, "--set", "desk.service=7", "--until", "20", "--save", "a");
    assert_contains(run->err, "`throng run --restore a` goes on from 20 s");
    assert_true(unlink("times.csv") == 0 && unlink(model) == 0);
    run = RUN("run", "--restore", "a", "--json");
    assert_string_equal(text_in(report_of(run), "engine"), "threads");
    assert_close(metric_in(report_of(run), "out.last"), 47, 0);
    assert_close(metric_in(report_of(run), "run.time"), 100, 0);
}

TEST(set_or_an_edited_model_branches_from_the_saved_time)
{
    /* The service that began at 48.5 ends at 51; 49 more take until 100, when the run is over. */
    RUN("run", model_file(DESK), "--engine", "fibers", "--until", "50", "--save", "a");
    const outcome *branch = RUN("run", "--restore", "a", "--set", "desk.service=1", "--json");
    assert_close(metric_in(report_of(branch), "out.count"), 20 + 48, 0);

    char edited[sizeof DESK];
    memcpy(edited, DESK, sizeof DESK);
    memcpy(strstr(edited, "2.5"), "1.0", sizeof "1.0" - 1);
    const outcome *again = RUN("run", model_file(edited), "--restore", "a", "--json");
    assert_true(json_equal(metrics_of(again), metrics_of(branch)));
}

TEST(a_warm_up_can_be_saved_at_its_end)
{
    const char *model = model_file(DESK);
    assert_status(RUN("run", model, "--set", "run.warmup=30", "--until", "30", "--save", "warm"),
                  0);
    assert_true(json_equal(metrics_of(RUN("run", "--restore", "warm", "--json")),
                           metrics_of(RUN("run", model, "--set", "run.warmup=30", "--json"))));
}

static void await_a_checkpoint(const char *path)
{
    while (size_of(path) == 0)
        usleep(1000);
}

static void assert_goes_on_as_if_unbroken(const char *model, const char *saved)
{
    char until[32];
    const outcome *probe = RUN("debug", "--restore", saved, "--json");
    assert_status(probe, 0);
    snprintf(until, sizeof until, "%.0f", metric_in(report_of(probe), "run.time") + 100);
    assert_true(json_equal(
        metrics_of(RUN("run", "--restore", saved, "--until", until, "--json")),
        metrics_of(RUN("run", model, "--engine", "fibers", "--until", until, "--json"))));
}

TEST(ctrl_c_saves_and_a_kill_at_any_moment_leaves_a_whole_checkpoint)
{
    const char *model = model_file(ENDLESS);
    for (unsigned round = 0; round < 6; round++) {
        unlink("a");
        outcome *run = START((surroundings){0}, "run", model, "--engine", "fibers", "--save", "a",
                             "--save-every", "5");
        await_a_checkpoint("a");
        usleep(700 * round);
        kill(run->id, round ? SIGKILL : SIGINT);
        assert_int_equal(program_finish(run)->status, round ? -SIGKILL : 130);
        assert_goes_on_as_if_unbroken(model, "a");
    }
}

TEST(a_full_disk_costs_neither_the_results_nor_the_earlier_checkpoint)
{
    const char *model = model_file(DESK);
    RUN("run", model, "--engine", "fibers", "--until", "1", "--save", "a");
    const size_t size = size_of("a");
    const char *before = read_file("a", size);
    const surroundings cramped = {.file_size = size + 20, .out = TO_PIPE};
    outcome *run = START(cramped, "run", "--restore", "a", "--until", "99", "--save", "a");
    await_text(run, "out");
    assert_status(program_finish(run), 1);
    assert_contains(run->err, "cannot write the checkpoint a");
    assert_int_equal(size_of("a"), size);
    assert_memory_equal(read_file("a", size), before, size);
}

TEST(an_override_that_cannot_be_kept_is_refused_before_the_run)
{
    write_file("caf\xe9.csv", "1\n2\n");
    model_file("[run]\nuntil = 3\n[source door]\ntimes_file = a.csv\nto = exit\n[sink exit]\n");
    const outcome *run =
        RUN("run", "model.ini", "--set", "door.times_file=caf\xe9.csv", "--save", "a");
    assert_status(run, 2);
    assert_contains(run->err, "which is not UTF-8 text");
    assert_string_equal(run->out, "");
}

TEST(a_damaged_or_foreign_file_is_refused)
{
    const char *model = model_file(DESK);
    RUN("run", model, "--until", "50", "--save", "a");
    const size_t size = size_of("a");
    char *bytes = (char *)read_file("a", size);
    for (size_t at = 30; at < size; at += size / 7) {
        write_bytes("short", bytes, at);
        assert_contains(RUN("run", "--restore", "short")->err, "cut short");
        bytes[at] ^= 4;
        write_bytes("bad", bytes, size);
        bytes[at] ^= 4;
        const outcome *run = RUN("run", "--restore", "bad");
        assert_status(run, 2);
        assert_contains(run->err, "bad: the checkpoint is damaged");
    }
    assert_contains(RUN("run", "--restore", model)->err, "this is not a checkpoint");
    assert_contains(RUN("run", "a")->err, "try `throng run --restore a`");
    assert_contains(RUN("run", model, "--save", model)->err, "would overwrite");
    assert_contains(RUN("run", model, "--save", "b", "--engine", "realtime")->err, "realtime");
    assert_contains(RUN("run", model, "--save-every", "5")->err, "add --save FILE");
    assert_contains(RUN("run", "--restore", "a", "--until", "10")->err, "give a later --until");
}

int main(void)
{
    if (!getcwd(top, sizeof top))
        return 1;
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(every_example_restored_half_way_ends_as_the_unbroken_run),
        PROGRAM_TEST(a_checkpoint_of_the_first_rules_hands_them_on),
        PROGRAM_TEST(a_checkpoint_needs_no_other_file_and_keeps_its_options),
        PROGRAM_TEST(set_or_an_edited_model_branches_from_the_saved_time),
        PROGRAM_TEST(a_warm_up_can_be_saved_at_its_end),
        PROGRAM_TEST(ctrl_c_saves_and_a_kill_at_any_moment_leaves_a_whole_checkpoint),
        PROGRAM_TEST(a_full_disk_costs_neither_the_results_nor_the_earlier_checkpoint),
        PROGRAM_TEST(an_override_that_cannot_be_kept_is_refused_before_the_run),
        PROGRAM_TEST(a_damaged_or_foreign_file_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
