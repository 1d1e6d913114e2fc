/* Gates, against worked timelines. */
#include "network/worked.h"

#include <stdio.h>
#include <stdlib.h>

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

#define TEN_AT_ONCE(next)                                                                          \
    "[source in]\ntimes = 1\nbatch = 10\nto = door\n[sink out]\n"                                  \
    "[queue desk]\nservice = 1\nto = out\n[resource r]\ncapacity = 99\n"                           \
    "[gate door]\nopen = desk.present < 3\nto = a\n" next

TEST(it_tests_again_only_when_the_item_has_come_to_rest)
{
    static const char *const models[] = {
        TEN_AT_ONCE("[seize a]\nresources = r\nto = b\n[seize b]\nresources = r\nto = desk"),
        TEN_AT_ONCE("[queue a]\nservice = 0\nto = b\n[queue b]\nservice = 0\nto = desk"),
        TEN_AT_ONCE("[gate a]\nopen = r.available > 0\nto = b\n"
                    "[gate b]\nopen = out.count < 99\nto = c\n[pack c]\nsize = 1\nto = desk"),
        TEN_AT_ONCE("[queue a]\nservice = 0\ncapacity = 0\nshifts = 2: 1\nto = b\n"
                    "[seize b]\nresources = r\nto = desk")};
    for (size_t i = 0; i < 4; i++)
        WORKS_OUT(models[i], {"desk.present.max", 3}, {"out.last", i < 3 ? 11 : 12});
}

TEST(no_gate_tests_while_another_s_item_is_on_its_way)
{
    WORKS_OUT(TEN_AT_ONCE("[seize a]\nresources = r\nto = b\n[queue b]\nservice = 0\nto = desk\n"
                          "[source side]\ntimes = 1\nbatch = 10\nto = back\n"
                          "[gate back]\nopen = desk.present < 3\nto = desk"),
              {"desk.present.max", 3}, {"out.last", 21});
}

#define WAITS_FOR(condition) GATED("1", "open = " condition "\nto = out")
#define DESK(shifts) "[queue desk]\nservice = 1\nto = out\nshifts = " shifts "\n"
#define SIGNAL(keys) "[gate signal]\nto = out\n" keys "\n"

TEST(a_run_goes_on_until_a_calendar_opens_it)
{
    WORKS_OUT(WAITS_FOR("desk.on_duty > 0") DESK("0: 0, 10: 1"), {"run.time", 10},
              {"out.last", 10});
    WORKS_OUT(WAITS_FOR("crew.capacity > 1") "[resource crew]\nshifts = 5: 1, 10: 2",
              {"out.last", 10});
    WORKS_OUT(WAITS_FOR("signal.open") SIGNAL("timetable = 10: 1"), {"out.last", 10});
    WORKS_OUT(WAITS_FOR("signal.open") SIGNAL("open = now >= 10"), {"out.last", 10});
    WORKS_OUT(WAITS_FOR("signal.open") SIGNAL("open = desk.on_duty") DESK("10: 1"),
              {"out.last", 10});
    WORKS_OUT(WAITS_FOR("ferry.cancelled >= 5") "[pack ferry]\ndepartures = 2\ncycle = 2\nto = out",
              {"out.last", 10});
    WORKS_OUT(WAITS_FOR("now > 99 and desk.on_duty") DESK("0: 0, 3: 1, 4: 0\ncycle = 5"),
              {"out.last", 103});
    /* 34 is the first time that leaves 4 over 5 and 6 over 7. */
    WORKS_OUT(WAITS_FOR("desk.on_duty and signal.open") DESK("0: 0, 4: 1\ncycle = 5")
                  SIGNAL("timetable = 0: 0, 6: 1\ncycle = 7"),
              {"out.last", 34});
}

TEST(a_late_change_of_another_metric_gives_the_calendar_a_new_round)
{
    WORKS_OUT(WAITS_FOR("out.count and desk.on_duty")
                  DESK("0: 0, 4: 1\ncycle = 5") "[source late]\ntimes = 51\nto = out",
              {"out.last", 54});
}

TEST(a_run_ends_when_no_calendar_can_open_it)
{
    /* The first change of shift that comes more than a round after the item did, at 1. */
    WORKS_OUT(WAITS_FOR("desk.on_duty > 1") DESK("0: 0, 4: 1\ncycle = 5"), {"out.count", 0},
              {"run.time", 9});
    WORKS_OUT(WAITS_FOR("out.count > 0") DESK("0: 0, 4: 1\ncycle = 5"), {"run.time", 1});
    WORKS_OUT(WAITS_FOR("signal.open") SIGNAL("open = door.open"), {"run.time", 1});
    const trial run = trial_run(WAITS_FOR("signal.open > 1") SIGNAL("open = mod(now, 2) < 1"),
                                (trial_setup){.engine = THRONG_FIBERS});
    assert_int_equal(run.result->stop, THRONG_STOP_EMPTY);
    trial_end(run);
}

/* The item at the gate passes at the first change of a metric, of one of several under a guard. */
TEST(it_sees_changes_under_a_guard_that_stations_share)
{
    static const answer changes[] = {{"q.present", 2},    {"q.length", 3},     {"q.found_full", 4},
                                     {"q.served", 6},     {"q.reneged", 5},    {"q.balked", 4.5},
                                     {"ann.served", 6},   {"rota.on_duty", 7}, {"ask.granted", 6},
                                     {"r.in_use", 6},     {"r.seized", 6},     {"belt.present", 8},
                                     {"belt.crossed", 9}, {"hall.present", 3}};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        char model[1000];
        snprintf(model, sizeof model, WAITS_FOR("%s > 0") "%s", changes[i].name,
                 "[source feed]\ntimes = 2, 3, 4, 4.5\nto = q\n[buffer hall]\ncapacity = 9\n"
                 "[queue q]\nbuffer = hall\ncapacity = 1\npatience = 2\nbalk = now > 4.2\n"
                 "service = 4\nto = ask\n[server ann]\nqueue = q\n"
                 "[resource r]\n[seize ask]\nresources = r\nto = rota\n"
                 "[queue rota]\nbuffer = hall\nshifts = 7: 1\nservice = 1\nto = belt\n"
                 "[path belt]\nlength = 1\nspeed = 1\nto = end\n[sink end]");
        WORKS_OUT(model, {"out.last", changes[i].value});
    }
}

TEST(a_gate_that_follows_a_shift_has_swung_before_that_instant_s_services_end)
{
#define ENDS_AT_5(shifts)                                                                          \
    "[queue feed]\ninitial = 1\nservice = 5\nwhen_full = lose\nto = door\n[sink out]\n[gate "      \
    "door]\nopen = desk.on_duty\ncapacity = 0\nto = out\n" DESK(shifts)
    WORKS_OUT(ENDS_AT_5("5: 1"), {"out.count", 1});
    WORKS_OUT(ENDS_AT_5("0: 1, 5: 0"), {"feed.lost", 1});
}

enum { MANY = 40 };

/* The desk has k items from time k, up to 400, and loses one at each time from 1001. Gate i is open
 * while it has fewer than i steps of them, and gets items at 0.5 and at 700. */
static char *many_gates(int step, const char *desk_keys)
{
    char *model = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&model, &size);
    fprintf(text,
            "[sink out]\n[queue far]\nservers = unlimited\nservice = 1\nto = out\n"
            "[source filler]\ninterval = 1\nfirst = 1\nlimit = 400\nto = desk\n"
            "[queue desk]\nservers = 400\nservice = 1000\nto = out\n%s",
            desk_keys);
    for (int i = 1; i <= MANY; i++) {
        fprintf(text, "[source s%d]\ntimes = 0.5, 700\nto = g%d\n[gate g%d]\nto = far\n", i, i, i);
        if (i % 2)
            fprintf(text, "open = desk.present < %d\n", step * i);
        else
            fprintf(text, "open = now >= 0 and %d >= desk.present\n", step * i - 1);
    }
    fclose(text);
    return model;
}

TEST(each_of_many_gates_on_one_metric_swings_at_its_own_limit)
{
    static const char *const desks[] = {"", "buffer = room\n[buffer room]\ncapacity = 500\n"};
    for (size_t d = 0; d < 2; d++) {
        char *model = many_gates(10, desks[d]);
        const trial run = trial_run(model, (trial_setup){.engine = THRONG_FIBERS});
        for (int i = 1; i <= MANY; i++) { /* it is shut from 10 i to 1401 - 10 i */
            char name[32];
            snprintf(name, sizeof name, "g%d.open_fraction", i);
            assert_close(trial_metric(run, name), (20.0 * i - 1) / 1400, 1e-12);
            snprintf(name, sizeof name, "g%d.wait.max", i);
            assert_close(trial_metric(run, name), 701 - 10 * i, 0);
        }
        trial_end(run);
        assert_survives_checkpoint(model, (trial_setup){.engine = THRONG_FIBERS}, "205.5");
        free(model);
    }
}

TEST(many_open_gates_take_no_steps_for_changes_that_cannot_shut_them)
{
    char *model = many_gates(1000, "");
    const trial run = trial_run(model, (trial_setup){.engine = THRONG_FIBERS});
    assert_close(trial_metric(run, "far.served"), 2 * MANY, 0);
    assert_true(run.result->steps < 800 * MANY / 4); /* of 800 changes */
    trial_end(run);
    free(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_condition_is_tested_again_after_each_item),
        cmocka_unit_test(gates_that_read_one_level_do_not_overshoot_it_together),
        cmocka_unit_test(each_of_many_gates_on_one_metric_swings_at_its_own_limit),
        cmocka_unit_test(many_open_gates_take_no_steps_for_changes_that_cannot_shut_them),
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
        cmocka_unit_test(it_tests_again_only_when_the_item_has_come_to_rest),
        cmocka_unit_test(no_gate_tests_while_another_s_item_is_on_its_way),
        cmocka_unit_test(a_run_goes_on_until_a_calendar_opens_it),
        cmocka_unit_test(a_late_change_of_another_metric_gives_the_calendar_a_new_round),
        cmocka_unit_test(a_run_ends_when_no_calendar_can_open_it),
        cmocka_unit_test(it_sees_changes_under_a_guard_that_stations_share),
        cmocka_unit_test(a_gate_that_follows_a_shift_has_swung_before_that_instant_s_services_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
