/* Gates, against worked timelines. */
#include "network/worked.h"

#define GATED(times, keys)                                                                         \
    "[source in]\ntimes = " times "\nto = door\n[sink out]\n[gate door]\n" keys "\n"

TEST(a_condition_is_tested_again_after_each_item)
{
    WORKS_OUT(
        GATED("0", "open = desk.present < 3\nto = desk") "[queue desk]\nservice = 1\nto = out\n"
                                                         "[source crowd]\ntimes = 0.5\nbatch = "
                                                         "9\nto = door",
        {"desk.present.max", 3}, {"door.passed", 10}, {"out.last", 10}, {"door.wait.max", 6.5},
        {"door.open_fraction", 0.25});
}

TEST(gates_that_read_one_level_do_not_overshoot_it_together)
{
    WORKS_OUT(GATED("0, 0, 0", "open = desk.present < 2\nto = desk") /* */
              "[source side]\ntimes = 0, 0, 0\nto = back\n"
              "[gate back]\nopen = desk.present < 2\nto = desk\n"
              "[queue desk]\nservice = 1\nto = out",
              {"desk.present.max", 2}, {"out.last", 6});
}

TEST(a_condition_may_count_exits_or_the_gate_s_own_items)
{
    WORKS_OUT(GATED("0, 0, 0, 0", "open = out.count < 2\nto = out"), {"out.count", 2});
    WORKS_OUT(GATED("0, 1, 2, 3, 4", "open = door.passed < 3\nto = out"), {"out.count", 3},
              {"door.length", 2});
    WORKS_OUT(GATED("0, 1, 2", "open = door.length >= 2\nto = out"), {"out.first", 1},
              {"out.count", 2});
}

TEST(the_clock_opens_it_at_the_very_tick_without_polling)
{
    const char *model = GATED("1, 2000", "open = now >= 1234.5678\nto = out");
    WORKS_OUT(model, {"out.first", 1234.5678}, {"out.last", 2000});
    const trial run = trial_run(model, (trial_setup){.engine = THRONG_FIBERS});
    assert_true(run.result->steps < 30);
    trial_end(run);
}

TEST(a_timetable_and_the_same_hours_as_a_condition_agree)
{
    /* It shuts at 16 before that instant's arrival, which passes at 32. */
    static const char *const models[] = {
        GATED("3, 8, 16", "timetable = 8: 1, 16: 0\ncycle = 24\nto = out"),
        GATED("3, 8, 16", "open = mod(now, 24) >= 8 and mod(now, 24) < 16\nto = out")};
    for (size_t i = 0; i < 2; i++)
        WORKS_OUT(models[i], {"door.wait.mean", 7}, {"run.time", 32}, {"door.open_fraction", 0.25});
}

TEST(a_condition_may_read_both_the_clock_and_a_level)
{
    /* They pass at 5 and 8; the desk is next free at 11, when the hours are over; so 15 and 18. */
    WORKS_OUT(
        GATED("0, 0, 0, 0",
              "open = mod(now, 10) >= 5 and desk.present < 1\nto = desk") "[queue desk]\nservice = "
                                                                          "3\nto = out",
        {"door.wait.mean", 11.5}, {"out.last", 21});
}

TEST(a_timetable_that_will_not_open_again_ends_the_run)
{
    WORKS_OUT(GATED("1, 9", "timetable = 0: 1, 5: 0\nto = out"), {"out.count", 1}, {"run.time", 9});
    WORKS_OUT(GATED("1", "timetable = 0: 0, 5: 0\ncycle = 9\nto = out"), {"run.time", 1});
}

TEST(an_item_that_has_passed_but_is_blocked_goes_on_though_the_gate_shuts)
{
    /* The first passes at 0, and gets the desk at 5. The second waits for the gate until 20. */
    WORKS_OUT(GATED("0, 1", "timetable = 0: 1, 2: 0, 20: 1\nto = desk") /* */
              "[queue desk]\ninitial = 1\ncapacity = 0\nservice = 5\nto = out",
              {"door.wait.max", 19}, {"out.from.in.time.min", 10}, {"out.last", 25},
              {"door.open_fraction", 7.0 / 25});
}

TEST(without_waiting_places_only_an_open_gate_takes_an_item)
{
    WORKS_OUT(GATED("1, 5, 6", "timetable = 5: 1\ncapacity = 0\nto = out"), {"in.lost", 1},
              {"out.count", 2});
    WORKS_OUT("[queue feed]\ninitial = 4\nservers = 4\nservice = 1\nto = door\n"
              "[gate door]\nopen = desk.present < 1\ncapacity = 0\nto = desk\n"
              "[queue desk]\nservice = 2\nto = out\n[sink out]",
              {"door.present.max", 0}, {"desk.present.max", 1}, {"out.last", 9});
}

TEST(it_opens_before_patience_runs_out_in_the_same_instant)
{
    WORKS_OUT(GATED("0, 1", "timetable = 5: 1\npatience = 4\nto = out"), {"door.reneged", 1},
              {"out.last", 5});
}

TEST(a_condition_on_a_count_is_tested_again_as_warm_up_ends)
{
    WORKS_OUT("[run]\nwarmup = 5\n" GATED("0, 1", "open = out.count < 1\nto = out"),
              {"out.last", 5});
}

TEST(conditions_that_cannot_be_watched_are_refused)
{
    check_refusal(GATED("1", "open = bernoulli(0.5)\nto = out"), "draws at random");
    check_refusal(GATED("1", "open = door.length.mean < 2\nto = out"), "drifts between events");
    check_refusal(GATED("1", "to = out"), "neither");
    check_refusal(GATED("1", "open = 1\ntimetable = 0: 1\nto = out"), "both");
    check_refusal(GATED("1", "timetable = 0: 0.5\nto = out"), "write 0 or 1");
    check_refusal(GATED("1", "open = 1\nto = door"), "takes no time");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_condition_is_tested_again_after_each_item),
        cmocka_unit_test(gates_that_read_one_level_do_not_overshoot_it_together),
        cmocka_unit_test(a_condition_may_count_exits_or_the_gate_s_own_items),
        cmocka_unit_test(the_clock_opens_it_at_the_very_tick_without_polling),
        cmocka_unit_test(a_timetable_and_the_same_hours_as_a_condition_agree),
        cmocka_unit_test(a_condition_may_read_both_the_clock_and_a_level),
        cmocka_unit_test(a_timetable_that_will_not_open_again_ends_the_run),
        cmocka_unit_test(an_item_that_has_passed_but_is_blocked_goes_on_though_the_gate_shuts),
        cmocka_unit_test(without_waiting_places_only_an_open_gate_takes_an_item),
        cmocka_unit_test(it_opens_before_patience_runs_out_in_the_same_instant),
        cmocka_unit_test(a_condition_on_a_count_is_tested_again_as_warm_up_ends),
        cmocka_unit_test(conditions_that_cannot_be_watched_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
