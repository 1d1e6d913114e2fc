/* Stiff equations, against their solutions. */
#include "diagrams.h"

#define LAG                                                                                        \
    "[run]\nuntil = 9\n[integrator x]\ninput = r\n[signal r]\nvalue = 1e8 * (sin(now) - x)\n"

TEST(a_fast_lag_has_its_values_its_rate_and_its_crossings)
{
    EXPECT(LAG "[breakpoint b]\nwhen = x > 0.5\n", {"x.value", sin(9 - 1e-8), 1e-8},
           {"x.value.mean", (1 - cos(9)) / 9, 1e-7}, {"r.value", cos(9), 5e-5},
           {"r.value.min", -1, 5e-5}, {"b.first", M_PI / 6 + 1e-8, 1e-8}, {"b.count", 2, 0});
}

TEST(a_time_constant_may_be_shorter_than_a_tick)
{
    EXPECT("[run]\nuntil = 9\n[integrator x]\ninput = 1e12 * (sin(now) - x)\n",
           {"x.value", sin(9), 1e-7});
}

TEST(it_settles_anew_after_each_jump)
{
    EXPECT("[run]\nuntil = 9.5\n[sample s]\ninput = sin(now)\nevery = 1\n"
           "[integrator x]\ninput = 1e7 * (s - x)\n[integrator lost]\ninput = s - x\n",
           {"x.value", sin(9), 1e-8}, {"lost.value", 1e-7 * sin(9), 1e-13});
}

/* A' = -k A^2 + 1 balances at 1 / sqrt(k), and what it loses is what B gains. */
TEST(a_fast_reaction_keeps_its_balance_and_its_total)
{
    EXPECT("[run]\nuntil = 500\n[integrator a]\ninput = exp(now / 500) - 1e14 * a^2\n"
           "[integrator b]\ninput = 1e14 * a^2\n[signal total]\nvalue = a + b\n",
           {"a.value", 1e-7 * sqrt(M_E), 1e-12}, {"total.value", 500 * (M_E - 1), 1e-6});
}

/* Van der Pol's oscillator has the period 3 - 2 ln 2 + 7.01432 e^(2/3) + O(e ln e). */
TEST(a_relaxation_oscillator_has_its_period)
{
    const trial run = trial_run("[run]\nuntil = 18\n[integrator x]\ninput = v\ninitial = 2\n"
                                "[integrator v]\ninput = ((1 - x^2) * v - x) / 1e-7\n"
                                "[breakpoint b]\nwhen = x < 0\n",
                                ON_FIBERS(NULL));
    assert_close(trial_metric(run, "b.count"), 11, 0);
    assert_close((trial_metric(run, "b.last") - trial_metric(run, "b.first")) / 10,
                 3 - 2 * M_LN2 + 7.01432 * pow(1e-7, 2. / 3), 2e-6);
    trial_end(run);
}

/* Past 1.3, x = 1e-15 sqrt(2 pi k) exp(k t^2 / 2) until it nears its balance. Two copies leave the
 * determinant's sign alone. */
TEST(a_state_that_turns_unstable_is_not_held_at_rest)
{
    EXPECT("[run]\nuntil = 3\n[integrator x]\ninput = 1e6 * ((now - 1.3) * x - x^3 + 1e-15)\n"
           "[integrator y]\ninput = 1e6 * ((now - 1.3) * y - y^3 + 1e-15)\n"
           "[breakpoint b]\nwhen = x > 1e-3\n",
           {"b.first", 1.3 + sqrt(2e-6 * log(1e12 / sqrt(2e6 * M_PI))), 3e-4},
           {"y.value", sqrt(1.7), 1e-6});
}

TEST(a_restored_run_is_the_unbroken_one)
{
    const char *const times[] = {"0", "2e-6", "0.3", "8.9"};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        assert_survives_checkpoint(LAG, ON_FIBERS(NULL), times[i]);
}

#define COLUMN(opening)                                                                            \
    "[run]\nuntil = 20 * pi\n[pipe p]\nsupply = 5 m\nlength = 100 m\ndiameter = 10 cm\nto = v\n"   \
    "[valve v]\ndiameter = 10 cm\nopening = " opening "\n"

/* So narrow a valve takes all the head, by Torricelli's law. */
TEST(a_column_behind_a_valve_that_is_all_but_shut_settles_at_once)
{
    const double open = M_PI * 0.05 * 0.05 * sqrt(2 * 9.80665 * 5);
    EXPECT(COLUMN("1e-6"), {"v.volume", 1e-6 * open * 20 * M_PI, 1e-11});
    EXPECT(COLUMN("if(now < 62 s, 1, 1e-7)"), {"v.flow", 1e-7 * open, 1e-13});
    EXPECT(COLUMN("1e-5 * sin(now / 1 s)"), {"v.volume", 2e-4 * open, 1e-11});
    EXPECT(COLUMN("exp(-now / 0.1 s)"), {"v.flow", 0, 1e-12});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_lag_has_its_values_its_rate_and_its_crossings),
        cmocka_unit_test(a_time_constant_may_be_shorter_than_a_tick),
        cmocka_unit_test(it_settles_anew_after_each_jump),
        cmocka_unit_test(a_fast_reaction_keeps_its_balance_and_its_total),
        cmocka_unit_test(a_relaxation_oscillator_has_its_period),
        cmocka_unit_test(a_state_that_turns_unstable_is_not_held_at_rest),
        cmocka_unit_test(a_restored_run_is_the_unbroken_one),
        cmocka_unit_test(a_column_behind_a_valve_that_is_all_but_shut_settles_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
