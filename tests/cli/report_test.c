/* A run's time series, resolved model, plots and report, as a user gets them. */
#include "models.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ON_FIBERS "--engine", "fibers", "--json"

static void assert_same_results(const outcome *one, const outcome *other)
{
    assert_status(one, 0);
    assert_status(other, 0);
    assert_true(same_metrics(report_of(one), report_of(other)));
}

/* Arrivals at 2, 4, 6 ... leave a minute later, and a row comes before its instant's events. */
TEST(the_series_has_a_row_for_each_multiple_and_for_the_end)
{
    static const char *const engines[] = {"threads", "fibers"};
    for (size_t i = 0; i < 2; i++) {
        assert_status(RUN("run", model_file(BANK), "--engine", engines[i], "--out", "o", "--until",
                          "10", "--every", "180 s", "--series", "DESK.present, *.count", "--series",
                          "exit.time.mean,desk.present"),
                      0);
        assert_string_equal(output_of("mv o/series.csv said && rm -r o"),
                            "time,\"desk.present\",\"exit.count\",\"exit.time.mean\"\n"
                            "0,0,0,\n3,1,0,\n6,0,2,1\n9,1,3,1\n10,0,4,1\n");
    }
}

TEST(a_run_that_ends_on_a_multiple_has_one_last_row)
{
    model_file("[source door]\ntimes = 1, 2\nto = exit\n[sink exit]\n");
    assert_status(RUN("run", "model.ini", "--out", "o", "--series", "exit.count"), 0);
    assert_string_equal(read_file("o/series.csv", 1), "time,\"exit.count\"\n0,0\n1,0\n2,2\n");
}

TEST(the_usual_series_stays_small_and_changes_no_result)
{
    const outcome *plain =
        RUN("run", model_file(ENDLESS), ON_FIBERS, "--set", "run.until_exits=20000");
    assert_same_results(plain, RUN("run", "model.ini", ON_FIBERS, "--set", "run.until_exits=20000",
                                   "--out", "o", "--batch-means"));
    const char *rows = read_file("o/series.csv", 1);
    assert_contains(rows, "time,\"desk.length\",");
    assert_in_range(occurrences(rows, "\n"), 2190, 2220); /* 1,000 by 1, 900 by 10, 300 by 100 */
    assert_contains(read_file("o/report.html", 1), "Each point is the mean of 8 rows");

    assert_status(RUN("run", production_line(300), "--out", "line", "--until", "400", ON_FIBERS),
                  0);
    assert_int_equal(occurrences(read_file("line/series.csv", 1), "\""), 2 * 100);
    assert_contains(read_file("line/report.html", 1), "metrics.csv has 602 more");
}

TEST(signals_are_in_the_usual_series_with_their_units)
{
    model_file("[run]\nuntil = 2\n[signal speed]\nvalue = 3 m/s\nunit = cm/s\n"
               "[integrator distance]\ninput = speed\ninitial = 0 m\n");
    assert_status(RUN("run", "model.ini", "--out", "o", "--every", "1", "--engine", "fibers"), 0);
    assert_contains(read_file("o/series.csv", 1),
                    "time,\"distance.value\",\"speed.value\"\n0,0,300\n1,");
    assert_contains(read_file("o/metrics.csv", 1), "\"speed.value\",300,cm/s\n");
    assert_contains(output_of("pdftotext o/plots/distance.value.pdf said"), "distance.value (m)");
}

TEST(a_bad_series_is_refused_before_the_run)
{
    const outcome *run = RUN("run", model_file(BANK), "--out", "o", "--series", "desk.lenght");
    assert_status(run, 2);
    assert_contains(run->err, "did you mean \"desk.length\"?");
    assert_contains(RUN("run", "model.ini", "--out", "o", "--every", "0")->err, "no time at all");
    assert_contains(RUN("run", "model.ini", "--out", "o", "--every", "3 m")->err, "--every");
    assert_contains(RUN("run", "model.ini", "--every", "1")->err, "add --out DIR");
    assert_int_not_equal(access("o", F_OK), 0);
}

TEST(the_resolved_model_has_the_overrides_in_their_places)
{
    model_file(
        "\uFEFF; a bank\r\n[source door]\r\ninterval = exponential(2) ; often\r\nto = desk\r\n"
        "[queue Desk]\r\nSERVICE: 1\r\nto = exit\r\n[sink exit]");
    const outcome *first =
        RUN("run", "model.ini", ON_FIBERS, "--out", "o", "--until", "50", "--set", "desk.service=9",
            "--set", "desk.servers=2", "--set", "DESK.service = uniform(1, 5)");
    const char *text = read_file("o/resolved.ini", 1);
    assert_contains(text, "throng 0.1.0");
    assert_contains(text, "; often\r\nto = desk\r\n[queue Desk]\r\nSERVICE: uniform(1, 5)\r\n"
                          "to = exit\nservers = 2\r\n[sink exit]\n\n[run]\nuntil = 50\nseed = 1\n");
    assert_same_results(first, RUN("run", "o/resolved.ini", ON_FIBERS));
}

TEST(overrides_of_parts_go_under_set_and_later_ones_still_win)
{
    model_file("[run]\nuntil = 200\n[template lane]\npace = 2\nentry = booth\n"
               "[queue lane.booth]\nservice = exponential(pace)\nto = pay\n"
               "[source cars]\ninterval = exponential(2)\nto = north: 0.5, south: 0.5\n"
               "[subnet north]\nof = lane\n[subnet south]\nof = lane\n"
               "[queue pay]\nservice = 1\nto = exit\n[sink exit]\n");
    const outcome *first = RUN("run", "model.ini", ON_FIBERS, "--out", "o", "--set", "lane.pace=3",
                               "--set", "north.booth.servers=2", "--set", "south.pace=5", "--set",
                               "source.interval=1", "--set", "cars.interval=3", "--seed", "7");
    assert_status(first, 0);
    assert_contains(read_file("o/resolved.ini", 1), "[run]\nuntil = 200\nseed = 7\n");
    assert_contains(read_file("o/resolved.ini", 1),
                    "\n[set]\nlane.pace = 3\nnorth.booth.servers = 2\n");
    assert_close(metric_in(report_of(first), "cars.created"), 66, 0);
    assert_same_results(first, RUN("run", "o/resolved.ini", ON_FIBERS));

    const outcome *second =
        RUN("run", "o/resolved.ini", ON_FIBERS, "--out", "p", "--set", "cars.interval=4");
    assert_close(metric_in(report_of(second), "cars.created"), 49, 0);
    assert_same_results(second, RUN("run", "p/resolved.ini", ON_FIBERS));

    const outcome *wrong = RUN("check", model_file(BANK "[set]\ndesk.server = 2\n"));
    assert_status(wrong, 2);
    assert_contains(wrong->err, "model.ini:12: [queue desk] has no key \"server\"");
}

TEST(data_files_travel_with_the_model_and_replace_nothing)
{
    assert_int_equal(mkdir("in", 0777) | mkdir("in/data", 0777) | mkdir("o", 0777), 0);
    write_file("in/data/a.csv", "1\n2\n");
    write_file("b.csv", "3\n4\n5\n");
    write_file("in/series.csv", "6\n");
    write_file("in/mine.csv", "1\n2\n3\n4\n");
    write_file("o/mine.csv", "keep me");
    write_file("in/m.ini", "[source a]\ntimes_file = data/a.csv\nto = exit\n"
                           "[source b]\ntimes_file = \"../b.csv\"\nto = exit\n"
                           "[source c]\ntimes_file = series.csv\nto = exit\n"
                           "[source d]\ntimes_file = data/a.csv\nto = exit\n[sink exit]\n");
    const outcome *first =
        RUN("run", "in/m.ini", ON_FIBERS, "--out", "o", "--set", "d.times_file=mine.csv");
    assert_close(metric_in(report_of(first), "exit.count"), 10, 0);
    assert_string_equal(output_of("rm -r in b.csv && mv o moved && cp moved/mine.csv said"),
                        "keep me");
    assert_string_equal(read_file("moved/data/a.csv", 1), "1\n2\n");
    assert_same_results(first, RUN("run", "moved/resolved.ini", ON_FIBERS));
}

TEST(the_same_run_gives_the_same_plots_and_report)
{
    model_file(ENDLESS);
    assert_status(RUN("run", "model.ini", ON_FIBERS, "--until", "300", "--out", "a"), 0);
    assert_status(RUN("run", "model.ini", ON_FIBERS, "--until", "300", "--out", "b"), 0);
    output_of("diff -r -x results.json a b >said; test ! -s said && ls a/plots >said");
    assert_string_equal(output_of("pdfinfo a/plots/desk.length.pdf | grep -c Date >said; true"),
                        "0\n");
    const char *words = output_of("xmllint --xpath 'string(/*)' a/plots/desk.length.svg >said");
    assert_contains(words, "time (s)");
    assert_contains(words, "desk.length");
    assert_contains(output_of("pdftotext a/plots/exit.time-histogram.pdf said"), "exit.time (s)");
}

TEST(the_report_holds_its_pictures_and_keeps_names_as_text)
{
    write_file("<b>&'.ini", BANK "; </pre><script>\n");
    assert_status(RUN("run", "<b>&'.ini", "--out", "o", "--set", "desk.service=exponential(1)"), 0);
    const char *page = read_file("o/report.html", 1);
    assert_contains(page, "<h1>&#60;b&#62;&#38;&#39;.ini</h1>");
    assert_contains(page, "; &#60;/pre&#62;&#60;script&#62;");
    assert_null(strstr(page, "<script"));
    assert_null(strstr(page, "http"));
    assert_int_equal(occurrences(page, " src="), occurrences(page, " src=\"data:"));
    output_of("sed -n 's/.*png;base64,\\([^\"]*\\)\".*/\\1/p' o/report.html | base64 -d | "
              "cmp - o/state.png && echo same >said");
}

TEST(batch_means_are_in_the_summary_the_json_and_the_report)
{
    const outcome *run = RUN("run", model_file(ENDLESS), "--engine", "fibers", "--until", "40000",
                             "--batch-means", "--out", "o");
    assert_status(run, 0);
    assert_contains(run->out, "95% intervals, from 20 batches of 2,000 s");
    assert_contains(read_file("o/report.html", 1), "20 batches of 2,000 s");
    assert_contains(read_file("o/results.json", 1), "\"batch_length\": 2000,");

    run = RUN("run", "model.ini", ON_FIBERS, "--until", "100", "--batch-means");
    const json_t *all = json_object_get(json_object_get(report_of(run), "batch_means"), "metrics");
    assert_string_equal(text_in(json_object_get(all, "desk.present.mean"), "batches"), "too short");
    assert_true(json_is_null(json_object_get(json_object_get(all, "desk.present.mean"), "ci95")));
}

TEST(a_restored_run_begins_its_series_and_its_batches_at_the_checkpoint)
{
    assert_status(RUN("run", model_file(ENDLESS), ON_FIBERS, "--until", "105", "--save", "ck"), 0);
    const outcome *run = RUN("run", "--restore", "ck", "--until", "200", "--batch-means");
    assert_status(run, 2);
    assert_contains(run->err, "--set run.warmup=105 or later");
    run = RUN("run", "--restore", "ck", "--until", "40105", "--batch-means", "--set",
              "run.warmup=105", "--out", "o", "--series", "run.time");
    assert_contains(run->out, "20 batches of 2,000 s");
    assert_contains(read_file("o/series.csv", 1), "\"run.time\"\n105,105\n200,200\n");
    assert_contains(read_file("o/report.html", 1), "throng run --restore ck --until 40105");
}

TEST(ctrl_c_leaves_a_whole_report)
{
    outcome *run = START((surroundings){.err = TO_TERMINAL}, "run", model_file(ENDLESS), "--engine",
                         "realtime", "--out", "o", "--batch-means");
    await_text(run, "Ctrl-C stops");
    kill(run->id, SIGINT);
    assert_status(program_finish(run), 130);
    assert_contains(read_file("o/report.html", 1), "these are the results so far");
    assert_contains(read_file("o/series.csv", 1), "\n0,");
    assert_string_equal(output_of("find o -name '*.part' | wc -l >said"), "0\n");
}

TEST(a_full_disk_ends_a_series_and_spares_what_fits)
{
    const outcome *run = RUN_IN((surroundings){.file_size = 20000}, "run", model_file(ENDLESS),
                                "--engine", "fibers", "--out", "o", "--every", "1");
    assert_status(run, 1);
    assert_int_equal(occurrences(run->err, "cannot write the time series o/series.csv"), 1);
    assert_string_equal(output_of("rm -rf o/plots && LC_ALL=C ls o >said"),
                        "metrics.csv\nresolved.ini\nresults.json\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_series_has_a_row_for_each_multiple_and_for_the_end),
        PROGRAM_TEST(a_run_that_ends_on_a_multiple_has_one_last_row),
        PROGRAM_TEST(the_usual_series_stays_small_and_changes_no_result),
        PROGRAM_TEST(signals_are_in_the_usual_series_with_their_units),
        PROGRAM_TEST(a_bad_series_is_refused_before_the_run),
        PROGRAM_TEST(the_resolved_model_has_the_overrides_in_their_places),
        PROGRAM_TEST(overrides_of_parts_go_under_set_and_later_ones_still_win),
        PROGRAM_TEST(data_files_travel_with_the_model_and_replace_nothing),
        PROGRAM_TEST(the_same_run_gives_the_same_plots_and_report),
        PROGRAM_TEST(the_report_holds_its_pictures_and_keeps_names_as_text),
        PROGRAM_TEST(batch_means_are_in_the_summary_the_json_and_the_report),
        PROGRAM_TEST(a_restored_run_begins_its_series_and_its_batches_at_the_checkpoint),
        PROGRAM_TEST(ctrl_c_leaves_a_whole_report),
        PROGRAM_TEST(a_full_disk_ends_a_series_and_spares_what_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
