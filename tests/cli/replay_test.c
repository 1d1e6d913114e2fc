/* Recordings as files: what they hold, and what becomes of spoilt ones. */
#include "support/program.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const hunt =
    "[run]\nuntil = 20\npace = 1 ms\n[grid]\nwidth = 6\nheight = 6\noccupancy = many\n"
    "[field grass]\nregrow = 2\n"
    "[species sheep]\ncount = 60\nenergy = 5\neats = grass\ngain = 3\ncost = 1\nbirth = 0.2\n"
    "[source in]\ntimes_file = times.csv\nto = desk\n[queue desk]\ncapacity = 0\nservice = 2\nto = "
    "out\n[sink "
    "out]";

static void assert_same_results(const outcome *one, const outcome *other)
{
    assert_string_equal(text_in(report_of(one), "stop"), text_in(report_of(other), "stop"));
    assert_true(same_metrics(report_of(one), report_of(other)));
}

static const outcome *record(const char *engine)
{
    write_file("times.csv", "Time\n1\n1\n1\n4\n");
    const outcome *run = RUN("run", model_file(hunt), "--engine", engine, "--seed", "7", "--set",
                             "desk.servers=2", "--record", "run.rec", "--json");
    assert_status(run, 0);
    return run;
}

static long size_of(const char *path)
{
    struct stat about;
    assert_int_equal(stat(path, &about), 0);
    return about.st_size;
}

static void await_size(const char *path, long size)
{
    struct stat about;
    while (stat(path, &about) != 0 || about.st_size < size)
        usleep(1000);
}

static void flip_byte(const char *path, long at)
{
    FILE *file = fopen(path, "r+be");
    assert_non_null(file);
    fseek(file, at, SEEK_SET);
    const int byte = fgetc(file);
    fseek(file, at, SEEK_SET);
    fputc(byte ^ 0x10, file);
    fclose(file);
}

TEST(a_recording_needs_neither_its_model_nor_its_data_files)
{
    for (int i = 0; i < 2; i++) {
        const outcome *run = record(i ? "realtime" : "threads");
        unlink("model.ini");
        write_file("times.csv", "9\n");
        const outcome *again = RUN("replay", "run.rec", "--json");
        assert_status(again, 0);
        assert_same_results(run, again);
        assert_close(metric_in(report_of(again), "in.created"), 4, 0);
        assert_close(number_in(report_of(again), "seed"), 7, 0);
    }
}

TEST(a_replay_gives_pictures_histories_and_verdicts)
{
    record("threads");
    const outcome *again = RUN("replay", "run.rec", "--snapshot", "at.png", "--snapshot-at", "5",
                               "--out", "out", "--history", "--require", "out.count == 4");
    assert_status(again, 3);
    assert_contains(again->out, "This was a replay");
    assert_contains(again->err, "at.png shows the run at 5 s");
    assert_contains(read_file("out/history.csv", 1), "desk");
}

TEST(any_damaged_byte_is_refused_before_anything_runs)
{
    record("threads");
    const long size = size_of("run.rec");
    for (long at = 0; at < size; at += at < 40 ? 5 : size / 12) {
        flip_byte("run.rec", at);
        const outcome *again = RUN("replay", "run.rec", "--json");
        assert_status(again, 2);
        assert_contains(again->err, at < 21 ? "not a recording" : "damaged");
        assert_string_equal(again->out, "");
        flip_byte("run.rec", at);
    }
}

TEST(the_recording_of_a_killed_run_replays_as_far_as_it_goes)
{
    outcome *run =
        START((surroundings){0}, "run",
              model_file("[source in]\ninterval = 1\nto = out\n[sink out]"), "--record", "run.rec");
    await_size("run.rec", 2000);
    kill(run->id, SIGKILL);
    assert_status(program_finish(run), -SIGKILL);
    const outcome *again = RUN("replay", "run.rec", "--json");
    assert_status(again, 0);
    assert_contains(again->err, "cut short");
    assert_string_equal(text_in(report_of(again), "stop"), "interrupted");

    assert_int_equal(truncate("run.rec", 60), 0);
    assert_contains(RUN("replay", "run.rec")->err, "before its run began");
}

TEST(an_interrupted_run_replays_to_the_same_instant)
{
    outcome *run = START((surroundings){0}, "run",
                         model_file("[source in]\ninterval = 1\nto = out\n[sink out]"), "--record",
                         "run.rec", "--json");
    await_size("run.rec", 2000);
    kill(run->id, SIGINT);
    assert_status(program_finish(run), 130);
    const outcome *again = RUN("replay", "run.rec", "--json");
    assert_status(again, 0);
    assert_same_results(run, again);
}

TEST(a_full_disk_ends_the_run_and_leaves_what_was_recorded)
{
    const outcome *run = RUN_IN((surroundings){.file_size = 20000}, "run",
                                model_file("[source in]\ninterval = 1\nto = out\n[sink out]"),
                                "--record", "run.rec");
    assert_status(run, 1);
    assert_contains(run->err, "cannot write the recording run.rec");
    assert_status(RUN("replay", "run.rec"), 0);
}

TEST(what_cannot_be_recorded_or_changed_is_refused_and_nothing_is_lost)
{
    record("threads");
    const long size = size_of("run.rec");
    assert_contains(RUN("run", "model.ini", "--record", "model.ini")->err, "would overwrite");
    assert_string_equal(read_file("model.ini", 1), hunt);
    assert_contains(RUN("run", "model.ini", "--engine", "fibers", "--record", "run.rec")->err,
                    "no race");
    assert_contains(RUN("run", "model.ini", "--record", "run.rec", "--trace", "run.rec")->err,
                    "named twice");
    assert_contains(RUN("replay", "run.rec", "--trace", "run.rec")->err, "would overwrite");
    assert_int_equal(size_of("run.rec"), size);
    assert_contains(RUN("replay", "run.rec", "--seed", "2")->err, "would change the run");
    assert_contains(RUN("replay", "model.ini")->err, "not a recording");
    assert_contains(RUN("replay", "absent.rec")->err, "cannot read the recording");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_recording_needs_neither_its_model_nor_its_data_files),
        PROGRAM_TEST(a_replay_gives_pictures_histories_and_verdicts),
        PROGRAM_TEST(any_damaged_byte_is_refused_before_anything_runs),
        PROGRAM_TEST(the_recording_of_a_killed_run_replays_as_far_as_it_goes),
        PROGRAM_TEST(an_interrupted_run_replays_to_the_same_instant),
        PROGRAM_TEST(a_full_disk_ends_the_run_and_leaves_what_was_recorded),
        PROGRAM_TEST(what_cannot_be_recorded_or_changed_is_refused_and_nothing_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
