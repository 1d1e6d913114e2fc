/* Student's t against closed forms, printed tables and numerical integration. */
#include "experiment/student.h"
#include "support/testing.h"

#include <math.h>

TEST(one_and_two_degrees_have_closed_forms)
{
    for (int percent = 1; percent < 100; percent++) {
        const double p = percent / 100.0, a = 2 * p - 1;
        assert_true(fabs(student_quantile(p, 1) - tan(M_PI * (p - 0.5))) < 1e-11);
        assert_true(fabs(student_quantile(p, 2) - a * sqrt(2 / (1 - a * a))) < 1e-12);
    }
    assert_true(isnan(student_quantile(0.975, 0)));
}

/* Simpson's rule over the density, from 0. */
static double mass_up_to(double t, double n)
{
    enum { STRIPS = 4000 };
    int sign = 0;
    double sum = 0;
    for (int i = 0; i <= STRIPS; i++) {
        const double x = t * i / STRIPS, weight = i % STRIPS == 0 ? 1 : 2 + 2 * (i % 2);
        sum += weight * exp(-(n + 1) / 2 * log1p(x * x / n));
    }
    return sum * t / STRIPS / 3 * exp(lgamma_r((n + 1) / 2, &sign) - lgamma_r(n / 2, &sign)) /
           sqrt(n * M_PI);
}

TEST(quantiles_hold_their_share_of_the_density)
{
    const size_t degrees[] = {3, 4, 5, 9, 30, 99, 499, 500, 501, 10000};
    for (size_t i = 0; i < sizeof degrees / sizeof *degrees; i++) {
        const double n = (double)degrees[i];
        assert_true(fabs(mass_up_to(student_quantile(0.975, degrees[i]), n) - 0.475) < 1e-10);
        assert_true(fabs(mass_up_to(student_quantile(0.6, degrees[i]), n) - 0.1) < 1e-10);
    }
}

TEST(one_to_five_give_the_textbook_interval)
{
    moments sample = {0};
    for (int value = 1; value <= 5; value++)
        moments_add(&sample, value);
    moments_add(&sample, NAN);
    const mean_interval found = moments_interval(&sample);
    assert_int_equal(found.n, 5);
    assert_true(found.mean == 3 && found.sd == sqrt(2.5));
    assert_true(fabs(found.ci95 - 1.963243) < 5e-7);
}

TEST(small_samples_claim_no_interval_and_large_offsets_lose_none)
{
    moments sample = {0};
    assert_true(isnan(moments_interval(&sample).mean));
    moments_add(&sample, 1e15);
    assert_true(moments_interval(&sample).mean == 1e15 && isnan(moments_interval(&sample).ci95));
    moments_add(&sample, 1e15 + 1);
    moments_add(&sample, 1e15 + 2);
    assert_true(moments_interval(&sample).sd == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_and_two_degrees_have_closed_forms),
        cmocka_unit_test(quantiles_hold_their_share_of_the_density),
        cmocka_unit_test(one_to_five_give_the_textbook_interval),
        cmocka_unit_test(small_samples_claim_no_interval_and_large_offsets_lose_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
