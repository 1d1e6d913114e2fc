/* Items' colours and shapes, as readers with and without colour blindness see them. */
#include "draw/item_styles.h"
#include "draw/vision.h"
#include "support/testing.h"

#include <math.h>

TEST(the_first_seven_classes_differ_plainly_in_colour_for_every_reader)
{
    for (size_t vision = 0; vision < COUNT_OF(visions); vision++) {
        for (uint32_t i = 0; i < 7; i++)
            for (uint32_t k = 0; k < i; k++)
                assert_true(seen_apart(item_class_token(i).colour, item_class_token(k).colour,
                                       vision) > 20);
    }
}

TEST(no_two_classes_share_both_colour_and_shape)
{
    for (uint32_t a = 0; a < ITEM_CLASSES; a++) {
        for (uint32_t b = 0; b < a; b++) {
            const token one = item_class_token(a), other = item_class_token(b);
            assert_true(one.colour != other.colour || one.shape != other.shape);
        }
    }
}

TEST(the_scale_grows_lighter_for_every_reader)
{
    for (size_t vision = 0; vision < COUNT_OF(visions); vision++)
        for (int step = 0; step < 10; step++)
            assert_true(seen_as(item_scale_colour((step + 1) / 10.0), vision).of[0] >
                        seen_as(item_scale_colour(step / 10.0), vision).of[0]);
}

TEST(a_value_that_is_not_a_small_whole_number_turns_classes_into_a_scale)
{
    const throng_scenery scenery = {.attributes = {"weight"}, .attribute_count = 1};
    item_styles styles;
    assert_true(item_styles_make(&styles, &scenery));
    item_styles_choose(&styles, COLOUR_BY_ATTRIBUTE, 0);
    const throng_tag two = {.attributes = {2}}, more = {.attributes = {2.5F}},
                     unset = {.attributes = {NAN}, .pack = 6};
    assert_int_equal(item_token(&styles, &two).colour, item_class_token(2).colour);
    assert_int_equal(item_token(&styles, &more).colour, item_scale_colour(1));
    assert_int_equal(item_token(&styles, &two).colour, item_scale_colour(0));
    assert_int_equal(item_token(&styles, &unset).colour, item_unknown_token().colour);
    assert_int_equal(item_token(&styles, &unset).shape, TOKEN_PARCEL);
    item_styles_release(&styles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_seven_classes_differ_plainly_in_colour_for_every_reader),
        cmocka_unit_test(no_two_classes_share_both_colour_and_shape),
        cmocka_unit_test(the_scale_grows_lighter_for_every_reader),
        cmocka_unit_test(a_value_that_is_not_a_small_whole_number_turns_classes_into_a_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
