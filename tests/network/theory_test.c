/* Long runs against queueing theory. Tolerances are about five standard errors. */
#include "support/trial.h"

#include <math.h>
#include <string.h>

static const trial_setup on_fibers = {.engine = THRONG_FIBERS};

static double erlang_b(int servers, double load)
{
    double blocking = 1;
    for (int n = 1; n <= servers; n++)
        blocking = load * blocking / (n + load * blocking);
    return blocking;
}

TEST(time_in_an_mm1_is_exponential)
{
    const trial run = trial_run("[run]\nuntil = 400000\n"
                                "[source in]\ninterval = exponential(2)\nto = desk\n"
                                "[queue desk]\nservice = exponential(1)\nto = out\n[sink out]",
                                on_fibers);
    assert_close(trial_metric(run, "out.time.mean"), 2, 0.07);
    assert_close(trial_metric(run, "out.time.p50"), 2 * log(2), 0.05);
    assert_close(trial_metric(run, "out.time.p95"), 2 * log(20), 0.3);
    assert_close(trial_metric(run, "desk.present.sd"), sqrt(2), 0.07);
    trial_end(run);
}

TEST(the_bank_example_waits_as_erlang_c_says)
{
    const double load = 6 / 2.5;
    const double blocking = erlang_b(3, load);
    const double delayed = 3 * blocking / (3 - load * (1 - blocking));
    assert_close(delayed * 6 / (3 - load), 6.47, 0.005); /* as its comment has it */
    const trial run =
        trial_run_file("config/bank.ini", (trial_setup){THRONG_FIBERS, .set = {"run.until=1e6"}});
    assert_close(trial_metric(run, "tellers.wait.mean"), 6.47, 0.65);
    assert_close(trial_metric(run, "tellers.utilization"), 0.8, 0.01);
    trial_end(run);
}

TEST(a_loss_system_loses_as_erlang_b_says_for_any_service)
{
    const trial run = trial_run("[run]\nuntil = 200000\n"
                                "[source in]\ninterval = exponential(1)\nto = lines\n"
                                "[queue lines]\nservers = 4\ncapacity = 0\nservice = 3\nto = out\n"
                                "[sink out]",
                                on_fibers);
    assert_close(trial_metric(run, "in.lost_fraction"), erlang_b(4, 3), 0.007);
    trial_end(run);
}

TEST(two_equal_stations_without_a_buffer_pass_two_thirds)
{
    const trial run = trial_run("[run]\nuntil = 200000\n"
                                "[source in]\ninterval = 0\nwhen_full = wait\nto = a\n"
                                "[queue a]\ncapacity = 0\nservice = exponential(1)\nto = b\n"
                                "[queue b]\ncapacity = 0\nservice = exponential(1)\nto = out\n"
                                "[sink out]",
                                on_fibers);
    assert_close(trial_metric(run, "out.throughput"), 2.0 / 3, 0.008);
    assert_close(trial_metric(run, "a.blocked_fraction"), 1.0 / 3, 0.008);
    trial_end(run);
}

TEST(items_follow_their_shares)
{
    const trial run = trial_run("[source in]\ninterval = 1\nlimit = 100000\n"
                                "to = a: 0.1, b: 0, c: 0.2, d: 0.3, e: 0.15, f: 0.25\n"
                                "[sink a]\n[sink b]\n[sink c]\n[sink d]\n[sink e]\n[sink f]",
                                on_fibers);
    const char *const names[] = {"a.count", "b.count", "c.count", "d.count", "e.count", "f.count"};
    const double expected[] = {10000, 0, 20000, 30000, 15000, 25000};
    for (int i = 0; i < 6; i++)
        assert_close(trial_metric(run, names[i]), expected[i], 5 * sqrt(expected[i]));
    trial_end(run);
}

TEST(drawing_durations_ahead_changes_no_value_and_no_error)
{
    /* Adding `0 * now` makes the same draws into formulas that are evaluated one at a time. */
    static const char model[] = "[run]\nuntil = 3000\n[source in]\nto = desk\n"
                                "[queue desk]\nto = out\n[sink out]";
    const trial ahead = trial_run(
        model, (trial_setup){THRONG_FIBERS, .may_fail = true,
                             .set = {"in.interval=exponential(4)", "desk.service=normal(2.4, 1)"}});
    const trial singly =
        trial_run(model, (trial_setup){THRONG_FIBERS, .may_fail = true,
                                       .set = {"in.interval=0 * now + exponential(4)",
                                               "desk.service=0 * now + normal(2.4, 1)"}});
    assert_contains(ahead.result->error.message, "negative");
    assert_string_equal(strstr(ahead.result->error.message, "the time"),
                        strstr(singly.result->error.message, "the time"));
    assert_same_metrics(ahead, singly);
    trial_end(ahead);
    trial_end(singly);
}

TEST(adding_a_section_changes_no_other_stream)
{
#define SHOP                                                                                       \
    "[run]\nuntil = 500\n[source in]\ninterval = exponential(2)\nto = desk\n"                      \
    "[queue desk]\nservice = exponential(1)\nto = out: 0.8, desk: 0.2\n[sink out]\n"
    const trial alone = trial_run(SHOP, on_fibers);
    const trial beside = trial_run("[source other]\ninterval = exponential(1)\nto = pool\n"
                                   "[queue pool]\nservers = 9\nservice = uniform(0, 5)\nto = gone\n"
                                   "[sink gone]\n" SHOP,
                                   on_fibers);
    assert_close(trial_metric(beside, "out.time.mean"), trial_metric(alone, "out.time.mean"), 0);
    trial_end(alone);
    trial_end(beside);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_in_an_mm1_is_exponential),
        cmocka_unit_test(the_bank_example_waits_as_erlang_c_says),
        cmocka_unit_test(a_loss_system_loses_as_erlang_b_says_for_any_service),
        cmocka_unit_test(two_equal_stations_without_a_buffer_pass_two_thirds),
        cmocka_unit_test(items_follow_their_shares),
        cmocka_unit_test(drawing_durations_ahead_changes_no_value_and_no_error),
        cmocka_unit_test(adding_a_section_changes_no_other_stream),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
