/* What a run reports: the JSON object, the summary and the snapshot. */
#include "models.h"

#include "base/array.h"

#include <string.h>
#include <unistd.h>

static const char *const engines[] = {"threads", "realtime", "fibers"};

/* ---- JSON ---- */

TEST(json_has_the_same_shape_on_every_engine)
{
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        const outcome *run =
            RUN("run", model_file(BANK), "--engine", engines[i], "--set", "run.pace=2ms", "--json");
        assert_status(run, 0);
        assert_string_equal(run->err, "");
        const json_t *report = report_of(run);
        assert_close(number_in(report, "format"), 1, 0);
        assert_string_equal(text_in(report, "engine"), engines[i]);
        assert_close(number_in(report, "seed"), 1, 0);
        assert_string_equal(text_in(report, "stop"), "until");
        assert_string_equal(text_in(report, "time_unit"), "min");
        assert_true(number_in(report, "wall_seconds") > 0);
        assert_close(metric_in(report, "run.time"), 25, 0);
        const json_t *system = json_object_get(report, "system");
        assert_true(number_in(system, "threads_peak") >= 1);
        assert_true(number_in(system, "steps") > 0);
        assert_true(number_in(system, "missed_deadlines") >= 0);
    }
}

TEST(json_numbers_are_whole_exact_or_null)
{
    const outcome *run = RUN("run", model_file(BANK), "--until", "2.7", "--json");
    const json_t *report = report_of(run);
    assert_string_equal(text_in(report, "engine"), "threads");
    assert_contains(run->out, "\"door.created\": 1,");
    assert_contains(run->out, "\"run.time\": 2.7,");
    assert_contains(run->out, "\"exit.time.mean\": null");
    assert_close(metric_in(report, "desk.utilization"), 7.0 / 27, 1e-16);
}

TEST(names_keep_their_spelling)
{
    model_file("[source Entrée]\ntimes = 1\nto = 出口\n[sink 出口]\n");
    const json_t *report = report_of(RUN("run", "model.ini", "--json"));
    assert_close(metric_in(report, "Entrée.created"), 1, 0);
    assert_close(metric_in(report, "出口.count"), 1, 0);
    assert_string_equal(text_in(report, "stop"), "empty");
}

TEST(a_failed_run_reports_what_it_has)
{
    /* The path is quoted in the error, and is neither plain nor UTF-8. */
    const char *path = "\"caf\xe9\\.ini";
    write_file(path, "[source door]\ntimes = 1, 12\nto = desk\n"
                     "[queue desk]\nservice = 10 - now\nto = exit\n[sink exit]\n");
    const outcome *run = RUN("run", path, "--json");
    assert_status(run, 2);
    assert_contains(run->err, ".ini:5: [queue desk]");
    const json_t *report = report_of(run);
    assert_string_equal(text_in(report, "stop"), "failed");
    assert_contains(text_in(report, "error"), "\"caf?\\.ini:5:");
    assert_close(metric_in(report, "exit.count"), 1, 0);
    assert_contains(RUN("run", path)->out, "failed at 12 s; these are the results so far");
}

/* ---- The summary ---- */

static size_t lines_in(const char *text)
{
    size_t lines = 0;
    for (; *text; text += strcspn(text, "\n") + 1, lines++)
        assert_in_range(strcspn(text, "\n"), 0, 100);
    return lines;
}

TEST(the_summary_gives_ending_sections_and_cost)
{
    const outcome *run = RUN("run", model_file(BANK), "--until", "4000.5", "--engine", "fibers");
    assert_status(run, 0);
    const char *rest = run->out;
    static const char *const in_order[] = {"model.ini ran for 4,000 min.\n",
                                           "\nsource door\n",
                                           " 2,000",
                                           "\nqueue desk\n",
                                           " 50.0%",
                                           "wait (min)",
                                           "\nsink exit\n",
                                           "/min",
                                           "\nEngine fibers, seed 1"};
    for (size_t i = 0; i < COUNT_OF(in_order); i++) {
        assert_contains(rest, in_order[i]);
        rest = strstr(rest, in_order[i]);
    }
    assert_in_range(lines_in(run->out), 10, 30);
    assert_null(strstr(run->out, "deadline"));
}

TEST(a_sink_with_several_sources_shows_the_time_from_each)
{
    assert_null(strstr(RUN("run", model_file(BANK))->out, "from.door"));
    model_file(BANK "[source mail]\ntimes = 1\nto = exit\n");
    const char *sink = strstr(RUN("run", "model.ini")->out, "sink exit\n");
    assert_contains(sink, "\n  from.door.time (min) ");
    assert_contains(sink, "\n  from.mail.time (min) ");
}

TEST(realtime_reports_missed_deadlines)
{
    const outcome *run = RUN("run", model_file(BANK), "--engine=realtime", "--set=run.pace=1ms");
    assert_contains(run->out, " missed deadline");
}

TEST(a_deadlock_comes_first_and_is_no_error)
{
    model_file("[run]\nuntil = 100\n[source door]\ninterval = 1\nto = lathe\n"
               "[queue lathe]\ncapacity = 0\nservice = 1.5\nto = press\n"
               "[queue press]\ncapacity = 0\nservice = 2.25\nto = lathe\n");
    const outcome *run = RUN("run", "model.ini");
    assert_status(run, 0);
    assert_memory_equal(run->out, "Deadlock at 4.75 s: ", strlen("Deadlock at 4.75 s: "));
    const char *cycle = text_in(report_of(RUN("run", "model.ini", "--json")), "deadlock");
    assert_contains(cycle, "lathe");
    assert_contains(cycle, "press");
    assert_contains(run->out, cycle);
}

TEST(many_stations_get_a_row_each)
{
    const outcome *run = RUN("run", production_line(100), "--engine", "fibers");
    assert_contains(run->out, "\n  s1 ");
    assert_contains(run->out, "\n  s100 ");
    assert_in_range(lines_in(run->out), 100, 130);
}

TEST(what_never_happened_or_would_repeat_is_left_out)
{
    model_file("[source door]\ntimes = 0, 0\nto = bar\n[gate bar]\nopen = now >= 3\nto = exit\n"
               "[sink exit]\n");
    const char *summary = RUN("run", "model.ini")->out;
    assert_contains(summary, "\n  length ");
    assert_null(strstr(summary, "present"));
    assert_null(strstr(summary, "found_full"));
    assert_contains(RUN("run", "model.ini", "--set", "bar.capacity=1")->out, "found_full");
    assert_contains(RUN("run", model_file(BANK))->out, "\n  present ");
}

TEST(a_huge_model_is_cut_short_in_the_summary_but_not_in_json)
{
    const outcome *run = RUN("run", production_line(1120), "--engine", "fibers", "--set",
                             "door.times=0, 0", "--set", "s777.service=9");
    assert_contains(run->out, "highest wait.mean. There are 1,100 more, which --json reports");
    assert_contains(run->out, "\n  s777 ");
    assert_true(strstr(run->out, "\n  s777 ") < strstr(run->out, "\n  s1 "));
    assert_in_range(lines_in(run->out), 20, 50);
    const json_t *report = report_of(RUN("run", "line.ini", "--engine", "fibers", "--json"));
    assert_close(metric_in(report, "s1120.served"), 1, 0);
}

/* ---- Snapshots ---- */

static void assert_png(const char *path)
{
    assert_memory_equal(read_file(path, 1000), "\x89PNG", 4);
}

TEST(a_snapshot_shows_the_end_or_the_time_asked_for)
{
    const outcome *run = RUN("run", model_file(MEADOW), "--snapshot", "end.png");
    assert_status(run, 0);
    assert_contains(run->err, "end.png shows the run at 10 s");
    assert_png("end.png");

    run = RUN("run", "model.ini", "--snapshot", "early.png", "--snapshot-at", "4");
    assert_status(run, 0);
    assert_contains(run->err, "early.png shows the run at 4 s");
    assert_png("early.png");
}

TEST(a_snapshot_changes_no_result)
{
    const json_t *plain = report_of(RUN("run", model_file(MEADOW), "--engine=fibers", "--json"));
    const json_t *watched = report_of(RUN("run", "model.ini", "--engine=fibers", "--json",
                                          "--snapshot=a.png", "--snapshot-at=4"));
    assert_true(same_metrics(plain, watched));
}

TEST(an_unwritable_snapshot_is_found_before_the_run)
{
    const outcome *run = RUN("run", model_file(ENDLESS), "--snapshot", "absent/a.png");
    assert_status(run, 1);
    assert_contains(run->err, "absent/a.png: No such file");
    assert_string_equal(run->out, "");
}

TEST(checking_a_snapshot_path_touches_nothing)
{
    write_file("old.png", "precious");
    assert_status(RUN("check", model_file(BANK), "--snapshot", "old.png"), 0);
    assert_string_equal(read_file("old.png", 0), "precious");
    assert_status(RUN("check", "model.ini", "--snapshot", "new.png"), 0);
    assert_int_not_equal(access("new.png", F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(json_has_the_same_shape_on_every_engine),
        PROGRAM_TEST(json_numbers_are_whole_exact_or_null),
        PROGRAM_TEST(names_keep_their_spelling),
        PROGRAM_TEST(a_failed_run_reports_what_it_has),
        PROGRAM_TEST(the_summary_gives_ending_sections_and_cost),
        PROGRAM_TEST(a_sink_with_several_sources_shows_the_time_from_each),
        PROGRAM_TEST(realtime_reports_missed_deadlines),
        PROGRAM_TEST(a_deadlock_comes_first_and_is_no_error),
        PROGRAM_TEST(many_stations_get_a_row_each),
        PROGRAM_TEST(what_never_happened_or_would_repeat_is_left_out),
        PROGRAM_TEST(a_huge_model_is_cut_short_in_the_summary_but_not_in_json),
        PROGRAM_TEST(a_snapshot_shows_the_end_or_the_time_asked_for),
        PROGRAM_TEST(a_snapshot_changes_no_result),
        PROGRAM_TEST(an_unwritable_snapshot_is_found_before_the_run),
        PROGRAM_TEST(checking_a_snapshot_path_touches_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
