/* Numbers in the summary read well, and rounding hides nothing that matters. */
#include "cli/figure.h"

#include "support/testing.h"

#include <math.h>

#define assert_reads(made, expected) assert_string_equal((made).text, (expected))

TEST(whole_numbers_are_given_in_full)
{
    assert_reads(figure_of(0), "0");
    assert_reads(figure_of(999), "999");
    assert_reads(figure_of(-123456), "-123,456");
    assert_reads(figure_of(2900000), "2,900,000");
}

TEST(other_numbers_get_four_digits)
{
    assert_reads(figure_of(2.03456), "2.035");
    assert_reads(figure_of(999.97), "1,000");
    assert_reads(figure_of(12345.6), "12,346");
    assert_reads(figure_of(1e300), "1e+300");
    assert_reads(figure_of(NAN), "-");
}

TEST(a_column_keeps_its_decimals_unless_they_hide_the_value)
{
    assert_reads(figure_to_decimals(1234.5, 2), "1,234.50");
    assert_reads(figure_to_decimals(0, 1), "0.0");
    assert_reads(figure_to_decimals(0.004, 2), "0.004");
    assert_reads(figure_to_decimals(NAN, 2), "-");
}

TEST(a_share_never_rounds_to_none_or_all)
{
    assert_reads(figure_of_share(0), "0%");
    assert_reads(figure_of_share(0.00002), "0.002%");
    assert_reads(figure_of_share(0.8012), "80.1%");
    assert_reads(figure_of_share(0.9999999), "99.99%");
    assert_reads(figure_of_share(1), "100%");
}

TEST(only_words_take_a_plural)
{
    const throng_sim_def days = {.time_unit = "day"}, minutes = {.time_unit = "min"};
    assert_reads(figure_with_unit(&days, 1, 1), "1 day");
    assert_reads(figure_with_unit(&days, 120, 1), "120 days");
    assert_reads(figure_with_unit(&days, 3, -1), "3/day");
    assert_reads(figure_with_unit(&minutes, 3, 1), "3 min");
}

TEST(wall_time_suits_its_size)
{
    assert_reads(figure_of_wall(0.00042), "0.4 ms");
    assert_reads(figure_of_wall(0.9999), "1 s");
    assert_reads(figure_of_wall(119.7), "2 min 0 s");
    assert_reads(figure_of_wall(7500), "2 h 5 min");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_numbers_are_given_in_full),
        cmocka_unit_test(other_numbers_get_four_digits),
        cmocka_unit_test(a_column_keeps_its_decimals_unless_they_hide_the_value),
        cmocka_unit_test(a_share_never_rounds_to_none_or_all),
        cmocka_unit_test(only_words_take_a_plural),
        cmocka_unit_test(wall_time_suits_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
