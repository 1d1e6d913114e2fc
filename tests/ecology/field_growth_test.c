/* Fields of numbers against the solutions of their equations, and the names that they can read. */
#include "ecology/field_trial.h"

#define POND "[run]\ntime_unit = day\nuntil = 10\n[grid]\nwidth = 3\nheight = 2\n"

static double mean_of_a(const char *text)
{
    return trial_final_metric(text, ON_FIBERS(NULL), "a.mean");
}

TEST(logistic_growth_follows_its_curve_at_any_rate)
{
    static const double rates[] = {0.1, 0.5, 3, 40};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        char growth[64];
        snprintf(growth, sizeof growth, "a.growth=%g * a * (1 - here.a / 10)", rates[i]);
        const double mean =
            trial_final_metric(POND "[field a]\ninitial = 0.01", ON_FIBERS(growth), "a.mean");
        assert_close(mean / (10 / (1 + 999 * exp(-rates[i] * 10))), 1, 1e-4);
    }
}

TEST(decay_is_exponential)
{
    assert_close(mean_of_a(POND "[field a]\ninitial = 8\ndecay = 0.3"), 8 * exp(-3), 1e-14);
    assert_close(mean_of_a(POND "[field a]\ninitial = 8\ndecay = 2 / week"), 8 * exp(-20. / 7),
                 1e-14);
    assert_close(mean_of_a(POND "[field a]\ninitial = 8\ndecay = 0.02 * now"), 8 * exp(-1), 1e-5);
    assert_close(mean_of_a(POND "[field a]\ninitial = 8\ndecay = 1e6"), 0, 0);
}

TEST(a_source_and_a_decay_reach_their_balance)
{
    assert_close(mean_of_a(POND "[field a]\ngrowth = 6\ndecay = 2"), 3 * (1 - exp(-20)), 1e-4);
}

TEST(a_chain_of_decays_follows_bateman_in_either_order)
{
#define PARENT "[field p]\ninitial = 1\ndecay = 0.5\n"
#define DAUGHTER "[field a]\ngrowth = 0.5 * p\ndecay = 0.2\n"
    const double expected = 0.5 / (0.2 - 0.5) * (exp(-5) - exp(-2));
    assert_close(mean_of_a(POND PARENT DAUGHTER), expected, 1e-5);
    assert_close(mean_of_a(POND DAUGHTER PARENT), expected, 1e-5);
}

TEST(nutrient_that_plankton_take_up_is_conserved)
{
    const trial run =
        trial_run(POND "[field n]\ninitial = 4 + x\ngrowth = 0.1 * p - 2 * p * n / (1 + n)\n"
                       "[field p]\ninitial = 0.1\ngrowth = 2 * p * n / (1 + n) - 0.1 * p\n"
                       "[field both]\nvalue = n + p",
                  ON_FIBERS(NULL));
    assert_true(trial_metric(run, "p.min") > 3);
    assert_close(trial_metric(run, "both.total"), 6 * 5.1, 1e-12);
    assert_close(trial_metric(run, "both.min"), 4.1, 1e-12);
    assert_close(trial_metric(run, "both.max"), 6.1, 1e-12);
    trial_end(run);
}

TEST(growth_sees_the_light_change_within_a_step)
{
    assert_close(
        mean_of_a(
            POND
            "[field a]\ngrowth = light\n[field light]\nvalue = max(0, sin(2 * pi * now / 1 day))"),
        10 / M_PI, 2e-3);
}

TEST(a_given_field_is_that_of_the_time_of_the_report)
{
    const trial run = trial_run(
        POND "depth = 4\nlayer_thickness = 5 m\n"
             "[field twice]\nvalue = 2 * heat\nunit = degC\n"
             "[field heat]\nunit = degC\nvalue = 20 - 0.4 * depth + 1 degC * now / 1 week",
        ON_FIBERS("heat.value=20 degC - 0.4 degC/m * depth + 1 degC * now / 1 week"));
    assert_close(field_value(run, 1, (throng_place){1, 1, 2}), 20 - 0.4 * 12.5 + 10. / 7, 1e-12);
    assert_close(trial_metric(run, "twice.max"), 2 * (19 + 10. / 7), 1e-12);
    trial_end(run);
    assert_close(mean_of_a(POND "[field a]\nunit = degC\nvalue = 20 - 4 * depth"), 18, 1e-12);
}

TEST(growth_stops_at_the_bounds)
{
    assert_close(mean_of_a(POND "[field a]\ngrowth = 1\nmax = 4"), 4, 0);
    assert_close(mean_of_a(POND "[field a]\ninitial = 3\ngrowth = -1"), 0, 0);
    assert_close(mean_of_a(POND "[field a]\ninitial = 3\ngrowth = -1\nmin = -100"), -7, 1e-12);
}

TEST(units_are_converted_and_checked)
{
#define ALGAE POND "[field a]\nunit = mg/m^3\ninitial = 2 ug/L\n"
    assert_close(mean_of_a(ALGAE "growth = 0.1/day * a * (1 - a / 0.01 g/m^3)"),
                 10 / (1 + 4 * exp(-1)), 1e-5);
    assert_close(mean_of_a(ALGAE "growth = 0.5"), 7, 1e-12);
    assert_refused(ALGAE "growth = 0.1/day * a * (1 - a / 10)", "growth: ");
    assert_refused(ALGAE "[field b]\nvalue = a > 3", "a bare number stands beside");
    assert_refused(POND "[field a]\nunit = furlongs", "unit: \"furlongs\"");
}

TEST(a_row_gives_the_values_of_its_locations_one_by_one)
{
    const trial run = trial_run(
        "[run]\nuntil = 1\n[grid]\nwidth = 300\nheight = 2\n[field a]\n"
        "initial = if(x > 200, 1, 3) * sqrt(x) / (1 + y) + max(x, 140, y) - cos(x) + layer",
        ON_FIBERS(NULL));
    double *values = field_values(run, 0);
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < 300; x++)
            assert_close(values[300 * y + x],
                         (x > 200 ? 1 : 3) * sqrt(x) / (1 + y) + fmax(x, 140) - cos(x), 0);
    free(values);
    trial_end(run);
}

TEST(a_raster_is_read_the_right_way_up)
{
    write_map("a.asc", 3, 2, "1 2 3\n4 -9 -6");
    assert_refused(POND "[field a]\nraster = a.asc", "no data for the water at x = 1, y = 1");
    const trial run =
        trial_run(POND "[field a]\nraster = a.asc\nno_data = 5\n"
                       "[field b]\nraster = a.asc\nno_data = 0\ninitial = 10 * abs(raster)",
                  ON_FIBERS(NULL));
    assert_close(field_value(run, 0, (throng_place){2, 0, 0}), 3, 0);
    assert_close(trial_metric(run, "a.total"), 9, 0);
    assert_close(field_value(run, 1, (throng_place){0, 1, 0}), 40, 0);
    trial_end(run);
}

TEST(land_is_left_out_of_formulas_and_metrics)
{
    write_map("land.asc", 3, 2, "1 0 0\n1 0 0");
    const trial run = trial_run(POND "land = land.asc\n[field a]\ninitial = 2 / x\n[field "
                                     "grass]\nregrow = 3\n[field b]\nvalue = 7 * grass",
                                ON_FIBERS(NULL));
    assert_close(trial_metric(run, "a.mean"), 1.5, 0);
    assert_close(trial_metric(run, "a.min"), 1, 0);
    assert_close(trial_metric(run, "grass.ripe"), 4, 0);
    assert_close(trial_metric(run, "b.total"), 28, 0);
    assert_true(isnan(field_value(run, 0, (throng_place){0})));
    trial_end(run);
}

TEST(mistakes_are_named)
{
    assert_refused(POND "[field algae]\ngrowth = here.algea", "did you mean \"here.algae\"?");
    assert_refused(POND "[field a]\nvalue = dept", "did you mean \"depth\"?");
    assert_refused(POND "[field a]\nvalue = x(3)", "there is no function \"x\"");
    assert_refused(POND "[field a]\nvalue = b\n[field b]\ninitial = a", "rests on this very field");
    assert_refused(POND "[field a]\nvalue = 1\ndecay = 1", "decay: `value` gives the field");
    assert_refused(POND "[field a]\ninitial = 1\nregrow = 1", "either ripens or holds numbers");
    assert_refused(POND "[field a]\ninitial = x - 1",
                   "starts at -1 at x = 0, y = 0, which is below");
    assert_refused(POND "[field a]\ninitial = 1 / x", "gave no finite number");
    assert_refused(POND "[field a]\ncarried = yes", "there is no current");
    assert_refused(POND "[field a]\ndiffusion = x - 1", "-1 is negative");
    assert_refused(POND "[field a]\nmax = x", "must be a constant");
    assert_refused(POND "[field a]\ninitial = 2\ngrowth = 1e7 * (1 - a)", "too fast to follow");
}

TEST(the_bottom_is_the_charted_one_whatever_the_layers)
{
    write_map("floor.asc", 4, 1, "3 -2 -47.5 -900");
    const char *text = "[grid]\nbathymetry = floor.asc\n[field floor]\nunit = m\nvalue = bottom";
    const trial_setup setups[] = {ON_FIBERS(NULL), ON_FIBERS("grid.depth=4"),
                                  ON_FIBERS("grid.depth=4", "grid.layer_thickness=10 m")};
    for (size_t i = 0; i < sizeof setups / sizeof *setups; i++) {
        const trial run = trial_run(text, setups[i]);
        assert_close(field_value(run, 0, (throng_place){1, 0, 0}), 2, 0);
        assert_close(field_value(run, 0, (throng_place){2, 0, 0}), 47.5, 0);
        assert_close(field_value(run, 0, (throng_place){3, 0, 0}), 900, 0);
        trial_end(run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(logistic_growth_follows_its_curve_at_any_rate),
        cmocka_unit_test(decay_is_exponential),
        cmocka_unit_test(a_source_and_a_decay_reach_their_balance),
        cmocka_unit_test(a_chain_of_decays_follows_bateman_in_either_order),
        cmocka_unit_test(nutrient_that_plankton_take_up_is_conserved),
        cmocka_unit_test(growth_sees_the_light_change_within_a_step),
        cmocka_unit_test(a_given_field_is_that_of_the_time_of_the_report),
        cmocka_unit_test(growth_stops_at_the_bounds),
        cmocka_unit_test(units_are_converted_and_checked),
        cmocka_unit_test(a_row_gives_the_values_of_its_locations_one_by_one),
        cmocka_unit_test(a_raster_is_read_the_right_way_up),
        cmocka_unit_test(land_is_left_out_of_formulas_and_metrics),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(the_bottom_is_the_charted_one_whatever_the_layers),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
