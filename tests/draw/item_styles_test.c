/* Items' colours and shapes, as readers with and without colour blindness see them. */
#include "draw/item_styles.h"
#include "support/testing.h"

#include <math.h>

/* On linear red, green and blue: full vision, then Machado's protanopia, deuteranopia and
 * tritanopia. */
static const double visions[][3][3] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                       {{0.152286, 1.052583, -0.204868},
                                        {0.114503, 0.786281, 0.099216},
                                        {-0.003882, -0.048116, 1.051998}},
                                       {{0.367322, 0.860646, -0.227968},
                                        {0.280085, 0.672501, 0.047413},
                                        {-0.011820, 0.042940, 0.968881}},
                                       {{1.255528, -0.076749, -0.178779},
                                        {-0.078411, 0.930809, 0.147602},
                                        {0.004733, 0.691367, 0.303900}}};
/* From sRGB to XYZ, as shares of white. */
static const double to_xyz[3][3] = {
    {0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}};

typedef struct {
    double of[3];
} triple;

static triple transformed(const double matrix[3][3], triple in)
{
    triple out;
    for (int i = 0; i < 3; i++)
        out.of[i] = fmax(0, fmin(1, matrix[i][0] * in.of[0] + matrix[i][1] * in.of[1] +
                                        matrix[i][2] * in.of[2]));
    return out;
}

/* In CIELAB, for colours that are not near black. */
static triple seen_as(rgb colour, size_t vision)
{
    triple linear;
    for (int i = 0; i < 3; i++)
        linear.of[i] = pow(((colour >> (16 - 8 * i) & 0xff) / 255.0 + 0.055) / 1.055, 2.4);
    const triple xyz = transformed(to_xyz, transformed(visions[vision], linear));
    const double x = cbrt(xyz.of[0]), y = cbrt(xyz.of[1]), z = cbrt(xyz.of[2]);
    return (triple){{116 * y - 16, 500 * (x - y), 200 * (y - z)}};
}

TEST(the_first_seven_classes_differ_plainly_in_colour_for_every_reader)
{
    for (size_t vision = 0; vision < COUNT_OF(visions); vision++) {
        for (uint32_t i = 0; i < 7; i++) {
            for (uint32_t k = 0; k < i; k++) {
                const triple a = seen_as(item_class_token(i).colour, vision),
                             b = seen_as(item_class_token(k).colour, vision);
                assert_true(hypot(a.of[0] - b.of[0], hypot(a.of[1] - b.of[1], a.of[2] - b.of[2])) >
                            20);
            }
        }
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
