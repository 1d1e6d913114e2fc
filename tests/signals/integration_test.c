/* Integration against closed forms: its accuracy, its statistics, and the instants of crossings. */
#include "diagrams.h"

#define SPRING                                                                                     \
    "[signal a]\nvalue = -0.5 * x\n"                                                               \
    "[integrator v]\ninput = a\n"                                                                  \
    "[integrator x]\ninput = v\ninitial = 1\n"

TEST(the_oscillator_is_right_whatever_the_step)
{
    const char *const steps[] = {"run.step=0.01", "run.step=0.1", NULL, "run.step=7",
                                 "run.step=1e6"};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const trial run = trial_run("[run]\nuntil = 60\n" SPRING, ON_FIBERS(steps[i]));
        const double angle = 60 * sqrt(0.5);
        assert_close(trial_metric(run, "x.value"), cos(angle), 1e-6);
        assert_close(trial_metric(run, "x.value.mean"), sin(angle) / angle, 1e-6);
        assert_close(trial_metric(run, "v.value.max"), sqrt(0.5), 1e-6);
        assert_close(trial_metric(run, "x.value.min"), -1, 1e-6);
        trial_end(run);
    }
}

static double error_with(const char *step)
{
    const trial run = trial_run("[run]\nuntil = 600\ntolerance = 1e-3\n" SPRING, ON_FIBERS(step));
    const double angle = 600 * sqrt(0.5);
    const double error = hypot(trial_metric(run, "x.value") - cos(angle),
                               trial_metric(run, "v.value") / sqrt(0.5) + sin(angle));
    trial_end(run);
    return error;
}

TEST(halving_the_step_divides_the_error_by_more_than_sixteen)
{
    assert_true(error_with("run.step=0.1") > 24 * error_with("run.step=0.05"));
}

TEST(a_step_that_would_be_unstable_is_shortened)
{
    const double lag = 1e-3;
    EXPECT("[run]\nuntil = 3\nstep = 0.5\n"
           "[integrator x]\ninput = (sin(now) - x) / 0.001\n",
           {"x.value", (sin(3) - lag * cos(3)) / (1 + lag * lag), 1e-7});
}

TEST(a_fast_wave_is_not_missed_between_long_steps)
{
    EXPECT("[run]\nuntil = 2\n[signal s]\nvalue = sin(200 * pi * now)\n"
           "[breakpoint b]\nwhen = s > 0.9999\n"
           "[signal p]\nvalue = s^2\n",
           {"b.count", 200, 0}, {"b.first", asin(0.9999) / (200 * M_PI), 2e-9},
           {"p.value.mean", 0.5, 1e-6}, {"p.value.min", 0, 1e-6});
}

TEST(what_cannot_be_followed_fails_the_run_and_is_named)
{
    expect_refusal("[run]\nuntil = 2\n[integrator x]\ninput = x^2\ninitial = 1\n", "[integrator x]",
                   "at time 0.99999");
    expect_refusal("[run]\nuntil = 999\n[integrator x]\ninput = x\ninitial = 1\n", "[integrator x]",
                   "at time 70");
    expect_refusal("[run]\nuntil = 9000\n[integrator x]\ninput = 1e6 * v\ninitial = 1\n"
                   "[integrator v]\ninput = -1e6 * x\n",
                   "[integrator", "100 million");
    expect_refusal("[run]\nuntil = 9\n[integrator x]\ninput = 1e12 * (1 - x)\n", "[integrator x]",
                   "shorter [run] tick");
    expect_refusal("[run]\nuntil = 3\n[signal root]\nvalue = sqrt(1 - now)\n"
                   "[integrator x]\ninput = root\n",
                   "[signal root]", "no finite number");
    expect_refusal("[run]\nuntil = 3\n[signal push]\nvalue = if(x < 1, 1, -1)\n"
                   "[integrator x]\ninput = push\n",
                   "[signal push]", "[relay]");
}

TEST(a_jump_of_the_input_is_not_smeared_over_a_step)
{
    EXPECT("[run]\nuntil = 10\nstep = 3\n"
           "[integrator x]\ninput = if(now < pi, 2, -1)\n"
           "[integrator y]\ninput = floor(x)\n"
           "[integrator z]\ninput = mod(now, 0.3) < 0.001\n",
           {"x.value", 3 * M_PI - 10, 1e-8}, {"x.value.max", 2 * M_PI, 1e-8},
           {"y.value", 1.5 * (15 + 6 * (2 * M_PI - 6)) - (10 - 3 * M_PI), 1e-7},
           {"z.value", 0.034, 1e-7});
}

TEST(a_breakpoint_notes_the_tick_of_a_crossing_and_can_end_the_run)
{
    const char *text = "[run]\nuntil = 19\n[breakpoint low]\nwhen = x < 0\n" SPRING;
    const double quarter = M_PI_2 / sqrt(0.5);
    EXPECT(text, {"low.first", quarter, 1e-8}, {"low.last", 5 * quarter, 1e-7}, {"low.count", 2, 0},
           {"low.value.mean", 4 * quarter / 19, 1e-8});
    const trial run = trial_run(text, ON_FIBERS("low.stop=yes", "run.until=never"));
    assert_int_equal(run.result->stop, THRONG_STOP_LIMIT);
    assert_close(trial_metric(run, "run.time"), quarter, 1e-8);
    assert_close(trial_metric(run, "x.value"), 0, 1e-9);
    trial_end(run);
}

TEST(a_threshold_that_is_barely_passed_within_one_step_is_found)
{
    EXPECT("[run]\nuntil = 9\nstep = 9\n"
           "[integrator v]\ninput = -2\ninitial = 10\n"
           "[integrator x]\ninput = v\n"
           "[breakpoint top]\nwhen = x > 25 - 1e-6\n",
           {"top.first", 5 - 1e-3, 1e-8}, {"top.count", 1, 0});
}

TEST(a_ball_bounces_where_it_hits_the_floor)
{
    const double fall = sqrt(2 / 9.81), since = 1 - fall, rebound = 0.8 * 9.81 * fall;
    EXPECT("[run]\nuntil = 1\n[integrator x]\ninput = v\ninitial = 1 m\n"
           "[integrator v]\ninput = -9.81 m/s^2\nreset = x < 0\nreset_to = -0.8 * v\n",
           {"x.value", rebound * since - 9.81 / 2 * since * since, 1e-7}, {"x.value.min", 0, 1e-8});
}

TEST(an_integrator_rests_at_a_limit_and_leaves_it_at_once)
{
    EXPECT("[run]\nuntil = 4\n[integrator x]\ninput = cos(now)\nmax = 0.5\nmin = -1\n"
           "[integrator y]\ninput = 5\nmax = 1 + now^2 / 4\n",
           {"x.value.max", 0.5, 0}, {"x.value", -1, 0}, {"x.value.min", -1, 0},
           {"y.value", 5, 1e-6});
    EXPECT("[run]\nuntil = 3\n[integrator x]\ninput = cos(now)\nmax = 0.5\n",
           {"x.value", sin(3) - 0.5, 1e-7});
}

TEST(a_root_that_a_guard_protects_runs_down_to_zero)
{
    EXPECT("[run]\nuntil = 5\n[integrator a]\ninput = -sqrt(max(0, a))\ninitial = 1\n"
           "[integrator b]\ninput = if(b > 0, -sqrt(b), 0)\ninitial = 4\n",
           {"a.value", 0, 1e-9}, {"a.value.mean", 2. / 3 / 5, 1e-7}, {"b.value", 0, 1e-9},
           {"b.value.mean", 16. / 3 / 5, 1e-7});
}

TEST(statistics_leave_out_the_warm_up_and_times_without_data)
{
    EXPECT("[run]\nuntil = 10\nwarmup = 2.5\n"
           "[signal t]\nvalue = now^2\n[signal late]\n"
           "value = if(now < 6, 0 / (now - now), now / 1 s)\n",
           {"t.value.mean", (1000 - 15.625) / 3 / 7.5, 1e-9}, {"t.value.min", 6.25, 0},
           {"t.value.max", 100, 0}, {"late.value.mean", 8, 1e-8}, {"late.value.min", 6, 0});
}

TEST(a_state_that_starts_tiny_is_as_accurate_as_any)
{
    EXPECT("[run]\nuntil = 50\nstep = 10\n[integrator x]\ninput = v\ninitial = 1e-12\n"
           "[integrator v]\ninput = -x\n",
           {"x.value", 1e-12 * cos(50), 1e-18});
    /* No step is short enough to follow this start to eight digits. */
    EXPECT("[run]\nuntil = 4\n[integrator x]\ninput = sqrt(now)\ninitial = 1e-30\n",
           {"x.value", 16. / 3, 1e-6});
}

/* x' = k (u - x) from 0, with u = size * sin(t), once its start has died away. */
TEST(a_state_that_starts_at_zero_and_stays_tiny_is_as_accurate_as_any)
{
    const double k = 50, lagged = 1e-13 * k * (k * sin(9) - cos(9)) / (k * k + 1);
    EXPECT("[run]\nuntil = 9\n[integrator x]\ninput = 50 * (1e-13 * sin(now) - x)\n",
           {"x.value", lagged, 1e-19});
    EXPECT("[run]\nuntil = 50\nstep = 10\n[integrator x]\ninput = v\n"
           "[integrator v]\ninput = 9 * (push - x)\n[series push]\npoints = 0: 1e-13\n",
           {"x.value", 1e-13 * (1 - cos(150)), 1e-18});
    EXPECT("[run]\nuntil = 9\n[signal u]\nvalue = 1e-13\n[delay d]\ninput = u\nby = 8.9\n"
           "initial = 0\n[sample s]\ninput = d\nevery = 8.95\n[integrator x]\n"
           "input = 50 * (s - x)\n",
           {"x.value", 1e-13 * (1 - exp(-2.5)), 1e-19});
}

TEST(a_state_that_tiny_draws_drive_is_as_accurate_as_any)
{
    const char *const form = "[run]\nuntil = 9.1\n[signal u]\nvalue = normal(0, %g)\n"
                             "[integrator x]\ninput = v\n[integrator v]\ninput = 90 * (u - x)\n";
    char text[256];
    snprintf(text, sizeof text, form, 1.);
    const trial usual = trial_run(text, ON_FIBERS(NULL));
    snprintf(text, sizeof text, form, 1e-13);
    EXPECT(text, {"x.value", 1e-13 * trial_metric(usual, "x.value"), 1e-17},
           {"x.value.max", 1e-13 * trial_metric(usual, "x.value.max"), 1e-16});
    assert_survives_checkpoint(text, ON_FIBERS(NULL), "4.5");
    trial_end(usual);
}

TEST(a_tiny_signal_has_its_statistics_and_its_crossings)
{
    EXPECT("[run]\nuntil = 20\n[signal s]\nvalue = 1e-13 * sin(20 * pi * now)\n"
           "[breakpoint b]\nwhen = s > 0.9e-13\n",
           {"b.count", 200, 0}, {"s.value.max", 1e-13, 1e-18}, {"s.value.mean", 0, 1e-19});
}

/* Following the noise to eight digits would need over 100 million steps, and fail the run. */
TEST(a_state_that_holds_only_rounding_costs_no_steps)
{
    EXPECT("[run]\nuntil = 9000\n[integrator x]\ninput = sin(now)^2 + cos(now)^2 - 1\n"
           "[signal noise]\nvalue = sin(now)^2 + cos(now)^2 - 1\n"
           "[signal guarded]\nvalue = if(abs(noise) > 1, 1 / noise, 0)\n",
           {"x.value", 0, 1e-11});
}

TEST(a_smooth_pulse_far_shorter_than_the_step_is_not_missed)
{
    const double w = 1e-4;
    const struct {
        const char *shape;
        double area;
    } pulses[] = {{"exp(-u^2)", w * sqrt(M_PI)},
                  {"exp(-u^4)", w * 2 * tgamma(1.25)},
                  {"2^(-u * u)", w * sqrt(M_PI / M_LN2)},
                  {"exp(-abs(u))", w * 2},
                  {"1 / (1 + u^2)^2", w * M_PI_2},
                  {"(1 + u^2)^-2", w * M_PI_2},
                  {"1 - tanh(u)^2", w * 2},
                  {"tanh(u + 3) - tanh(u - 3)", w * 12},
                  {"1 / (1 + exp(min(700, u))) / (1 + exp(min(700, -u)))", w},
                  {"exp(1e6 * (cos(u / 1e6) - 1))", w * 1e3 * sqrt(2 * M_PI) * (1 + 1e-6 / 8)}};
    const char *const centres[] = {"50", "50.37", "50.98"};
    for (size_t i = 0; i < COUNT_OF(pulses) * COUNT_OF(centres); i++) {
        char text[300];
        snprintf(text, sizeof text,
                 "[run]\nuntil = 99\n[integrator t]\ninput = 1\n[signal u]\n"
                 "value = (%s - %s) / 1e-4\n[integrator x]\ninput = %s\n",
                 i % 2 ? "t" : "now / 1 s", centres[i % 3], pulses[i / 3].shape);
        const trial run = trial_run(text, ON_FIBERS(NULL));
        check_close(trial_metric(run, "x.value"), pulses[i / 3].area, 1e-5 * pulses[i / 3].area,
                    text, __FILE__, __LINE__);
        trial_end(run);
    }
    EXPECT("[run]\nuntil = 99\n[signal p]\nvalue = exp(-((now / 1 s - 50.3) / 0.01)^2)\n"
           "[breakpoint b]\nwhen = p > 0.5\n",
           {"p.value.max", 1, 1e-5}, {"b.first", 50.3 - 0.01 * sqrt(M_LN2), 1e-8});
}

TEST(a_loop_through_a_delay_or_a_sample_that_diverges_fails_the_run)
{
#define RUNAWAY "[run]\nuntil = 999\n[signal x]\nvalue = 100 * d + 1\n"
    expect_refusal(RUNAWAY "[delay d]\ninput = x\nby = 1\n", "[delay d]", "`initial`");
    expect_refusal(RUNAWAY "[sample d]\ninput = x\nevery = 1\n", "[sample d]", "`initial`");
    expect_refusal(RUNAWAY "[delay d]\ninput = x\nby = 1\ninitial = 0\n", "[delay d]",
                   "without bound");
    expect_refusal(RUNAWAY "[sample d]\ninput = x\nevery = 1\ninitial = 0\n", "[sample d]",
                   "without bound");
}

TEST(switching_that_grows_ever_faster_is_refused_but_a_fast_ring_is_not)
{
    expect_refusal("[run]\nuntil = 1 day\n[signal power]\nvalue = if(room < 20, 50, 0)\n"
                   "[integrator stove]\ninput = (power - stove) / 30\n"
                   "[integrator room]\ninput = (stove - room) / 300\n",
                   "[signal power]", "ever faster");
    EXPECT("[run]\nuntil = 1 day\n[integrator x]\ninput = v\ninitial = 1\n"
           "[integrator v]\ninput = if(now < 5, 0, -(1000 * pi)^2 * x)\n"
           "[breakpoint low]\nwhen = x < 0\n[breakpoint end]\nwhen = now > 7\nstop = yes\n",
           {"low.count", 1000, 0});
}

TEST(a_ball_that_bounces_without_end_is_refused_and_one_with_a_least_speed_rests)
{
#define BALL                                                                                       \
    "[run]\nuntil = 20\n[integrator x]\ninput = v\ninitial = 10\n"                                 \
    "[integrator v]\nreset = x <= 0 and v < 0\n"
    expect_refusal(BALL "input = -9.81\nreset_to = -0.8 * v\n", "at time 12.85058", "rests");
    EXPECT(BALL "input = if(x <= 0 and v == 0, 0, -9.81)\nreset_to = if(v < -0.01, -0.8 * v, 0)\n",
           {"x.value", 0, 1e-9}, {"v.value", 0, 0});
}

TEST(a_name_that_is_both_a_block_and_a_constant_is_refused)
{
    expect_refusal("[run]\nuntil = 1\n[signal PI]\nvalue = 2\n[signal pin]\nvalue = pi\n",
                   "[signal pin]", "`pi` has a meaning of its own");
    expect_refusal("[run]\nuntil = 1\n[series now]\npoints = 0: 1, 2: 3\n[signal x]\nvalue = now\n",
                   "[signal x]", "`now` has a meaning of its own");
}

TEST(signals_that_nothing_ends_are_warned_of)
{
    static const struct {
        const char *text;
        size_t warnings;
    } cases[] = {{SPRING, 1},
                 {"[sample n]\ninput = n + 1\ninitial = 0\nevery = 1\n", 1},
                 {"[signal a]\nvalue = 2\n", 0},
                 {"[run]\nuntil = 1\n" SPRING, 0},
                 {SPRING "[breakpoint b]\nwhen = x < 0\nstop = yes\n", 0},
                 {SPRING "[source s]\ninterval = 1\nlimit = 3\nto = out\n[sink out]\n", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const trial run = trial_load(cases[i].text, ON_FIBERS(NULL));
        assert_true(throng_model_review(run.model));
        assert_int_equal(throng_model_warning_count(run.model), cases[i].warnings);
        if (cases[i].warnings)
            assert_contains(throng_model_warning(run.model, 0), "set [run] until");
        trial_end(run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_oscillator_is_right_whatever_the_step),
        cmocka_unit_test(halving_the_step_divides_the_error_by_more_than_sixteen),
        cmocka_unit_test(a_step_that_would_be_unstable_is_shortened),
        cmocka_unit_test(a_fast_wave_is_not_missed_between_long_steps),
        cmocka_unit_test(what_cannot_be_followed_fails_the_run_and_is_named),
        cmocka_unit_test(a_jump_of_the_input_is_not_smeared_over_a_step),
        cmocka_unit_test(a_breakpoint_notes_the_tick_of_a_crossing_and_can_end_the_run),
        cmocka_unit_test(a_threshold_that_is_barely_passed_within_one_step_is_found),
        cmocka_unit_test(a_ball_bounces_where_it_hits_the_floor),
        cmocka_unit_test(an_integrator_rests_at_a_limit_and_leaves_it_at_once),
        cmocka_unit_test(a_root_that_a_guard_protects_runs_down_to_zero),
        cmocka_unit_test(statistics_leave_out_the_warm_up_and_times_without_data),
        cmocka_unit_test(a_state_that_starts_tiny_is_as_accurate_as_any),
        cmocka_unit_test(a_state_that_starts_at_zero_and_stays_tiny_is_as_accurate_as_any),
        cmocka_unit_test(a_state_that_tiny_draws_drive_is_as_accurate_as_any),
        cmocka_unit_test(a_tiny_signal_has_its_statistics_and_its_crossings),
        cmocka_unit_test(a_state_that_holds_only_rounding_costs_no_steps),
        cmocka_unit_test(a_smooth_pulse_far_shorter_than_the_step_is_not_missed),
        cmocka_unit_test(a_loop_through_a_delay_or_a_sample_that_diverges_fails_the_run),
        cmocka_unit_test(switching_that_grows_ever_faster_is_refused_but_a_fast_ring_is_not),
        cmocka_unit_test(
            a_ball_that_bounces_without_end_is_refused_and_one_with_a_least_speed_rests),
        cmocka_unit_test(a_name_that_is_both_a_block_and_a_constant_is_refused),
        cmocka_unit_test(signals_that_nothing_ends_are_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
