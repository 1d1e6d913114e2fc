/* Long runs of the network's features against queueing theory. Tolerances are about five standard
 * errors. */
#include "support/trial.h"

#include <math.h>

static trial run_long(const char *model)
{
    return trial_run(model, (trial_setup){.engine = THRONG_FIBERS, .set = {"run.until=200000"}});
}

#define HALF_LOADED                                                                                \
    "[source in]\ninterval = exponential(2)\nto = desk\n"                                          \
    "[sink out]\n"                                                                                 \
    "[queue desk]\nto = out\n"

/* In an M/M/1 all three have a mean wait of 1 at this load. The second moment is 4 first come first
 * served; that over 1 - load / 2 in random order; and that over 1 - load last come first served. */
TEST(the_order_of_service_changes_the_spread_of_waits_and_not_their_mean)
{
    static const struct {
        const char *model;
        double second_moment;
    } cases[] = {{HALF_LOADED "service = exponential(1)", 4},
                 {HALF_LOADED "service = exponential(1)\ndiscipline = random", 4 / 0.75},
                 {HALF_LOADED "service = exponential(1)\ndiscipline = lifo", 4 / 0.5}};
    for (size_t i = 0; i < 3; i++) {
        const trial run = run_long(cases[i].model);
        assert_close(trial_metric(run, "desk.wait.mean"), 1, 0.07);
        const double sd = sqrt(cases[i].second_moment - 1);
        assert_close(trial_metric(run, "desk.wait.sd"), sd, 0.07 * sd);
        trial_end(run);
    }
}

TEST(preemptive_lifo_gives_any_service_the_time_of_an_mm1)
{
    const trial run = run_long(HALF_LOADED "service = 1\ndiscipline = lifo\npreempt = resume");
    assert_close(trial_metric(run, "out.time.mean"), 2, 0.06);
    trial_end(run);
}

/* Cobham: a class waits the mean residual work, over the idle shares without it and with it. */
TEST(shortest_job_first_waits_as_two_priority_classes_do)
{
    const trial run =
        run_long(HALF_LOADED "service = discrete(0.5, 3, 3, 1)\ndiscipline = shortest");
    const double residual = 0.5 * (0.75 * 0.25 + 0.25 * 9) / 2;
    const double short_load = 0.5 * 0.75 * 0.5;
    const double load = short_load + 0.5 * 0.25 * 3;
    const double wait = residual / (1 - short_load) * (0.75 + 0.25 / (1 - load));
    assert_close(trial_metric(run, "desk.wait.mean"), wait, 0.04);
    trial_end(run);
}

/* Joining with chance 1 / (n + 1) makes the number present Poisson. */
TEST(discouraged_arrivals_leave_a_poisson_number_present)
{
    const trial run =
        run_long(HALF_LOADED "service = exponential(3)\nbalk = 1 - 1 / (desk.present + 1)");
    assert_close(trial_metric(run, "desk.present.mean"), 1.5, 0.03);
    assert_close(trial_metric(run, "desk.utilization"), 1 - exp(-1.5), 0.008);
    trial_end(run);
}

/* With patience as long as a service, each item leaves at the same rate, as in an M/M/infinity. */
TEST(items_as_impatient_as_they_are_slow_leave_a_poisson_number_present)
{
    const trial run = run_long(HALF_LOADED "service = exponential(4)\npatience = exponential(4)");
    assert_close(trial_metric(run, "desk.present.mean"), 2, 0.04);
    assert_close(trial_metric(run, "desk.reneged_fraction"), (1 + exp(-2)) / 2, 0.01);
    trial_end(run);
}

/* Engset: a call is lost as often as the other four members keep both lines busy. */
TEST(a_finite_population_loses_calls_as_engset_says)
{
    const trial run =
        run_long("[source in]\npopulation = 5\ninterval = exponential(8)\nto = lines\n"
                 "[queue lines]\nservers = 2\ncapacity = 0\nservice = uniform(0, 4)\nto = out\n"
                 "[sink out]\n");
    const double ratio = 2.0 / 8;
    const double both = 6 * ratio * ratio;
    assert_close(trial_metric(run, "in.lost_fraction"), both / (1 + 4 * ratio + both), 0.007);
    trial_end(run);
}

TEST(arrivals_follow_their_hourly_rates_and_none_comes_while_closed)
{
    const trial run =
        run_long("[source in]\nrate = 2: 0.25, 6: 0, 9: 1\ncycle = 10\nwhen.night = mod(now, 10) "
                 ">= 9 or mod(now, 10) < 2\nwhen.day = mod(now, 10) < 6\nto = closed\n"
                 "[sink night]\n"
                 "[sink day]\n"
                 "[sink closed]\n");
    assert_close(trial_metric(run, "night.count"), 60000, 5 * sqrt(60000));
    assert_close(trial_metric(run, "day.count"), 20000, 5 * sqrt(20000));
    assert_close(trial_metric(run, "closed.count"), 0, 0);
    trial_end(run);
}

/* A saturated machine's output is its rate times its availability, whatever the distributions. */
TEST(machines_that_fail_produce_at_their_availability)
{
    const trial run =
        run_long("[source in]\ninterval = 0\nwhen_full = wait\nto = desk\n"
                 "[queue desk]\nservers = 3\ncapacity = 1\nservice = uniform(2, 10)\nuptime = "
                 "weibull(22.5676, 2)\nrepair = lognormal(5, 3)\nto = out\n"
                 "[sink out]\n");
    assert_close(trial_metric(run, "desk.down_fraction"), 0.2, 0.004);
    assert_close(trial_metric(run, "out.throughput"), 0.8 * 3 / 6, 0.004);
    trial_end(run);
}

/* Two servers of rates 2 and 1, the longest idle first: the chain is reversible, and a state's
 * weight is the product of load over rate for the busy servers, times the idle ones' orders. */
TEST(unequal_servers_lose_items_as_their_markov_chain_says)
{
    const trial run = run_long("[source in]\ninterval = exponential(2)\nto = desk\n"
                               "[queue desk]\ncapacity = 0\nto = out\n"
                               "[server fast]\nqueue = desk\nservice = exponential(2)\n"
                               "[server slow]\nqueue = desk\nservice = exponential(4)\n"
                               "[sink out]\n");
    const double fast = 1;
    const double slow = 2;
    const double total = 2 + fast + slow + fast * slow;
    assert_close(trial_metric(run, "in.lost_fraction"), fast * slow / total, 0.01);
    assert_close(trial_metric(run, "fast.utilization"), (fast + fast * slow) / total, 0.01);
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_service_changes_the_spread_of_waits_and_not_their_mean),
        cmocka_unit_test(preemptive_lifo_gives_any_service_the_time_of_an_mm1),
        cmocka_unit_test(shortest_job_first_waits_as_two_priority_classes_do),
        cmocka_unit_test(discouraged_arrivals_leave_a_poisson_number_present),
        cmocka_unit_test(items_as_impatient_as_they_are_slow_leave_a_poisson_number_present),
        cmocka_unit_test(a_finite_population_loses_calls_as_engset_says),
        cmocka_unit_test(arrivals_follow_their_hourly_rates_and_none_comes_while_closed),
        cmocka_unit_test(machines_that_fail_produce_at_their_availability),
        cmocka_unit_test(unequal_servers_lose_items_as_their_markov_chain_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
