/* Levels and tallies against sums done by hand, and against sorting. */
#include "base/statistics.h"
#include "support/testing.h"
#include "throng/random.h"

#include <math.h>
#include <stdlib.h>

TEST(a_level_is_weighted_by_time)
{
    throng_level level = {0};
    throng_level_set(&level, 2, 3);
    throng_level_set(&level, 6, 1);
    const level_summary summary = level_summarise(&level, 10); /* 0 for 2, 3 for 4, 1 for 4 */
    assert_close(summary.mean, 1.6, 1e-15);
    assert_close(summary.sd, sqrt(4 - 1.6 * 1.6), 1e-15);
    assert_close(summary.max, 3, 0);
    assert_close(summary.max_at, 2, 0);
}

TEST(a_value_that_lasts_no_time_is_no_maximum)
{
    throng_level level = {0};
    throng_level_set(&level, 1, 9);
    throng_level_set(&level, 1, 2);
    throng_level_set(&level, 5, 7);
    assert_close(level_summarise(&level, 5).max, 2, 0);
    assert_close(level_summarise(&level, 6).max, 7, 0);
}

TEST(a_huge_steady_level_has_no_spread_over_the_whole_clock)
{
    throng_level level = {0};
    throng_level_set(&level, 0, INT32_MAX);
    throng_level_set(&level, 12345, INT32_MAX);
    const level_summary summary = level_summarise(&level, INT64_MAX - 1);
    assert_close(summary.mean, INT32_MAX, 1e-6);
    assert_close(summary.sd, 0, 0);
}

TEST(a_restart_forgets_the_past_and_keeps_the_value)
{
    throng_level level = {0};
    throng_level_set(&level, 0, 50);
    throng_level_set(&level, 3, 4);
    throng_level_restart(&level, 5);
    assert_true(isnan(level_summarise(&level, 5).mean));
    const level_summary summary = level_summarise(&level, 9);
    assert_close(summary.mean, 4, 0);
    assert_close(summary.max, 4, 0);
    assert_close(summary.max_at, 5, 0);
}

TEST(a_tally_keeps_a_small_spread_about_a_large_mean)
{
    throng_tally tally = {0};
    assert_true(isnan(throng_tally_mean(&tally)));
    for (int64_t i = 1; i <= 5; i++)
        assert_true(tally_add(&tally, INT64_C(1000000000000000) + i));
    assert_close(throng_tally_mean(&tally), 1e15 + 3, 0);
    assert_close(tally_sd(&tally), sqrt(2.5), 1e-12);
    tally_restart(&tally);
}

static int ascending(const void *left, const void *right)
{
    return (*(const int64_t *)left > *(const int64_t *)right) -
           (*(const int64_t *)left < *(const int64_t *)right);
}

TEST(percentiles_are_within_one_percent_of_the_sorted_samples)
{
    enum { SAMPLES = 1000 };
    for (uint64_t seed = 0; seed < 50; seed++) {
        throng_stream stream = throng_stream_from(seed);
        throng_tally tally = {0};
        int64_t samples[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            const bool zero = throng_draw_chance(&stream, (double)seed / 60);
            samples[i] = zero ? 0 : (int64_t)exp2(throng_draw_unit(&stream) * (double)(seed + 12));
            assert_true(tally_add(&tally, samples[i]));
        }
        qsort(samples, SAMPLES, sizeof *samples, ascending);
        const int percents[] = {50, 95, 99};
        for (int i = 0; i < 3; i++) {
            const int rank = percents[i] * SAMPLES / 100;
            const double exact = (double)samples[rank - 1];
            assert_close(tally_percentile(&tally, percents[i] / 100.0), exact, exact / 100);
        }
        assert_close(tally.min, (double)samples[0], 0);
        assert_close(tally.max, (double)samples[SAMPLES - 1], 0);
        tally_restart(&tally);
    }
}

/* Samples this far apart have a bin each, so one that is miscounted moves a percentile. */
TEST(every_sample_counts_at_once_whether_or_not_the_tally_was_settled)
{
    enum { SAMPLES = 40 };
    throng_stream stream = throng_stream_from(1);
    throng_tally tally = {0};
    int64_t samples[SAMPLES];
    for (size_t count = 1; count <= SAMPLES; count++) {
        samples[count - 1] = INT64_C(1) << (count * 17 % SAMPLES + 10);
        assert_true(tally_add(&tally, samples[count - 1]));
        qsort(samples, count, sizeof *samples, ascending);
        if (throng_draw_chance(&stream, 0.2))
            tally_settle(&tally);
        for (size_t i = 0; i < count; i++)
            assert_close(tally_percentile(&tally, ((double)i + 0.5) / (double)count),
                         (double)samples[i], (double)samples[i] / 100);
    }
    tally_restart(&tally);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_is_weighted_by_time),
        cmocka_unit_test(a_value_that_lasts_no_time_is_no_maximum),
        cmocka_unit_test(a_huge_steady_level_has_no_spread_over_the_whole_clock),
        cmocka_unit_test(a_restart_forgets_the_past_and_keeps_the_value),
        cmocka_unit_test(a_tally_keeps_a_small_spread_about_a_large_mean),
        cmocka_unit_test(every_sample_counts_at_once_whether_or_not_the_tally_was_settled),
        cmocka_unit_test(percentiles_are_within_one_percent_of_the_sorted_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
