/* Salps and Vibilia in layers and among land. */
#include "ecology/salps_trial.h"
#include "grid/maps.h"

#define DAYS "[run]\ntime_unit = day\n"
#define COLUMN(layers)                                                                             \
    "[grid]\nwidth = 1\nheight = 1\nlayer_thickness = 10 m\ndepth = " #layers "\n" DAYS            \
    "[sea]\n" PLENTY
#define LASTING "mortality = 0\nrespiration = 0\ngenerations = 0\noozooid_lifespan = 1000\n"
#define SHELF "[grid]\nbathymetry = floor.asc\ndepth = 4\n" DAYS "until = 45\n"

TEST(a_zooid_swims_to_its_preferred_depth_at_its_speed_and_stops_at_the_bottom)
{
    static const char model[] = COLUMN(10) "[salps]\nfounders = 1\n" LASTING
                                           "preferred_depth = if(age < 20 day, -5 m, 1 km)\n"
                                           "vertical_speed = 20 m/day";
    static const double depths[] = {5, 25, 45, 65, 85, 95, 95};
    for (int i = 0; i < 7; i++)
        assert_close(metric_after(model, 19 + i, FIBERS(), "salps.depth"), depths[i], 0);
}

TEST(a_speed_below_a_layer_a_day_is_right_on_average)
{
    static const char model[] =
        "[grid]\nwidth = 60\nheight = 60\ndepth = 30\nlayer_thickness = 10 m\n" DAYS
        "[sea]\nfounder_radius = 30\n[salps]\nfounders = 400\n" LASTING
        "preferred_depth = depth + 100 m\nvertical_speed = 2.5 m/day";
    /* In a day a quarter go down a layer, but for the thirtieth that are at the bottom. */
    const double sunk = metric_after(model, 1, FIBERS(), "salps.depth") -
                        metric_after(model, 0, FIBERS(), "salps.depth");
    assert_close(sunk, 2.5 * 29 / 30, 4 * 10 * sqrt(0.25 * 0.75 / 400));
}

TEST(those_that_want_one_layer_stack_up_beside_it)
{
    assert_close(metric_after(COLUMN(8) "[salps]\nfounders = 3\npreferred_depth = 0 m\n" LASTING, 3,
                              FIBERS(), "salps.depth"),
                 15, 0);
}

TEST(wanderers_do_not_drift_up_or_down)
{
    static const char model[] = "[grid]\nwidth = 41\nheight = 41\ndepth = 5\n" DAYS
                                "[sea]\nturn = 1\n[salps]\nfounders = 1000\n" LASTING;
    /* Even over five layers of 1 m, they have a variance of 2. */
    assert_close(metric_after(model, 40, FIBERS(), "salps.depth"), 2.5, 4 * sqrt(2.0 / 1000));
}

TEST(a_preferred_depth_can_follow_the_light_and_the_stage)
{
    static const char model[] =
        COLUMN(10) "[field light]\nvalue = exp(-depth / 20 m)\n[salps]\nfounders = 1\n" LASTING
                   "preferred_depth = if(oozooid and not chain and now > 2 day, "
                   "depth + 20 m * ln(here.light / 0.1), 0 m)";
    /* A tenth of the light is left at 46 m. */
    assert_close(metric_after(model, 2, FIBERS(), "salps.depth"), 5, 0);
    assert_close(metric_after(model, 5, FIBERS(), "salps.depth"), 45, 0);
}

TEST(vibilia_hunt_across_layers_as_far_as_they_see)
{
    static const char model[] =
        COLUMN(9) "turn = 0\n[salps]\nfounders = 1\n" LASTING "preferred_depth = 90 m\n"
                  "[vibilia]\nfounders = 1\nstart = 5\nmortality = 0\n"
                  "preferred_depth = 0 m";
    const trial near = run_through(model, 6, FIBERS(.set = {"vibilia.search_radius=8"}));
    assert_metric(near, "vibilia.attacks", 1);
    assert_metric(near, "vibilia.depth", 85);
    trial_end(near);
    const trial far = run_through(model, 6, FIBERS(.set = {"vibilia.search_radius=7"}));
    assert_metric(far, "vibilia.attacks", 0);
    assert_metric(far, "vibilia.depth", 5);
    trial_end(far);
}

TEST(a_newborn_is_as_likely_in_any_neighbour_of_three_dimensions)
{
    static const char model[] =
        "[grid]\nwidth = 300\nheight = 300\ndepth = 3\n" DAYS "[sea]\n" PLENTY
        "food_width = 300\nfood_height = 300\nfounder_radius = 140\n"
        "[salps]\n" ONE_FOUNDER "preferred_depth = 0 m";
    const trial run = run_through(model, 9, FIBERS(.set = {"salps.founders=900"}));
    assert_metric(run, "salps.chains", 900);
    /* At the surface, 9 of the 17 neighbours are a layer down. */
    const double below = 2 * (trial_metric(run, "salps.depth") - 0.5);
    assert_close(below, 9.0 / 17, 4 * 0.5 / sqrt(900));
    trial_end(run);
}

/* A diagonal wall, one location thick, parts two seas with an uneven floor. */
static int parted(int x, int y)
{
    return x == y ? 0 : 1 + (x / 3 + y / 2) % 4;
}

TEST(a_bloom_never_gets_onto_land_or_past_a_wall)
{
    static const char model[] =
        SHELF "[current]\neast = -3 m/day\n[sea]\nfounder_radius = 3\nplace_radius = 5\n"
              "[salps]\nstride = 6\nlanding = 13, 4\nchain_cost = 300\n"
              "[vibilia]\nfounders = 3\nlanding = 13, 4\nstart = 10";
    chart_floor(18, 18, parted);
    for (throng_engine engine = THRONG_THREADS; engine <= THRONG_FIBERS; engine++) {
        const trial run =
            trial_run(model, (trial_setup){engine, .set = {"run.pace=1 ms", "run.until=30"}});
        assert_true(trial_metric(run, "salps.births") > 0);
        double found = 0;
        for (size_t i = 0; i < throng_grid_extent(grid_in(run))->locations; i++) {
            const throng_place at = throng_grid_place(grid_in(run), i);
            if (throng_grid_occupant(grid_in(run), at) == THRONG_NOBODY)
                continue;
            assert_true(at.x > at.y && at.z < parted(at.x, at.y));
            found++;
        }
        assert_true(found > 0);
        assert_metric(run, "carbon.imbalance", 0);
        trial_end(run);
    }
}

TEST(a_deep_sea_is_the_same_on_any_workers_and_after_a_checkpoint)
{
    static const char model[] =
        SHELF "[current]\neast = 1.5 m/day\n[sea]\nfounder_radius = 60\n"
              "[salps]\nfounders = 5000\nfecundation = no\n"
              "preferred_depth = if(chain, 1 m, 3 m) + normal(0 m, 1 m)\n"
              "[vibilia]\nfounders = 200\nstart = 4\njumps = 3\nsearch_radius = 4";
    chart_floor(120, 120, parted);
    const trial one = trial_run(model, FIBERS(.set = {"run.until=14"}));
    const trial three = trial_run(model, (trial_setup){THRONG_FIBERS, 3, .set = {"run.until=14"}});
    assert_true(trial_metric(one, "vibilia.attacks") > 100);
    assert_same_metrics(one, three);
    trial_end(one);
    trial_end(three);
    assert_survives_checkpoint(model, FIBERS(.set = {"run.until=14", "salps.founders=500"}), "8");
}

TEST(what_cannot_work_is_refused)
{
    static const char *const cases[][2] = {
        {SHELF "[sea]\nfounder_radius = 0\n[salps]", "there is only land within founder_radius"},
        {SHELF "[salps]\nlanding = 18, 2", "from 0, 0 to 17, 17"},
        {SHELF "[salps]\nvertical_speed = 1", "add preferred_depth"},
        {SHELF "[salps]\npreferred_depth = if(chian, 1, 2)", "did you mean \"chain\""},
        {SHELF "[dilemma]", "remove depth, land, bathymetry and obstacles"}};
    chart_floor(18, 18, parted);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(trial_error(cases[i][0], FIBERS()).message, cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zooid_swims_to_its_preferred_depth_at_its_speed_and_stops_at_the_bottom),
        cmocka_unit_test(a_speed_below_a_layer_a_day_is_right_on_average),
        cmocka_unit_test(those_that_want_one_layer_stack_up_beside_it),
        cmocka_unit_test(wanderers_do_not_drift_up_or_down),
        cmocka_unit_test(a_preferred_depth_can_follow_the_light_and_the_stage),
        cmocka_unit_test(vibilia_hunt_across_layers_as_far_as_they_see),
        cmocka_unit_test(a_newborn_is_as_likely_in_any_neighbour_of_three_dimensions),
        PROGRAM_TEST(a_bloom_never_gets_onto_land_or_past_a_wall),
        PROGRAM_TEST(a_deep_sea_is_the_same_on_any_workers_and_after_a_checkpoint),
        PROGRAM_TEST(what_cannot_work_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
