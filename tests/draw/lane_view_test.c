/* The timelines of lanes. */
#include "draw/easel.h"
#include "draw/lane_view.h"

enum { WIDTH = 301 };

static rgb colour_at(pen with, box area, size_t lane, double x, double share_of_height)
{
    const box strip = lane_view_strip(area, lane);
    cairo_surface_flush(cairo_get_target(with.cr));
    return pixel_of(cairo_get_target(with.cr),
                    (point){x, strip.y + share_of_height * strip.height});
}

TEST(steps_and_waits_lie_on_one_scale_and_differ_in_height)
{
    static throng_lane_state lanes[3] = {
        {.count = 1, .recent = {{THRONG_SPAN_STEP, 1000, 1200, .name = "salp"}}},
        {.count = 2,
         .recent = {{THRONG_SPAN_WAIT, 1150, 1200, .name = "grid row 1"},
                    {THRONG_SPAN_STEP, 1100, 1300, .name = "salp"}}}};
    const throng_keyframe frame = {.lanes = lanes, .lane_count = 3};
    const box area = {0, 0, WIDTH, lane_view_height(&frame)};
    const pen with = easel_open(WIDTH, (int)area.height);
    lane_view_draw(with, area, &frame);
    for (int x = 25; x < 300; x += 50) {
        const bool waits = x > 150 && x < 200;
        assert_int_equal(colour_at(with, area, 0, x, 0.5), x < 200 ? COLOUR_BUSY : COLOUR_RAISED);
        assert_int_equal(colour_at(with, area, 1, x, 0.5), waits     ? COLOUR_TROUBLE
                                                           : x > 100 ? COLOUR_BUSY
                                                                     : COLOUR_RAISED);
        assert_int_equal(colour_at(with, area, 1, x, 0.1), waits ? COLOUR_TROUBLE : COLOUR_RAISED);
        assert_int_equal(colour_at(with, area, 2, x, 0.5), COLOUR_RAISED);
    }
    easel_close(with);
}

TEST(time_that_a_lane_has_forgotten_is_not_shown_as_idle)
{
    static throng_lane_state lanes[2] = {
        {.count = 1, .recent = {{THRONG_SPAN_STEP, 0, 100, .name = "founders"}}},
        {.count = THRONG_RECENT_SPANS}};
    for (int i = 0; i < THRONG_RECENT_SPANS; i++)
        lanes[1].recent[i] =
            (throng_span){THRONG_SPAN_STEP, 9000 + 10 * i, 9010 + 10 * i, .name = "salp"};
    const throng_keyframe frame = {.lanes = lanes, .lane_count = 2};
    const box area = {0, 0, WIDTH, lane_view_height(&frame)};
    const pen with = easel_open(WIDTH, (int)area.height);
    lane_view_draw(with, area, &frame);
    assert_int_equal(colour_at(with, area, 0, 1, 0.5), COLOUR_RAISED);
    assert_int_equal(colour_at(with, area, 1, 1, 0.5), COLOUR_BUSY);
    easel_close(with);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_and_waits_lie_on_one_scale_and_differ_in_height),
        cmocka_unit_test(time_that_a_lane_has_forgotten_is_not_shown_as_idle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
