/* Draws against their distributions, and the independence of related streams. */
#include "support/testing.h"
#include "throng/random.h"

#include <math.h>

enum { DRAWS = 2000000, BINS = 200 };

/* Five standard deviations of a chi-square statistic on equally likely bins. */
static void assert_uniform(const long *counts, long total)
{
    const double expected = (double)total / BINS;
    double chi_square = 0;
    for (int i = 0; i < BINS; i++)
        chi_square += pow((double)counts[i] - expected, 2) / expected;
    assert_close(chi_square, BINS - 1, 5 * sqrt(2 * (BINS - 1)));
}

TEST(exponential_draws_fit_the_density_and_its_tail)
{
    throng_stream stream = throng_stream_from(throng_key_of_name(1, "x"));
    long counts[BINS] = {0};
    long in_tail = 0;
    double tail_excess = 0;
    for (int i = 0; i < DRAWS; i++) {
        const double x = throng_draw_exponential(&stream);
        counts[(int)(-expm1(-x) * BINS)]++;
        in_tail += x > 8;
        tail_excess += fmax(x - 8, 0);
    }
    assert_uniform(counts, DRAWS);
    const double expected = DRAWS * exp(-8);
    assert_close((double)in_tail, expected, 5 * sqrt(expected));
    assert_close(tail_excess / (double)in_tail, 1, 5 / sqrt(expected));
}

TEST(bounded_draws_are_uniform)
{
    throng_stream stream = throng_stream_from(0);
    long counts[BINS] = {0};
    for (int i = 0; i < DRAWS; i++)
        counts[throng_draw_below(&stream, BINS)]++;
    assert_uniform(counts, DRAWS);
}

TEST(first_draws_of_siblings_are_independent_of_each_other_and_the_parent)
{
    long counts[BINS] = {0};
    for (uint64_t family = 0; family < DRAWS / 4; family++) {
        const throng_key key = throng_key_of_name(family, "parent");
        throng_stream parent = throng_stream_from(key);
        throng_stream elder = throng_stream_from(throng_key_of_child(key, 0));
        throng_stream younger = throng_stream_from(throng_key_of_child(key, 1));
        counts[throng_draw_below(&parent, 8) * 25 + throng_draw_below(&elder, 5) * 5 +
               throng_draw_below(&younger, 5)]++;
    }
    assert_uniform(counts, DRAWS / 4);
}

TEST(a_longer_name_is_no_child_of_a_shorter_one)
{
    for (uint64_t rank = 0; rank < 300; rank++)
        assert_true(throng_key_of_child(throng_key_of_name(1, "sheep"), rank) !=
                    throng_key_of_name(1, "sheep2"));
}

TEST(certain_and_impossible_chances_are_exact)
{
    throng_stream stream = throng_stream_from(7);
    for (int i = 0; i < 10000; i++) {
        assert_true(throng_draw_chance(&stream, 1));
        assert_false(throng_draw_chance(&stream, 0));
        assert_true(throng_draw_odds(&stream, throng_odds_of(1)));
        assert_false(throng_draw_odds(&stream, throng_odds_of(0)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exponential_draws_fit_the_density_and_its_tail),
        cmocka_unit_test(bounded_draws_are_uniform),
        cmocka_unit_test(first_draws_of_siblings_are_independent_of_each_other_and_the_parent),
        cmocka_unit_test(a_longer_name_is_no_child_of_a_shorter_one),
        cmocka_unit_test(certain_and_impossible_chances_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
