/* Variance components: a worked table, and how often the intervals cover known values. */
#include "base/sanitizer.h"
#include "experiment/variance_components.h"
#include "support/testing.h"
#include "throng/random.h"

#include <math.h>

#ifndef TABLES
#define TABLES 200
#define ROWS 100
#endif

enum { COLUMNS = 4 };

/* Row i is i - 1, i + 1. The means have variance 55/6, and each row has 2. */
TEST(the_estimates_are_those_of_the_analysis_of_variance)
{
    double values[10][2];
    for (int i = 0; i < 10; i++) {
        values[i][0] = 1e9 + i - 1;
        values[i][1] = 1e9 + i + 1;
    }
    components found;
    assert_true(components_estimate(*values, 10, 2, &found));
    assert_close(found.mean, 1e9 + 4.5, 0);
    assert_close(found.within.value, 2, 1e-12);
    assert_close(found.between.value, 55.0 / 6 - 1, 1e-12);
    assert_close(found.total.value, 55.0 / 6 + 1, 1e-12);
    assert_close(found.share.value, 12.0 / 61, 1e-12);
}

TEST(even_rows_have_no_variance_within_and_one_uneven_row_proves_little)
{
    double values[20][3];
    for (int i = 0; i < 20; i++)
        values[i][0] = values[i][1] = values[i][2] = 0.1 * i;
    components found;
    assert_true(components_estimate(*values, 20, 3, &found));
    assert_true(found.within.high == 0 && found.share.high == 0 && found.uneven_rows == 0);
    assert_true(found.between.low > 0 && isfinite(found.between.high));

    values[7][1] += 0.01;
    assert_true(components_estimate(*values, 20, 3, &found));
    assert_true(found.uneven_rows == 1 && found.share.value < 1e-4 && found.share.high == 1);
}

TEST(a_constant_has_no_shares)
{
    const double values[10][2] = {{0}};
    components found;
    assert_true(components_estimate(*values, 10, 2, &found));
    assert_true(found.total.high == 0 && isnan(found.share.value));
}

/* These have mean 0 and variance 1. */
static double normal(throng_stream *lots)
{
    return sqrt(2 * throng_draw_exponential(lots)) * cos(2 * M_PI * throng_draw_unit(lots));
}

static double lopsided(throng_stream *lots)
{
    return throng_draw_exponential(lots) - 1;
}

static double two_valued(throng_stream *lots)
{
    return throng_draw_chance(lots, 0.2) ? 2 : -0.5;
}

static bool covers(estimate guess, double truth)
{
    return guess.low <= truth && truth <= guess.high;
}

/* With `linked`, a row's variance is in proportion to its lopsided mean, as in a queue. */
static void check_coverage(double (*draw)(throng_stream *), double between, double within,
                           bool linked)
{
    if (SANITIZED)
        skip(); /* millions of resamples, on one thread and in memory that the others use too */
    throng_stream lots = throng_stream_from(throng_key_of_name(1, "tables"));
    double covered[4] = {0}, mean_between = 0, mean_within = 0;
    for (int table = 0; table < TABLES; table++) {
        double values[ROWS][COLUMNS];
        for (int i = 0; i < ROWS; i++) {
            const double effect = draw(&lots);
            for (int k = 0; k < COLUMNS; k++)
                values[i][k] =
                    sqrt(between) * effect + sqrt(within * (linked ? effect + 1 : 1)) * draw(&lots);
        }
        components found;
        assert_true(components_estimate(*values, ROWS, COLUMNS, &found));
        covered[0] += covers(found.between, between);
        covered[1] += covers(found.within, within);
        covered[2] += covers(found.total, between + within);
        covered[3] += covers(found.share, within / (between + within));
        mean_between += found.between.value / TABLES;
        mean_within += found.within.value / TABLES;
    }
    print_message("covered: between %.3f, within %.3f, total %.3f, share %.3f\n",
                  covered[0] / TABLES, covered[1] / TABLES, covered[2] / TABLES,
                  covered[3] / TABLES);
    /* A bootstrap of so few rows falls a little short on lopsided data. */
    const double chance = 3 * sqrt(0.95 * 0.05 / TABLES);
    for (int i = 0; i < 4; i++)
        assert_close(covered[i] / TABLES, 0.95, chance + (draw == lopsided ? 0.04 : 0));
    assert_close(mean_between, between, 0.1 * (between + within));
    assert_close(mean_within, within, 0.1 * within);
}

TEST(intervals_cover_normal_components)
{
    check_coverage(normal, 3, 1, false);
}

TEST(intervals_cover_when_the_rows_do_not_differ)
{
    check_coverage(normal, 0, 1, false);
}

TEST(intervals_cover_lopsided_components)
{
    check_coverage(lopsided, 1, 2, true);
}

TEST(intervals_cover_components_of_two_values)
{
    check_coverage(two_valued, 1, 1, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_estimates_are_those_of_the_analysis_of_variance),
        cmocka_unit_test(even_rows_have_no_variance_within_and_one_uneven_row_proves_little),
        cmocka_unit_test(a_constant_has_no_shares),
        cmocka_unit_test(intervals_cover_normal_components),
        cmocka_unit_test(intervals_cover_when_the_rows_do_not_differ),
        cmocka_unit_test(intervals_cover_lopsided_components),
        cmocka_unit_test(intervals_cover_components_of_two_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
