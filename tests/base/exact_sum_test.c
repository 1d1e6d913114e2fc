/* Sums that do not depend on the order of their terms. */
#include "base/exact_sum.h"
#include "support/testing.h"

#include <float.h>

TEST(large_terms_that_cancel_do_not_swallow_small_ones)
{
    static const double terms[] = {1e300, 0.25, -1e300, DBL_TRUE_MIN, -3, 0, -DBL_TRUE_MIN};
    enum { COUNT = sizeof terms / sizeof *terms };
    for (size_t first = 0; first < COUNT; first++) {
        exact_sum sum = {0};
        for (size_t i = 0; i < COUNT; i++)
            exact_sum_add(&sum, terms[(first + i) % COUNT]);
        assert_close(exact_sum_total(&sum), -2.75, 0);
    }
}

TEST(a_single_term_comes_back_as_it_was)
{
    static const double terms[] = {DBL_MAX, -DBL_MIN, 3 * DBL_TRUE_MIN, 0.1, -1e22};
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++) {
        exact_sum sum = {0};
        exact_sum_add(&sum, terms[i]);
        assert_close(exact_sum_total(&sum), terms[i], 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_terms_that_cancel_do_not_swallow_small_ones),
        cmocka_unit_test(a_single_term_comes_back_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
