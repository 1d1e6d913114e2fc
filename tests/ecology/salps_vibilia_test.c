/* Vibilia: the search, the handshake, larvae, meals and deaths. */
#include "ecology/salps_trial.h"

/* On four locations everyone is a neighbour. The host is five days old, and has ample reserves,
 * when one Vibilia arrives; her first turn is on day 6. */
static const char pair[] = SEA(2, 2) PLENTY ONE_SALP "generations = 0\n"
                                                     "[vibilia]\nfounders = 1\nstart = 5\n"
                                                     "mortality = 0\nbrood = 1\n";

/* Seeds put the host's turn now before hers and now after. */
TEST(an_attacker_always_resumes_the_next_day)
{
    for (uint64_t seed = 1; seed <= 24; seed++) {
        const trial_setup setup = {.engine = seed % 2 ? THRONG_FIBERS : THRONG_THREADS,
                                   .seed = seed};
        trial run = run_through(pair, 6, setup);
        assert_metric(run, "vibilia.attacks", 1);
        assert_metric(run, "vibilia.riders", 1);
        assert_metric(run, "vibilia.births", 0);
        assert_metric(run, "grid.occupied", 1);
        assert_metric(run, "salps.steps", 6);
        assert_int_equal(sight(run, "parasitised oozooid").count, 1);
        trial_end(run);

        run = run_through(pair, 7, setup);
        assert_metric(run, "vibilia.births", 1);
        assert_metric(run, "vibilia.steps", 2);
        assert_metric(run, "salps.steps", 7);
        assert_metric(run, "grid.occupied", 2);
        trial_end(run);
    }
}

TEST(a_host_that_dies_on_the_day_of_the_attack_still_frees_her)
{
    int attacks = 0;

    for (uint64_t seed = 1; seed <= 40; seed++) {
        const trial_setup setup = {
            .engine = seed % 2 ? THRONG_FIBERS : THRONG_THREADS,
            .seed = seed,
            .set = {"salps.oozooid_lifespan=6", seed % 4 < 2 ? "sea.decay=0" : "sea.decay=2"}};
        const trial run = run_through(pair, 7, setup);
        attacks += (int)trial_metric(run, "vibilia.attacks");
        assert_metric(run, "vibilia.steps", 2);
        assert_metric(run, "vibilia.riders", 0);
        assert_metric(run, "vibilia.births", 0);
        trial_end(run);
    }
    assert_in_range(attacks, 1, 39);
}

/* The mother respires 3% a day of 800 ug, and lays 10 on day 7: 776, 742.72, 720.439. The larva
 * respires 0.3 ug on day 8, takes 70% of the 9.7 left, and keeps 70% of that: 14.453 ug. */
TEST(a_worked_day_of_a_mother_and_her_larva)
{
    const trial run = run_through(pair, 8, FIBERS());

    assert_nanograms(run, "carbon.vibilia", 720439 + 14453);
    assert_metric(run, "vibilia.larvae", 1);
    trial_end(run);
}

/* It weighs 30.191 ug on day 10, 43.636 on day 11, 63.066 on day 12 and 91.15 on day 13. */
TEST(a_larva_leaves_when_both_old_and_heavy_enough)
{
    static const struct {
        const char *need;
        int day;
    } cases[] = {{NULL, 11}, {"vibilia.leave_mass=63.067", 13}, {"vibilia.leave_age=5", 12}};

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const trial_setup setup = FIBERS(.set = {cases[i].need});
        assert_close(metric_after(pair, cases[i].day - 1, setup, "vibilia.larvae"), 1, 0);
        assert_close(metric_after(pair, cases[i].day, setup, "vibilia.larvae"), 0, 0);
        assert_close(metric_after(pair, cases[i].day, setup, "vibilia.count"), 2, 0);
    }
}

TEST(a_host_with_a_rider_is_not_attacked)
{
    assert_close(metric_after(pair, 10, FIBERS(), "vibilia.attacks"), 1, 0);
}

TEST(a_larva_that_outlives_its_host_too_young_is_orphaned)
{
    const trial run = run_through(pair, 10, FIBERS(.set = {"salps.oozooid_lifespan=9"}));

    assert_metric(run, "vibilia.deaths_orphaned", 1);
    assert_metric(run, "vibilia.count", 1);
    assert_metric(run, "vibilia.larvae", 0);
    trial_end(run);
}

TEST(a_larva_never_eats_its_hosts_body)
{
    const trial_setup lean =
        FIBERS(.set = {"salps.growth=1", "salps.oozooid_max_mass=1e5", "salps.clearance=5"});
    const trial run = run_through(pair, 8, lean);

    assert_nanograms(run, "carbon.vibilia", 720439 + 9700);
    trial_end(run);
}

/* With no brood she becomes NotSeeking on day 7, boards again on day 8 and eats from day 9. */
TEST(an_adult_leaves_after_her_meals)
{
    const trial_setup setup =
        FIBERS(.set = {"vibilia.brood=0", "vibilia.meals=3", "vibilia.ration=0.1"});
    static const int riding_by_day[] = {[6] = 1, 0, 1, 1, 1, 0, 1};

    for (int day = 6; day <= 12; day++)
        assert_close(metric_after(pair, day, setup, "vibilia.riders"), riding_by_day[day], 0);
}

TEST(an_overeaten_host_dies_at_its_own_next_turn)
{
    const trial run =
        run_through(pair, 10, FIBERS(.set = {"vibilia.brood=0", "vibilia.ration=10"}));

    assert_metric(run, "salps.deaths_wasted", 1);
    assert_nanograms(run, "carbon.detritus", 0);
    assert_true(trial_metric(run, "carbon.vibilia") <= 800);
    trial_end(run);
}

TEST(a_mother_passes_over_a_young_host)
{
    const trial_setup choosy = FIBERS(.set = {"vibilia.host_age=8"});

    assert_close(metric_after(pair, 7, choosy, "vibilia.attacks"), 0, 0);
    assert_close(metric_after(pair, 9, choosy, "vibilia.attacks"), 1, 0);
}

/* The oozooid releases one chain on day 9 and dies on day 10. */
#define ONLY_A_CHAIN                                                                               \
    "salps.generations=1", "salps.oozooid_lifespan=10", "sea.decay=0", "vibilia.brood=30"

TEST(a_chain_is_given_several_larvae_from_what_her_body_can_spare)
{
    const trial_setup ample = FIBERS(.set = {ONLY_A_CHAIN, "vibilia.start=12"});
    const trial_setup dear =
        FIBERS(.set = {ONLY_A_CHAIN, "vibilia.start=12", "vibilia.larva_mass=250"});

    assert_close(metric_after(pair, 14, ample, "vibilia.births"), 5, 0);
    assert_int_equal(sight_after(pair, 14, ample, "parasitised chain").count, 1);
    assert_close(metric_after(pair, 14, dear, "vibilia.births"), 3, 0);
}

/* She boards on day 16. The chain is Reproducing from its turn on day 17 to its turn on day 18, so
 * she lays on day 17 if her turn comes first, and else waits. */
TEST(a_mother_waits_while_her_host_is_reproducing)
{
    int waited = 0;

    for (uint64_t seed = 1; seed <= 30; seed++) {
        const trial_setup setup =
            FIBERS(.seed = seed, .set = {ONLY_A_CHAIN, "vibilia.start=15", "salps.aggregates=1"});
        waited += metric_after(pair, 17, setup, "vibilia.births") == 0;
        assert_close(metric_after(pair, 19, setup, "vibilia.births"), 5, 0);
    }
    assert_in_range(waited, 5, 25);
}

/* On two locations, the mother takes the only room that the larva could leave to. If her turn comes
 * after its death, she boards the host that it has left. */
TEST(a_rider_with_nowhere_to_go_dies_crowded)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        const trial run = run_through(pair, 11, FIBERS(.seed = seed, .set = {"grid.height=1"}));
        const bool boarded = trial_metric(run, "vibilia.attacks") == 2;

        assert_metric(run, "vibilia.deaths_crowded", 1);
        assert_int_equal(sight(run, "corpse").count, 0);
        assert_int_equal(sight(run, "oozooid").count, !boarded);
        assert_int_equal(sight(run, "parasitised oozooid").count, boarded);
        trial_end(run);
    }
}

TEST(a_free_vibilia_dies_of_age_and_leaves_a_corpse)
{
    const trial_setup setup = FIBERS(.set = {"vibilia.lifespan=16", "salps.founders=0"});
    const trial run = run_through(pair, 7, setup);

    assert_metric(run, "vibilia.deaths_old", 1);
    assert_nanograms(run, "carbon.detritus", 752720);
    assert_int_equal(sight(run, "corpse").count, 1);
    trial_end(run);
    assert_close(metric_after(pair, 9, setup, "grid.occupied"), 0, 0);
}

TEST(a_daughter_matures_and_lays_in_her_turn)
{
    const char *text = SEA(6, 6) PLENTY "[salps]\nfounders = 8\nmortality = 0\ngenerations = 0\n"
                                        "oozooid_lifespan = 99\n"
                                        "[vibilia]\nfounders = 1\nstart = 5\nmortality = 0\n"
                                        "brood = 1\n";

    /* Laid on day 7, she is old enough on day 21. */
    assert_close(metric_after(text, 21, FIBERS(), "vibilia.births"), 1, 0);
    assert_close(metric_after(text, 30, FIBERS(), "vibilia.births"), 2, 0);
}

/* In a channel, a host is at most 10 away when she looks. */
TEST(she_finds_a_host_that_is_in_sight)
{
    const char *channel = SEA(41, 1) "founder_radius = 4\n" ONE_SALP
                                     "[vibilia]\nfounders = 1\nstart = 0\nmortality = 0\n"
                                     "host_age = 0\njumps = 10\n";
    int found_blind = 0;

    for (uint64_t seed = 1; seed <= 30; seed++) {
        const trial_setup blind = FIBERS(.seed = seed, .set = {"vibilia.search_radius=1"});
        assert_close(metric_after(channel, 1, FIBERS(.seed = seed), "vibilia.attacks"), 1, 0);
        found_blind += (int)metric_after(channel, 1, blind, "vibilia.attacks");
    }
    assert_in_range(found_blind, 1, 27);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_attacker_always_resumes_the_next_day),
        cmocka_unit_test(a_host_that_dies_on_the_day_of_the_attack_still_frees_her),
        cmocka_unit_test(a_worked_day_of_a_mother_and_her_larva),
        cmocka_unit_test(a_larva_leaves_when_both_old_and_heavy_enough),
        cmocka_unit_test(a_host_with_a_rider_is_not_attacked),
        cmocka_unit_test(a_larva_that_outlives_its_host_too_young_is_orphaned),
        cmocka_unit_test(a_larva_never_eats_its_hosts_body),
        cmocka_unit_test(an_adult_leaves_after_her_meals),
        cmocka_unit_test(an_overeaten_host_dies_at_its_own_next_turn),
        cmocka_unit_test(a_mother_passes_over_a_young_host),
        cmocka_unit_test(a_chain_is_given_several_larvae_from_what_her_body_can_spare),
        cmocka_unit_test(a_mother_waits_while_her_host_is_reproducing),
        cmocka_unit_test(a_rider_with_nowhere_to_go_dies_crowded),
        cmocka_unit_test(a_free_vibilia_dies_of_age_and_leaves_a_corpse),
        cmocka_unit_test(a_daughter_matures_and_lays_in_her_turn),
        cmocka_unit_test(she_finds_a_host_that_is_in_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
