/* The distributions that C code draws from have the moments of theory. */
#include "support/testing.h"
#include "throng/draws.h"

#include <math.h>

enum { DRAWS = 100000 };

/* The mean is within 4.5 standard errors, and the variance within 6%. */
#define assert_moments(draw, mean, variance)                                                       \
    do {                                                                                           \
        double sum = 0, squares = 0;                                                               \
        for (int i = 0; i < DRAWS; i++) {                                                          \
            const double off = (draw) - (mean);                                                    \
            sum += off;                                                                            \
            squares += off * off;                                                                  \
        }                                                                                          \
        assert_close(sum / DRAWS, 0, 4.5 * sqrt((variance) / DRAWS));                              \
        assert_close(squares / DRAWS, variance, 0.06 * (variance));                                \
    } while (0)

static const double values[] = {1, 2, 6}, weights[] = {1, 0, 3};

TEST(continuous_draws_have_their_moments)
{
    throng_stream lots = throng_stream_from(1);
    assert_moments(throng_exponential(&lots, 3), 3, 9.0);
    assert_moments(throng_uniform(&lots, 2, 8), 5, 3.0);
    assert_moments(throng_erlang(&lots, 6, 4), 6, 9.0);
    assert_moments(throng_normal(&lots, -1, 2), -1, 4.0);
    assert_moments(throng_lognormal(&lots, 4, 1), 4, 1.0);
    assert_moments(throng_gamma(&lots, 5, 2.5), 5, 10.0);
    assert_moments(throng_weibull(&lots, 2, 2), sqrt(M_PI), 4 - M_PI);
    assert_moments(throng_triangular(&lots, 0, 3, 6), 3, 1.5);
    assert_moments(throng_beta(&lots, 2, 3), 0.4, 0.04);
}

TEST(discrete_and_tabled_draws_have_their_moments)
{
    throng_stream lots = throng_stream_from(2);
    assert_moments(throng_integer(&lots, 1, 6), 3.5, 35.0 / 12);
    assert_moments(throng_bernoulli(&lots, 0.2), 0.2, 0.16);
    assert_moments(throng_poisson(&lots, 7), 7, 7.0);
    assert_moments(throng_discrete(&lots, values, weights, 3), 4.75, 75.0 / 16);
    assert_moments(throng_discrete(&lots, NULL, weights, 3), 1.5, 0.75);
    assert_moments(throng_empirical(&lots, values, 3), 3, 14.0 / 3);
    /* Half is even on 1 to 2, and half on 2 to 6. */
    assert_moments(throng_empirical_continuous(&lots, values, 3), 2.75, 59.0 / 6 - 2.75 * 2.75);
}

TEST(a_parameter_out_of_range_gives_no_number)
{
    throng_stream lots = throng_stream_from(3);
    assert_true(isnan(throng_exponential(&lots, -1)));
    assert_true(isnan(throng_uniform(&lots, 2, 1)));
    assert_true(isnan(throng_normal(&lots, INFINITY, 1)));
    assert_true(isnan(throng_triangular(&lots, 0, 7, 6)));
    assert_true(isnan(throng_bernoulli(&lots, 1.5)));
    assert_true(isnan(throng_discrete(&lots, NULL, (const double[]){1, -1}, 2)));
    assert_true(isnan(throng_empirical(&lots, values, 0)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(continuous_draws_have_their_moments),
        cmocka_unit_test(discrete_and_tabled_draws_have_their_moments),
        cmocka_unit_test(a_parameter_out_of_range_gives_no_number)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
