/* Graphs for print, read back from their pixels. */
#include "draw/easel.h"
#include "draw/plate.h"
#include "draw/vision.h"

enum { WIDTH = 540, HEIGHT = 340, BLUE = 0x0072b2 };

static pen drawn(const graph *shown)
{
    const pen with = easel_open(WIDTH, HEIGHT);
    const box page = {0, 0, WIDTH, HEIGHT};
    canvas_fill(with.cr, page, INK_PAPER);
    graph_draw(with, page, shown, graph_extent(shown, (extent){INFINITY, -INFINITY}));
    return with;
}

/* The heights of the blue bars, from the left. */
static size_t measure_bars(cairo_surface_t *image, int *heights)
{
    size_t count = 0;
    for (int x = 0, before = 0; x < WIDTH; x++) {
        const int height = pixels_in(image, (box){x, 0, 1, HEIGHT}, BLUE);
        if (height && !before)
            heights[count++] = height;
        before = height;
    }
    return count;
}

TEST(bars_are_as_tall_as_their_values)
{
    const graph_point points[] = {
        {0, 10, NAN, NAN}, {1, 40, NAN, NAN}, {2, 20, NAN, NAN}, {3, 0, NAN, NAN}};
    const pen with =
        drawn(&(graph){.form = GRAPH_BARS, .lines = &(graph_line){"", points, 4}, .line_count = 1});
    int heights[WIDTH] = {0};
    assert_int_equal(measure_bars(cairo_get_target(with.cr), heights), 3);
    assert_true(heights[1] > HEIGHT / 2);
    assert_close(heights[0], heights[1] / 4.0, 2);
    assert_close(heights[2], heights[1] / 2.0, 2);
    easel_close(with);
}

TEST(a_graph_without_data_or_without_spread_is_drawn)
{
    static const double values[] = {NAN, 0, 7, -1e300, 1e-300};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        for (graph_form form = GRAPH_CURVES; form <= GRAPH_HEAT; form++) {
            const graph_point only = {0, values[i], values[i], values[i]};
            const pen with = drawn(&(graph){.form = form,
                                            .value_label = "v",
                                            .lines = &(graph_line){"a", &only, 1},
                                            .line_count = 1,
                                            .marks = &(graph_mark){0, "m"},
                                            .mark_count = 1});
            assert_true(pixels_in(cairo_get_target(with.cr), (box){0, 0, WIDTH, HEIGHT},
                                  INK_PAPER) < WIDTH * HEIGHT);
            easel_close(with);
        }
    }
}

TEST(dichromats_tell_the_first_four_lines_apart_by_colour_alone)
{
    rgb colours[4];
    const pen with = easel_open(40, 20);
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        graph_draw_sample(with.cr, (box){0, 0, 40, 20}, &(graph){.form = GRAPH_DOTS}, i);
        colours[i] = pixel_of(cairo_get_target(with.cr), (point){20, 10});
        for (size_t k = 0; k < i; k++)
            for (size_t vision = 0; vision <= 2; vision++)
                assert_true(seen_apart(colours[i], colours[k], vision) > 20);
    }
    easel_close(with);
}

TEST(a_heat_map_darkens_with_its_values_in_every_vision)
{
    enum { CELLS = 8 };
    graph_point points[CELLS];
    for (size_t i = 0; i < CELLS; i++)
        points[i] = (graph_point){(double)i, (double)i, NAN, NAN};
    const pen with = easel_open(10 * CELLS, 10);
    heat_map_draw_cells(
        with, (box){0, 0, 10 * CELLS, 10},
        &(graph){.lines = &(graph_line){"", points, CELLS}, .line_count = 1, .mark_count = CELLS},
        (extent){0, CELLS - 1});
    cairo_surface_t *image = cairo_get_target(with.cr);
    for (int x = 15; x < 10 * CELLS; x += 10)
        for (size_t vision = 0; vision < COUNT_OF(visions); vision++)
            assert_true(seen_as(pixel_of(image, (point){x, 5}), vision).of[0] + 4 <
                        seen_as(pixel_of(image, (point){x - 10, 5}), vision).of[0]);
    easel_close(with);
}

TEST(curves_that_would_tangle_get_a_panel_each)
{
    graph_point smooth[100], rough[100];
    for (int i = 0; i < 100; i++) {
        smooth[i] = (graph_point){i, i, NAN, NAN};
        rough[i] = (graph_point){i, i % 2, NAN, NAN};
    }
    const graph_line lines[] = {
        {"a", smooth, 100}, {"b", smooth, 100}, {"c", rough, 100}, {"d", rough, 100}};
    assert_int_equal(plate_of_curves((graph){.lines = lines, .line_count = 2}).count, 1);
    const plate split = plate_of_curves((graph){.lines = lines + 2, .line_count = 2});
    assert_int_equal(split.count, 2);
    assert_string_equal(split.panels[1].title, "d");
}

TEST(a_mean_is_rounded_to_its_error)
{
    assert_string_equal(numeral_within(3, 1.963243).text, "3.0");
    assert_string_equal(numeral_within(1234.567, 0.0312).text, "1,234.567");
    assert_string_equal(numeral_within(1234.567, 250).text, "1,235");
    assert_string_equal(numeral_within(-0.001, 0.5).text, "0.00");
    assert_string_equal(numeral_within(0.123456, NAN).text, "0.1235");
    assert_string_equal(numeral_within(NAN, NAN).text, "–");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bars_are_as_tall_as_their_values),
        cmocka_unit_test(a_graph_without_data_or_without_spread_is_drawn),
        cmocka_unit_test(dichromats_tell_the_first_four_lines_apart_by_colour_alone),
        cmocka_unit_test(a_heat_map_darkens_with_its_values_in_every_vision),
        cmocka_unit_test(curves_that_would_tangle_get_a_panel_each),
        cmocka_unit_test(a_mean_is_rounded_to_its_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
