/* The sea: its food and obstacles, its invariants, and the models that it refuses. */
#include "ecology/salps_trial.h"
#include "ecology/sea.h"

#define NO_SALPS "[salps]\nfounders = 0\n"
#define DAYS_ON_A_GRID "[run]\ntime_unit = day\n[grid]\nwidth = 30\nheight = 30\n"

static void assert_ground(trial run, const char *picture)
{
    throng_keyframe *frame = throng_keyframe_make(run.sim);

    assert_non_null(frame);
    assert_int_equal(strlen(picture), frame->rows * frame->columns);
    for (size_t i = 0; picture[i]; i++)
        assert_int_equal(frame->ground[i], picture[i] == '#' ? 255 : picture[i] == '_');
    throng_keyframe_free(frame);
}

TEST(food_is_paved_from_the_corner_of_a_central_rectangle)
{
    const trial run = run_through(
        SEA(8, 5) "food_width = 5\nfood_height = 3\npavement = 2\n" NO_SALPS, 0, FIBERS());

    assert_ground(run, "........"
                       ".##..#.."
                       ".##..#.."
                       "...##..."
                       "........");
    assert_metric(run, "carbon.supplied", 8 * 3000);
    trial_end(run);
}

TEST(the_default_food_area_is_cut_to_a_small_grid)
{
    assert_close(metric_after(SEA(200, 10) NO_SALPS, 0, FIBERS(), "carbon.food"), 120 * 10 * 3000,
                 0);
}

TEST(obstacles_hold_no_food_and_never_move)
{
    const char *text = SEA(50, 50) "obstacles = 0.2\n[salps]\n";
    const trial first = run_through(text, 0, FIBERS()), later = run_through(text, 40, FIBERS());
    const int obstacles = sight(first, "obstacle").count;

    assert_close(obstacles, 500, 80);
    assert_metric(first, "carbon.food", (2500 - obstacles) * 3000);
    assert_int_equal(sight(later, "obstacle").count, obstacles);
    assert_true(trial_metric(later, "salps.births") > 0);
    trial_end(first);
    trial_end(later);
}

TEST(founders_that_find_no_room_are_dropped)
{
    const trial run =
        run_through(SEA(9, 9) "founder_radius = 1\n[salps]\nfounders = 20\n", 0, FIBERS());

    assert_metric(run, "salps.count", 9);
    assert_metric(run, "carbon.imported", 900);
    trial_end(run);
}

/* A salp that cannot move eats 100 ug on day 1, then 130.596 ug: 2,702 mL of what is left. */
static const char pool[] = SEA(1, 1) "renew_lag = 3\nrenew_period = 2\n" ONE_SALP;

TEST(food_is_renewed_on_its_days_before_anyone_feeds)
{
    static const int64_t renewed_by_day[] = {0, 0, 0, 230596, 230596};

    for (int day = 0; day <= 4; day++) {
        const trial run = run_through(pool, day, FIBERS());
        assert_nanograms(run, "carbon.supplied", 3000000 + renewed_by_day[day]);
        trial_end(run);
    }
    assert_true(metric_after(pool, 5, FIBERS(), "carbon.supplied") > 3231);
}

TEST(a_location_grazed_too_low_is_eaten_bare_and_never_renewed)
{
    const trial_setup frail = FIBERS(.set = {"sea.exhaust_level=0.95"});

    assert_close(metric_after(pool, 1, frail, "carbon.food"), 2900, 0);
    assert_close(metric_after(pool, 2, frail, "carbon.food"), 0, 0);
    const trial run = run_through(pool, 9, frail);
    assert_metric(run, "carbon.supplied", 3000);
    assert_metric(run, "sea.exhausted", 1);
    assert_metric(run, "sea.food_fraction", 0);
    assert_ground(run, "_");
    trial_end(run);
}

TEST(a_zooid_filters_no_more_than_its_location_holds)
{
    const trial run = run_through(pool, 1, FIBERS(.set = {"salps.clearance=10000"}));

    assert_metric(run, "carbon.faeces", 3000 * 0.36);
    trial_end(run);
}

TEST(a_missing_sea_section_means_its_defaults)
{
    const trial_setup setup = FIBERS(.set = {"grid.width=130", "grid.height=100"});
    const trial bare = run_through(DAYS_ON_A_GRID "[salps]\n[vibilia]\n", 45, setup);
    const trial empty = run_through(DAYS_ON_A_GRID "[vibilia]\n[salps]\n[sea]\n", 45, setup);

    assert_same_metrics(bare, empty);
    trial_end(bare);
    trial_end(empty);
}

TEST(a_run_without_until_ends_with_the_last_corpse)
{
    const char *text = SEA(9, 9) "renew_period = 100\n" ONE_SALP "start = 7\ngenerations = 0\n"
                                 "respiration = 0\n";

    for (throng_engine engine = THRONG_THREADS; engine <= THRONG_FIBERS; engine++) {
        const trial run = trial_run(text, (trial_setup){.engine = engine, .set = {"run.pace=2ms"}});
        assert_int_equal(run.result->stop, THRONG_STOP_EMPTY);
        assert_metric(run, "salps.deaths_old", 1);
        if (engine != THRONG_REALTIME)
            assert_metric(run, "run.time", 7 + 20 + 2);
        trial_end(run);
    }
}

/* ---- Invariants ---- */

static void steal_food(throng_agent *self, void *object)
{
    const salp_sea *sea = object;

    (void)self;
    throng_stock_set(&sea->food[0], throng_stock_get(&sea->food[0]) - 1);
}

static void leave_a_ghost(throng_agent *self, void *object)
{
    const salp_sea *sea = object;

    assert_true(throng_grid_claim(self, sea->grid, (throng_place){0}));
    throng_grid_put(self, sea->grid, (throng_place){0}, THRONG_NOBODY, sea->looks.corpse);
}

static void assert_caught(const throng_entity_def *vandal, const char *complaint)
{
    const trial run = trial_load(SEA(9, 9) "[salps]\n", FIBERS(.set = {"run.until=3"}));

    throng_entity_add(run.sim, NULL, vandal, sea_of(throng_model_section(run.model, 0)), NULL);
    const throng_result *result = throng_run(run.sim);
    assert_int_equal(result->error.status, THRONG_BROKEN_INVARIANT);
    assert_contains(result->error.message, complaint);
    trial_end(run);
}

TEST(one_missing_nanogram_breaks_the_ledger)
{
    assert_caught(&(throng_entity_def){.start = steal_food}, "imbalance in ng is 1,");
}

TEST(a_look_without_a_creature_breaks_occupancy)
{
    assert_caught(&(throng_entity_def){.start = leave_a_ghost}, "locations taken is 9, not 8");
}

/* ---- Refusals ---- */

TEST(unsuitable_models_are_refused_with_a_cure)
{
    static const struct {
        const char *text, *complaint;
    } cases[] = {
        {"[grid]\nwidth = 9\nheight = 9\n[salps]\n", "time_unit = day"},
        {"[run]\ntime_unit = day\n[salps]\n", "[grid]"},
        {DAYS_ON_A_GRID "occupancy = many\n[salps]\n", "model.ini:6: [grid] occupancy"},
        {DAYS_ON_A_GRID "[vibilia]\n", "add a [salps]"},
        {DAYS_ON_A_GRID "[sea]\n", "add a [salps]"},
        {DAYS_ON_A_GRID "[salps]\n[salps B]\n", "give each of them a name"},
        {DAYS_ON_A_GRID "[salps carbon]\n", "carbon"},
        {DAYS_ON_A_GRID "[salps a]\n[salps b]\n[salps c]\n[salps d]\n[salps e]\n[salps f]\n"
                        "[salps g]\n[salps h]\n[salps i]\n",
         "model.ini:14:"},
        {DAYS_ON_A_GRID "[salps]\nstart = 36 h\n", "use 1 or 2"},
        {DAYS_ON_A_GRID "[salps]\nmortality = 0.0000004\n", "a multiple of 1e-06"},
        {DAYS_ON_A_GRID "[salps]\noozooid_max_mass = 50 ug\n", "model.ini:7:"},
        {DAYS_ON_A_GRID "[salps]\n[vibilia]\nlarva_mass = 1 mg\n", "more than max_mass"},
        {SEA(9, 9) "volume = 1000000\n[salps]\n", "more than the model's arithmetic"},
        {SEA(9, 9) "chlorophyll = 0.001\n[salps]\n", "too little to count"},
    };

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const throng_error error = trial_error(cases[i].text, FIBERS());
        assert_int_equal(error.status, THRONG_BAD_MODEL);
        assert_contains(error.message, cases[i].complaint);
        assert_contains(error.message, "\n  ");
    }
}

TEST(check_warns_of_a_life_cycle_that_cannot_close)
{
    const trial run = trial_load(SEA(9, 9) "food_width = 10\n[salps]\nembryo_age = 16\n"
                                           "[vibilia]\nadult_mass = 900\n",
                                 FIBERS());

    assert_true(throng_model_review(run.model));
    assert_int_equal(throng_model_warning_count(run.model), 3);
    trial_end(run);
}

/* UBSan would report an overflow, and the ledger would show one. */
TEST(the_largest_values_do_not_overflow)
{
    const char *text = SEA(12, 12) "chlorophyll = 1e6\ncarbon_per_chlorophyll = 1000\n"
                                   "volume = 1000\ntemperature = 40\nq10_rate = 10\n"
                                   "q10_respiration = 10\nlethal = 0\n"
                                   "[salps]\nclearance = 10000\nassimilation = 1\ngrowth = 1\n"
                                   "respiration = 0.001\naggregates = 1000\nstride = 10000\n"
                                   "aggregate_birth_mass = 1e5\naggregate_max_mass = 1e5\n"
                                   "oozooid_birth_mass = 1e5\noozooid_max_mass = 1e5\n"
                                   "oozooid_lifespan = 10000\nchain_lifespan = 10000\n"
                                   "[vibilia]\nstart = 2\nration = 10\nmax_mass = 1e5\n"
                                   "lifespan = 10000\nrespiration = 0.001\nbrood = 0\n";
    const trial run = run_through(text, 12, FIBERS());

    assert_true(trial_metric(run, "salps.chains.max") > 0);
    assert_true(trial_metric(run, "vibilia.attacks") > 0);
    assert_metric(run, "carbon.imbalance", 0);
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(food_is_paved_from_the_corner_of_a_central_rectangle),
        cmocka_unit_test(the_default_food_area_is_cut_to_a_small_grid),
        cmocka_unit_test(obstacles_hold_no_food_and_never_move),
        cmocka_unit_test(founders_that_find_no_room_are_dropped),
        cmocka_unit_test(food_is_renewed_on_its_days_before_anyone_feeds),
        cmocka_unit_test(a_location_grazed_too_low_is_eaten_bare_and_never_renewed),
        cmocka_unit_test(a_zooid_filters_no_more_than_its_location_holds),
        cmocka_unit_test(a_missing_sea_section_means_its_defaults),
        cmocka_unit_test(a_run_without_until_ends_with_the_last_corpse),
        cmocka_unit_test(one_missing_nanogram_breaks_the_ledger),
        cmocka_unit_test(a_look_without_a_creature_breaks_occupancy),
        cmocka_unit_test(unsuitable_models_are_refused_with_a_cure),
        cmocka_unit_test(check_warns_of_a_life_cycle_that_cannot_close),
        cmocka_unit_test(the_largest_values_do_not_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
