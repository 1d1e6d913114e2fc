/* Batch means and MSER-5, against the theory of the M/M/1 queue and against sums done by hand. */
#include "experiment/batch_means.h"
#include "support/trial.h"

#include <math.h>

/* A load of 0.5: the mean wait and the mean length are both 0.5. */
#define MM1                                                                                        \
    "[source door]\ninterval = exponential(1)\nto = desk\n"                                        \
    "[queue desk]\nservice = exponential(0.5)\nto = exit\n[sink exit]\n"

typedef struct {
    trial run;
    batch_means study;
} studied;

static void study_run(studied *made, trial_setup setup)
{
    throng_error error = {0};
    made->run = trial_load(MM1, setup);
    assert_true(batch_means_start(&made->study, made->run.sim, &error));
    assert_int_not_equal(throng_run(made->run.sim)->stop, THRONG_STOP_FAILED);
    batch_means_conclude(&made->study);
}

static void study_end(studied *made)
{
    batch_means_free(&made->study);
    trial_end(made->run);
}

static batch_estimate estimate_of(const studied *made, const char *name)
{
    throng_metric metric;
    assert_true(throng_metric_find(made->run.sim, name, &metric));
    size_t at = 0;
    while (!throng_metric_same(made->study.estimates.items[at].metric, metric))
        assert_true(++at < made->study.estimates.count);
    return made->study.estimates.items[at];
}

static trial_setup seeded(uint64_t seed, const char *one, const char *other)
{
    return (trial_setup){.engine = THRONG_FIBERS, .workers = 1, .seed = seed, .set = {one, other}};
}

/* Of 200, a true 95% covers from 181 to 197 with a chance of 99.5%. */
TEST(intervals_cover_the_true_means_of_an_mm1_queue)
{
    enum { RUNS = 200 };
    static const struct {
        const char *name;
        double truth;
    } averages[] = {{"desk.wait.mean", 0.5},
                    {"desk.length.mean", 0.5},
                    {"desk.utilization", 0.5},
                    {"exit.time.mean", 1},
                    {"exit.throughput", 1}};
    int covered[COUNT_OF(averages)] = {0};
    for (uint64_t seed = 1; seed <= RUNS; seed++) {
        studied made;
        study_run(&made, seeded(seed, "run.until=15000", "run.warmup=100"));
        for (size_t i = 0; i < COUNT_OF(averages); i++) {
            const batch_estimate found = estimate_of(&made, averages[i].name);
            covered[i] += fabs(found.mean - averages[i].truth) <= found.interval.ci95;
        }
        study_end(&made);
    }
    for (size_t i = 0; i < COUNT_OF(averages); i++)
        assert_in_range(covered[i], 181, 197);
}

/* Departures are a Poisson stream, so their rate over a time T has the variance 1 / T. */
TEST(a_run_without_a_set_end_gets_the_width_that_theory_gives)
{
    enum { RUNS = 20 };
    double squares = 0;
    for (uint64_t seed = 1; seed <= RUNS; seed++) {
        studied made;
        study_run(&made, seeded(seed, "run.until_exits=10000", NULL));
        squares += pow(estimate_of(&made, "exit.throughput").interval.ci95 / 2.093024, 2);
        study_end(&made);
    }
    assert_close(sqrt(squares / RUNS), 0.01, 0.0012);
}

TEST(short_batches_get_no_interval)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        studied made;
        study_run(&made, seeded(seed, "run.until=3000", "desk.service=exponential(0.9)"));
        const batch_interval found = estimate_of(&made, "desk.length.mean").interval;
        assert_int_equal(found.verdict, BATCHES_TOO_SHORT);
        assert_true(isnan(found.ci95));
        assert_contains(batch_means_on_length(&made.study).text, "too short");
        assert_int_equal(estimate_of(&made, "door.lost_fraction").interval.verdict,
                         BATCHES_ALL_EQUAL);
        study_end(&made);
    }
}

/* 1,000 items drain at 2 - 1 a time unit; that time has a standard deviation of 55. The rule
 * also cuts any large excursion that happens to follow. */
TEST(the_suggested_warm_up_outlasts_a_backlog)
{
    studied made;
    int close = 0;
    for (uint64_t seed = 1; seed <= 15; seed++) {
        study_run(&made, seeded(seed, "run.until=20000", "desk.initial=1000"));
        assert_int_equal(made.study.warmed, WARMUP_LONGER);
        assert_true(made.study.warmup > 800);
        close += made.study.warmup <= 1300;
        assert_contains(batch_means_on_warmup(&made.study).text, "--set run.warmup=");
        study_end(&made);
    }
    assert_in_range(close, 8, 15);

    trial_setup cured = seeded(1, "run.until=20000", "desk.initial=1000");
    cured.set[2] = "run.warmup=1500";
    study_run(&made, cured);
    assert_int_equal(made.study.warmed, WARMUP_ENOUGH);
    assert_close(made.study.warmup, 1500, 0);
    study_end(&made);
}

TEST(an_overloaded_queue_never_settles)
{
    studied made;
    study_run(&made, seeded(1, "run.until=5000", "desk.service=exponential(2)"));
    assert_int_equal(made.study.warmed, WARMUP_NEVER_ENDS);
    assert_true(isnan(made.study.warmup));
    study_end(&made);
}

/* Batches of 4 and 6 in turn have the variance 20 / 19, under a zigzag that hides them. */
TEST(the_half_width_is_students)
{
    double slices[STEADY_FEWEST_SLICES];
    for (size_t i = 0; i < COUNT_OF(slices); i++)
        slices[i] = (i / 32 % 2 ? 6 : 4) + (i / 4 % 2 ? 3 : -3) + (i % 2 ? 9 : -9);
    assert_close(steady_interval(slices, COUNT_OF(slices)).ci95, 2.093024 / sqrt(19), 1e-6);
    assert_int_equal(steady_interval(slices, 100).verdict, BATCHES_TOO_SHORT);

    for (size_t i = 0; i < COUNT_OF(slices); i++)
        slices[i] = i % 200 == 7;
    assert_int_equal(steady_interval(slices, COUNT_OF(slices)).verdict, BATCHES_TOO_SHORT);
}

TEST(mser_cuts_just_the_transient)
{
    double slices[STEADY_FEWEST_SLICES];
    for (size_t i = 0; i < COUNT_OF(slices); i++)
        slices[i] = (double)(i % 2) + (i < 35 ? 10 : 0);
    assert_int_equal(steady_warmup(slices, COUNT_OF(slices)), 35);
}

TEST(runs_that_only_just_pass_still_cover)
{
    int given = 0, covering = 0;
    for (uint64_t seed = 1; seed <= 600; seed++) {
        studied made;
        study_run(&made, seeded(seed, "run.until=700", NULL));
        const batch_estimate found = estimate_of(&made, "desk.wait.mean");
        given += found.interval.verdict == BATCHES_LONG_ENOUGH;
        covering += fabs(found.mean - 0.5) <= found.interval.ci95;
        study_end(&made);
    }
    assert_in_range(given, 60, 300);
    assert_true(covering >= 0.88 * given);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_cover_the_true_means_of_an_mm1_queue),
        cmocka_unit_test(a_run_without_a_set_end_gets_the_width_that_theory_gives),
        cmocka_unit_test(short_batches_get_no_interval),
        cmocka_unit_test(the_suggested_warm_up_outlasts_a_backlog),
        cmocka_unit_test(an_overloaded_queue_never_settles),
        cmocka_unit_test(the_half_width_is_students),
        cmocka_unit_test(mser_cuts_just_the_transient),
        cmocka_unit_test(runs_that_only_just_pass_still_cover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
