/* A source whose rate follows signals and metrics, against the theory of Poisson processes. */
#include "diagrams.h"

#include <stdlib.h>

#define SOURCE(rate) "[sink out]\n[source in]\nto = out\nrate = " rate "\n"

#define INTERVAL(time) "[sink out]\n[source in]\nto = out\ninterval = " time "\n"

/* Four standard deviations. */
#define POISSON(metric, mean)                                                                      \
    {                                                                                              \
        metric, mean, 4 * sqrt(mean)                                                               \
    }

TEST(arrivals_follow_a_signal_that_starts_at_zero)
{
    EXPECT("[run]\nuntil = 100\n" SOURCE("demand") "[integrator demand]\ninput = 1\n",
           POISSON("out.count", 5000));
    EXPECT("[run]\nuntil = 100 * pi\n" SOURCE("20 * swell") "[signal swell]\nvalue = sin(now)^2\n",
           POISSON("out.count", 1000 * M_PI));
    EXPECT(
        "[run]\ntime_unit = min\nuntil = 10 h\n" SOURCE("demand") "[signal demand]\n"
                                                                  "value = 300 / h\nunit = 1/day\n",
        POISSON("out.count", 3000));
}

TEST(none_arrive_while_it_is_zero_and_a_run_without_an_end_waits_for_them)
{
    EXPECT(SOURCE("demand") "limit = 400\n[signal demand]\nvalue = if(now < 70, 0, 100)\n",
           {"out.count", 400, 0}, {"out.first", 70.05, 0.05}, {"run.time", 74, 4 * 0.2});
}

/* With a rate of 2t, the first comes after t with the chance exp(-t^2). */
TEST(the_first_arrival_has_its_distribution)
{
    enum { SEEDS = 1000 };
    double sum = 0, squares = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        char set[32];
        snprintf(set, sizeof set, "run.seed=%d", seed);
        const trial run =
            trial_run(SOURCE("ramp") "limit = 1\n[integrator ramp]\ninput = 2\n", ON_FIBERS(set));
        sum += trial_metric(run, "out.first");
        squares += pow(trial_metric(run, "out.first"), 2);
        trial_end(run);
    }
    assert_close(sum / SEEDS, sqrt(M_PI) / 2, 4 * sqrt((1 - M_PI_4) / SEEDS));
    assert_close(squares / SEEDS, 1, 4 / sqrt(SEEDS));
}

#define DISCOURAGED                                                                                \
    "[source in]\nrate = 2 / (1 + desk.present)\nto = desk\n"                                      \
    "[queue desk]\nservice = exponential(1)\nto = out\n[sink out]\n"

/* The number present is then Poisson, with a mean of 2. */
TEST(a_rate_follows_a_queue_without_any_signal)
{
    const trial run = trial_run("[run]\nuntil = 100000\n" DISCOURAGED, ON_FIBERS(NULL));
    assert_close(trial_metric(run, "desk.present.mean"), 2, 0.04);
    assert_close(trial_metric(run, "desk.utilization"), 1 - exp(-2), 0.01);
    trial_end(run);
}

#define SWELL "[run]\nuntil = 40\n[signal swell]\nvalue = 9 * sin(now)^2\n"

TEST(a_restored_run_is_the_unbroken_one)
{
    const char *const times[] = {"0", "1e-7", "7.7", "39"};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        assert_survives_checkpoint(SWELL SOURCE("swell") "limit = 99\n", ON_FIBERS(NULL), times[i]);
        assert_survives_checkpoint(SWELL INTERVAL("exponential(1 / (swell * now / 1 s))"),
                                   ON_FIBERS(NULL), times[i]);
        assert_survives_checkpoint("[run]\nuntil = 40\n" DISCOURAGED, ON_FIBERS(NULL), times[i]);
    }
}

static void assert_branch_makes(const char *text, const char *change, double mean)
{
    const throng_state_image image = trial_save(text, ON_FIBERS(NULL), "20");
    const trial run = trial_restore(text, ON_FIBERS(change), image);
    assert_close(trial_metric(run, "out.count"), mean, 4 * sqrt(mean));
    trial_end(run);
    free(image.bytes);
}

TEST(a_branch_may_take_up_a_formula_or_drop_it)
{
    const double swells = 9 * (10 - (sin(80) - sin(40)) / 4);
    assert_branch_makes(SWELL SOURCE("0"), "in.rate=10 * swell", 10 * swells);
    assert_branch_makes(SWELL SOURCE("1e-9"), "in.rate=10 * swell", 10 * swells);
    assert_branch_makes(SWELL SOURCE("0 * swell"), "in.rate=10 * swell", 10 * swells);
    assert_branch_makes(SWELL SOURCE("0 * swell"), "in.rate=50", 1000);
    assert_branch_makes(SWELL SOURCE("swell / 1e9"), "swell.value=5e10", 1000);
    assert_branch_makes(SWELL INTERVAL("1e6"), "in.interval=exponential(0.1 / swell)", 10 * swells);
    assert_branch_makes(SWELL INTERVAL("exponential(1e9 / swell)"), "in.interval=0.02", 999);
    assert_branch_makes(
        "[run]\nuntil = 40\n[series gap]\npoints = 0: 1e9\n" INTERVAL("exponential(gap)"),
        "gap.points=0: 0.02", 1000);
}

TEST(what_cannot_be_followed_is_refused)
{
    expect_refusal(SWELL SOURCE("uniform(1, 2)"), "[source in] rate", "[signal]");
    expect_refusal("[run]\nuntil = 1e6\n" SOURCE("sin(now / 1 s) + abs(sin(now / 1 s))"),
                   "[source in] rate", "cancel");
    expect_refusal(SWELL INTERVAL("exponential(swell - 1)"), "[source in] interval", "negative");
    expect_refusal(SWELL SOURCE("swell") "cycle = 9\n", "[source in] cycle", "formula");
    expect_refusal(SWELL SOURCE("swell - 1"), "[source in] rate", "negative");
    expect_refusal(SWELL SOURCE("swel"), "[source in] rate", "\"swel\"");
    expect_refusal(SWELL SOURCE("1e30 + swell"), "[source in] rate", "take no time");
}

#define RAMP "[run]\nuntil = 100\n[integrator demand]\ninput = 1\n"

TEST(an_exponential_interval_follows_a_signal_that_starts_at_zero)
{
    EXPECT(RAMP INTERVAL("exponential(1 / demand)"), POISSON("out.count", 5000));
    EXPECT(RAMP INTERVAL("exponential(2) / demand"), POISSON("out.count", 2500));
    EXPECT(RAMP INTERVAL("exponential(60 / demand) ms"), POISSON("out.count", 5000 / 0.06));
    EXPECT(RAMP INTERVAL("if(demand < 50, exponential(1e6), exponential(1 / demand))"),
           POISSON("out.count", 3750));
    EXPECT(RAMP INTERVAL("exponential(1 / demand)") "first = 60\n", POISSON("out.count", 3201),
           {"out.first", 60, 0});
    EXPECT(RAMP "[signal one]\nvalue = 1\n" INTERVAL("exponential(one * 1 s^2 / now)"),
           POISSON("out.count", 5000));
}

TEST(arrivals_follow_the_clock_and_a_series_without_any_signal)
{
    EXPECT("[run]\nuntil = 100\n" INTERVAL("exponential(1 s^2 / now)"), POISSON("out.count", 5000));
    EXPECT("[run]\nuntil = 100 * pi\n" SOURCE("20 * sin(now / 1 s)^2"),
           POISSON("out.count", 1000 * M_PI));
    EXPECT("[run]\nuntil = 240\n[series gap]\npoints = 0: 1e6, 8: 0.01, 17: 1e6\nbetween = step\n"
           "cycle = 24\n" INTERVAL("exponential(gap)"),
           POISSON("out.count", 9000));
}

/* A cycle is an interval, during which the service goes on, and what is left of that service. */
TEST(a_source_that_waits_begins_a_followed_interval_once_its_item_is_in)
{
    EXPECT("[run]\nuntil = 4000\n[signal one]\nvalue = 1\n[sink out]\n[source in]\nto = desk\n"
           "interval = exponential(one)\nwhen_full = wait\n"
           "[queue desk]\ncapacity = 0\nservice = 1\nto = out\n",
           {"out.count", 4000 / (1 + exp(-1)), 130}, {"in.waiting", 0.5, 0.5});
}

static size_t warnings_of(const char *text)
{
    const trial run = trial_load(text, ON_FIBERS(NULL));
    assert_true(throng_model_review(run.model));
    const size_t count = throng_model_warning_count(run.model);
    trial_end(run);
    return count;
}

TEST(only_an_interval_that_cannot_follow_its_signal_is_warned_of)
{
    assert_int_equal(warnings_of(SWELL INTERVAL("exponential(1 / swell)")), 0);
    assert_int_equal(warnings_of(SWELL INTERVAL("uniform(0, 1 + swell)")), 1);
    assert_int_equal(warnings_of(SWELL INTERVAL("exponential(1 + swell)") "population = 3\n"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrivals_follow_a_signal_that_starts_at_zero),
        cmocka_unit_test(none_arrive_while_it_is_zero_and_a_run_without_an_end_waits_for_them),
        cmocka_unit_test(the_first_arrival_has_its_distribution),
        cmocka_unit_test(a_rate_follows_a_queue_without_any_signal),
        cmocka_unit_test(a_restored_run_is_the_unbroken_one),
        cmocka_unit_test(a_branch_may_take_up_a_formula_or_drop_it),
        cmocka_unit_test(what_cannot_be_followed_is_refused),
        cmocka_unit_test(an_exponential_interval_follows_a_signal_that_starts_at_zero),
        cmocka_unit_test(arrivals_follow_the_clock_and_a_series_without_any_signal),
        cmocka_unit_test(a_source_that_waits_begins_a_followed_interval_once_its_item_is_in),
        cmocka_unit_test(only_an_interval_that_cannot_follow_its_signal_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
