/* Rich species on every engine, through checkpoints and in the inspector; and what is refused. */
#include "support/trial.h"
#include "support/workshop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ONE_CELL "[grid]\nwidth = 1\nheight = 1\noccupancy = many\n"

static const trial_setup on_fibers = {.engine = THRONG_FIBERS};

/* It uses nearly every rule. */
static const char reef[] =
    "[run]\nuntil = 8\npace = 1 ms\n"
    "[grid]\nwidth = 6\nheight = 5\ndepth = 2\nedges = wrap\noccupancy = many\n"
    "[current]\neast = 0.7 m/s\n[field algae]\nregrow = 2\n[field plankton]\ninitial = 3\n"
    "[species fish]\ncount = 80\nenergy = uniform(2, 9)\ncost = 0.4\neats = algae, plankton\n"
    "gain = 1.3\nbite = 0.5\nleaves.plankton = 0.1\nmortality.crowding = min(1, near(fish, 2) / "
    "9000)\n"
    "mean.company = near(adult, 1)\n"
    "[stage fry]\nof = fish\nlasts = uniform(1, 3)\nspeed = 0.5\ndepth = 0 m\nclimb = 0.5 m\n"
    "[stage adult]\nof = fish\nspeed = if(energy > 4, 2, 1)\ntoward = algae\naway = shark\n"
    "sight = 2\nbirth = 0.1\nlitter = 1.5\ndispersal = 3\nbecomes.fry = 0.05\n"
    "[species shark]\ncount = 10\ntoward = fish\neats = fish\ncatch = 0.6\ngain = 3\n";

#define LARGE "grid.width=150", "grid.height=140", "fish.count=9000", "shark.count=2500"
#define SOLITARY "grid.occupancy=one", "shark.eats=algae"

TEST(results_do_not_depend_on_the_number_of_workers)
{
    trial_setup setups[] = {{THRONG_FIBERS, .set = {LARGE}},
                            {THRONG_FIBERS, .set = {LARGE, SOLITARY}}};
    for (size_t i = 0; i < sizeof setups / sizeof *setups; i++) {
        setups[i].workers = 1;
        const trial alone = trial_run(reef, setups[i]);
        setups[i].workers = 3;
        const trial crowd = trial_run(reef, setups[i]);
        assert_int_equal(crowd.result->threads_peak, 4);
        assert_same_metrics(alone, crowd);
        trial_end(crowd);
        trial_end(alone);
    }
}

TEST(observing_a_mean_changes_no_result)
{
    const trial plain =
        trial_run(reef, (trial_setup){THRONG_FIBERS, .set = {LARGE, "run.until=3"}});
    const trial observed =
        trial_run(reef, (trial_setup){THRONG_FIBERS, .set = {LARGE, "run.until=3",
                                                             "shark.mean.kin=near(shark, 30)"}});
    assert_close(trial_metric(observed, "fish.mean_energy"),
                 trial_metric(plain, "fish.mean_energy"), 0);
    trial_end(plain);
    trial_end(observed);
}

/* Each run checks every stage's census against the grid as it ends. */
TEST(racing_members_lose_nobody)
{
    static const char *const variants[][4] = {
        {"fish.jump=0.1"},
        {"adult.eats=fish, algae", "shark.mean.fish=near(fish, 9)"},
        {SOLITARY, "fish.count=30", "fish.jump=0.1"}};
    for (uint64_t seed = 0; seed < 6; seed++) {
        const char *const *set = variants[seed / 2];
        const trial run = trial_run(reef, (trial_setup){all_engines[1 + seed % 2], 0, seed + 1,
                                                        .set = {set[0], set[1], set[2], set[3]}});
        const double fish = trial_metric(run, "fish.count");
        assert_close(trial_metric(run, "fry.count") + trial_metric(run, "adult.count"), fish, 0);
        assert_true(trial_metric(run, "adult.entered") > 10);
        if (seed / 2 == 1)
            assert_close(trial_metric(run, "shark.mean_fish"), fish, 0);
        trial_end(run);
    }
}

TEST(rich_species_survive_a_checkpoint)
{
    assert_survives_checkpoint(reef, on_fibers, "4");
    assert_survives_checkpoint(
        reef, (trial_setup){THRONG_FIBERS, .set = {SOLITARY, "fish.count=30", "fish.jump=0.1"}},
        "3");
}

TEST(a_branch_may_start_a_fishery)
{
    static const char model[] = "[run]\nuntil = 9\n" ONE_CELL "[species cod]\ncount = 50\n";
    const throng_state_image image = trial_save(model, on_fibers, "4");
    const trial run = trial_restore(
        model,
        (trial_setup){THRONG_FIBERS,
                      .set = {"cod.mortality.fishing=near(cod, 0) >= 20", "cod.jump=1"}},
        image);
    assert_close(trial_metric(run, "cod.deaths_fishing"), 30, 0);
    assert_close(trial_metric(run, "cod.jumps"), 50 + 4 * 20, 0);
    assert_close(trial_metric(run, "cod.mean_age"), 9, 0);
    trial_end(run);
    free(image.bytes);
}

static double fact_of(const throng_report *report, const char *label)
{
    for (size_t i = 0; i < report->fact_count; i++)
        if (strcmp(report->facts[i].label, label) == 0)
            return report->facts[i].number;
    fail_msg("the report has no \"%s\"", label);
    return 0;
}

TEST(the_inspector_shows_a_members_stage_and_what_its_rules_give)
{
    const trial run =
        trial_run("[run]\nuntil = 5\n" ONE_CELL "[species cod]\ncount = 1\nage = 10\n"
                  "energy = 8\ncost = 1\n[stage fry]\nof = cod\nlasts = 2\n"
                  "[stage adult]\nof = cod\nmortality.fishing = (age >= 15) / energy\n",
                  on_fibers);
    throng_report report;
    throng_describe(run.sim,
                    throng_find_agent(run.sim, (throng_target){.role = THRONG_ROLE_CREATURE}),
                    &report);
    assert_string_equal(report.title, "cod: adult");
    assert_close(fact_of(&report, "age"), 15, 0);
    assert_close(fact_of(&report, "cost"), 1, 0);
    assert_close(fact_of(&report, "in this stage"), 3, 0);
    assert_close(fact_of(&report, "mortality.fishing"), 1.0 / 3, 0);
    trial_end(run);
}

TEST(each_stage_has_its_own_look)
{
    const trial run = trial_run("[run]\nuntil = 2\n[grid]\nwidth = 1\nheight = 1\n[species cod]\n"
                                "count = 1\nshape = block\n[stage fry]\nof = cod\nlasts = 1\n"
                                "[stage adult]\nof = cod\ncolour = FF8800\n",
                                on_fibers);
    throng_keyframe *frame = throng_keyframe_make(run.sim);
    const throng_look_def *look = &throng_scenery_of(run.sim)->looks[frame->looks[0]];
    assert_string_equal(look->label, "adult");
    assert_int_equal(look->colour, 0xFF8800);
    assert_int_equal(look->shape, THRONG_SHAPE_BLOCK);
    throng_keyframe_free(frame);
    trial_end(run);
}

TEST(mild_preferences_segregate_schellings_town)
{
    const trial mixed = trial_run_file(
        "config/schelling.ini",
        (trial_setup){THRONG_FIBERS, .set = {"run.until=1", "orange.jump=0", "blue.jump=0"}});
    assert_close(trial_metric(mixed, "households.mean_alike"), 0.5, 0.02);
    const trial sorted = trial_run_file("config/schelling.ini", on_fibers);
    assert_close(trial_metric(sorted, "households.mean_alike"), 0.75, 0.04);
    trial_end(mixed);
    trial_end(sorted);
}

TEST(a_reserve_keeps_an_overfished_stock_and_its_fishery_alive)
{
    static const char path[] = "config/marine-reserve.ini";
    trial_setup setup = {THRONG_FIBERS, .set = {"run.warmup=500", "run.until=800"}};
    const trial closed = trial_run_file(path, setup);
    setup.set[2] = "reserve.value=0";
    const trial open = trial_run_file(path, setup);
    assert_true(trial_metric(closed, "adults.mean_protected") >
                3 * trial_metric(closed, "reserve.mean"));
    assert_true(trial_metric(closed, "fish.deaths_fishing") >
                3 * trial_metric(open, "fish.deaths_fishing"));
    trial_end(closed);
    trial_end(open);
}

TEST(rules_that_cannot_work_are_refused_with_a_cure)
{
    static const char *const cases[][2] = {
        {"[species b]\n", "needs the key \"count\""},
        {"colour = mauve\n", "six hexadecimal digits"},
        {"colour = #ff8800\n", "starts a comment"},
        {"birth = here.shep\n[species sheep]\ncount = 1\n", "here.sheep"},
        {"birth = near(nobody, 1)\n", "\"nobody\" is neither"},
        {"birth = near(a, 1.5)\n", "whole number of steps"},
        {"birth = near(a)\n", "near(NAME, steps)"},
        {"birth = enrgy > 3\n", "energy"},
        {"where = energy\n", "energy"},
        {"where = x > 5\n", "widen `where`"},
        {"depth = 5 m\n", "give [grid] a depth"},
        {"eats = a: 5\n", "gain.a = 5"},
        {"mortality.eaten = 0.1\n", "deaths_eaten is built in"},
        {"mortality.net = 0.1\nmortality.Net = 0.2\n", "line 10"},
        {"mean.age = 1\n", "mean_age is built in"},
        {"mean.z = a.mean_z\n", "nor read a metric"},
        {"leaves.f = 1\n[field f]\n", "field of numbers"},
        {"[stage s]\nof = a\nlasts = 3\n", "no stage follows"},
        {"[stage s]\nof = a\nbecomes.s = 1\n", "cannot lead to itself"},
        {"[stage s]\nof = a\nnext = t\n[stage t]\nof = a\n", "add `lasts`"},
        {"newborn = t\n[species b]\ncount = 1\n[stage t]\nof = b\n", "t is a stage of b"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char model[300];
        snprintf(model, sizeof model, "[run]\nuntil = 2\n" ONE_CELL "[species a]\ncount = 1\n#\n%s",
                 cases[i][0]);
        const throng_error error = trial_error(model, on_fibers);
        assert_int_equal(error.status, THRONG_BAD_MODEL);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_do_not_depend_on_the_number_of_workers),
        cmocka_unit_test(observing_a_mean_changes_no_result),
        cmocka_unit_test(racing_members_lose_nobody),
        cmocka_unit_test(rich_species_survive_a_checkpoint),
        cmocka_unit_test(a_branch_may_start_a_fishery),
        cmocka_unit_test(the_inspector_shows_a_members_stage_and_what_its_rules_give),
        cmocka_unit_test(each_stage_has_its_own_look),
        cmocka_unit_test(mild_preferences_segregate_schellings_town),
        cmocka_unit_test(a_reserve_keeps_an_overfished_stock_and_its_fishery_alive),
        cmocka_unit_test(rules_that_cannot_work_are_refused_with_a_cure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
