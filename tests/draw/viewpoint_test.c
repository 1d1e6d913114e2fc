/* A grid from above, from the side and by slice: its cells, its pixels, and what a click finds. */
#include "draw/easel.h"
#include "draw/grid_camera.h"
#include "grid/maps.h"

enum { WIDTH = 8, HEIGHT = 6, DEPTH = 4 };

/* The north-west is dry, and the rest of the north is one layer deep. */
static int shelf(int x, int y)
{
    return y >= 3 ? DEPTH : x >= 2;
}

/* Two categories of one zooid each, in one column, as they land. */
static trial two_in_a_column(void)
{
    chart_floor(WIDTH, HEIGHT, shelf);
    return trial_run(
        "[grid]\nbathymetry = floor.asc\ndepth = 4\n[run]\ntime_unit = day\nuntil = 1\n"
        "[sea]\nfounder_radius = 0\n[salps A]\nfounders = 1\nlanding = 5, 4\n"
        "[salps B]\nfounders = 1\nlanding = 5, 4",
        (trial_setup){.engine = THRONG_FIBERS});
}

/* The upper one first. */
static void find_both(trial run, throng_place places[2])
{
    int found = 0;
    places[0] = places[1] = (throng_place){0};
    for (throng_place at = {5, 4, 0}; at.z < DEPTH && found < 2; at.z++)
        if (throng_grid_occupant(grid_in(run), at))
            places[found++] = at;
    assert_int_equal(found, 2);
}

static int creatures_in(const throng_keyframe *frame)
{
    int count = 0;
    for (int i = 0; i < frame->columns * frame->rows; i++)
        count += frame->looks[i] != THRONG_EMPTY;
    return count;
}

TEST(a_view_has_the_nearest_creature_and_the_share_of_land_in_each_line_of_sight)
{
    const trial run = two_in_a_column();
    throng_place at[2];
    find_both(run, at);
    throng_agent *observer = throng_observer(run.sim);
    const throng_look upper = throng_grid_look(observer, grid_in(run), at[0]);
    const throng_look lower = throng_grid_look(observer, grid_in(run), at[1]);
    assert_int_not_equal(upper, lower);

    throng_keyframe *frame = frame_from(run, THRONG_FROM_ABOVE, 0);
    assert_true(creatures_in(frame) == 1 && frame->looks[4 * WIDTH + 5] == upper);
    assert_int_equal(frame->distance[4 * WIDTH + 5], 85 * at[0].z);
    assert_true(frame->land[0] == 255 && frame->land[2] == 191 && frame->land[3 * WIDTH] == 0);
    throng_keyframe_free(frame);

    frame = frame_from(run, THRONG_FROM_ABOVE, at[1].z + 1);
    assert_true(creatures_in(frame) == 1 && frame->looks[4 * WIDTH + 5] == lower);
    assert_true(frame->land[2] == 255 && frame->ground[2] == 0 && frame->ground[3 * WIDTH] > 0);
    throng_keyframe_free(frame);

    frame = frame_from(run, THRONG_FROM_SOUTH, 0);
    assert_true(frame->columns == WIDTH && frame->rows == DEPTH && creatures_in(frame) == 2);
    assert_true(frame->looks[at[1].z * WIDTH + 5] == lower);
    assert_true(frame->land[0] == 127 && frame->land[2] == 0 && frame->land[WIDTH + 2] == 127);
    throng_keyframe_free(frame);

    frame = frame_from(run, THRONG_FROM_WEST, 5 + 1);
    assert_true(frame->columns == HEIGHT && frame->looks[at[0].z * HEIGHT + 4] == upper);
    assert_true(frame->land[0] == 0 && frame->land[HEIGHT] == 255 && frame->land[HEIGHT + 3] == 0);
    throng_keyframe_free(frame);

    frame = frame_from(run, THRONG_FROM_WEST, 4 + 1);
    assert_int_equal(creatures_in(frame), 0);
    throng_keyframe_free(frame);
    trial_end(run);
}

TEST(land_is_drawn_where_it_lies_and_a_click_finds_the_creature_that_is_shown)
{
    const trial run = two_in_a_column();
    throng_place at[2];
    find_both(run, at);
    const struct {
        throng_viewpoint viewpoint;
        throng_place clicked;
    } cases[] = {{{THRONG_FROM_ABOVE, 0}, at[0]},
                 {{THRONG_FROM_ABOVE, at[1].z + 1}, at[1]},
                 {{THRONG_FROM_SOUTH, 0}, at[1]},
                 {{THRONG_FROM_WEST, 6}, at[0]},
                 {{THRONG_FROM_WEST, 6}, at[1]}};
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 600, 400);
    const pen with = {cairo_create(image), typesetter_create()};
    grid_view view = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const throng_viewpoint from = cases[i].viewpoint;
        throng_keyframe *frame = frame_from(run, from.side, from.slice);
        assert_true(
            grid_view_draw(&view, with, (box){0, 0, 600, 400}, throng_scenery_of(run.sim), frame));
        const rgb rock = pixel_of(image, grid_camera_locate(&view, frame, (throng_place){0, 0, 3}));
        const rgb sea = pixel_of(image, grid_camera_locate(&view, frame, (throng_place){7, 5, 3}));
        assert_int_equal(rock == THRONG_LAND_COLOUR, from.side != THRONG_FROM_SOUTH);
        assert_int_not_equal(sea, THRONG_LAND_COLOUR);
        const throng_target target =
            grid_view_target(&view, frame, grid_camera_locate(&view, frame, cases[i].clicked));
        assert_int_equal(throng_find_agent(run.sim, target),
                         throng_grid_occupant(grid_in(run), cases[i].clicked));
        throng_keyframe_free(frame);
    }
    grid_view_release(&view);
    typesetter_destroy(with.type);
    cairo_destroy(with.cr);
    cairo_surface_destroy(image);
    trial_end(run);
}

#define POND                                                                                       \
    "[grid]\nbathymetry = floor.asc\ndepth = 4\n[run]\ntime_unit = day\nuntil = 3\n[salps]\n"

TEST(the_option_chooses_the_view_and_a_recording_carries_its_map)
{
    chart_floor(WIDTH, HEIGHT, shelf);
    assert_status(RUN("run", model_file(POND "founders = 0"), "--record", "run.throng"), 0);
    assert_int_equal(remove("floor.asc"), 0);
    const outcome *run = RUN("replay", "run.throng", "--view", "terminal", "--viewpoint", "West:0",
                             "--show-field", "none", "--snapshot", "side.svg");
    assert_status(run, 0);
    assert_contains(run->out, "from the west, column 0");
    assert_contains(run->out, "|^ ^ ^       |");
    assert_contains(read_file("side.svg", 1), "from the west · column 0");

    static const char *const refused[][3] = {{"--viewpoint", "below", "above, south or west"},
                                             {"--viewpoint", "above:4", "from 0 to 3"},
                                             {"--viewpoint", "south:-1", "from 0 to 5"},
                                             {"--show-field", "fod", "has: food, none"}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        run = RUN("replay", "run.throng", refused[i][0], refused[i][1]);
        assert_status(run, 2);
        assert_contains(run->err, refused[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_view_has_the_nearest_creature_and_the_share_of_land_in_each_line_of_sight),
        PROGRAM_TEST(land_is_drawn_where_it_lies_and_a_click_finds_the_creature_that_is_shown),
        PROGRAM_TEST(the_option_chooses_the_view_and_a_recording_carries_its_map)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
