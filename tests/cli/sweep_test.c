/* `throng sweep`: its JSON and table, its seeds, its failures and its refusals. */
#include "base/array.h"
#include "cli/models.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define SHORT "[run]\nuntil = 200\n" ENDLESS

static const json_t *point_in(const outcome *run, size_t index)
{
    const json_t *point = json_array_get(json_object_get(report_of(run), "points"), index);
    assert_non_null(point);
    return point;
}

static double statistic_in(const json_t *point, const char *part, const char *metric,
                           const char *statistic)
{
    return number_in(json_object_get(json_object_get(point, part), metric), statistic);
}

/* The fourth cell of a line of runs.csv that has one key, counted from the line of headings. */
static const char *seed_in_row(const char *table, int row, char seed[32])
{
    while (row-- > 0)
        table = strchr(table, '\n') + 1;
    assert_int_equal(sscanf(table, "%*[^,],%*[^,],%*[^,],%31[0-9]", seed), 1);
    return seed;
}

TEST(json_has_the_contracts_form_and_known_means)
{
    const outcome *run = RUN("sweep", model_file(BANK), "--vary", "desk.service=30 s,1.5", "--vary",
                             "door.interval=2,4", "--replications", "3", "--json");
    assert_status(run, 0);
    static const double times[] = {0.5, 0.5, 1.5, 1.5}, counts[] = {12, 6, 11, 5};
    for (size_t i = 0; i < 4; i++) {
        const json_t *point = point_in(run, i);
        assert_close(number_in(json_object_get(point, "set"), "door.interval"), i % 2 ? 4 : 2, 0);
        assert_close(statistic_in(point, "metrics", "exit.time.mean", "mean"), times[i], 0);
        assert_close(statistic_in(point, "metrics", "exit.count", "mean"), counts[i], 0);
        assert_close(statistic_in(point, "metrics", "exit.count", "ci95"), 0, 0);
        assert_close(statistic_in(point, "metrics", "exit.count", "n"), 3, 0);
        assert_close(statistic_in(point, "metrics", "run.deadlock_at", "n"), 0, 0);
    }
    assert_string_equal(text_in(json_object_get(point_in(run, 0), "set"), "desk.service"), "30 s");
    assert_close(statistic_in(point_in(run, 3), "differences", "exit.count", "mean"), -7, 0);
    assert_string_equal(text_in(report_of(run), "stop"), "done");
}

TEST(each_replication_is_a_run_and_the_intervals_are_students)
{
    const outcome *swept = RUN("sweep", model_file(SHORT), "--vary", "desk.servers=1,2", "--seed",
                               "7", "--replications", "5", "--json", "--out", "o");
    assert_status(swept, 0);
    const char *table = read_file("o/runs.csv", 1);
    double waits[2][5], mean = 0, squares = 0;
    for (int i = 0; i < 10; i++) {
        char seed[32], partner[32];
        assert_string_equal(seed_in_row(table, 1 + i, seed),
                            seed_in_row(table, 1 + i % 5, partner));
        assert_true(i || strcmp(seed, "7") == 0);
        const outcome *alone = RUN("run", "model.ini", "--engine", "fibers", "--seed", seed,
                                   "--set", i < 5 ? "desk.servers=1" : "desk.servers=2", "--json");
        waits[i / 5][i % 5] = metric_in(report_of(alone), "desk.wait.mean");
    }
    for (int i = 0; i < 5; i++)
        mean += (waits[1][i] - waits[0][i]) / 5;
    for (int i = 0; i < 5; i++)
        squares += pow(waits[1][i] - waits[0][i] - mean, 2);
    const json_t *second = point_in(swept, 1);
    assert_close(statistic_in(second, "differences", "desk.wait.mean", "mean"), mean, 1e-12);
    assert_close(statistic_in(second, "differences", "desk.wait.mean", "ci95"),
                 2.776445105 * sqrt(squares / 4 / 5), 1e-8);
    /* Common random numbers: the same customers come. */
    assert_true(statistic_in(second, "metrics", "door.created", "sd") > 0);
    assert_close(statistic_in(second, "differences", "door.created", "sd"), 0, 0);
}

TEST(workers_change_nothing_even_to_a_stated_precision)
{
    const char *const workers[] = {"1", "2", "7"};
    const outcome *runs[COUNT_OF(workers)];
    for (size_t i = 0; i < COUNT_OF(workers); i++) {
        runs[i] = RUN("sweep", model_file(SHORT), "--vary", "desk.service=exponential(0.5..1)",
                      "--hypercube", "4", "--precision", "exit.time.mean=100ms", "--workers",
                      workers[i], "--json");
        assert_status(runs[i], 0);
        assert_string_equal(runs[i]->out, runs[0]->out);
    }
    double most = 0;
    for (size_t i = 0; i < 4; i++) {
        assert_true(statistic_in(point_in(runs[0], i), "metrics", "exit.time.mean", "ci95") <= 0.1);
        most = fmax(most, number_in(point_in(runs[0], i), "runs"));
    }
    assert_true(most > 20);
    const outcome *capped = RUN("sweep", "model.ini", "--metric", "exit.count", "--precision",
                                "0.01%", "--replications", "30", "--json");
    assert_true(json_is_false(json_object_get(point_in(capped, 0), "precise")));
    assert_close(number_in(point_in(capped, 0), "runs"), 30, 0);
    assert_contains(capped->err, "1 of 1 points fell short of --precision");
}

TEST(the_table_shows_the_chosen_metrics)
{
    const outcome *run = RUN("sweep", model_file(BANK), "--vary", "door.interval=2,4", "--metric",
                             "EXIT.count,*.time.max");
    assert_status(run, 0);
    assert_contains(run->out, "model.ini: 2 points, each with 10 replications\n");
    assert_contains(run->out, "  door.interval (min)  exit.count  exit.time.max (min)");
    assert_contains(run->out, "              4       5 ± 0                1 ± 0");
    assert_contains(run->out, "              4    -6 ± 0 *                0 ± 0");
    assert_contains(RUN("sweep", model_file(SHORT))->out, "desk.wait.mean (s)");
}

TEST(a_failed_run_is_told_with_its_command_and_loses_no_other)
{
    const outcome *run =
        RUN("sweep", model_file(SHORT), "--vary", "desk.service=1,uniform(-0.01, 1)",
            "--replications", "20", "--json", "--out", "o");
    assert_status(run, 2);
    const double failed = number_in(point_in(run, 1), "failed");
    assert_true(failed > 0 && failed < 20);
    assert_close(statistic_in(point_in(run, 0), "metrics", "exit.count", "n"), 20, 0);
    assert_close(statistic_in(point_in(run, 1), "metrics", "exit.count", "n"), 20 - failed, 0);
    assert_close(statistic_in(point_in(run, 1), "differences", "exit.count", "n"), 20 - failed, 0);
    assert_contains(read_file("o/runs.csv", 1), ",failed,,,");

    const json_t *first = json_array_get(json_object_get(report_of(run), "failures"), 0);
    char seed[32], command[160];
    snprintf(seed, sizeof seed, "%.0f", number_in(first, "seed"));
    snprintf(
        command, sizeof command,
        "throng run model.ini --engine fibers --set 'desk.service=uniform(-0.01, 1)' --seed %s\n",
        seed);
    assert_contains(run->err, command);
    const outcome *alone = RUN("run", "model.ini", "--engine", "fibers", "--set",
                               "desk.service=uniform(-0.01, 1)", "--seed", seed);
    assert_contains(alone->err, text_in(first, "error"));
}

TEST(a_requirement_is_tested_in_each_run_which_still_counts)
{
    const outcome *run = RUN("sweep", model_file(BANK), "--vary", "door.interval=2,4", "--require",
                             "exit.count > 8", "--json");
    assert_status(run, 3);
    assert_contains(run->err, "exit.count is 5\n  that is point 2, replication 1");
    assert_contains(run->err, "10 of 20 runs did not meet --require");
    assert_close(statistic_in(point_in(run, 1), "metrics", "exit.count", "n"), 10, 0);
    assert_status(RUN("sweep", "model.ini", "--require", "exit.count > 8"), 0);
}

TEST(points_may_have_metrics_and_data_files_of_their_own)
{
    write_file("a.csv", "1\n2\n");
    write_file("b.csv", "1\n2\n3\n");
    const outcome *run =
        RUN("sweep",
            model_file("[source door]\ntimes_file = a.csv\nto = left\n[sink left]\n[sink right]\n"),
            "--vary", "door.times_file=a.csv,b.csv", "--vary", "door.to=left,right", "--json");
    assert_status(run, 0);
    assert_close(statistic_in(point_in(run, 0), "metrics", "left.count", "mean"), 2, 0);
    assert_close(statistic_in(point_in(run, 3), "metrics", "right.count", "mean"), 3, 0);
    assert_close(statistic_in(point_in(run, 3), "metrics", "right.last", "mean"), 3, 0);
    assert_close(statistic_in(point_in(run, 3), "metrics", "right.from.door.time.max", "n"), 10, 0);
    assert_close(statistic_in(point_in(run, 0), "metrics", "right.from.door.time.max", "n"), 0, 0);
}

TEST(every_point_branches_from_a_checkpoint)
{
    assert_status(
        RUN("run", model_file(SHORT), "--engine", "fibers", "--until", "100", "--save", "c"), 0);
    const outcome *run = RUN("sweep", "--restore", "c", "--until", "200", "--vary",
                             "desk.servers=1,3", "--replications", "1", "--json");
    assert_status(run, 0);
    const outcome *unbroken = RUN("run", "model.ini", "--engine", "fibers", "--json");
    const outcome *branch =
        RUN("run", "--restore", "c", "--until", "200", "--set", "desk.servers=3", "--json");
    assert_close(statistic_in(point_in(run, 0), "metrics", "desk.wait.mean", "mean"),
                 metric_in(report_of(unbroken), "desk.wait.mean"), 0);
    assert_close(statistic_in(point_in(run, 1), "metrics", "desk.wait.mean", "mean"),
                 metric_in(report_of(branch), "desk.wait.mean"), 0);
    assert_contains(RUN("sweep", "c")->err, "try `throng sweep --restore c`");
    const outcome *many = RUN("sweep", "--restore", "c", "--until", "200", "--json");
    assert_close(statistic_in(point_in(many, 0), "metrics", "exit.first", "sd"), 0, 0);
    assert_true(statistic_in(point_in(many, 0), "metrics", "exit.count", "sd") > 0);
}

TEST(threads_give_the_same_without_ties)
{
    const outcome *fibers = RUN("sweep", model_file(SHORT), "--replications", "3", "--json");
    const outcome *threads =
        RUN("sweep", "model.ini", "--replications", "3", "--engine", "threads", "--json");
    assert_string_equal(text_in(report_of(threads), "engine"), "threads");
    assert_true(json_equal(point_in(fibers, 0), point_in(threads, 0)));
}

TEST(a_slip_at_any_point_is_refused_before_the_first_run)
{
    write_file("s.csv", "desk.servers\n1\nmany\n");
    static const char *const cases[][3] = {
        {"--vary", "desk.servers=1,2,-1", "that is the point with desk.servers=-1"},
        {"--vary", "desk.servrs=1,2", "did you mean \"servers\""},
        {"--vary", "run.time_unit=s,min", "different units of time"},
        {"--scenarios", "s.csv", "s.csv:3: "},
        {"--metric", "desk.wait", "did you mean \"desk.wait.mean\""},
        {"--precision", "5%", "it names no metric"},
        {"--precision", "exit.count=5 min", "no half-width"},
        {"--require", "exit.cont > 1", "exit.cont"},
        {"--hypercube", "5", "nothing to sample"},
        {"--replications", "0", "whole number from 1"},
        {"--every", "1", "add --out DIR"},
        {"--snapshot", "a.png", "is not for sweep"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const outcome *run = RUN("sweep", model_file(ENDLESS), cases[i][0], cases[i][1], "--json");
        assert_status(run, 2);
        assert_contains(run->err, cases[i][2]);
        assert_string_equal(run->out, "");
    }
}

TEST(progress_has_the_time_left_and_ctrl_c_reports_what_there_is)
{
    outcome *running = START((surroundings){.err = TO_TERMINAL}, "sweep", model_file(ENDLESS),
                             "--vary", "run.until=10,1e9", "--json");
    await_text(running, "10 of 20 runs, about ");
    kill(running->id, SIGINT);
    const outcome *run = program_finish(running);
    assert_status(run, 130);
    assert_string_equal(text_in(report_of(run), "stop"), "interrupted");
    assert_close(statistic_in(point_in(run, 0), "metrics", "run.time", "n"), 10, 0);
}

TEST(signals_have_their_units_and_keys_with_units_are_numbers)
{
    model_file(BANK "[signal heat]\nvalue = 3\nunit = °C\n");
    const outcome *run = RUN("sweep", "model.ini", "--vary", "desk.service=30s,90s", "--metric",
                             "heat.value", "--out", "o");
    assert_contains(run->out, "heat.value (°C)");
    const char *table = read_file("o/summary.csv", 1);
    assert_contains(table, "\uFEFFpoint,\"desk.service (s)\",metric,");
    assert_contains(table, "\n2,90,\"heat.value\",°C,3,0,0,10\n");
    assert_contains(table, "\n2,90,\"exit.time.mean\",min,1.5,");
    assert_contains(RUN("run", "model.ini")->out, "3 °C");
    const outcome *mixed = RUN("sweep", "model.ini", "--vary", "heat.unit=kg,g");
    assert_status(mixed, 2);
    assert_contains(mixed->err, "heat.value is in \"g\", but at the first point in \"kg\"");
}

TEST(labels_name_the_axes_of_a_plot_in_the_new_folder)
{
    assert_status(RUN("sweep", model_file(BANK), "--vary", "door.interval=2,4", "--metric",
                      "exit.time.mean", "--label", "exit.time.mean=Stay <all>", "--label",
                      "Door.Interval = Gap", "--out", "o/", "--plot", "o/figure.svg"),
                  0);
    const char *figure = read_file("o/figure.svg", 1);
    assert_contains(figure, "Stay &#60;all&#62; (min)");
    assert_contains(figure, "Gap (min)");
    assert_contains(figure, "Means of 10 replications, with 95% intervals");
    assert_contains(read_file("o/table.tex", 1), "{Gap (min)} & {Runs}");
    assert_contains(RUN("sweep", "model.ini", "--label", "exit.cont=N")->err, "\"exit.count\"?");
    assert_contains(RUN("sweep", "model.ini", "--label", "exit.count")->err, "is not NAME=TEXT");
    assert_status(RUN("run", "model.ini", "--out", "p", "--save", "p/end.ckpt"), 0);
    assert_status(RUN("run", "--restore", "p/end.ckpt", "--until", "30"), 0);
}

TEST(crowded_values_give_way_to_round_ticks)
{
    assert_status(RUN("sweep", model_file(BANK), "--vary", "desk.servers=117,4..9,53", "--metric",
                      "exit.count", "--plot", "crowded.svg"),
                  0);
    assert_contains(read_file("crowded.svg", 1), ">100<");
    assert_null(strstr(read_file("crowded.svg", 1), ">117<"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(json_has_the_contracts_form_and_known_means),
        PROGRAM_TEST(each_replication_is_a_run_and_the_intervals_are_students),
        PROGRAM_TEST(workers_change_nothing_even_to_a_stated_precision),
        PROGRAM_TEST(the_table_shows_the_chosen_metrics),
        PROGRAM_TEST(a_failed_run_is_told_with_its_command_and_loses_no_other),
        PROGRAM_TEST(a_requirement_is_tested_in_each_run_which_still_counts),
        PROGRAM_TEST(points_may_have_metrics_and_data_files_of_their_own),
        PROGRAM_TEST(every_point_branches_from_a_checkpoint),
        PROGRAM_TEST(threads_give_the_same_without_ties),
        PROGRAM_TEST(a_slip_at_any_point_is_refused_before_the_first_run),
        PROGRAM_TEST(progress_has_the_time_left_and_ctrl_c_reports_what_there_is),
        PROGRAM_TEST(signals_have_their_units_and_keys_with_units_are_numbers),
        PROGRAM_TEST(labels_name_the_axes_of_a_plot_in_the_new_folder),
        PROGRAM_TEST(crowded_values_give_way_to_round_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
