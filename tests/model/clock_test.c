/* [run], and the exact conversion of times and other units. */
#include "model/loading.h"

static throng_sim_def settings_of(const char *override)
{
    throng_model *model = load_with(GADGET(""), override);
    const throng_sim_def def = *throng_sim_settings(throng_model_sim(model));
    throng_model_destroy(model);
    return def;
}

TEST(the_default_tick_is_at_most_a_billionth_of_the_unit)
{
    assert_int_equal(settings_of(NULL).ticks_per_unit, SECOND);
    assert_int_equal(settings_of("run.time_unit=ms").ticks_per_unit, SECOND);
    assert_int_equal(settings_of("run.time_unit=Minutes").ticks_per_unit, 6000000000);
    assert_int_equal(settings_of("run.time_unit=1 h").ticks_per_unit, 3600000000);
    assert_int_equal(settings_of("run.time_unit=days").ticks_per_unit, 8640000000);
    assert_int_equal(settings_of("run.tick=10 ms").ticks_per_unit, 100);
}

TEST(run_keys_reach_the_simulation)
{
    assert_int_equal(settings_of(NULL).seed, 1);
    assert_int_equal(settings_of(NULL).until, THRONG_NEVER);
    assert_close(settings_of(NULL).pace, 0.1, 0);
    assert_close(settings_of("run.pace=2").pace, 2, 0);
    assert_int_equal(settings_of("run.seed=18446744073709551615").seed, UINT64_MAX);
    assert_int_equal(settings_of("run.max_agents=1e3").max_agents, 1000);
    throng_model *model = load(GADGET("[run]\non_deadlock = stop"));
    assert_int_equal(throng_section_on_deadlock(throng_model_section(model, 0)),
                     THRONG_DEADLOCK_STOP);
    throng_model_destroy(model);
}

TEST(impossible_clocks_are_refused)
{
    assert_refused(GADGET("[run]\nseed = 18446744073709551616"), "cannot be a seed");
    assert_refused(GADGET("[run]\ntick = 2 ms"), "not a power of ten");
    assert_refused(GADGET("[run]\ntick = 0"), "not a power of ten");
    assert_refused(GADGET("[run]\ntick = 10 s"), "would be 0.1 ticks");
    assert_refused(GADGET("[run]\ntime_unit = m"), "not one of its choices");
    assert_refused(GADGET("[run]\nuntil = 5\nwarmup = 5"), "not before until");
    assert_refused(GADGET("[run]\nuntil = 300 years"), "[run] tick");
    assert_refused(GADGET("at = 5e9\ndelay = 5e9"), "[run] tick");
    assert_refused(GADGET("at = -1"), "negative");
}

TEST(constant_times_become_ticks_exactly)
{
    assert_int_equal(read_gadget(GADGET("at = 0.1 + 0.2")).at, 300000000);
    assert_int_equal(read_gadget(GADGET("at = 9000000000.000000001")).at, 9000000000000000001);
    assert_int_equal(read_gadget(GADGET("at = 100 year + 1 ns")).at, 3153600000000000001);
    assert_int_equal(read_gadget(GADGET("at = 2/3")).at, 666666667);
    assert_int_equal(read_gadget(GADGET("at = 1h30min")).at, 5400 * SECOND);
    assert_int_equal(read_gadget(GADGET("at = 2 mins.")).at, 120 * SECOND);
    assert_int_equal(read_gadget(GADGET("at = (1 + 2) HOURS")).at, 10800 * SECOND);
    assert_int_equal(read_gadget(GADGET("at = 1 km / 36 km/h")).at, 100 * SECOND);
    assert_int_equal(read_gadget(GADGET("at = 20 s\n[run]\ntime_unit = min")).at, 2000000000);
    assert_int_equal(read_gadget(GADGET("at = 1 + 30 s\n[run]\ntime_unit = min")).at, 9000000000);
}

TEST(units_convert_to_the_unit_of_the_key)
{
    const gadget read =
        read_gadget(GADGET("mass = 0.03 mg + 500 ng + 1\nspeed = 90 km/h\nclearance = 1 L/mg/h\n"
                           "density = 1 µg/L + 2 mg/m^3 + 1 ug/m³\nrate = 0.5/h + 10% per day\n"
                           "warmth = 15 °C\nratio = 640‰\n[run]\ntime_unit = min"));
    assert_close(read.mass, 31.5, 0);
    assert_close(read.speed, 25, 0);
    assert_close(read.clearance, 24, 0);
    assert_close(read.density, 3001, 0);
    assert_close(read.rate, 12.1, 0);
    assert_close(read.warmth, 15, 0);
    assert_close(read.ratio, 0.64, 0);
    assert_close(read_gadget(GADGET("warmth = -2C")).warmth, -2, 0);
    assert_close(read_gadget(GADGET("speed = sqrt(9 m2) / s")).speed, 3, 0);
}

TEST(the_wrong_dimension_is_refused)
{
    assert_refused(GADGET("at = 5 m"), "must be a time, but is a length");
    assert_refused(GADGET("at = 50%"), "must be a time, but is a pure number");
    assert_refused(GADGET("ratio = 5 min"), "must be a pure number, but is a time");
    assert_refused(GADGET("at = 1 s + 1 kg"), "cannot add a time and a mass");
    assert_refused(GADGET("delay = uniform(1 s, 2 m)"), "a time and a length");
    assert_refused(GADGET("value = sin(now)"), "must be a pure number");
    assert_refused(GADGET("value = g.turns < 3 min"), "cannot compare");
    assert_refused(GADGET("mass = round(1.5 ug)"), "put the unit after the brackets");
}

TEST(an_option_gives_a_time_in_the_ticks_of_the_model)
{
    throng_model *model = load(GADGET("[run]\ntime_unit = h\ntick = 1 s"));
    throng_error error = {0};
    throng_time time = 0;
    assert_true(throng_model_time(model, "--at", "1.5", &time, &error));
    assert_int_equal(time, 5400);
    assert_false(throng_model_time(model, "--at", "3 kg", &time, &error));
    assert_contains(error.message, "--at '3 kg': the value must be a time");
    throng_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_tick_is_at_most_a_billionth_of_the_unit),
        cmocka_unit_test(run_keys_reach_the_simulation),
        cmocka_unit_test(impossible_clocks_are_refused),
        cmocka_unit_test(constant_times_become_ticks_exactly),
        cmocka_unit_test(units_convert_to_the_unit_of_the_key),
        cmocka_unit_test(the_wrong_dimension_is_refused),
        cmocka_unit_test(an_option_gives_a_time_in_the_ticks_of_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
