/* --unprotected, --locks, --lock-report and --trace, as a user meets them. */
#include "support/program.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

static const char bloom[] = "[run]\ntime_unit = day\nuntil = 14\n[grid]\nwidth = 30\nheight = 20\n"
                            "[sea]\nfood_width = 30\nfood_height = 20\n[salps]\nfounders = 40\n"
                            "[vibilia]\nfounders = 12\nstart = 4 day\n";
static const char bank[] = "[run]\nuntil = 50\n[source door]\ninterval = 1\nto = desk\n"
                           "[queue desk]\nservice = 0.5\nto = exit\n[sink exit]\n";

static void assert_replays(const outcome *original)
{
    const outcome *again = RUN("replay", "run.rec", "--json");
    assert_status(again, original->status);
    assert_true(same_metrics(report_of(original), report_of(again)));
    assert_int_equal(remove("run.rec"), 0);
}

TEST(every_kind_and_grain_keeps_the_ledger_and_replays)
{
    static const char *const choices[] = {"mutex,grid", "FAIR, tile", "location,spin", "fair"};
    for (size_t i = 0; i < 4; i++) {
        const outcome *run =
            RUN("run", model_file(bloom), "--locks", choices[i], "--json", "--record", "run.rec");
        assert_status(run, 0);
        assert_close(metric_in(report_of(run), "carbon.imbalance"), 0, 0);
        assert_replays(run);
    }
}

TEST(a_lost_update_exits_3_with_a_lesson_and_replays)
{
    for (int i = 0; i < 4; i++) {
        const outcome *run = RUN("run", model_file(bloom), "--unprotected", "--until", "60",
                                 "--json", "--engine", i % 2 ? "realtime" : "threads", "--set",
                                 "run.pace=1ms", "--workers", "8", "--record", "run.rec");
        assert_status(run, 3);
        assert_contains(run->err, "a protected object makes the two one operation");
        assert_replays(run);
    }
}

static void assert_refused(const outcome *run, const char *reason)
{
    assert_status(run, 2);
    assert_contains(run->err, reason);
    assert_string_equal(run->out, "");
}

TEST(where_an_option_would_do_nothing_it_is_refused)
{
    assert_refused(RUN("run", model_file(bloom), "--unprotected", "--engine", "fibers"),
                   "--unprotected would do nothing on fibers");
    assert_refused(RUN("run", "model.ini", "--locks", "fair", "--engine", "fibers"),
                   "--locks would do nothing on fibers");
    assert_refused(RUN("run", "model.ini", "--lock-report", "--engine", "fibers"),
                   "fibers takes no locks");
    assert_refused(RUN("run", model_file(bank), "--unprotected"), "nothing to unprotect");
}

TEST(a_slip_in_the_locks_is_named)
{
    assert_refused(RUN("run", model_file(bank), "--locks", "mutx"), "did you mean \"mutex\"");
    assert_refused(RUN("run", "model.ini", "--locks", "mutex,fair"), "one kind and one grain");
    assert_refused(RUN("run", "model.ini", "--locks", ","), "it takes spin, mutex, fair, row");
}

TEST(a_report_names_stations_and_stays_out_of_the_metrics)
{
    const outcome *text = RUN("run", model_file(bank), "--lock-report", "--locks", "mutex");
    assert_contains(text->out, "Locks (mutex): 0% of acquisitions had to wait.");
    const json_t *plain = report_of(RUN("run", "model.ini", "--json"));
    const json_t *metered = report_of(RUN("run", "model.ini", "--json", "--lock-report"));
    assert_null(json_object_get(plain, "contention"));
    assert_true(same_metrics(plain, metered));
    const json_t *busiest =
        json_array_get(json_object_get(json_object_get(metered, "contention"), "objects"), 0);
    assert_string_equal(text_in(busiest, "name"), "desk");
    assert_true(number_in(busiest, "acquisitions") >= 2 * metric_in(plain, "exit.count"));
}

static double events_in(const json_t *events, const char *category)
{
    double count = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (strcmp(text_in(event, "ph"), "M") == 0)
            continue;
        assert_string_equal(text_in(event, "ph"), "X");
        assert_true(number_in(event, "ts") >= 0 && number_in(event, "dur") >= 0);
        count += strcmp(text_in(event, "cat"), category) == 0;
    }
    return count;
}

TEST(a_trace_has_each_wait_and_hold_and_the_run_replays_with_the_same_acquisitions)
{
    static const char title[] = "a \"quoted\\\" bloom.ini";
    write_file(title, bloom);
    const outcome *run =
        RUN("run", title, "--trace", "t.json", "--locks", "grid", "--json", "--record", "run.rec");
    assert_status(run, 0);
    const json_t *report = report_of(run), *locks = json_object_get(report, "contention");
    json_t *trace = json_load_file("t.json", 0, NULL);
    const json_t *events = json_object_get(trace, "traceEvents");
    assert_string_equal(text_in(json_object_get(json_array_get(events, 0), "args"), "name"), title);
    assert_close(events_in(events, "hold"), number_in(locks, "acquisitions"), 0);
    assert_close(events_in(events, "wait"), number_in(locks, "waits"), 0);
    /* A host's answer to an attack is shown as a step. */
    assert_close(events_in(events, "step"),
                 number_in(json_object_get(report, "system"), "steps") +
                     metric_in(report, "vibilia.attacks"),
                 0);
    json_decref(trace);

    const outcome *again = RUN("replay", "run.rec", "--trace", "t.json", "--json");
    assert_status(again, 0);
    assert_close(number_in(json_object_get(report_of(again), "contention"), "acquisitions"),
                 number_in(locks, "acquisitions"), 0);
}

static int traces_here(void)
{
    int count = 0;
    DIR *folder = opendir(".");
    assert_non_null(folder);
    for (const struct dirent *each; (each = readdir(folder));)
        count += strstr(each->d_name, "json") != NULL;
    closedir(folder);
    return count;
}

TEST(a_trace_that_does_not_fit_stops_the_run_and_leaves_nothing)
{
    const outcome *run = RUN_IN((surroundings){.file_size = 20000}, "run", model_file(bank),
                                "--until", "1e9", "--trace", "t.json");
    assert_status(run, 1);
    assert_contains(run->err, "cannot write the trace t.json: File too large");
    assert_int_equal(traces_here(), 0);
    run = RUN("run", "model.ini", "--trace", "/dev/full");
    assert_status(run, 1);
    assert_contains(run->err, "No space left on device");
}

TEST(a_trace_overwrites_no_other_file)
{
    assert_refused(RUN("run", model_file(bank), "--trace", "model.ini"), "which is not a trace");
    assert_string_equal(read_file("model.ini", 1), bank);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(every_kind_and_grain_keeps_the_ledger_and_replays),
        PROGRAM_TEST(a_lost_update_exits_3_with_a_lesson_and_replays),
        PROGRAM_TEST(where_an_option_would_do_nothing_it_is_refused),
        PROGRAM_TEST(a_slip_in_the_locks_is_named),
        PROGRAM_TEST(a_report_names_stations_and_stays_out_of_the_metrics),
        PROGRAM_TEST(a_trace_has_each_wait_and_hold_and_the_run_replays_with_the_same_acquisitions),
        PROGRAM_TEST(a_trace_that_does_not_fit_stops_the_run_and_leaves_nothing),
        PROGRAM_TEST(a_trace_overwrites_no_other_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
