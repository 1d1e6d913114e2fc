/* Numbers in CSV cells, against the C library's own printing and reading. */
#include "experiment/csv_cells.h"
#include "support/testing.h"
#include "throng/random.h"

#include <math.h>
#include <stdlib.h>

static void assert_written_as_by_printf(double value)
{
    char expected[32], found[64] = "";
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(expected, sizeof expected, "%.*g", digits, value);
        if (strtod(expected, NULL) == value)
            break;
    }
    FILE *file = fmemopen(found, sizeof found, "w");
    csv_put_number(file, value);
    fclose(file);
    assert_string_equal(found, expected);
}

TEST(a_fraction_has_the_fewest_digits_that_read_back)
{
    throng_stream stream = throng_stream_from(1);
    for (int i = 0; i < 20000; i++) {
        const double scale = pow(10, i % 22 - 6);
        assert_written_as_by_printf((throng_draw_unit(&stream) - 0.5) * scale);
        assert_written_as_by_printf((double)throng_draw_below(&stream, 1000) / 1000 + i);
    }
}

TEST(so_have_the_neighbours_of_powers)
{
    for (int power = -20; power < 49; power++) {
        const double values[] = {ldexp(1, power), pow(10, power % 15), ldexp(1, power) + 0.125};
        for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
            assert_written_as_by_printf(values[i]);
            assert_written_as_by_printf(nextafter(values[i], 0));
            assert_written_as_by_printf(nextafter(values[i], INFINITY));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fraction_has_the_fewest_digits_that_read_back),
        cmocka_unit_test(so_have_the_neighbours_of_powers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
