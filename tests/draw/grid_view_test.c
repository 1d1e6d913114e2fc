/* The map: what is framed, and the colours of its pixels. */
#include "draw/easel.h"
#include "draw/grid_view.h"
#include "draw/raster.h"
#include "throng/sim.h"

enum { DISC = 1, ROCK = 2, DISC_COLOUR = 0xffc040, ROCK_COLOUR = 0x808080 };

typedef struct {
    throng_sim *sim;
    const throng_scenery *scenery;
    throng_keyframe *frame;
} world;

static world world_of(int32_t width, int32_t height)
{
    const throng_sim_def def = throng_sim_defaults();
    throng_error error = {0};
    throng_sim *sim = throng_sim_create(&def, &error);
    assert_non_null(sim);
    throng_scenery_set_grid(sim, width, height);
    throng_scenery_add_look(sim, (throng_look_def){"disc", DISC_COLOUR, THRONG_SHAPE_DISC, 'o'});
    throng_scenery_add_look(sim, (throng_look_def){"rock", ROCK_COLOUR, THRONG_SHAPE_BLOCK, '#'});
    throng_keyframe *frame = throng_keyframe_make(sim);
    assert_non_null(frame);
    return (world){sim, throng_scenery_of(sim), frame};
}

static void world_end(world here)
{
    throng_keyframe_free(here.frame);
    throng_sim_destroy(here.sim);
}

static void cover(world here, region part, throng_look look, uint8_t shade)
{
    for (int32_t y = part.y; y < part.y + part.rows; y++) {
        for (int32_t x = part.x; x < part.x + part.columns; x++) {
            throng_paint_look(here.frame, (throng_place){x, y, 0}, look);
            throng_paint_ground(here.frame, (throng_place){x, y, 0}, shade);
        }
    }
}

static bool holds(region outer, region inner)
{
    return outer.x <= inner.x && outer.y <= inner.y &&
           outer.x + outer.columns >= inner.x + inner.columns &&
           outer.y + outer.rows >= inner.y + inner.rows;
}

static rgb colour_at(const grid_view *view, pen with, double x, double y)
{
    const double cell = view->map.width / view->shown.columns;
    return pixel_of(cairo_get_target(with.cr),
                    (point){view->map.x + (x + 0.5 - view->shown.x) * cell,
                            view->map.y + (y + 0.5 - view->shown.y) * cell});
}

TEST(the_frame_follows_a_crowd_but_not_strays_or_rocks_and_never_swings_back)
{
    const world here = world_of(316, 224);
    const region food = {98, 67, 120, 90}, crowd = {20, 100, 30, 30};
    cover(here, food, THRONG_EMPTY, 255);
    const region first = framing_follow((region){0}, here.scenery, here.frame);
    assert_true(holds(first, food) && first.columns < 150);

    cover(here, (region){140, 100, 20, 20}, DISC, 1);
    cover(here, (region){0, 0, 5, 5}, DISC, 0);
    cover(here, (region){0, 200, 316, 24}, ROCK, 0);
    assert_true(holds(first, framing_follow(first, here.scenery, here.frame)));

    cover(here, crowd, DISC, 0);
    const region wider = framing_follow(first, here.scenery, here.frame);
    assert_true(holds(wider, first) && holds(wider, (region){35, 100, 15, 30}));
    cover(here, crowd, THRONG_EMPTY, 0);
    assert_true(holds(framing_follow(wider, here.scenery, here.frame), wider));
    world_end(here);
}

TEST(large_locations_show_shapes_on_their_ground)
{
    const world here = world_of(20, 10);
    cover(here, (region){0, 0, 20, 10}, THRONG_EMPTY, 255);
    cover(here, (region){0, 0, 1, 1}, DISC, 1);
    cover(here, (region){19, 9, 1, 1}, ROCK, 255);
    cover(here, (region){5, 5, 1, 1}, THRONG_MAX_LOOKS, 255); /* a claim, which has no look */
    const pen with = easel_open(600, 400);
    grid_view view = {0};
    assert_true(grid_view_draw(&view, with, (box){0, 0, 600, 400}, here.scenery, here.frame));
    assert_int_equal(colour_at(&view, with, 0, 0), DISC_COLOUR);
    assert_int_equal(colour_at(&view, with, 0.45, 0.45), ground_colour(1));
    assert_int_equal(colour_at(&view, with, 19.45, 9.45), ROCK_COLOUR);
    assert_int_equal(colour_at(&view, with, 5, 5), ground_colour(255));
    grid_view_release(&view);
    easel_close(with);
    world_end(here);
}

TEST(small_locations_show_density)
{
    const world here = world_of(1200, 600);
    cover(here, (region){0, 0, 400, 600}, DISC, 0);
    for (int32_t x = 400; x < 800; x += 4)
        cover(here, (region){x, 0, 1, 600}, DISC, 0);
    const pen with = easel_open(300, 200);
    grid_view view = {0};
    assert_true(grid_view_draw(&view, with, (box){0, 0, 300, 200}, here.scenery, here.frame));
    assert_int_equal(colour_at(&view, with, 200, 300), DISC_COLOUR);
    assert_in_range(colour_at(&view, with, 600, 300) >> 16, 0x40, 0x80);
    assert_int_equal(colour_at(&view, with, 1000, 300), ground_colour(0));
    grid_view_release(&view);
    easel_close(with);
    world_end(here);
}

TEST(char_mode_keeps_glyphs_legible_and_a_click_finds_their_location)
{
    const world here = world_of(301, 301);
    cover(here, (region){150, 150, 1, 1}, DISC, 0);
    const pen with = easel_open(400, 324);
    grid_view view = {.options.characters = true};
    assert_true(grid_view_draw(&view, with, (box){0, 0, 400, 324}, here.scenery, here.frame));
    assert_true(view.options.cell >= 12);
    grid_view_zoom(&view, box_centre(view.map), 4);
    assert_true(grid_view_draw(&view, with, (box){0, 0, 400, 324}, here.scenery, here.frame));

    /* An "o" has a hole, where a disc has none. */
    const point middle = box_centre(view.map);
    const box cell = {middle.x - 26, middle.y - 26, 52, 52};
    assert_true(pixels_in(cairo_get_target(with.cr), cell, DISC_COLOUR) > 300);
    assert_int_equal(pixel_of(cairo_get_target(with.cr), middle), ground_colour(0));
    const throng_target target =
        grid_view_target(&view, here.frame, (point){middle.x + 52, middle.y});
    assert_true(target.place.x == 151 && target.place.y == 150);
    grid_view_release(&view);
    easel_close(with);
    world_end(here);
}

TEST(grids_of_any_shape_are_drawn)
{
    const int32_t sizes[][2] = {{1, 1}, {1, 100000}, {100000, 1}, {3, 2}};
    const pen with = easel_open(300, 200);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const world here = world_of(sizes[i][0], sizes[i][1]);
        cover(here, (region){0, 0, sizes[i][0], sizes[i][1]}, ROCK, 0);
        grid_view view = {0};
        canvas_fill(with.cr, (box){0, 0, 300, 200}, 0);
        assert_true(grid_view_draw(&view, with, (box){0, 0, 300, 200}, here.scenery, here.frame));
        assert_int_equal(pixel_of(cairo_get_target(with.cr), box_centre(view.map)), ROCK_COLOUR);
        grid_view_release(&view);
        world_end(here);
    }
    easel_close(with);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_follows_a_crowd_but_not_strays_or_rocks_and_never_swings_back),
        cmocka_unit_test(large_locations_show_shapes_on_their_ground),
        cmocka_unit_test(small_locations_show_density),
        cmocka_unit_test(char_mode_keeps_glyphs_legible_and_a_click_finds_their_location),
        cmocka_unit_test(grids_of_any_shape_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
