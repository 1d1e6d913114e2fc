/* Creatures in a current: their mean drift, their spread, the coast, and the workers. */
#include "ecology/field_trial.h"

/* Floats, which do not swim, start anywhere in the north-western 100 x 100 of 10 layers. */
#define FLOATS                                                                                     \
    "[run]\nuntil = 20\n[grid]\nwidth = 300\nheight = 200\ndepth = 10\n[species floats]\ncount = " \
    "3000\nspeed = 0\nwhere = x < 100 and y < 100\n"                                               \
    "mean.x = x\nmean.y = y\nmean.z = layer\n"
#define MANY "grid.occupancy=many"

typedef struct {
    double east, south, down;
} shift;

static shift drift_in(const char *text, trial_setup setup)
{
    const trial late = trial_run(text, setup);
    size_t free_slot = 0;
    while (setup.set[free_slot])
        free_slot++;
    setup.set[free_slot] = "floats.drift=0";
    const trial still = trial_run(text, setup);
    const shift found = {trial_metric(late, "floats.mean_x") - trial_metric(still, "floats.mean_x"),
                         trial_metric(late, "floats.mean_y") - trial_metric(still, "floats.mean_y"),
                         trial_metric(late, "floats.mean_z") -
                             trial_metric(still, "floats.mean_z")};
    trial_end(late);
    trial_end(still);
    return found;
}

/* Each turn adds a variance of at most 1/4: four standard errors of 3000 over 20 turns are 0.17. */
TEST(a_part_of_a_location_is_right_on_average)
{
    const char *text = FLOATS "[current]\neast = 2.3\nnorth = -0.05 * now";
    const shift herd = drift_in(text, ON_FIBERS(MANY));
    assert_close(herd.east, 46, 0.17);
    assert_close(herd.south, 0.025 * 400, 0.17);
    assert_close(herd.down, 0, 0);
    /* With one to a location, up to 3% of the moves find theirs taken and end one short. */
    const shift alone = drift_in(text, ON_FIBERS(NULL));
    assert_close(alone.east + alone.south, 56 - 0.3, 0.3 + 0.25);
}

TEST(still_water_moves_nobody_and_metres_count)
{
    assert_close(drift_in(FLOATS "[current]\neast = 0", ON_FIBERS(MANY)).east, 0, 0);
    assert_close(
        drift_in(FLOATS "[current]\nwest = -18 km/h", ON_FIBERS(MANY, "grid.cell_size=2.5 m")).east,
        40, 1e-9);
}

TEST(water_that_sinks_or_rises_stops_at_the_floor_and_the_surface)
{
    assert_close(trial_final_metric(FLOATS "[current]\ndown = 1", ON_FIBERS(MANY), "floats.mean_z"),
                 9, 0);
    assert_close(trial_final_metric(FLOATS "[current]\nup = 1e9", ON_FIBERS(MANY), "floats.mean_z"),
                 0, 0);
}

TEST(no_speed_takes_anybody_over_land)
{
    write_map("land.asc", 7, 2, "0 0 0 1 0 0 0\n0 0 0 1 0 0 0");
    write_map("v.asc", 7, 2, "300 300 300 300 300 300 300\n300 300 300 300 300 300 300");
    const trial run =
        trial_run("[run]\nuntil = 5\n[grid]\nland = land.asc\noccupancy = many\n[current]\neast = "
                  "50.5\nnorth_raster = v.asc\nraster_unit = -1 cm/s\n"
                  "[species floats]\ncount = 50\nspeed = 0\nwhere = x < 3\nmean.x = x\nmean.y = y",
                  ON_FIBERS(NULL));
    assert_close(trial_metric(run, "floats.mean_x"), 2, 0);
    assert_close(trial_metric(run, "floats.mean_y"), 1, 0);
    trial_end(run);
}

/* Their share of the area belongs in the rows and columns that border the eddies, whose middles lie
 * in water that moves only along them. Four standard errors are 0.021. */
TEST(eddies_do_not_gather_floats)
{
    const double share = trial_final_metric(
        "[run]\nuntil = 60\n[grid]\nwidth = 30\nheight = 30\nedges = wrap\noccupancy = many\n"
        "[current]\neast = sin(pi * x / 15) * cos(pi * y / 15)\nnorth = cos(pi * x / 15) * sin(pi "
        "* y / 15)\n"
        "[species floats]\ncount = 4000\nspeed = 0\nmean.between = mod(x, 15) == 0 or mod(y, 15) "
        "== 0",
        ON_FIBERS(NULL), "floats.mean_between");
    assert_close(share, 1 - 14. * 14 / (15 * 15), 0.021);
}

TEST(a_speed_beyond_fastest_is_refused)
{
    assert_refused(FLOATS "[current]\neast = 1 * now\nfastest = 3", "east: it reaches 3.5 m/s");
    assert_refused(FLOATS "[current]\neast = 1\nwest = 1", "`east` already gives the speed");
}

TEST(drifting_grazers_are_the_same_on_any_number_of_workers)
{
    static const char *const currents[] = {"current.east=6 * sin(y / 20)",
                                           "current.east=6 * sin(y / 20 + now)"};
    const char *text =
        FLOATS "eats = algae\nbite = 0.3\ngain = 1\nleaves.waste = 0.25\n[field algae]\ninitial = "
               "1\n[field waste]\ninitial = 0\n[current]\nsouth = 2.5";
    for (size_t i = 0; i < 2; i++) {
        trial_setup setup = ON_FIBERS(currents[i], "run.until=5", "grid.depth=1");
        const trial alone = trial_run(text, setup);
        setup.workers = 3;
        const trial crowd = trial_run(text, setup);
        assert_same_metrics(alone, crowd);
        assert_close(trial_metric(crowd, "algae.total") +
                         3000 * trial_metric(crowd, "floats.mean_energy"),
                     60000, 1e-6);
        assert_close(trial_metric(crowd, "waste.total"), 3000 * 5 * 0.25, 0);
        trial_end(alone);
        trial_end(crowd);
    }
}

TEST(racing_creatures_and_a_moving_field_lose_nothing)
{
    const char *text = "[run]\nuntil = 12\npace = 1 ms\n[grid]\nwidth = 9\nheight = 8\noccupancy = "
                       "many\n[current]\neast = 0.7\n"
                       "[field algae]\ninitial = 1\ndiffusion = 0.4\ncarried = yes\ndecay = "
                       "0\n[species floats]\ncount = 40\neats = algae\nbite = 0.1\ngain = 1";
    for (throng_engine engine = 0; engine <= THRONG_FIBERS; engine++) {
        const trial run = trial_run(text, (trial_setup){.engine = engine, .workers = 2});
        assert_true(trial_metric(run, "algae.total") < 50);
        assert_close(trial_metric(run, "algae.total") +
                         40 * trial_metric(run, "floats.mean_energy"),
                     72, 1e-9);
        trial_end(run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_of_a_location_is_right_on_average),
        cmocka_unit_test(still_water_moves_nobody_and_metres_count),
        cmocka_unit_test(water_that_sinks_or_rises_stops_at_the_floor_and_the_surface),
        cmocka_unit_test(no_speed_takes_anybody_over_land),
        cmocka_unit_test(eddies_do_not_gather_floats),
        cmocka_unit_test(a_speed_beyond_fastest_is_refused),
        cmocka_unit_test(drifting_grazers_are_the_same_on_any_number_of_workers),
        cmocka_unit_test(racing_creatures_and_a_moving_field_lose_nothing),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
