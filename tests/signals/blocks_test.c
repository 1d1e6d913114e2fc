/* Each kind of block against its definition, and the dimensions of their values. */
#include "diagrams.h"

#include <stdio.h>
#include <string.h>

TEST(every_function_gives_in_a_signal_what_it_gives_anywhere)
{
    size_t tried = 0;
    throng_function_info info;
    for (size_t i = 0; throng_function_describe(i, &info); i++) {
        if (info.draws)
            continue;
        const bool takes_two = strchr(info.parameters, ',');
        const char *rest = strcmp(info.name, "if") == 0 ? ", 0.3, 2" : takes_two ? ", -0.3" : "";
        for (int sign = -1; sign <= 1; sign += 2) {
            char text[512], test[256];
            snprintf(text, sizeof text,
                     "[run]\nuntil = 0.4\n[integrator x]\ninput = %d\ninitial = %g\n[signal "
                     "y]\nvalue = %s(x%s)\n"
                     "[derivative slope]\ninput = y\n",
                     sign, sign * 0.3, info.name, rest);
            snprintf(
                test, sizeof test,
                "abs(y - %s(x%s)) < 1e-14 and abs(slope - (%s(x + %d * 1e-6%s) - y) / 1e-6) < 1e-4",
                info.name, rest, info.name, sign, rest);
            trial run = trial_load(text, ON_FIBERS(NULL));
            throng_error error = {0};
            const throng_condition *agrees =
                throng_model_condition(run.model, "test", test, &error);
            assert_int_equal(throng_run(run.sim)->stop, THRONG_STOP_UNTIL);
            if (sign < 0 && isnan(trial_metric(run, "y.value")))
                assert_true(strstr("sqrt pow ln log log10 log2", info.name));
            else if (!throng_condition_holds(agrees, &error))
                fail_msg("%s", error.message);
            tried++;
            trial_end(run);
        }
    }
    assert_true(tried > 40);
}

TEST(a_delay_passes_on_jumps_and_curves_as_they_were)
{
    EXPECT("[run]\nuntil = 9\n[delay d]\ninput = sin(now) + (now >= 2)\nby = 1.7\n"
           "initial = 5\n[breakpoint up]\nwhen = d > 1.5 and now > 2\n"
           "[delay same]\ninput = 3 + now / 1 s\nby = 20\n"
           "[derivative slope]\ninput = d\n",
           {"d.value", sin(7.3) + 1, 1e-7},
           {"d.value.mean", (5 * 1.7 + 1 - cos(7.3) + 5.3) / 9, 1e-7}, {"up.first", 3.7, 0},
           {"same.value", 3, 0}, {"slope.value", cos(7.3), 1e-5});
}

/* By the method of steps, x is the sum of (1 - k + t)^k (-1)^k / k! while the bracket is positive.
 */
TEST(a_delay_in_a_feedback_loop_is_integrated_accurately)
{
    double expected = 0;
    for (int k = 0; k <= 7; k++)
        expected += pow(k - 7.5, k) / tgamma(k + 1);
    EXPECT("[run]\nuntil = 6.5\n[integrator x]\ninput = -old\ninitial = 1\n"
           "[delay old]\ninput = x\nby = 1\n",
           {"x.value", expected, 1e-7});
}

TEST(samples_hold_and_all_read_at_once)
{
    EXPECT("[run]\nuntil = 10.5\n[sample t]\ninput = now\nevery = 2\n"
           "[sample a]\ninput = b\nevery = 1\ninitial = 0\n"
           "[sample b]\ninput = a + b\nevery = 1\ninitial = 1\n",
           {"t.value", 10, 0}, {"t.value.mean", (2 * 20 + 5) / 10.5, 1e-12}, {"a.value", 55, 0},
           {"b.value", 89, 0});
    expect_refusal("[run]\nuntil = 1\n[sample n]\ninput = n + 1\nevery = 1\n", "[sample n]",
                   "initial");
}

TEST(a_draw_is_held_for_a_step_or_a_sample)
{
    EXPECT("[run]\nuntil = 1000\nstep = 0.1\n"
           "[signal u]\nvalue = uniform(0, 1)\n"
           "[signal other]\nvalue = uniform(0, 1)\n"
           "[signal both]\nvalue = u * other\n"
           "[sample n]\ninput = normal(u * 0 + 3, 2)\nevery = 0.25\n"
           "[signal spread]\nvalue = (n - 3)^2\n",
           {"u.value.mean", 0.5, 0.012}, {"both.value.mean", 0.25, 0.01}, {"u.value.max", 1, 1e-3},
           {"spread.value.mean", 4, 0.4});
}

TEST(waves_have_their_shapes)
{
    EXPECT("[run]\nuntil = 9.4\n[wave a]\nperiod = 4\namplitude = 2\noffset = 1\n"
           "shift = 1\n[wave b]\nshape = square\nperiod = 4\nduty = 25%\n"
           "[wave c]\nshape = triangle\nperiod = 4\n"
           "[wave d]\nshape = sawtooth\nperiod = 4\n"
           "[derivative e]\ninput = a + c\n",
           {"a.value", 1 + 2 * sin(0.2 * M_PI), 1e-12}, {"b.value", -1, 0},
           {"b.value.mean", (3 - 6.4) / 9.4, 1e-12}, {"c.value", 0.6, 1e-12},
           {"c.value.min", -1, 1e-12}, {"d.value", -0.3, 1e-12}, {"d.value.max", 1, 1e-12},
           {"e.value", M_PI * cos(0.2 * M_PI) - 1, 1e-12});
}

TEST(tables_and_series_are_integrated_through_their_corners)
{
    EXPECT("[run]\nuntil = 10\nstep = 10\n[table a]\ninput = now\n"
           "points = (1, 2), (2, 6), (7, 1)\n"
           "[table b]\ninput = now\npoints = (1, 2), (2, 6), (7, 1)\nbetween = step\n"
           "[table c]\ninput = 1 m/s * now\ninput_unit = cm\nunit = L\n"
           "points = (100, 2), (200, 6), (700, 1)\nbeyond = extend\n"
           "[series s]\npoints = 0: 0, 1.5: 3, 4: 1, 10: 1\n"
           "[integrator sum]\ninput = s\n",
           {"a.value.mean", (2 + 4 + 17.5 + 3) / 10, 1e-9},
           {"b.value.mean", (4 + 30 + 3) / 10., 1e-9}, {"c.value", -2, 1e-12},
           {"c.value.max", 6, 1e-8}, {"sum.value", 2.25 + 5 + 6, 1e-12});
    expect_refusal("[table a]\ninput = now\npoints = (1, 2), (1, 3)\n", "points", "rising");
}

TEST(a_derivative_is_exact_or_smoothed)
{
    EXPECT("[run]\nuntil = 2\n[integrator x]\ninput = x\ninitial = 1\n"
           "[derivative once]\ninput = x * now^2\n"
           "[derivative twice]\ninput = once\n"
           "[derivative soft]\ninput = now >= 1\nfilter = 0.5\n",
           {"once.value", 8 * exp(2), 1e-5}, {"twice.value", 14 * exp(2), 1e-5},
           {"soft.value", 2 * exp(-2), 1e-7});
    expect_refusal("[sample s]\ninput = now\nevery = 1\n"
                   "[derivative d]\ninput = 2 * s\n",
                   "[derivative d]", "filter");
    expect_refusal("[wave w]\nshape = square\nperiod = 2\n[derivative d]\ninput = w\n",
                   "[derivative d]", "filter");
    expect_refusal("[derivative d]\ninput = d\n", "[derivative d]", "of itself");
}

TEST(a_pid_follows_the_theory_of_its_loop)
{
    /* With ki / kp equal to the plant's pole, the loop is a lag of 1 / kp. */
    EXPECT("[run]\nuntil = 1\n[integrator y]\ninput = u - y\n"
           "[pid u]\ninput = y\nsetpoint = 1\nkp = 2\nki = 2\n",
           {"y.value", 1 - exp(-2), 1e-7});
    /* On a ramp of slope 3, the derivative term settles at -3 kd. */
    EXPECT("[run]\nuntil = 10\n[pid u]\ninput = 3 * now\nsetpoint = 0\nkp = 1\nkd = 2\n"
           "initial = 4\n",
           {"u.value", -30 - 6 + 4, 1e-5});
}

TEST(anti_windup_lets_a_pid_leave_its_limit_when_the_error_turns)
{
    const char *text = "[run]\nuntil = 400\n[pid u]\ninput = if(now < 100, 0, 2)\nsetpoint = 1\n"
                       "kp = 0.5\nki = 0.1\nmin = 0\nmax = 1\n"
                       "[breakpoint off]\nwhen = u < 1 and now > 50\n";
    EXPECT(text, {"off.first", 100, 0}, {"u.value.max", 1, 0}, {"u.value.min", 0, 0});
    const struct {
        const char *change;
        double leaves;
    } others[] = {{"u.anti_windup=no", 100 + (10 - 1.5) / 0.1}, {"u.kp=0", 100}};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const trial run = trial_run(text, ON_FIBERS(others[i].change));
        assert_close(trial_metric(run, "off.first"), others[i].leaves, 1e-7);
        trial_end(run);
    }
}

TEST(a_relay_keeps_a_room_between_its_thresholds)
{
    const double heating = log((30. - 19) / (30 - 21)), cooling = log(21. / 19);
    EXPECT("[run]\nuntil = 0.7\n[integrator t]\ninput = 30 * heater - t\ninitial = 19\n"
           "[relay heater]\ninput = t\non = 19\noff = 21\n"
           "[breakpoint starts]\nwhen = heater\n",
           {"t.value.max", 21, 1e-7}, {"t.value.min", 19, 1e-7},
           {"starts.last", 2 * (heating + cooling), 1e-7});
}

#define DAMPED                                                                                     \
    "[run]\nuntil = 0.05\ntime_unit = min\n"                                                       \
    "[signal m]\nvalue = 2 kg\n[signal force]\n"                                                   \
    "value = -8 N/m * x - 0 kg/s * v\nunit = N\n"                                                  \
    "[integrator v]\ninput = force / m\n"                                                          \
    "[integrator x]\ninput = v\ninitial = 50 cm\n"

TEST(dimensions_spread_around_loops_and_results_have_their_units)
{
    EXPECT(DAMPED "[signal gap]\nvalue = x\nunit = mm\n", {"x.value", 0.5 * cos(6), 1e-7},
           {"v.value", -60 * sin(6), 1e-5}, {"force.value", -4 * cos(6), 1e-6}, {"m.value", 2, 0},
           {"gap.value.max", 500, 1e-4});
}

TEST(a_clash_of_dimensions_is_refused)
{
    expect_refusal(DAMPED "[signal wrong]\nvalue = x + v\n", "[signal wrong] value",
                   "cannot add a length and a speed");
    expect_refusal(DAMPED "[signal wrong]\nvalue = force > 3\n", "[signal wrong] value",
                   "give the number a unit");
    expect_refusal(DAMPED "[source in]\ninterval = x\nto = out\n"
                          "[sink out]\n",
                   "[source in] interval", "must be a time");
    expect_refusal("[integrator x]\ninput = -x\ninitial = 1 m\n", "[integrator x] input",
                   "must be a speed");
    expect_refusal("[signal L]\nvalue = 2 m\n[signal w]\nvalue = 9.81 m/s^2 / L\n", "[signal w]",
                   "reads as a unit too");
    expect_refusal("[pid u]\ninput = 1 m\nsetpoint = 2 kg\nkp = 1\n", "setpoint",
                   "must be a length");
}

TEST(the_parts_of_a_subnet_name_each_other_and_are_named_from_outside)
{
    EXPECT("[run]\nuntil = 2\n[template lag]\ndrive = 0\n"
           "[integrator lag.x]\ninput = drive - x\n"
           "[subnet a]\nof = lag\ndrive = 1\n"
           "[subnet b]\nof = lag\ndrive = a.x\n",
           {"b.x.value", 1 - 3 * exp(-2), 1e-7});
}

TEST(a_bare_key_beside_a_value_in_its_own_unit_is_refused)
{
#define LITRES "[run]\nuntil = 1\n[signal v]\nvalue = 50 L\nunit = L\n"
    expect_refusal(LITRES "[pid p]\ninput = v\nsetpoint = 100\nkp = 1 / L\n", "[pid p] setpoint",
                   "give it a unit");
    expect_refusal(LITRES "[pid p]\ninput = v\nsetpoint = 100 L\nkp = 1\n", "[pid p] kp",
                   "give it a unit");
    expect_refusal(LITRES "[relay p]\ninput = v\non = 20\noff = 10 L\n", "[relay p] on",
                   "must be a volume");
    expect_refusal(LITRES "[integrator p]\ninput = v / 1 s\ninitial = v\nmax = 60\n",
                   "[integrator p] max", "give it a unit");
    expect_refusal(LITRES "[table p]\ninput = v\npoints = (0, 0), (100, 1)\n", "[table p] points",
                   "input_unit");
    EXPECT(LITRES "[pid p]\ninput = v\nsetpoint = 100 L\nkp = 1 / L\nmax = 70\n"
                  "[relay r]\ninput = v\non = 20 L\noff = 0\n"
                  "[table t]\ninput = v\ninput_unit = L\npoints = (0, 0), (100, 1)\n"
                  "[delay d]\ninput = v\nby = 5\nunit = L\ninitial = 20\n",
           {"p.value", 50, 1e-9}, {"r.value", 1, 0}, {"t.value", 0.5, 1e-12}, {"d.value", 20, 0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_gives_in_a_signal_what_it_gives_anywhere),
        cmocka_unit_test(a_delay_passes_on_jumps_and_curves_as_they_were),
        cmocka_unit_test(a_delay_in_a_feedback_loop_is_integrated_accurately),
        cmocka_unit_test(samples_hold_and_all_read_at_once),
        cmocka_unit_test(a_draw_is_held_for_a_step_or_a_sample),
        cmocka_unit_test(waves_have_their_shapes),
        cmocka_unit_test(tables_and_series_are_integrated_through_their_corners),
        cmocka_unit_test(a_derivative_is_exact_or_smoothed),
        cmocka_unit_test(a_pid_follows_the_theory_of_its_loop),
        cmocka_unit_test(anti_windup_lets_a_pid_leave_its_limit_when_the_error_turns),
        cmocka_unit_test(a_relay_keeps_a_room_between_its_thresholds),
        cmocka_unit_test(dimensions_spread_around_loops_and_results_have_their_units),
        cmocka_unit_test(a_clash_of_dimensions_is_refused),
        cmocka_unit_test(the_parts_of_a_subnet_name_each_other_and_are_named_from_outside),
        cmocka_unit_test(a_bare_key_beside_a_value_in_its_own_unit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
