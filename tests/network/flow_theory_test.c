/* Process flow against queueing theory, and the examples. Tolerances are about five standard
 * errors.
 */
#include "network/worked.h"

#define POISSON "[run]\nuntil = 100000\n[sink out]\n[source in]\ninterval = exponential(1)\n"
#define HOLD_FOR_2                                                                                 \
    "[queue work]\nservers = unlimited\nservice = exponential(2)\nto = out\n"                      \
    "[seize get]\nto = work\n"

static void check_close_to(const char *model, const char *metric, double value, double tolerance)
{
    const trial run = trial_run(model, (trial_setup){.engine = THRONG_FIBERS});
    assert_close(trial_metric(run, metric), value, tolerance);
    trial_end(run);
}

/* Two erlangs on three servers: Erlang C is 4/9, and Erlang B 4/19. */
TEST(a_resource_is_an_mmc_and_without_a_line_a_loss_system)
{
    check_close_to(POISSON "to = get\n[resource crew]\ncapacity = 7\n" HOLD_FOR_2
                           "resources = crew: 2",
                   "get.wait.mean", 4.0 / 9 * 2, 0.11);
    check_close_to(POISSON "to = get\n[resource crew]\ncapacity = 3\n" HOLD_FOR_2
                           "resources = crew\ncapacity = 0",
                   "in.lost_fraction", 4.0 / 19, 0.01);
}

/* Shut for 6 in 10: that share of items waits, for 3 on average. */
TEST(a_timetabled_gate_delays_by_the_residual_time_shut)
{
    check_close_to(POISSON "to = door\n[gate door]\ntimetable = 0: 0, 6: 1\ncycle = 10\nto = out",
                   "door.wait.mean", 0.6 * 3, 0.035);
}

TEST(a_gate_that_keeps_three_at_work_is_an_mmc)
{
    check_close_to(POISSON "to = door\n[gate door]\nopen = work.present < 3\nto = work\n"
                           "[queue work]\nservers = 9\nservice = exponential(2)\nto = out",
                   "door.wait.mean", 4.0 / 9 * 2, 0.11);
}

TEST(items_wait_for_half_the_rest_of_their_pack_or_half_a_headway)
{
    check_close_to(POISSON "to = box\n[pack box]\nsize = 5\nto = out", "box.wait.mean", 2, 0.04);
    check_close_to(POISSON "to = box\n[pack box]\ndepartures = 2\ncycle = 2\nto = out",
                   "box.cancelled", 50000 * exp(-2), 400);
    check_close_to(POISSON "to = box\n[pack box]\nlongest_wait = 3\nto = out", "box.load.mean", 4,
                   0.06);
}

/* The greatest of three exponentials has the mean 1 + 1/2 + 1/3. */
TEST(a_join_waits_for_the_slowest_of_independent_parts)
{
    check_close_to(POISSON
                   "to = fork\n[split fork]\nto = delay: 3\n[timer t]\nfrom = fork\nto = both\n"
                   "[queue delay]\nservers = unlimited\nservice = exponential(1)\nto = both\n"
                   "[join both]\nof = fork\nto = out",
                   "t.time.mean", 11.0 / 6, 0.02);
}

static trial run_example(const char *path, throng_engine engine, const char *until)
{
    const trial run = trial_run_file(path, (trial_setup){.engine = engine, .set = {until}});
    assert_int_equal(run.result->stop, THRONG_STOP_UNTIL);
    assert_null(run.result->deadlock);
    assert_true(throng_model_review(run.model));
    assert_int_equal(throng_model_warning_count(run.model), 0);
    return run;
}

TEST(the_ferry_terminal_accounts_for_every_car)
{
    const trial run = run_example("config/ferry-terminal.ini", THRONG_FIBERS, NULL);
    static const char *const places[] = {
        "booths.present",     "island_lanes.present", "coast_lanes.present", "island_ramp.present",
        "coast_ramp.present", "island_deck.length",   "coast_deck.length",   "island_deck.inside",
        "coast_deck.inside",  "island.count",         "coast.count"};
    double cars = 0;
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        cars += trial_metric(run, places[i]);
    assert_close(cars, trial_metric(run, "highway.created"), 0);
    assert_close(trial_metric(run, "island_deck.load.max"), 140, 0);
    assert_close(trial_metric(run, "island_wait.count"), trial_metric(run, "island_deck.packed"),
                 0);
    trial_end(run);
}

TEST(the_job_shop_gives_the_same_on_threads_and_fibers)
{
    const trial threads = run_example("config/job-shop.ini", THRONG_THREADS, "run.until=600");
    const trial fibers = run_example("config/job-shop.ini", THRONG_FIBERS, "run.until=600");
    assert_true(trial_metric(fibers, "machining.count") > 50);
    assert_same_metrics(threads, fibers);
    trial_end(threads);
    trial_end(fibers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resource_is_an_mmc_and_without_a_line_a_loss_system),
        cmocka_unit_test(a_timetabled_gate_delays_by_the_residual_time_shut),
        cmocka_unit_test(a_gate_that_keeps_three_at_work_is_an_mmc),
        cmocka_unit_test(items_wait_for_half_the_rest_of_their_pack_or_half_a_headway),
        cmocka_unit_test(a_join_waits_for_the_slowest_of_independent_parts),
        cmocka_unit_test(the_ferry_terminal_accounts_for_every_car),
        cmocka_unit_test(the_job_shop_gives_the_same_on_threads_and_fibers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
