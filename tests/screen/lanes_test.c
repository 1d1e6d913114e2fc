/* What the window shows of a metered run. */
#include "draw/raster.h"
#include "screen/sitting.h"

static const char meadow[] = "[run]\nuntil = 3\npace = 1 ms\n[grid]\nwidth = 16\nheight = 16\n"
                             "[species ant]\ncount = 20\n";

TEST(a_metered_run_opens_with_its_lanes_and_its_heat_map)
{
    const trial run = trial_load(meadow, (trial_setup){.locking.grain = THRONG_PER_GRID});
    assert_true(throng_meter_locks(run.sim, THRONG_HEAT_OF_ACQUISITIONS));
    sitting at;
    sit_down_to(&at, run);
    assert_int_equal(at.desk.open, PANEL_LANES);
    type(&at, " ");
    AWAIT(&at, at.desk.keyframe->final);
    next_frame(&at);
    assert_true(pixels_in(at.artist.still, scene_box(at.desk.run->picture, SCENE_MAP),
                          shade_colour(255, true)) > 10000);
    box timelines = at.artist.layout.drawer;
    box_cut_top(&timelines, 100, 0); /* the title and the key */
    assert_true(pixels_in(at.artist.still, timelines, COLOUR_BUSY) > 0);
    type(&at, "u");
    assert_int_equal(at.desk.open, PANEL_NONE);
    stand_up(&at);
    trial_end(at.run);
}

TEST(another_run_has_no_such_panel)
{
    sitting at;
    sit_down(&at, meadow, THRONG_THREADS);
    type(&at, "u");
    assert_int_equal(at.desk.open, PANEL_NONE);
    stand_up(&at);
    trial_end(at.run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_metered_run_opens_with_its_lanes_and_its_heat_map),
        cmocka_unit_test(another_run_has_no_such_panel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
