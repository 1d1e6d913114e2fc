/* Stages, diets, litters, deaths and neighbours, against worked turns and population theory. */
#include "support/trial.h"

#include <math.h>
#include <stdio.h>

#define ONE_CELL "[grid]\nwidth = 1\nheight = 1\noccupancy = many\n"

static const trial_setup on_fibers = {.engine = THRONG_FIBERS};

static void assert_binomial(trial run, const char *metric, double trials, double chance)
{
    assert_close(trial_metric(run, metric), trials * chance,
                 5 * sqrt(trials * chance * (1 - chance)));
}

TEST(a_stage_lasts_as_long_as_its_rule_says)
{
    static const char model[] = "[run]\nuntil = 80\n" ONE_CELL "[species fly]\ncount = 4000\n"
                                "[stage egg]\nof = fly\nlasts = 2\n[stage larva]\nof = fly\n"
                                "[stage adult]\nof = fly\n";
    static const struct {
        const char *rule;
        double mean, variance;
    } cases[] = {{"larva.lasts=5", 5, 0},
                 {"larva.lasts=3.25", 3.25, 0.25 * 0.75},
                 {"larva.lasts=uniform(2, 14)", 8, 12 + 1.0 / 6},
                 {"larva.becomes.adult=0.2", 5, 0.8 / 0.04},
                 {"larva.becomes.adult=stage_age >= 7", 7, 0},
                 {"larva.becomes.adult=age >= 6 s", 4, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const trial run = trial_run(model, (trial_setup){THRONG_FIBERS, .set = {cases[i].rule}});
        assert_close(trial_metric(run, "egg.count.mean") * 80 / 4000, 2, 1e-9);
        assert_close(trial_metric(run, "larva.count.mean") * 80 / 4000, cases[i].mean,
                     5 * sqrt(cases[i].variance / 4000) + 1e-9);
        assert_close(trial_metric(run, "adult.entered"), 4000, 0);
        assert_close(trial_metric(run, "fly.mean_age"), 80, 0);
        trial_end(run);
    }
}

TEST(rival_passages_and_deaths_each_get_their_own_chance)
{
    const trial run = trial_run("[run]\nuntil = 1\n" ONE_CELL "[species cod]\ncount = 40000\n"
                                "mortality = 0.1\nmortality.fishing = 0.9\nmortality.seals = 0.15\n"
                                "[stage young]\nof = cod\nmortality.Fishing = 0.25\n"
                                "becomes.male = 0.3\nbecomes.female = 0.7\n"
                                "[stage male]\nof = cod\n[stage female]\nof = cod\n",
                                on_fibers);
    assert_binomial(run, "cod.deaths_random", 40000, 0.1);
    assert_binomial(run, "cod.deaths_fishing", 40000, 0.25);
    assert_binomial(run, "young.deaths_seals", 40000, 0.15);
    assert_binomial(run, "male.count", 40000, 0.5 * 0.3);
    assert_binomial(run, "female.count", 40000, 0.5 * 0.7);
    assert_close(trial_metric(run, "young.count"), 0, 0);
    trial_end(run);
}

TEST(rabbits_that_mature_in_one_turn_multiply_as_fibonacci_says)
{
    static const char model[] = "[run]\nuntil = 15\n" ONE_CELL "[species rabbits]\n"
                                "[stage young]\nof = rabbits\nlasts = 1\n"
                                "[stage grown]\nof = rabbits\ncount = 1\nbirth = 1\n";
    const trial run = trial_run(model, on_fibers);
    assert_close(trial_metric(run, "young.count"), 610, 0);
    assert_close(trial_metric(run, "grown.count"), 987, 0);
    assert_close(trial_metric(run, "rabbits.births"), 1596, 0);
    trial_end(run);
}

TEST(a_litter_takes_its_energy_from_the_parent)
{
    static const char model[] = "[run]\nuntil = 1\n" ONE_CELL "[species cat]\nnewborn = kitten\n"
                                "[stage mother]\nof = cat\ncount = 1\nenergy = 12\nbirth = 1\n"
                                "litter = 5\n[stage kitten]\nof = cat\n";
    static const struct {
        const char *set[2];
        double kittens, each, left;
    } cases[] = {{{NULL}, 5, 2, 2},
                 {{"cat.newborn_energy=1"}, 5, 1, 7},
                 {{"cat.newborn_energy=5"}, 2, 5, 2},
                 {{"cat.newborn_energy=5", "cat.birth_cost=0.5"}, 5, 5, 9.5},
                 {{"mother.litter=energy / 4"}, 3, 3, 3}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const trial run = trial_run(
            model, (trial_setup){THRONG_FIBERS, .set = {cases[i].set[0], cases[i].set[1]}});
        assert_close(trial_metric(run, "kitten.births"), cases[i].kittens, 0);
        assert_close(trial_metric(run, "kitten.mean_energy"), cases[i].each, 0);
        assert_close(trial_metric(run, "mother.mean_energy"), cases[i].left, 0);
        trial_end(run);
    }
}

TEST(foods_are_tried_in_order_each_with_its_own_gain)
{
    static const char model[] =
        "[run]\nuntil = 4\n" ONE_CELL "[field berries]\nregrow = 3\n[field honey]\ninitial = 5\n"
        "[species bear]\ncount = 1\neats = salmon, berries, honey\ngain = 1\ngain.salmon = 1000\n"
        "gain.berries = 100\nbite = 2\n[species salmon]\ncount = 2\n";
    static const struct {
        const char *set;
        double energy;
    } cases[] = {{NULL, 1000 + 1000 + 100 + 2},
                 {"bear.catch.salmon=0", 100 + 2 + 2 + 100},
                 {"bear.meals=9", 2102 + 2 + 1 + 100},
                 {"bear.catch=energy < 500", 1000},
                 {"bear.meals=0", 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const trial run = trial_run(model, (trial_setup){THRONG_FIBERS, .set = {cases[i].set}});
        assert_close(trial_metric(run, "bear.mean_energy"), cases[i].energy, 0);
        trial_end(run);
    }
}

TEST(a_hunter_takes_any_stage_alike_or_only_the_one_that_it_names)
{
    static const char model[] =
        "[run]\nuntil = 1\n" ONE_CELL "[species fish]\n"
        "[stage fry]\nof = fish\ncount = 30000\n"
        "[stage adult]\nof = fish\ncount = 10000\n"
        "[species gull]\ncount = 8000\neats = fish\ncatch = 0.5\ngain = 1\n";
    const trial any = trial_run(model, on_fibers);
    assert_binomial(any, "fish.deaths_eaten", 8000, 0.5);
    assert_binomial(any, "adult.deaths_eaten", 8000, 0.5 * 0.25);
    trial_end(any);

    const trial cannibals =
        trial_run(model, (trial_setup){THRONG_FIBERS,
                                       .set = {"gull.count=0", "adult.eats=fry", "adult.gain=1"}});
    assert_close(trial_metric(cannibals, "fry.count"), 20000, 0);
    assert_close(trial_metric(cannibals, "adult.count"), 10000, 0);
    assert_close(trial_metric(cannibals, "fish.count"), 30000, 0);
    trial_end(cannibals);
}

TEST(what_members_leave_builds_up_in_a_field)
{
    const trial run = trial_run("[run]\nuntil = 4\n" ONE_CELL "[field scent]\ninitial = 0\n"
                                "[species ant]\ncount = 3\nleaves.scent = age / (1 s)\n"
                                "mean.scent = scent\n",
                                on_fibers);
    assert_close(trial_metric(run, "ant.mean_scent"), 3 * (0 + 1 + 2 + 3), 0);
    trial_end(run);
}

TEST(near_counts_the_others_in_a_square_or_a_cube)
{
    /* Every location has one. Along a wall of length n, 3n - 2 pairs are within a step. */
    static const char model[] = "[run]\nuntil = 1\n[grid]\nwidth = 6\nheight = 4\ndepth = 3\n"
                                "[species tree]\nspeed = 0\nmean.here = here.tree\n"
                                "mean.near = near(tree, 1)\nmean.all = near(tree, 50)\n"
                                "mean.oaks = near(oak, 1)\n"
                                "[stage oak]\nof = tree\ncount = 12\nwhere = x == 0\n"
                                "[stage elm]\nof = tree\ncount = 60\n";
    const trial walled = trial_run(model, on_fibers);
    assert_close(trial_metric(walled, "tree.mean_here"), 0, 0);
    assert_close(trial_metric(walled, "tree.mean_near"), 16.0 * 10 * 7 / 72 - 1, 1e-12);
    assert_close(trial_metric(walled, "tree.mean_all"), 71, 0);
    assert_close(trial_metric(walled, "oak.mean_oaks"), 10.0 * 7 / 12 - 1, 1e-12);
    trial_end(walled);

    const trial torus = trial_run(model, (trial_setup){THRONG_FIBERS, .set = {"grid.edges=wrap"}});
    assert_close(trial_metric(torus, "tree.mean_near"), 9.0 * 7 / 3 - 1, 1e-12);
    assert_close(trial_metric(torus, "tree.mean_all"), 71, 0);
    assert_close(trial_metric(torus, "elm.mean_oaks"), 2 * 3.0 * 7 / 3 / 5, 1e-12);
    trial_end(torus);
}

TEST(counts_in_herds_follow_moves_births_deaths_and_meals)
{
    const trial run = trial_run(
        "[run]\nuntil = 30\n[grid]\nwidth = 5\nheight = 4\nedges = wrap\noccupancy = many\n"
        "[species fish]\ncount = 200\nbirth = 0.12\nmortality = 0.05\nmean.all = near(fish, 2)\n"
        "[stage fry]\nof = fish\nbecomes.adult = 0.2\n[stage adult]\nof = fish\n"
        "[species gull]\ncount = 9\neats = fish\ngain = 1\nmean.fry = near(fry, 2)\n",
        on_fibers);
    assert_true(trial_metric(run, "fish.deaths_eaten") > 100);
    assert_close(trial_metric(run, "fish.mean_all"), trial_metric(run, "fish.count") - 1, 0);
    assert_close(trial_metric(run, "gull.mean_fry"), trial_metric(run, "fry.count"), 0);
    trial_end(run);
}

/* 10,000 people who mix evenly, with 9 others in reach, and are infectious for 4 days. */
static double share_infected(double reproduction_number)
{
    char rule[96];
    snprintf(rule, sizeof rule, "susceptible.becomes.infected=1 - (1 - %.9f) ^ near(infected, 1)",
             reproduction_number / (9 * 4));
    const trial run = trial_run_file(
        "config/epidemic.ini",
        (trial_setup){THRONG_FIBERS,
                      .set = {"run.until=70", "grid.width=100", "grid.height=100", "people.jump=1",
                              "susceptible.count=9900", "infected.count=100", "infected.where=1",
                              "infected.lasts=4", rule}});
    const double share = 1 - trial_metric(run, "susceptible.count") / 10000;
    assert_true(trial_metric(run, "infected.count") < 20);
    trial_end(run);
    return share;
}

TEST(a_well_mixed_epidemic_has_its_threshold_and_its_final_size)
{
    static const double numbers[] = {0.5, 1.8, 3};
    static const double allowances[] = {0.01, 0.045, 0.017}; /* about 4 sd */
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        double size = 1;
        for (int k = 0; k < 200; k++)
            size = 1 - 0.99 * exp(-numbers[i] * size);
        assert_close(share_infected(numbers[i]), size, allowances[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stage_lasts_as_long_as_its_rule_says),
        cmocka_unit_test(rival_passages_and_deaths_each_get_their_own_chance),
        cmocka_unit_test(rabbits_that_mature_in_one_turn_multiply_as_fibonacci_says),
        cmocka_unit_test(a_litter_takes_its_energy_from_the_parent),
        cmocka_unit_test(foods_are_tried_in_order_each_with_its_own_gain),
        cmocka_unit_test(a_hunter_takes_any_stage_alike_or_only_the_one_that_it_names),
        cmocka_unit_test(what_members_leave_builds_up_in_a_field),
        cmocka_unit_test(near_counts_the_others_in_a_square_or_a_cube),
        cmocka_unit_test(counts_in_herds_follow_moves_births_deaths_and_meals),
        cmocka_unit_test(a_well_mixed_epidemic_has_its_threshold_and_its_final_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
