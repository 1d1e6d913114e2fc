/* A sea whose temperature, light and chlorophyll follow time and depth. */
#include "ecology/salps_trial.h"

#define BLOOM SEA(60, 50) "food_width = 40\nfood_height = 30\n[salps]\n[vibilia]\n"
/* 3 mg of carbon for each 1000 ug/m3, and nobody to eat it. */
#define UNGRAZED SEA(4, 3) "renew_period = 1\n"
#define NOBODY "[salps]\nfounders = 0\n"

TEST(series_that_stay_constant_give_the_results_of_constants)
{
    const trial steady =
        run_through(BLOOM, 45, FIBERS(.set = {"sea.temperature=17.3", "sea.chlorophyll=900"}));
    const trial forced =
        run_through(BLOOM "[series t]\npoints = 17.3\n[series c]\nunit = mg/m^3\npoints = 0.9", 45,
                    FIBERS(.set = {"sea.temperature=t", "sea.chlorophyll=c"}));
    static const char *const names[] = {"salps.births",    "vibilia.births", "sea.exhausted",
                                        "carbon.supplied", "carbon.food",    "carbon.respired",
                                        "carbon.faeces"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_true(trial_metric(steady, names[i]) > 0);
        assert_metric(forced, names[i], trial_metric(steady, names[i]));
    }
    trial_end(steady);
    trial_end(forced);
}

/* An oozooid lives 20 days at 15 degrees, and ages twice as fast at 25. */
TEST(ageing_follows_the_temperature_of_each_day)
{
    const char *text =
        SEA(9, 9) PLENTY "temperature = t\nq10_respiration = 1\n"
                         "[salps]\nfounders = 1\nmortality = 0\nchain_cost = 100000\n"
                         "[series t]\nbetween = step\npoints = 0: 15, 11: 25";
    /* Its turns of days 1 to 10 make 10, and those of days 11 to 15 the rest. */
    assert_close(metric_after(text, 14, FIBERS(), "salps.deaths_old"), 0, 0);
    assert_close(metric_after(text, 15, FIBERS(), "salps.deaths_old"), 1, 0);
}

TEST(ageing_follows_the_temperature_of_the_creatures_layer)
{
    const char *text =
        SEA(9, 9) PLENTY "temperature = 30 - depth\nq10_respiration = 1\n"
                         "[salps]\nfounders = 1\nmortality = 0\nchain_cost = 100000\n";
    /* At 25 degrees in the top layer, and 5 in the third: 10 and 40 days, give or take the first.
     */
#define AT(depth)                                                                                  \
    FIBERS(.set = {"grid.depth=3", "grid.layer_thickness=10", "salps.preferred_depth=" depth})
    assert_close(metric_after(text, 11, AT("5"), "salps.deaths_old"), 1, 0);
    assert_close(metric_after(text, 33, AT("25"), "salps.deaths_old"), 0, 0);
    assert_close(metric_after(text, 40, AT("25"), "salps.deaths_old"), 1, 0);
}

TEST(food_follows_the_chlorophyll_down_to_nothing_and_back)
{
    const char *text =
        UNGRAZED "chlorophyll = c\n" NOBODY "[series c]\npoints = 0: 1000, 2: 0, 4: 2000";
    static const double milligrams[] = {3, 1.5, 0, 3, 6};
    for (int day = 0; day < 5; day++) {
        const trial run = run_through(text, day, FIBERS());
        assert_metric(run, "carbon.food", 12 * 1000 * milligrams[day]);
        assert_metric(run, "carbon.supplied", 12 * 1000 * milligrams[day]);
        assert_metric(run, "sea.exhausted", 0);
        trial_end(run);
    }
}

TEST(light_restores_its_share_of_the_missing_food_in_each_layer)
{
    const char *text = UNGRAZED "chlorophyll = if(now < 1, 0, 1000)\nlight = 0.5 ^ layer\n" NOBODY;
    /* After two renewals the layers have 1, 3/4 and 7/16 of full. */
    assert_close(metric_after(text, 2, FIBERS(.set = {"grid.depth=3"}), "carbon.food"),
                 12 * 3000 * 35. / 16, 0);
}

#define SEASON                                                                                     \
    BLOOM "[current]\neast = 0.4 * sin(y / 5)\n[field heat]\nvalue = 14 + now / 10 - layer\n"
#define FORCING                                                                                    \
    "grid.depth=2", "sea.temperature=heat", "sea.light=exp(-depth / 1 m)",                         \
        "sea.chlorophyll=1000 + 400 * sin(now / 3 + x)", "run.until=30", "run.pace=1 ms"

TEST(the_ledger_stays_exact_on_every_engine)
{
    for (throng_engine engine = 0; engine <= THRONG_FIBERS; engine++) {
        const trial run =
            trial_run(SEASON, (trial_setup){.engine = engine, .workers = 2, .set = {FORCING}});
        assert_true(trial_metric(run, "salps.births") > 20);
        assert_metric(run, "carbon.imbalance", 0);
        trial_end(run);
    }
    assert_survives_checkpoint(SEASON, FIBERS(.set = {FORCING}), "17");
}

TEST(water_that_gets_too_warm_is_refused)
{
    assert_contains(trial_error(BLOOM, FIBERS(.set = {"sea.temperature=39 + now"})).message,
                    "41 is too large, at time 2 day");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(series_that_stay_constant_give_the_results_of_constants),
        cmocka_unit_test(ageing_follows_the_temperature_of_each_day),
        cmocka_unit_test(ageing_follows_the_temperature_of_the_creatures_layer),
        cmocka_unit_test(food_follows_the_chlorophyll_down_to_nothing_and_back),
        cmocka_unit_test(light_restores_its_share_of_the_missing_food_in_each_layer),
        cmocka_unit_test(the_ledger_stays_exact_on_every_engine),
        cmocka_unit_test(water_that_gets_too_warm_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
