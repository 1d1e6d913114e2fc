/* Rule-based species and fields, against worked days and branching-process theory. */
#include "support/trial.h"
#include "support/workshop.h"

#include <math.h>
#include <stdio.h>

#define ONE_CELL "[grid]\nwidth = 1\nheight = 1\noccupancy = many\n"

static const trial_setup on_fibers = {.engine = THRONG_FIBERS};

TEST(a_grazer_eats_whenever_the_field_has_regrown_and_starves_below_zero)
{
    /* It eats at 0, 4 and 8. Its energy after each turn: 3 2 1 0, 2 1 0 -1. */
    static const char model[] = "[run]\nuntil = 8\n" ONE_CELL "[field grass]\nregrow = 4\n"
                                "[species cow]\ncount = 1\nenergy = 1\ncost = 1\neats = grass\n"
                                "gain = 3\n";
    for (int e = 0; e < ENGINE_COUNT; e++) {
        const trial run = trial_run(model, (trial_setup){all_engines[e], .set = {"run.pace=1 ms"}});
        assert_close(trial_metric(run, "cow.steps"), 8, 0);
        assert_close(trial_metric(run, "cow.deaths"), 1, 0);
        assert_close(trial_metric(run, "grass.ripe"), 1, 0);
        assert_close(trial_metric(run, "grid.occupied"), 0, 0);
        trial_end(run);
    }
}

TEST(a_newborn_first_acts_one_step_later_with_half_the_energy)
{
    /* Energy after cost and split: 6, 2.5, 0.75; then all eight starve. */
    static const char model[] = ONE_CELL "[species cell]\ncount = 1\nenergy = 13\ncost = 1\n"
                                         "birth = 1\n";
    for (int e = 0; e < 2; e++) {
        const trial run = trial_run(model, (trial_setup){.engine = all_engines[e]});
        assert_int_equal(run.result->stop, THRONG_STOP_EMPTY);
        assert_close(trial_metric(run, "run.time"), 3, 0);
        assert_close(trial_metric(run, "cell.births"), 7, 0);
        assert_close(trial_metric(run, "cell.steps"), 1 + 2 + 4 + 8, 0);
        assert_close(trial_metric(run, "cell.count.max_at"), 2, 0);
        trial_end(run);
    }
}

TEST(species_act_in_file_order_and_the_eaten_never_act)
{
    static const char prey[] = "[species sheep]\ncount = 25\n";
    static const char hunters[] = "[species wolves]\ncount = 10\neats = sheep\n";
    for (int test = 0; test < 4; test++) {
        const bool hunters_first = test / 2;
        char model[200];
        snprintf(model, sizeof model, "[run]\nuntil = 5\n" ONE_CELL "%s%s",
                 hunters_first ? hunters : prey, hunters_first ? prey : hunters);
        const trial run = trial_run(model, (trial_setup){.engine = all_engines[test % 2]});
        assert_close(trial_metric(run, "sheep.steps"), hunters_first ? 15 + 5 : 25 + 15 + 5, 0);
        assert_close(trial_metric(run, "sheep.deaths"), 25, 0);
        trial_end(run);
    }
}

TEST(births_stop_when_the_grid_is_full)
{
    for (int e = 0; e < ENGINE_COUNT; e++) {
        const trial run =
            trial_run("[run]\nuntil = 60\npace = 1 ms\n[grid]\nwidth = 9\nheight = 7\n"
                      "[species moss]\ncount = 1\nbirth = 1\n",
                      (trial_setup){.engine = all_engines[e]});
        assert_close(trial_metric(run, "moss.count"), 63, 0);
        assert_close(trial_metric(run, "grid.occupied"), 63, 0);
        trial_end(run);
    }
}

TEST(a_population_grows_as_its_branching_process)
{
    /* Each leaves 0, 1 or 2, with chances 0.1, 0.63 and 0.27. */
    const double mean = 1.17;
    const double variance = 0.63 + 4 * 0.27 - mean * mean;
    const double growth = pow(mean, 8);
    const trial run = trial_run("[run]\nuntil = 8\n[grid]\nwidth = 200\nheight = 200\n"
                                "occupancy = many\n"
                                "[species flies]\ncount = 20000\nmortality = 0.1\nbirth = 0.3\n",
                                on_fibers);
    assert_close(trial_metric(run, "flies.count"), 20000 * growth,
                 5 * sqrt(20000 * variance * growth / mean * (growth - 1) / (mean - 1)));
    trial_end(run);
}

TEST(a_rule_reads_metrics_as_they_were_when_the_phase_began)
{
    static const char model[] = "[run]\nuntil = 10\n" ONE_CELL "[species cell]\ncount = 1\n"
                                "birth = cell.count < 20\n";
    for (int e = 0; e < 2; e++) {
        const trial run = trial_run(model, (trial_setup){.engine = all_engines[e]});
        assert_close(trial_metric(run, "cell.count"), 32, 0);
        trial_end(run);
    }
}

TEST(a_network_reads_a_field_as_it_is_at_that_moment)
{
    /* Arrivals at 10, when the grass is found ripe, and then at 11 to 99. */
    static const char model[] = "[run]\nuntil = 100\n" ONE_CELL "[field grass]\nripe_at = 5\n"
                                "[source in]\ninterval = if(grass.ripe > 0, 1, 10)\nto = out\n"
                                "[sink out]\n";
    for (int e = 0; e < 2; e++) {
        const trial run = trial_run(model, (trial_setup){.engine = all_engines[e]});
        assert_close(trial_metric(run, "out.count"), 90, 0);
        trial_end(run);
    }
}

TEST(gain_and_regrowth_are_evaluated_only_for_a_meal)
{
    /* The one meal, at time 0, lasts it through time 4. Later both formulas divide by 0. */
    const trial run = trial_run(ONE_CELL "[field grass]\nregrow = 100 / grass.ripe\n"
                                         "[species cow]\ncount = 1\ncost = 1\neats = grass\n"
                                         "gain = 5 / grass.ripe\n",
                                on_fibers);
    assert_close(trial_metric(run, "run.time"), 5, 0);
    trial_end(run);
}

TEST(realtime_counts_each_day_as_virtual_time_does_unless_it_misses_deadlines)
{
    /* Lives that touch nothing shared are the same on every engine. */
    static const char model[] = "[run]\nuntil = 12\npace = 5 ms\n" ONE_CELL
                                "[species flies]\ncount = 30\nmortality = 0.3\n";
    const trial virtual = trial_run(model, on_fibers);
    const trial real = trial_run(model, (trial_setup){.engine = THRONG_REALTIME});
    assert_close(trial_metric(real, "flies.steps"), trial_metric(virtual, "flies.steps"), 0);
    /* A late fly's death is counted at most as many days late as it missed deadlines. */
    assert_close(trial_metric(real, "flies.count.mean"), trial_metric(virtual, "flies.count.mean"),
                 1e-9 + (double)real.result->missed_deadlines);
    trial_end(virtual);
    trial_end(real);
}

TEST(results_do_not_depend_on_the_number_of_workers)
{
    static const char *const variants[][3] = {
        {"grid.edges=reflect"},
        {"grid.edges=wrap", "sheep.eats=sheep"},
        {"grid.occupancy=one", "wolves.eats=grass", "grid.edges=wrap"}};
    for (int v = 0; v < 3; v++) {
        trial_setup setup = {THRONG_FIBERS, 1,
                             .set = {"run.until=8", "grid.width=260", "grid.height=210",
                                     "sheep.count=20000", "wolves.count=9000", variants[v][0],
                                     variants[v][1], variants[v][2]}};
        const trial alone = trial_run_file("config/wolf-sheep.ini", setup);
        for (setup.workers = 2; setup.workers <= 7; setup.workers += 5) {
            const trial crowd = trial_run_file("config/wolf-sheep.ini", setup);
            assert_int_equal(crowd.result->threads_peak, setup.workers + 1);
            assert_same_metrics(alone, crowd);
            trial_end(crowd);
        }
        trial_end(alone);
    }
}

/* Each run checks its own census against the grid as it ends. */
TEST(racing_hunters_and_cannibals_lose_nobody)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        const trial run = trial_run_file(
            "config/wolf-sheep.ini",
            (trial_setup){all_engines[1 + seed % 2], 0, seed,
                          .set = {"run.until=12", "run.pace=0.2 ms", "grid.width=3",
                                  "grid.height=3", "sheep.count=90", "wolves.count=10",
                                  "wolves.birth=0.05",
                                  seed % 3 ? "sheep.eats=grass" : "sheep.eats=sheep"}});
        assert_close(trial_metric(run, "sheep.count"),
                     90 + trial_metric(run, "sheep.births") - trial_metric(run, "sheep.deaths"), 0);
        assert_true(trial_metric(run, "sheep.deaths") > 10);
        trial_end(run);
    }
}

TEST(models_that_cannot_work_are_refused_with_a_cure)
{
    static const char *const cases[][2] = {
        {"[species a]\ncount = 1\n", "add a [grid]"},
        {"[grid]\nwidth=2\nheight=2\n[species a]\ncount=3\n[species b]\ncount=2\n", ":7: "},
        {"[grid]\nwidth=2\nheight=2\n[species a]\ncount=1\neats=a\n", "occupancy = many"},
        {ONE_CELL "[species a]\ncount=60000000\n", "max_agents"},
        {"[run]\nmax_agents=5000\n" ONE_CELL "[species a]\ncount=1\nbirth=1\n", "max_agents"},
        {ONE_CELL "[species a]\ncount=1\nmortality=now/(1 s) - 1\n", "mortality"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const throng_error error = trial_error(cases[i][0], on_fibers);
        assert_int_equal(error.status, THRONG_BAD_MODEL);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grazer_eats_whenever_the_field_has_regrown_and_starves_below_zero),
        cmocka_unit_test(a_newborn_first_acts_one_step_later_with_half_the_energy),
        cmocka_unit_test(species_act_in_file_order_and_the_eaten_never_act),
        cmocka_unit_test(births_stop_when_the_grid_is_full),
        cmocka_unit_test(a_population_grows_as_its_branching_process),
        cmocka_unit_test(a_rule_reads_metrics_as_they_were_when_the_phase_began),
        cmocka_unit_test(a_network_reads_a_field_as_it_is_at_that_moment),
        cmocka_unit_test(gain_and_regrowth_are_evaluated_only_for_a_meal),
        cmocka_unit_test(realtime_counts_each_day_as_virtual_time_does_unless_it_misses_deadlines),
        cmocka_unit_test(results_do_not_depend_on_the_number_of_workers),
        cmocka_unit_test(racing_hunters_and_cannibals_lose_nobody),
        cmocka_unit_test(models_that_cannot_work_are_refused_with_a_cure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
