/* Turning and slicing a grid in the window. */
#include "screen/sitting.h"

static void await_view(sitting *at, throng_side side, int32_t slice, int32_t columns, int32_t rows)
{
    AWAIT(at,
          at->desk.keyframe->viewpoint.side == side && at->desk.keyframe->viewpoint.slice == slice);
    assert_int_equal(at->desk.keyframe->columns, columns);
    assert_int_equal(at->desk.keyframe->rows, rows);
}

TEST(keys_turn_and_slice_a_paused_grid_and_stop_at_its_ends)
{
    sitting at;
    sit_down(&at,
             "[run]\ntime_unit = day\nuntil = 9\n[grid]\nwidth = 30\nheight = 20\ndepth = 3\n"
             "[salps]",
             THRONG_FIBERS);
    type(&at, "t");
    await_view(&at, THRONG_FROM_SOUTH, 0, 30, 3);
    type(&at, "y]");
    await_view(&at, THRONG_FROM_SOUTH, 12, 30, 3);
    type(&at, "t");
    await_view(&at, THRONG_FROM_WEST, 16, 20, 3);
    type(&at, "t]]]]");
    await_view(&at, THRONG_FROM_ABOVE, 3, 30, 20);
    type(&at, "[[[[");
    await_view(&at, THRONG_FROM_ABOVE, 1, 30, 20);
    type(&at, "y");
    await_view(&at, THRONG_FROM_ABOVE, 0, 30, 20);
    stand_up(&at);
    trial_end(at.run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_turn_and_slice_a_paused_grid_and_stop_at_its_ends)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
