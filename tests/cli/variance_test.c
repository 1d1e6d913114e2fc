/* `throng variance`, and the options of order, as a user meets them. */
#include "support/program.h"

#include <math.h>
#include <signal.h>

/* Each of 40 ties is a fair coin, so a.lost has a schedule variance of 10. The routes of c's 40
 * items are the seed's coins, so away.count has a seed variance of 10. */
static const char *const coins =
    "[run]\nuntil = 40.9\n"
    "[source a]\ninterval = 1\nto = desk\n[source b]\ninterval = 1\nto = desk\n"
    "[queue desk]\nservice = 0.25\ncapacity = 0\nto = out\n"
    "[source c]\nfirst = 0.5\ninterval = 1\nlimit = 40\nto = out: 0.5, away: 0.5\n"
    "[sink away]\n[sink out]\n";
static const char *const untied =
    "[run]\nuntil = 200\n[source in]\ninterval = exponential(1)\nto = desk\n"
    "[queue desk]\nservice = exponential(0.8)\nto = out\n[sink out]\n";

static double figure_in(const json_t *report, const char *part, const char *which)
{
    return number_in(json_object_get(report, part), which);
}

static const json_t *study(const char *model, const char *metric, const char *workers)
{
    const outcome *run =
        RUN("variance", model_file(model), "--metric", metric, "--json", "--workers", workers);
    assert_status(run, 0);
    return report_of(run);
}

static const json_t *toss(const char *metric)
{
    return report_of(RUN("variance", model_file(coins), "--metric", metric, "--json", "--seeds",
                         "600", "--shuffles", "2"));
}

TEST(ties_are_the_schedules_coins_and_draws_are_the_seeds)
{
    const double error = 10 * sqrt(2.0 / 600); /* of a variance of 10 */
    const json_t *ties = toss("a.lost");
    assert_close(figure_in(ties, "schedule_variance", "estimate"), 10, 4 * error);
    assert_close(figure_in(ties, "schedule_variance", "high") -
                     figure_in(ties, "schedule_variance", "low"),
                 2 * 1.96 * error, error);
    assert_close(figure_in(ties, "seed_variance", "estimate"), 0, 4 * error);
    const json_t *draws = toss("AWAY.count");
    assert_string_equal(text_in(draws, "metric"), "away.count");
    assert_close(figure_in(draws, "seed_variance", "estimate"), 10, 4 * error);
    assert_close(figure_in(draws, "schedule_variance", "high"), 0, 0);
}

TEST(a_model_without_ties_shows_no_schedule_variance)
{
    const json_t *report = study(untied, "desk.wait.mean", "2");
    assert_close(figure_in(report, "schedule_share", "high"), 0, 0);
    assert_close(number_in(report, "seeds_affected"), 0, 0);
    assert_true(figure_in(report, "seed_variance", "low") > 0);
    assert_contains(RUN("variance", "model.ini", "--metric", "out.count", "--seeds", "10")->out,
                    "The schedule changed nothing");
}

TEST(any_workers_give_the_same_study_and_run_repeats_each_cell)
{
    json_t *one = (json_t *)study(coins, "a.lost", "1");
    json_t *many = (json_t *)study(coins, "a.lost", "5");
    json_object_del(one, "wall_seconds");
    json_object_del(many, "wall_seconds");
    assert_true(json_equal(one, many));
    const json_t *row = json_array_get(json_object_get(one, "values"), 6);
    static const char *const schedules[] = {"0", "1", "2", "3"};
    for (size_t i = 0; i < 4; i++) {
        const json_t *cell = report_of(RUN("run", "model.ini", "--engine", "fibers", "--seed", "7",
                                           "--schedule-seed", schedules[i], "--json"));
        assert_close(metric_in(cell, "a.lost"), json_number_value(json_array_get(row, i)), 0);
    }
}

TEST(the_plot_comes_in_three_formats)
{
    static const char *const files[][2] = {
        {"v.png", "PNG"}, {"v.pdf", "%PDF"}, {"v.svg", "from the schedule"}};
    for (size_t i = 0; i < 3; i++) {
        assert_status(RUN("variance", model_file(coins), "--metric", "a.lost", "--seeds", "10",
                          "--plot", files[i][0]),
                      0);
        assert_contains(read_file(files[i][0], 2000), files[i][1]);
    }
}

static void assert_refused(const outcome *run, int status, const char *words)
{
    assert_status(run, status);
    assert_contains(run->err, words);
    assert_string_equal(run->out, "");
}

#define STUDY(...) RUN("variance", "model.ini", "--metric", "out.count", __VA_ARGS__)

TEST(what_cannot_be_studied_is_refused_with_a_cure)
{
    model_file(untied);
    assert_refused(RUN("variance", "model.ini"), 2, "add --metric NAME");
    assert_refused(STUDY("--metric", "desk.wait"), 2, "did you mean \"desk.wait.mean\"");
    assert_refused(STUDY("--engine", "threads"), 2, "leave out --engine");
    assert_refused(STUDY("--order", "oldest"), 2, "only one schedule");
    assert_refused(STUDY("--skew", "1"), 2, "--skew is not for variance");
    assert_refused(STUDY("--shuffles", "1"), 2, "from 2 to 100");
    assert_refused(STUDY("--plot", "v.jpg"), 2, "--plot writes PNG");
    assert_refused(STUDY("--plot", "none/v.png"), 1, "cannot write the plot");
    assert_refused(RUN("run", "model.ini", "--seeds", "20"), 2, "use `throng variance`");
}

TEST(a_run_that_fails_or_has_no_value_is_named)
{
    model_file(untied);
    assert_refused(STUDY("--metric", "run.deadlock_at", "--seed", "5"), 2,
                   "--seed 5 --schedule-seed 0");
    const outcome *failed = STUDY("--set", "in.interval=3 - now", "--workers", "4");
    assert_refused(failed, 2, "--seed 1 --schedule-seed 0");
    assert_contains(failed->err, "interval");
}

TEST(an_interruption_reports_the_seeds_that_are_done_and_ends_endless_runs)
{
    model_file(untied);
    const surroundings watched = {.err = TO_TERMINAL};
    outcome *many = START(watched, "variance", "model.ini", "--metric", "out.count", "--json",
                          "--seeds", "100000", "--shuffles", "10");
    await_text(many, "left");
    kill(many->id, SIGINT);
    assert_status(program_finish(many), 130);
    const json_t *report = report_of(many);
    assert_close(number_in(report, "seeds"), json_array_size(json_object_get(report, "values")), 0);

    outcome *endless =
        START(watched, "variance", "model.ini", "--metric", "out.count", "--until", "never");
    await_text(endless, "0 of 400 runs");
    kill(endless->id, SIGINT);
    assert_status(program_finish(endless), 130);
}

TEST(slips_are_reported_outside_the_metrics_and_a_recording_repeats_them)
{
    const json_t *run =
        report_of(RUN("run", model_file(untied), "--skew", "2s", "--json", "--record", "run.rec"));
    assert_close(number_in(run, "skew"), 2, 0);
    assert_true(number_in(json_object_get(run, "slips"), "count") >= 0);
    const json_t *again = report_of(RUN("replay", "run.rec", "--json"));
    assert_true(json_equal(json_object_get(run, "slips"), json_object_get(again, "slips")));
    assert_true(same_metrics(run, again));
    assert_contains(RUN("run", "model.ini", "--skew", "2s", "--workers", "1")->out,
                    "Skew 2 s: 0 causality slips");
    assert_null(json_object_get(report_of(RUN("run", "model.ini", "--json")), "slips"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(ties_are_the_schedules_coins_and_draws_are_the_seeds),
        PROGRAM_TEST(a_model_without_ties_shows_no_schedule_variance),
        PROGRAM_TEST(any_workers_give_the_same_study_and_run_repeats_each_cell),
        PROGRAM_TEST(the_plot_comes_in_three_formats),
        PROGRAM_TEST(what_cannot_be_studied_is_refused_with_a_cure),
        PROGRAM_TEST(a_run_that_fails_or_has_no_value_is_named),
        PROGRAM_TEST(an_interruption_reports_the_seeds_that_are_done_and_ends_endless_runs),
        PROGRAM_TEST(slips_are_reported_outside_the_metrics_and_a_recording_repeats_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
