/* Text and numerals. */
#include "draw/easel.h"
#include "draw/numerals.h"

#include <math.h>

TEST(any_name_stays_within_its_box)
{
    static const char *const names[] = {
        "a_station_with_a_name_that_is_far_too_long_for_its_box",
        "<b>&amp; \"quoted\" 'twice' </b><i>and never closed",
        "очередь_у_самой_дальней_кассы_магазина",
        "窓口の待ち行列窓口の待ち行列窓口の待ち行列",
        "طابور_الانتظار_عند_الشباك_البعيد_جدا",
        "two\nlines\n\xff\xfe and bytes that are no text at all",
    };
    const box page = {0, 0, 300, 100}, line = {100, 38, 100, 24};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const pen with = easel_open(300, 100);
        const double width =
            text_draw(with, line, (text_style){FONT_BODY, COLOUR_TEXT, ALIGN_CENTRE}, names[i]);
        assert_true(width > 70 && width <= 101);

        cairo_surface_t *image = cairo_get_target(with.cr);
        const int inked = 300 * 100 - pixels_in(image, page, 0);
        assert_true(inked > 50);
        assert_int_equal(104 * 24 - pixels_in(image, box_inset(line, -2, 0), 0), inked);
        easel_close(with);
    }
}

TEST(markup_is_shown_and_not_obeyed)
{
    const pen with = easel_open(1, 1);
    assert_true(text_width(with, FONT_BODY, "<b>x</b>") > 4 * text_width(with, FONT_BODY, "x"));
    easel_close(with);
}

TEST(letters_join_where_their_script_joins_them)
{
    const pen with = easel_open(1, 1);
    assert_true(text_width(with, FONT_TITLE, "ببب") < 2 * text_width(with, FONT_TITLE, "ب"));
    assert_close(text_width(with, FONT_TITLE, ""), 0, 0);
    easel_close(with);
}

TEST(numerals_are_grouped_and_rounded)
{
    assert_string_equal(numeral_full(2860412).text, "2,860,412");
    assert_string_equal(numeral_full(-1000).text, "-1,000");
    assert_string_equal(numeral_full(0.031415).text, "0.0314");
    assert_string_equal(numeral_full(NAN).text, "–");
    assert_string_equal(numeral_full(1e300).text, "1e+300");
    assert_string_equal(numeral_fixed(1234.56, 1).text, "1,234.6");
    assert_string_equal(numeral_brief(9999).text, "9,999");
    assert_string_equal(numeral_brief(12500).text, "12.5k");
    assert_string_equal(numeral_brief(999999).text, "1M");
    assert_string_equal(unit_after(120, "day").text, "days");
    assert_string_equal(unit_after(1, "day").text, "day");
    assert_string_equal(unit_after(120, "min").text, "min");
}

TEST(steps_are_one_two_or_five)
{
    assert_close(numeral_step(0.11), 0.2, 1e-12);
    assert_close(numeral_step(20), 20, 1e-12);
    assert_close(numeral_step(201), 500, 1e-12);
    assert_close(numeral_step(5001), 10000, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_name_stays_within_its_box),
        cmocka_unit_test(markup_is_shown_and_not_obeyed),
        cmocka_unit_test(letters_join_where_their_script_joins_them),
        cmocka_unit_test(numerals_are_grouped_and_rounded),
        cmocka_unit_test(steps_are_one_two_or_five),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
