/* How members of a species move, against the theory of random walks. */
#include "support/trial.h"

#include <math.h>
#include <stdio.h>

#define OPEN_SEA "[grid]\nwidth = 201\nheight = 201\noccupancy = many\n"
#define COAST "[grid]\nland = config/coast.png\n"
#define WALKERS 10000
/* Released in the middle of the open sea. */
#define RELEASE                                                                                    \
    "[species fish]\ncount = 10000\nwhere = x == 100 and y == 100 and layer == 0\n"                \
    "mean.east = x - 100\nmean.south = y - 100\nmean.spread = (x - 100)^2\n"

static const trial_setup on_fibers = {.engine = THRONG_FIBERS};

/* Five standard errors of a mean over the walkers. */
static double allowance(double variance)
{
    return 5 * sqrt(variance / WALKERS) + 1e-9;
}

TEST(walkers_spread_by_three_quarters_a_step_and_do_not_drift)
{
    static const struct {
        const char *speed;
        double steps;
    } cases[] = {{"fish.speed=1", 16},
                 {"fish.speed=0", 0},
                 {"fish.speed=3", 48},
                 {"fish.speed=0.25", 4},
                 {"fish.speed=age < 6", 6}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const trial run = trial_run("[run]\nuntil = 16\n" OPEN_SEA RELEASE,
                                    (trial_setup){THRONG_FIBERS, .set = {cases[i].speed}});
        const double variance = 0.75 * cases[i].steps;
        assert_close(trial_metric(run, "fish.mean_east"), 0, allowance(variance));
        assert_close(trial_metric(run, "fish.mean_south"), 0, allowance(variance));
        assert_close(trial_metric(run, "fish.mean_spread"), variance,
                     allowance(3 * variance * variance));
        trial_end(run);
    }
}

TEST(walkers_in_a_box_settle_as_the_number_of_neighbours_says)
{
    /* Of 26 neighbours, 26, 17 and 11 are within the walls, in the middle, on a side and in a
     * corner. The surface and the bottom make no difference. */
    const trial run =
        trial_run("[run]\nuntil = 50\n[grid]\nwidth = 3\nheight = 3\ndepth = 4\noccupancy = many\n"
                  "[species fish]\ncount = 10000\nwhere = x + y + layer == 0\nmean.x = x\n"
                  "mean.y = y\nmean.top = layer == 0\nmean.middle = x == 1 and y == 1\n",
                  on_fibers);
    assert_close(trial_metric(run, "fish.mean_x"), 1, allowance(2.0 / 3));
    assert_close(trial_metric(run, "fish.mean_y"), 1, allowance(2.0 / 3));
    assert_close(trial_metric(run, "fish.mean_depth"), 2, allowance(1.25));
    assert_close(trial_metric(run, "fish.mean_top"), 0.25, allowance(0.25 * 0.75));
    assert_close(trial_metric(run, "fish.mean_middle"), 26.0 / (26 + 4 * 17 + 4 * 11),
                 allowance(0.16));
    trial_end(run);
}

static double share_of_water_on_shore(trial run)
{
    const throng_grid *grid = throng_grid_of(throng_model_find(run.model, "fish"));
    double shore = 0;
    throng_place neighbours[THRONG_MAX_NEIGHBOURS];
    for (size_t i = 0; i < throng_grid_extent(grid)->locations; i++) {
        const throng_place place = throng_grid_place(grid, i);
        shore += throng_grid_is_water(grid, place) &&
                 throng_grid_neighbours(grid, place, neighbours) < THRONG_HEADINGS;
    }
    return shore / (double)throng_grid_extent(grid)->water;
}

static double share_of_fish_on_shore(trial run)
{
    const throng_grid *grid = throng_grid_of(throng_model_find(run.model, "fish"));
    double shore = 0;
    throng_place neighbours[THRONG_MAX_NEIGHBOURS];
    throng_traced fish;
    assert_true(throng_traced_at(run.sim, 0, &fish));
    throng_agent *self = throng_observer(run.sim);
    throng_cursor cursor = {0};
    for (throng_handle each; (each = throng_next_agent(self, fish.kind, &cursor));)
        shore += throng_grid_neighbours(grid, *throng_place_of(self, each), neighbours) <
                 THRONG_HEADINGS;
    return shore / trial_metric(run, "fish.count");
}

TEST(walkers_neither_gather_on_a_shore_nor_shun_it)
{
    const trial run = trial_run("[run]\nuntil = 20\n" COAST "edges = wrap\noccupancy = many\n"
                                "[species fish]\ncount = 40000\n",
                                on_fibers);
    const double share = share_of_water_on_shore(run);
    assert_true(share > 0.05);
    assert_close(share_of_fish_on_shore(run), share, allowance(share * (1 - share) / 4));
    trial_end(run);
}

TEST(no_way_of_moving_leads_onto_land)
{
    static const char model[] =
        "[run]\nuntil = 25\n" COAST "depth = 3\n[current]\nwest = 2.5 m/s\nsouth = 0.3 m/s\n"
        "[species fish]\ncount = 300\nspeed = 3\ntoward = -x\nbias = 0.5\njump = 0.05\n"
        "birth = 0.04\nlitter = 2\nmortality.aground = depth > bottom\nmean.x = x\n";
    static const char *const variants[][2] = {{"grid.occupancy=one"},
                                              {"grid.occupancy=many", "fish.dispersal=6"},
                                              {"fish.dispersal=6", "fish.depth=50 m"},
                                              {"grid.edges=wrap", "fish.away=x"}};
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        const trial run =
            trial_run(model, (trial_setup){THRONG_FIBERS, .set = {variants[i][0], variants[i][1]}});
        assert_close(trial_metric(run, "fish.deaths_aground"), 0, 0);
        assert_true(trial_metric(run, "fish.births") > 100);
        assert_true(trial_metric(run, "fish.mean_x") < 50); /* they do press on the coast */
        trial_end(run);
    }
}

TEST(a_biased_walk_advances_by_its_bias_in_each_step)
{
    static const struct {
        const char *set[2];
        double east, south;
    } cases[] = {{{"fish.toward=x", "fish.bias=1"}, 10, 0},
                 {{"fish.toward=x", "fish.bias=0.3"}, 3, 0},
                 {{"fish.toward=(x - y) * 1 mg/m^3", "fish.sight=4"}, 10, -10},
                 {{"fish.away=y", "fish.toward=y"}, 0, -10},
                 {{"fish.toward=-abs(x - 104) - abs(y - 98)", "fish.speed=2"}, 4, -2},
                 {{"fish.toward=x > 150", "fish.sight=3"}, 0, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const trial run =
            trial_run("[run]\nuntil = 10\n" OPEN_SEA RELEASE,
                      (trial_setup){THRONG_FIBERS, .set = {cases[i].set[0], cases[i].set[1]}});
        assert_close(trial_metric(run, "fish.mean_east"), cases[i].east, allowance(10));
        assert_close(trial_metric(run, "fish.mean_south"), cases[i].south, allowance(10));
        trial_end(run);
    }
}

#define CHASE                                                                                      \
    "[grid]\nwidth = 40\nheight = 40\nedges = wrap\noccupancy = many\n"                            \
    "[species hare]\ncount = 1\nwhere = x == 3 and y == 20\nspeed = 0\nmean.x = x\n"               \
    "[species fox]\ncount = 1\nwhere = x == 37 and y == 22\ntoward = hare\nsight = 6\n"            \
    "eats = hare\ngain = 1\n"

TEST(a_hunter_reaches_prey_in_sight_in_as_many_steps_as_it_is_away)
{
    const trial run = trial_run("[run]\nuntil = 9\n" CHASE, on_fibers);
    assert_close(trial_metric(run, "hare.steps"), 6, 0); /* across the edge of the torus */
    assert_close(trial_metric(run, "hare.deaths_eaten"), 1, 0);
    trial_end(run);
}

TEST(prey_that_flees_as_fast_is_never_caught)
{
    const trial run = trial_run(
        "[run]\nuntil = 300\n" CHASE,
        (trial_setup){THRONG_FIBERS, .set = {"hare.speed=1", "hare.away=fox", "hare.sight=3"}});
    assert_close(trial_metric(run, "hare.count"), 1, 0);
    trial_end(run);
}

TEST(a_grazer_that_looks_finds_ripe_grass_in_every_turn)
{
    const trial run =
        trial_run("[run]\nuntil = 30\n[grid]\nwidth = 30\nheight = 1\n[field grass]\n"
                  "[species cow]\ncount = 1\nwhere = x == 0\ntoward = grass and x > 0\n"
                  "eats = grass\ngain = 1\n",
                  on_fibers);
    assert_close(trial_metric(run, "cow.mean_energy"), 29, 0);
    trial_end(run);
}

TEST(migrants_reach_their_depth_at_their_rate_of_climb)
{
    static const char model[] =
        "[grid]\nwidth = 30\nheight = 30\ndepth = 20\nlayer_thickness = 10 m\n"
        "[species krill]\ncount = 5\nwhere = layer == 0\nclimb = 30 m\n"
        "depth = if(now < 10 s, 155 m, 25 m)\n";
    static const struct {
        const char *until;
        double depth;
    } cases[] = {
        {"run.until=2", 65}, {"run.until=10", 155}, {"run.until=12", 95}, {"run.until=20", 25}};
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const trial run = trial_run(
            model, (trial_setup){THRONG_FIBERS, .set = {cases[i / 2].until,
                                                        i % 2 ? "grid.occupancy=many" : NULL}});
        assert_close(trial_metric(run, "krill.mean_depth"), cases[i / 2].depth, 1e-9);
        trial_end(run);
    }
}

TEST(hourly_turns_show_a_daily_migration)
{
    static const char model[] =
        "[run]\ntime_unit = h\n[grid]\nwidth = 9\nheight = 9\ndepth = 40\nlayer_thickness = 10 m\n"
        "occupancy = many\n[species krill]\ncount = 5\nclimb = 100 m\n"
        "depth = if(mod(now, 24 h) < 12 h, 305 m, 25 m)\n";
    static const char *const ends[] = {"run.until=9", "run.until=21", "run.until=33",
                                       "run.until=45"};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        const trial run = trial_run(model, (trial_setup){THRONG_FIBERS, .set = {ends[i]}});
        assert_close(trial_metric(run, "krill.mean_depth"), i % 2 ? 25 : 305, 1e-9);
        trial_end(run);
    }
}

TEST(a_current_carries_those_that_drift)
{
    static const char model[] =
        "[run]\nuntil = 20\n" OPEN_SEA "[current]\neast = 1.5 m/s\nnorth = 0.25 m/s\n" RELEASE;
    for (int share = 0; share <= 2; share++) {
        char drift[32];
        snprintf(drift, sizeof drift, "fish.drift=%d/2", share);
        const trial run = trial_run(model, (trial_setup){THRONG_FIBERS, .set = {drift}});
        assert_close(trial_metric(run, "fish.mean_east"), 15 * share, allowance(35));
        assert_close(trial_metric(run, "fish.mean_south"), -2.5 * share, allowance(20));
        trial_end(run);
    }
}

TEST(a_jump_lands_anywhere_with_equal_chances)
{
    const trial run = trial_run("[run]\nuntil = 1\n" OPEN_SEA RELEASE "jump = 1\n", on_fibers);
    const double variance = (201.0 * 201 - 1) / 12;
    assert_close(trial_metric(run, "fish.jumps"), WALKERS, 0);
    assert_close(trial_metric(run, "fish.mean_east"), 0, allowance(variance));
    assert_close(trial_metric(run, "fish.mean_spread"), variance,
                 allowance(0.8 * variance * variance));
    trial_end(run);
}

TEST(founders_stand_as_densely_as_where_says)
{
    /* With weights 0 to 3, the mean of x is (1 + 4 + 9) / 6. */
    const trial many =
        trial_run("[run]\nuntil = 1\n[grid]\nwidth = 4\nheight = 9\noccupancy = many\n"
                  "[species moss]\ncount = 10000\nspeed = 0\nwhere = x\nmean.x = x\n",
                  on_fibers);
    assert_close(trial_metric(many, "moss.mean_x"), 14.0 / 6, allowance(5.0 / 9));
    trial_end(many);

    /* They fill all that has any weight, however little. */
    const trial one = trial_run("[run]\nuntil = 1\n[grid]\nwidth = 20\nheight = 9\n[species moss]\n"
                                "count = 90\nspeed = 0\nwhere = (x < 10) * 1e-9^x\nmean.x = x\n",
                                on_fibers);
    assert_close(trial_metric(one, "moss.mean_x"), 4.5, 0);
    trial_end(one);
}

TEST(seeds_fall_evenly_within_their_dispersal)
{
    const trial run = trial_run(
        "[run]\nuntil = 1\n" OPEN_SEA RELEASE "speed = 0\nbirth = 1\ndispersal = 3\n", on_fibers);
    /* Half are parents. Over -3 to 3, the square has a mean of 4 and a variance of 12. */
    assert_close(2 * trial_metric(run, "fish.mean_spread"), 4, allowance(12));
    assert_close(2 * trial_metric(run, "fish.mean_south"), 0, allowance(4));
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walkers_spread_by_three_quarters_a_step_and_do_not_drift),
        cmocka_unit_test(walkers_in_a_box_settle_as_the_number_of_neighbours_says),
        cmocka_unit_test(walkers_neither_gather_on_a_shore_nor_shun_it),
        cmocka_unit_test(no_way_of_moving_leads_onto_land),
        cmocka_unit_test(a_biased_walk_advances_by_its_bias_in_each_step),
        cmocka_unit_test(a_hunter_reaches_prey_in_sight_in_as_many_steps_as_it_is_away),
        cmocka_unit_test(prey_that_flees_as_fast_is_never_caught),
        cmocka_unit_test(a_grazer_that_looks_finds_ripe_grass_in_every_turn),
        cmocka_unit_test(migrants_reach_their_depth_at_their_rate_of_climb),
        cmocka_unit_test(hourly_turns_show_a_daily_migration),
        cmocka_unit_test(a_current_carries_those_that_drift),
        cmocka_unit_test(a_jump_lands_anywhere_with_equal_chances),
        cmocka_unit_test(founders_stand_as_densely_as_where_says),
        cmocka_unit_test(seeds_fall_evenly_within_their_dispersal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
