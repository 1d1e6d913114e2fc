/* What is painted in a model file is just where it was painted, on every engine. */
#include "ecology/field_trial.h"

#include <string.h>

#define GRID "[grid]\nwidth = 12\nheight = 8\n"
#define DAYS(until) "[run]\ntime_unit = day\nuntil = " #until "\npace = 1 ms\n"
enum { WIDTH = 12, HEIGHT = 8 };

static const throng_engine engines[] = {THRONG_THREADS, THRONG_REALTIME, THRONG_FIBERS};
#define FOR_SETUP_OF_EACH_ENGINE                                                                   \
    for (size_t e = 0; e < 3; e++)                                                                 \
        for (trial_setup setup = {.engine = engines[e], .workers = 2}; setup.workers;              \
             setup.workers = 0)

/* A character for each location of a layer: # is land, . is empty, and else the first letter of
 * what is there. Each row ends with a space. */
static void draw(trial run, int32_t layer, char picture[(WIDTH + 1) * HEIGHT + 1])
{
    throng_set_focus(run.sim, &(throng_focus){.viewpoint = {THRONG_FROM_ABOVE, layer + 1}});
    throng_keyframe *frame = throng_keyframe_make(run.sim);
    assert_non_null(frame);
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            const throng_look look = frame->looks[y * WIDTH + x];
            const bool is_water = throng_grid_is_water(grid_in(run), (throng_place){x, y, layer});
            const char *label = look ? throng_scenery_of(run.sim)->looks[look].label : ".";
            *picture++ = *(is_water || look ? label : "#");
        }
        *picture++ = ' ';
    }
    *picture = '\0';
    throng_keyframe_free(frame);
}

static void assert_looks(const char *text, trial_setup setup, int32_t layer, const char *expected)
{
    char picture[(WIDTH + 1) * HEIGHT + 1];
    const trial run = trial_run(text, setup);
    draw(run, layer, picture);
    assert_string_equal(picture, expected);
    trial_end(run);
}

static void assert_warns(const char *text, const char *part)
{
    const trial run = trial_load(text, ON_FIBERS(NULL));
    assert_int_equal(throng_model_warning_count(run.model), 1);
    assert_contains(throng_model_warning(run.model, 0), part);
    trial_end(run);
}

TEST(later_lines_lie_over_earlier_ones)
{
    assert_looks(GRID "obstacles.y1-4 = 2-6, 9\nOBSTACLES.Y2..3 = 3 – 5 : 0,\nobstacles.y3 = 4\n"
                      "obstacles.y7 = 0,11\n" DAYS(1),
                 ON_FIBERS(NULL), 0,
                 "............ ..#####..#.. ..#...#..#.. ..#.#.#..#.. ..#####..#.. "
                 "............ ............ #..........# ");
}

TEST(an_override_takes_the_place_of_the_line_for_its_rows)
{
    assert_looks(GRID "obstacles.y0 = 0-5\n" DAYS(1), ON_FIBERS("grid.obstacles.y0=11"), 0,
                 "...........# ............ ............ ............ ............ "
                 "............ ............ ............ ");
}

TEST(obstacles_lie_over_a_map)
{
    write_map("land.asc", 2, 1, "1 0");
    const trial run = trial_run("[grid]\nland = land.asc\nwidth = 8\nobstacles.y0 = 0: 0, 7\n"
                                "obstacles.y1 = 6-7\n" DAYS(1),
                                ON_FIBERS(NULL));
    assert_int_equal(throng_grid_extent(grid_in(run))->water, 16 + 1 - 3);
    assert_true(throng_grid_is_water(grid_in(run), (throng_place){0, 0, 0}));
    trial_end(run);
}

/* A diagonal wall, one location thick, from the north to the south. */
#define WALL                                                                                       \
    "obstacles.y0 = 2\nobstacles.y1 = 3\nobstacles.y2 = 4\nobstacles.y3 = 5\nobstacles.y4 = 6\n"   \
    "obstacles.y5 = 7\nobstacles.y6 = 8\nobstacles.y7 = 9\n"

/* Each leaves a trace wherever it ends a turn, so the field remembers the whole run. */
TEST(a_painted_wall_is_never_entered_or_passed)
{
    FOR_SETUP_OF_EACH_ENGINE
    {
        const trial run =
            trial_run(GRID "occupancy = many\n" WALL DAYS(
                          60) "[field trace]\ninitial = 0\n"
                              "[species ants]\nat.y7 = 0: 40\nspeed = 3\nleaves.trace = 1\n"
                              "mean.beyond = x >= y + 2\n",
                      setup);
        double *trace = field_values(run, 0), total = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int past_wall = i % WIDTH - i / WIDTH - 2;
            assert_true(past_wall < 0 ? trace[i] > 0 : past_wall ? trace[i] == 0 : isnan(trace[i]));
            total += past_wall < 0 ? trace[i] : 0;
        }
        assert_close(total, 40 * 60, 0);
        assert_close(trial_metric(run, "ants.mean_beyond"), 0, 0);
        free(trace);
        trial_end(run);
    }
}

TEST(salps_stay_behind_a_painted_wall)
{
    FOR_SETUP_OF_EACH_ENGINE
    {
        char picture[(WIDTH + 1) * HEIGHT + 1];
        const trial run = trial_run(GRID WALL DAYS(14) "[salps]\nfounders = 0\nat.y6 = 0-3\n"
                                                       "stride = 5\nmortality = 0\n",
                                    setup);
        draw(run, 0, picture);
        assert_true(trial_metric(run, "salps.births") > 0);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = y + 2; x < WIDTH; x++)
                assert_int_equal(picture[y * (WIDTH + 1) + x], x == y + 2 ? '#' : '.');
        trial_end(run);
    }
}

/* Those at random fill all else, and come first in the file. */
TEST(painted_founders_get_their_locations_in_a_full_grid)
{
    FOR_SETUP_OF_EACH_ENGINE
    assert_looks(GRID "obstacles.y2-7 = 0-11\n" DAYS(
                     1) "[species moss]\ncount = 17\nspeed = 0\n"
                        "[species ants]\nspeed = 0\nat.y0 = 1-3\n"
                        "[stage egg]\nof = ants\n[stage queen]\nof = ants\nat.y0-1 = 11\n"
                        "[salps]\nfounders = 0\nat.y1 = 5-6\n",
                 setup, 0,
                 "meeemmmmmmmq mmmmmoommmmq ############ ############ ############ "
                 "############ ############ ############ ");
}

TEST(salps_and_vibilia_land_where_they_are_painted_among_random_obstacles)
{
    FOR_SETUP_OF_EACH_ENGINE
    {
        const trial run = trial_run(GRID DAYS(1) "[sea]\nobstacles = 1\n"
                                                 "[salps]\nat.y1-2 = 3-4\n"
                                                 "[vibilia]\nstart = 0\nat.y6 = 9\n",
                                    setup);
        assert_close(trial_metric(run, "salps.count"), 4, 0);
        assert_close(trial_metric(run, "vibilia.count"), 1, 0);
        assert_close(trial_metric(run, "carbon.imported"), 4 * 100 + 800, 0);
        for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
            const throng_place at = throng_grid_place(grid_in(run), i);
            assert_int_equal(throng_grid_occupant(grid_in(run), at) != THRONG_NOBODY,
                             (at.y >= 1 && at.y <= 2 && at.x >= 3 && at.x <= 4) ||
                                 (at.y == 6 && at.x == 9));
        }
        trial_end(run);
    }
}

/* The ants' one young is born on the only free location, which the salp is bound for. */
TEST(a_latecomer_whose_location_is_taken_lands_beside_it)
{
    assert_looks(GRID "obstacles.y0-7 = 0-11\nobstacles.y0 = 0-2: 0\n" DAYS(
                     3) "[species ants]\nat.y0 = 0\nspeed = 0\nbirth = now == 0\n"
                        "[salps]\nfounders = 0\nstart = 2\nat.y0 = 1\n",
                 ON_FIBERS(NULL), 0,
                 "aao######### ############ ############ ############ ############ "
                 "############ ############ ############ ");
}

TEST(founders_are_at_the_surface_unless_a_layer_is_named)
{
    const char *text = GRID "depth = 3\n" DAYS(1) "[species fish]\nspeed = 0\nat.y0 = 0-1\n"
                                                  "at.y0.z0 = 1: 0\nat.y0-1.z2 = 5\n";
    const char *rest = "............ ............ ............ ............ ............ "
                       "............ ";
    const char *const tops[] = {"f........... ............ ", "............ ............ ",
                                ".....f...... .....f...... "};
    for (int32_t layer = 0; layer < 3; layer++) {
        char expected[(WIDTH + 1) * HEIGHT + 1];
        snprintf(expected, sizeof expected, "%s%s", tops[layer], rest);
        assert_looks(text, ON_FIBERS(NULL), layer, expected);
    }
}

/* After a renewal too: each location has 3 mg times its amount. */
TEST(the_seas_food_is_as_painted)
{
    FOR_SETUP_OF_EACH_ENGINE
    {
        const trial run =
            trial_run(GRID "depth = 2\nobstacles.y0 = 0\n" DAYS(
                          7) "[sea]\nfood_width = 2\nfood_height = 2\nfood.y3 = 5: 0\n"
                             "food.y0.z1 = 2: 2\nfood.y0 = 0-2, 11: 0.5\n"
                             "[salps]\nfounders = 0\n",
                      setup);
        double expected[2][HEIGHT][WIDTH] = {0}, *food = field_values(run, 0);
        for (int z = 0; z < 2; z++) {
            expected[z][3][6] = expected[z][4][5] = expected[z][4][6] = expected[z][0][1] = 1;
            expected[z][0][2] = 1 + z;
            expected[z][0][11] = 0.5;
        }
        for (size_t i = 0; i < (size_t)2 * HEIGHT * WIDTH; i++) {
            const throng_place at = throng_grid_place(grid_in(run), i);
            if (at.x || at.y)
                assert_close(food[i] / food[1], expected[at.z][at.y][at.x], 1e-12);
        }
        assert_close(trial_metric(run, "carbon.supplied"), 3000 * (5.5 + 6.5), 0);
        free(food);
        trial_end(run);
    }
}

TEST(painting_the_usual_food_changes_nothing)
{
    const char *usual = GRID DAYS(30) "[salps]\n[sea]\nfood_width = 4\nfood_height = 4\n"
                                      "exhaust_level = 0.9\nfounder_radius = 1\n";
    const trial plain = trial_run(usual, ON_FIBERS(NULL));
    const trial painted = trial_run(usual, ON_FIBERS("sea.food_width=0", "sea.food.y2-5=4-7"));
    assert_true(trial_metric(plain, "sea.exhausted") > 0);
    assert_same_metrics(plain, painted);
    trial_end(plain);
    trial_end(painted);
}

TEST(a_field_ripens_as_it_is_painted)
{
    const char *text = GRID "[run]\npace = 1 ms\n[field grass]\nripe_at = 9\nregrow = 8\n"
                            "at.y0 = 0-2, 3-4: 0.5, 5-11: 0\n[species moss]\ncount = 1\n";
    const struct {
        const char *until;
        double ripe;
    } checks[] = {{"run.until=3", 3}, {"run.until=4", 5}, {"run.until=20", WIDTH * HEIGHT - 7}};
    FOR_SETUP_OF_EACH_ENGINE
    for (size_t i = 0; i < 3; i++) {
        setup.set[0] = checks[i].until;
        assert_close(trial_final_metric(text, setup, "grass.ripe"), checks[i].ripe, 0);
    }
}

TEST(a_field_of_numbers_starts_as_it_is_painted_and_others_read_that)
{
    FOR_SETUP_OF_EACH_ENGINE
    {
        const trial run = trial_run(GRID DAYS(1) "[field twice]\ninitial = 2 * dye\n"
                                                 "[field dye]\ninitial = 1\nat.y2-3 = 4-6: 2.5\n",
                                    setup);
        assert_close(field_value(run, 1, (throng_place){6, 3, 0}), 2.5, 0);
        assert_close(trial_metric(run, "dye.total"), WIDTH * HEIGHT + 6 * 1.5, 0);
        assert_close(trial_metric(run, "twice.total"), 2 * (WIDTH * HEIGHT + 6 * 1.5), 0);
        trial_end(run);
    }
}

/* At this temptation a lone defector outscores all, so it becomes 3 x 3. */
TEST(defectors_start_where_they_are_painted)
{
    FOR_SETUP_OF_EACH_ENGINE
    {
        char picture[(WIDTH + 1) * HEIGHT + 1];
        const trial run = trial_run(GRID DAYS(1) "[dilemma]\nat.y2 = 2\nat.y4 = 6: 0\n", setup);
        draw(run, 0, picture);
        assert_string_equal(picture, "cccccccccccc cnnncccccccc cndncccccccc cnnncccccccc "
                                     "cccccccccccc cccccccccccc cccccccccccc cccccccccccc ");
        assert_close(trial_metric(run, "dilemma.defectors"), 9, 0);
        trial_end(run);
    }
    assert_close(trial_final_metric(GRID DAYS(1) "[dilemma]\ndefectors = none", ON_FIBERS(NULL),
                                    "dilemma.defectors"),
                 0, 0);
}

TEST(a_painted_model_survives_a_checkpoint_and_its_paint_is_fixed)
{
    const char *text = GRID WALL DAYS(30) "[sea]\nfood.y5-7 = 0-4: 2\n[salps]\nat.y6 = 1\n"
                                          "[vibilia]\nstart = 12\nfounders = 0\nat.y7 = 2\n"
                                          "[field dye]\ndecay = 0.1\nat.y0 = 0\n"
                                          "[species ants]\nat.y0 = 8-9\n";
    assert_survives_checkpoint(text, ON_FIBERS(NULL), "10");
    const throng_state_image image = trial_save(text, ON_FIBERS(NULL), "10");
    assert_contains(trial_restore_error(text, ON_FIBERS("sea.food.y0=1"), image).message,
                    "not what it was in the saved run");
    free(image.bytes);
}

TEST(what_has_no_place_is_left_out_with_a_warning)
{
    assert_warns(GRID "obstacles.y6-9 = 3\n" DAYS(1), "model.ini:4: [grid] obstacles.y6-9");
    assert_warns(GRID DAYS(1) "[species a]\nat.y0 = 11-2000000000", "the grid ends at x = 11");
    assert_warns(GRID DAYS(1) "[species a]\nat.y0.z1 = 1", "z = 0");
    assert_warns(GRID WALL DAYS(1) "[species a]\nat.y1 = 0-5", "x = 3, y = 1 is land");
    const char *both = GRID DAYS(1) "[species a]\nat.y1 = 0-5\n[species b]\nat.y1 = 5-6";
    assert_warns(both, "x = 5, y = 1 has another founder");
    assert_close(trial_final_metric(both, ON_FIBERS(NULL), "b.count"), 1, 0);
    assert_close(trial_final_metric(both, ON_FIBERS("grid.occupancy=many"), "b.count"), 2, 0);
}

TEST(a_faulty_line_is_refused_with_its_cause)
{
    assert_refused(GRID "obstacles.12 = 3", "model.ini:4: [grid] obstacles.12: the key names no");
    assert_refused(GRID "obstacles = 3", "obstacles.y12");
    assert_refused(GRID "obstacles.y5-3 = 3", "names no rows");
    assert_refused(GRID "obstacles.y1.z0 = 3", "fill all layers");
    assert_refused(GRID "obstacles.y1 = 9-3", "\"9-3\" is neither a column");
    assert_refused(GRID "obstacles.y1 = 3 4", "\"3 4\" is neither a column");
    assert_refused(GRID "obstacles.y1 = 99999999999", "neither a column");
    assert_refused(GRID "obstacles.y1 = 3;4", ";");
    assert_refused(GRID "obstacles.y1 = 3: 2", "from 0 to 1");
    assert_refused(GRID "obstacles.y1 = 3\nobstacles.y01-1 = 4", "given twice");
    assert_refused(GRID "obstacles.y0-7 = 0-11", "cover the whole grid");
    assert_refused(GRID "[field a]\nat.y1 = 3: 0,5", "could mark decimals");
    assert_refused(GRID "[field a]\nat.y1 = 3: 2 kg", "not an amount");
    assert_refused(GRID "[field a]\nat.y1 = 3: nan", "not an amount");
    assert_refused(GRID "[field a]\nat.y1 = 3: 2", "add `initial = 0`");
    assert_refused(GRID "[field a]\nmax = 1\nat.y1 = 3: 2", "`min` or `max`");
    assert_refused(GRID "[field a]\nvalue = 1\nat.y1 = 3", "nothing else can change it");
    assert_refused(GRID "[species a]\nat.y1 = 3: 0.5", "not a whole number");
    assert_refused(GRID "[species a]\nat.y1 = 3: 2", "occupancy = many");
}

static void assert_many_refused(const char *head, const char *item, size_t count, const char *part)
{
    char *text = malloc(strlen(head) + count * strlen(item) + 1);
    assert_non_null(text);
    char *end = stpcpy(text, head);
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, item);
    assert_refused(text, part);
    free(text);
}

TEST(paint_past_a_limit_is_refused)
{
    assert_many_refused(GRID "obstacles.y0 = ", "1,", 1000001, "1,000,000 runs");
    assert_many_refused("[grid]\nwidth = 1000\nheight = 1000\nobstacles.y0-999 = ", "1-999,", 70,
                        "64 times over");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(later_lines_lie_over_earlier_ones),
        cmocka_unit_test(an_override_takes_the_place_of_the_line_for_its_rows),
        cmocka_unit_test(obstacles_lie_over_a_map),
        cmocka_unit_test(a_painted_wall_is_never_entered_or_passed),
        cmocka_unit_test(salps_stay_behind_a_painted_wall),
        cmocka_unit_test(painted_founders_get_their_locations_in_a_full_grid),
        cmocka_unit_test(salps_and_vibilia_land_where_they_are_painted_among_random_obstacles),
        cmocka_unit_test(a_latecomer_whose_location_is_taken_lands_beside_it),
        cmocka_unit_test(founders_are_at_the_surface_unless_a_layer_is_named),
        cmocka_unit_test(the_seas_food_is_as_painted),
        cmocka_unit_test(painting_the_usual_food_changes_nothing),
        cmocka_unit_test(a_field_ripens_as_it_is_painted),
        cmocka_unit_test(a_field_of_numbers_starts_as_it_is_painted_and_others_read_that),
        cmocka_unit_test(defectors_start_where_they_are_painted),
        cmocka_unit_test(a_painted_model_survives_a_checkpoint_and_its_paint_is_fixed),
        cmocka_unit_test(what_has_no_place_is_left_out_with_a_warning),
        cmocka_unit_test(a_faulty_line_is_refused_with_its_cause),
        cmocka_unit_test(paint_past_a_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
