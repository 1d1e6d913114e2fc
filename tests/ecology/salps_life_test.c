/* The life of a zooid: worked days, the life cycle, swimming, fecundation, death and decay. */
#include "ecology/salps_trial.h"

static const char lone[] = SEA(61, 61) PLENTY "founder_radius = 0\n" ONE_SALP;

TEST(a_founder_takes_its_first_turn_the_day_after_it_arrives)
{
    const trial run = run_through(lone, 0, FIBERS());

    assert_metric(run, "salps.count", 1);
    assert_metric(run, "salps.births", 0);
    assert_metric(run, "salps.steps", 0);
    assert_metric(run, "carbon.imported", 100);
    assert_int_equal(sight(run, "oozooid").last.x, 30);
    assert_int_equal(sight(run, "oozooid").last.y, 30);
    trial_end(run);
}

/* 100 ug filters 2 of the 60 L, so it eats 100 ug of the 3,000 and keeps 64. It respires 10, and
 * 35.1 of the other 54 are growth. The next day 135.1 ug filters 2,702 mL, eats 135.1 ug, keeps
 * 86.464 and respires 13.51. */
TEST(two_worked_days_of_an_oozooid)
{
    trial run = run_through(lone, 1, FIBERS());
    assert_nanograms(run, "carbon.faeces", 36000);
    assert_nanograms(run, "carbon.respired", 10000);
    assert_nanograms(run, "carbon.salps", 154000);
    trial_end(run);

    run = run_through(lone, 2, FIBERS());
    assert_nanograms(run, "carbon.faeces", 36000 + 48636);
    assert_nanograms(run, "carbon.respired", 10000 + 13510);
    assert_nanograms(run, "carbon.salps", 154000 + 86464 - 13510);
    trial_end(run);
}

/* Ten degrees warmer, it filters twice as much, respires 3.45 times as much, and its 20 days of
 * life last 10. */
TEST(warm_water_speeds_feeding_respiration_and_ageing)
{
    const trial_setup warm = FIBERS(.set = {"sea.temperature=25", "salps.generations=0"});
    const trial run = run_through(lone, 1, warm);

    assert_nanograms(run, "carbon.faeces", 72000);
    assert_nanograms(run, "carbon.respired", 34500);
    trial_end(run);
    assert_close(metric_after(lone, 9, warm, "salps.count"), 1, 0);
    assert_close(metric_after(lone, 10, warm, "salps.deaths_old"), 1, 0);
}

TEST(an_oozooid_buds_three_chains_two_days_apart)
{
    static const int chains_by_day[] = {[9] = 1, 1, 2, 2, 3, 3, 3, 3};

    for (int day = 7; day <= 16; day++)
        assert_close(metric_after(lone, day, FIBERS(), "salps.chains"), chains_by_day[day], 0);
    assert_int_equal(sight_after(lone, 8, FIBERS(), "budding oozooid").count, 1);
}

TEST(an_oozooid_waits_for_the_reserves_that_a_chain_costs)
{
    const trial_setup dearer = FIBERS(.set = {"salps.chain_cost=600"});

    assert_close(metric_after(lone, 9, dearer, "salps.chains"), 0, 0);
    assert_close(metric_after(lone, 10, dearer, "salps.chains"), 1, 0);
}

TEST(a_chain_bears_an_oozooid_for_each_aggregate_and_turns_male)
{
    const trial_setup once = FIBERS(.set = {"salps.generations=1"});

    assert_int_equal(sight_after(lone, 16, once, "female chain").count, 1);
    assert_int_equal(sight_after(lone, 17, once, "chain giving birth").count, 1);
    const trial run = run_through(lone, 18, once);
    assert_metric(run, "salps.births", 1 + 5);
    assert_int_equal(sight(run, "male chain").count, 1);
    trial_end(run);
}

TEST(births_stop_when_there_is_no_room_and_cost_nothing)
{
    const trial run = run_through(SEA(2, 2) PLENTY ONE_SALP "generations = 1\n", 18, FIBERS());

    assert_metric(run, "salps.births", 1 + 2);
    assert_metric(run, "grid.occupied", 4);
    assert_metric(run, "carbon.imbalance", 0);
    trial_end(run);
}

/* ---- Swimming ---- */

TEST(a_zooid_that_never_turns_bounces_between_the_ends_of_a_channel)
{
    static const char channel[] = SEA(5, 1) PLENTY "turn = 0\n" ONE_SALP "first_chain = 99\n";

    for (uint64_t seed = 1; seed <= 5; seed++) {
        int32_t x[12];
        for (int day = 0; day < 12; day++)
            x[day] = sight_after(channel, day, FIBERS(.seed = seed), "oozooid").last.x;
        for (int day = 2; day < 12; day++) {
            const bool at_end = x[day - 1] == 0 || x[day - 1] == 4;
            assert_int_equal(x[day], at_end ? x[day - 2] : 2 * x[day - 1] - x[day - 2]);
        }
    }
}

TEST(on_a_torus_it_swims_straight_round)
{
    static const char torus[] = SEA(7, 7) PLENTY "turn = 0\n" ONE_SALP;

    for (uint64_t seed = 1; seed <= 8; seed++) {
        const trial_setup setup = FIBERS(.seed = seed, .set = {"grid.edges=wrap"});
        const throng_place start = sight_after(torus, 0, setup, "oozooid").last;
        const throng_place next = sight_after(torus, 1, setup, "oozooid").last;
        const throng_place later = sight_after(torus, 6, setup, "oozooid").last;

        assert_true(next.x != start.x || next.y != start.y);
        assert_int_equal(later.x, (start.x + 6 * (next.x - start.x + 7)) % 7);
        assert_int_equal(later.y, (start.y + 6 * (next.y - start.y + 7)) % 7);
    }
}

/* ---- Fecundation ---- */

/* A's only chain is born on day 9, and is male from day 17 until it dies on day 25. B's is born 9
 * days after B's start, and is receptive on the six days after that. */
static double births_of_b(int start, const char *more)
{
    static const char two[] =
        SEA(9, 9) PLENTY "[salps A]\n" ONE_FOUNDER "generations = 1\nfecundation = yes\n"
                         "[salps B]\n" ONE_FOUNDER "generations = 1\nfecundation = yes\n";
    char arrival[32];
    snprintf(arrival, sizeof arrival, "B.start=%d", start);
    const trial run = run_through(two, start + 18, FIBERS(.set = {arrival, more}));
    const double births = trial_metric(run, "B.births");

    assert_metric(run, "A.births", 1);
    assert_metric(run, "salps.births", births + 1);
    trial_end(run);
    return births;
}

TEST(a_chain_gives_birth_only_if_it_meets_a_male_while_receptive)
{
    assert_close(births_of_b(1, NULL), 1, 0);
    assert_close(births_of_b(3, NULL), 1 + 5, 0);
    assert_close(births_of_b(3, "B.receptive=4"), 1, 0);
    assert_close(births_of_b(1, "B.fecundation=no"), 1 + 5, 0);
    assert_close(births_of_b(16, NULL), 1, 0);
}

TEST(a_male_beyond_the_sperm_radius_is_no_use)
{
    int fertilised = 0;

    for (uint64_t seed = 1; seed <= 20; seed++) {
        static const char apart[] = SEA(90, 90) PLENTY "founder_radius = 45\n"
                                                       "[salps A]\n" ONE_FOUNDER "generations = 1\n"
                                                       "fecundation = yes\n"
                                                       "[salps B]\n" ONE_FOUNDER "generations = 1\n"
                                                       "fecundation = yes\nstart = 8\n";
        const trial_setup wide = FIBERS(.seed = seed, .set = {"sea.sperm_radius=90"});
        assert_close(metric_after(apart, 26, wide, "B.births"), 1 + 5, 0);
        fertilised += metric_after(apart, 26, FIBERS(.seed = seed), "B.births") > 1;
    }
    assert_in_range(fertilised, 0, 8);
}

/* ---- Death ---- */

/* It loses a tenth a day: 53.145 ug are left after day 6, and 47.831 after day 7. */
TEST(a_starved_zooid_wastes_when_below_half_its_peak)
{
    const trial_setup barren = FIBERS(.set = {"sea.chlorophyll=0"});

    assert_close(metric_after(lone, 7, barren, "salps.count"), 1, 0);
    const trial run = run_through(lone, 8, barren);
    assert_metric(run, "salps.deaths_wasted", 1);
    assert_nanograms(run, "carbon.detritus", 47831);
    trial_end(run);
}

TEST(a_corpse_keeps_its_location_until_it_has_decayed)
{
    const trial_setup brief = FIBERS(.set = {"salps.oozooid_lifespan=3"});
    const trial_setup at_once = FIBERS(.set = {"salps.oozooid_lifespan=3", "sea.decay=0"});

    assert_int_equal(sight_after(lone, 2, brief, "corpse").count, 0);
    assert_int_equal(sight_after(lone, 3, brief, "corpse").count, 1);
    assert_close(metric_after(lone, 4, brief, "grid.occupied"), 1, 0);
    assert_close(metric_after(lone, 5, brief, "grid.occupied"), 0, 0);
    assert_close(metric_after(lone, 5, brief, "salps.steps"), 3, 0);
    assert_close(metric_after(lone, 3, at_once, "grid.occupied"), 0, 0);
}

/* 20,000 salps face a chance of 0.0004 ten times: 80 deaths, give or take 9. */
TEST(a_small_mortality_is_not_rounded_away)
{
    const char *text = SEA(300, 300) "founder_radius = 150\n[salps]\nfounders = 20000\n"
                                     "mortality = 0.0004\nrespiration = 0\ngenerations = 0\n";

    assert_close(metric_after(text, 10, FIBERS(), "salps.deaths_random"), 80, 36);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_founder_takes_its_first_turn_the_day_after_it_arrives),
        cmocka_unit_test(two_worked_days_of_an_oozooid),
        cmocka_unit_test(warm_water_speeds_feeding_respiration_and_ageing),
        cmocka_unit_test(an_oozooid_buds_three_chains_two_days_apart),
        cmocka_unit_test(an_oozooid_waits_for_the_reserves_that_a_chain_costs),
        cmocka_unit_test(a_chain_bears_an_oozooid_for_each_aggregate_and_turns_male),
        cmocka_unit_test(births_stop_when_there_is_no_room_and_cost_nothing),
        cmocka_unit_test(a_zooid_that_never_turns_bounces_between_the_ends_of_a_channel),
        cmocka_unit_test(on_a_torus_it_swims_straight_round),
        cmocka_unit_test(a_chain_gives_birth_only_if_it_meets_a_male_while_receptive),
        cmocka_unit_test(a_male_beyond_the_sperm_radius_is_no_use),
        cmocka_unit_test(a_starved_zooid_wastes_when_below_half_its_peak),
        cmocka_unit_test(a_corpse_keeps_its_location_until_it_has_decayed),
        cmocka_unit_test(a_small_mortality_is_not_rounded_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
