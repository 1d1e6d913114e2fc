/* Seizing and releasing resources, against worked timelines. */
#include "network/worked.h"

/* A source of items at `times` that seize, work for `service`, and end at the sink NAME_out. */
#define USER(name, times, seize_keys, service)                                                     \
    "[source " name "_in]\ntimes = " times "\nto = " name "\n"                                     \
    "[seize " name "]\n" seize_keys "\nto = " name "_work\n"                                       \
    "[queue " name "_work]\nservers = unlimited\nservice = " service "\nto = " name "_out\n"       \
    "[sink " name "_out]\n"

TEST(units_are_held_from_the_seize_to_the_release)
{
    /* The crane is held 0-3, 3-6 and 6-9; packing takes 1 more. */
    WORKS_OUT("[resource crane]\n[source in]\ntimes = 0, 1, 2\nto = get\n"
              "[seize get]\nresources = crane\nto = lift\n"
              "[queue lift]\nservers = 9\nservice = 3\nto = free\n"
              "[release free]\nresources = crane\nto = wrap\n"
              "[queue wrap]\nservice = 1\nto = out\n[sink out]",
              {"get.wait.mean", 2}, {"get.granted", 3}, {"free.count", 3}, {"out.last", 10},
              {"crane.utilization", 0.9}, {"crane.seized", 3}, {"crane.in_use.max", 1},
              {"crane.available.mean", 0.1});
}

TEST(a_request_is_met_whole_or_not_at_all_and_a_small_one_overtakes)
{
    /* `both` leaves the crane free while it lacks a fitter, so `late` has it from 2 to 7. */
    WORKS_OUT("[resource crane]\n[resource fitter]\ncapacity = 2\n" /* */
              USER("one", "0", "resources = fitter", "5")           /* */
              USER("both", "1", "resources = crane, fitter: 2", "1")
                  USER("late", "2", "resources = crane", "5"),
              {"late.wait.max", 0}, {"both.wait.max", 6}, {"fitter.seized", 3});
}

TEST(among_seizes_priority_goes_first_and_then_the_longest_wait)
{
    /* From 10 on: urgent, then a (since 1), b (since 2), a (since 3). */
    WORKS_OUT("[resource tool]\n" USER("first", "0", "resources = tool", "10")
                  USER("b", "2", "resources = tool", "1") USER("a", "1, 3", "resources = tool", "1")
                      USER("urgent", "4", "resources = tool\npriority = -1", "1"),
              {"urgent_out.last", 11}, {"a_out.first", 12}, {"b_out.last", 13}, {"a_out.last", 14});
}

TEST(an_items_own_priority_counts_among_seizes_whatever_their_discipline)
{
    WORKS_OUT("[resource tool]\n" USER("first", "0", "resources = tool", "10")
                  USER("a", "1\npriority = 1", "resources = tool", "1")
                      USER("b", "2\npriority = 2", "resources = tool\ndiscipline = priority", "1"),
              {"a_out.last", 11}, {"b_out.last", 12});
}

TEST(what_is_released_together_is_offered_together)
{
    WORKS_OUT("[resource x]\n[resource y]\n" USER("first", "0", "resources = x, y", "10")
                  USER("both", "1", "resources = y, x", "1")
                      USER("just_x", "2", "resources = x", "1")
                          USER("just_y", "3", "resources = y", "1"),
              {"both_out.last", 11}, {"just_x_out.last", 12}, {"just_y_out.last", 12});
}

TEST(a_release_may_return_some_of_the_units)
{
    WORKS_OUT("[resource crew]\ncapacity = 3\n[source in]\ntimes = 0\nto = get\n"
              "[seize get]\nresources = crew, crew: 2\nto = heavy\n"
              "[queue heavy]\nservice = 1\nto = two\n"
              "[release two]\nresources = crew: 2\nto = light\n"
              "[queue light]\nservice = 3\nto = rest\n"
              "[release rest]\nto = dry\n[queue dry]\nservice = 2\nto = out\n[sink out]",
              {"crew.in_use.mean", 1}, {"crew.in_use.max", 3}, {"crew.in_use", 0});
}

TEST(without_waiting_places_an_item_is_lost_or_waits_its_turn_outside)
{
    WORKS_OUT("[resource tool]\n" USER("a", "0, 1, 4", "resources = tool\ncapacity = 0", "4"),
              {"a_in.lost", 1}, {"a.found_full", 1}, {"a_out.last", 8});
    /* The blocked one has asked since 1, and so goes between those that asked at 0.5 and 2. */
    WORKS_OUT("[resource tool]\n" USER("a", "0, 0.5, 2", "resources = tool",
                                       "4") "[queue feed]\ninitial = 2\nservice = 1\nto = b\n"
                                            "[seize b]\nresources = tool\ncapacity = 0\nto = work\n"
                                            "[queue work]\nservice = 1\nto = out\n[sink out]",
              {"out.first", 9}, {"a_out.last", 13}, {"out.last", 14}, {"b.length.max", 0});
}

TEST(a_full_line_lets_the_blocked_in_as_items_are_served_or_give_up)
{
    /* The second waits from 0 and gives up at 3; the third waits from 3, and is served at 5. */
    WORKS_OUT("[resource tool]\n[source in]\ntimes = 0, 0, 0\nwhen_full = wait\nto = get\n"
              "[seize get]\nresources = tool\ncapacity = 1\npatience = 3\nto = work\n"
              "[queue work]\nservice = 5\nto = out\n[sink out]",
              {"get.reneged", 1}, {"get.wait.max", 2}, {"out.last", 10});
}

#define HOLDER_MEETS(keys)                                                                         \
    "[resource tool]\n[source in]\ntimes = 0, 0\nto = get\n"                                       \
    "[seize get]\nresources = tool\nto = busy\n"                                                   \
    "[queue busy]\ninitial = 1\nservice = 20\nto = out\n" keys "\n"                                \
    "[queue aside]\nservice = 4\nto = out\n[sink out]\n"

TEST(an_item_that_ends_in_any_way_returns_what_it_holds)
{
    WORKS_OUT(HOLDER_MEETS("patience = 3"), {"get.wait.max", 3}, {"tool.in_use", 0});
    WORKS_OUT(HOLDER_MEETS("balk = 1"), {"busy.balked", 2}, {"get.wait.max", 0});
    WORKS_OUT("[resource tool]\n[source in]\ntimes = 0, 0\nto = get\n"
              "[seize get]\nresources = tool\nto = work\n"
              "[queue work]\nservice = 2\nwhen_full = lose\nto = busy\n"
              "[queue busy]\ninitial = 1\ncapacity = 0\nservice = 20\nto = out\n[sink out]",
              {"get.wait.max", 2}, {"tool.in_use.mean", 0.2});
}

TEST(an_item_that_gives_up_for_another_stop_keeps_what_it_holds)
{
    WORKS_OUT(HOLDER_MEETS("patience = 3\nreneged_to = aside"), {"get.wait.max", 7},
              {"aside.served", 2});
}

TEST(holders_finish_past_their_shift_and_the_next_shift_serves_the_line)
{
    /* One works 7-11, three past the shift; the other waits from 8 to 24, and works until 28. */
    WORKS_OUT("[resource crew]\nshifts = 0: 2, 8: 0\ncycle = 24\n" /* */
              USER("job", "7, 8", "resources = crew", "4"),
              {"job.wait.max", 16}, {"run.time", 28}, {"crew.capacity.mean", 24.0 / 28},
              {"crew.utilization", 8.0 / 27});
}

TEST(shifts_that_only_touch_serve_nobody_and_do_not_keep_a_run_going)
{
    WORKS_OUT("[resource day]\nshifts = 0: 1, 12: 0\ncycle = 24\n"
              "[resource night]\nshifts = 0: 0, 12: 1\ncycle = 24\n" /* */
              USER("job", "1", "resources = day, night", "1"),
              {"job.granted", 0}, {"job.length", 1});
}

TEST(misuse_is_refused_with_its_line)
{
    check_refusal("[resource tool]\n[source in]\ntimes = 0\nto = free\n"
                  "[release free]\nresources = tool\nto = out\n[sink out]",
                  "model.ini:6: [release free] resources: an item is to release 1 of tool, but "
                  "holds 0");
    check_refusal(
        "[resource tool]\ncapacity = 2\n" USER("a", "0", "resources = tool: 2, tool", "1"),
        "3 of tool, which never has more than 2");
    check_refusal(
        "[resource tool]\nshifts = 0: 1, 5: 2\n" USER("a", "0", "resources = tool: 3", "1"),
        "never has more than 2");
    check_refusal("[resource tool]\ncapacity = 2\n" USER("a", "0", "resources = tool: 1.5", "1"),
                  "not a whole number");
    check_refusal("[resource tool]\ncapacity = 2\nshifts = 0: 1", "keep one of the two");
    check_refusal("[release free]\nto = out\n[sink out]", "nothing to release");
}

TEST(check_warns_of_a_resource_that_is_surely_overloaded)
{
    /* Each item holds two units for 2, and half of them for 4 more: 8 units in all. */
#define LOADED(units, keys)                                                                        \
    "[source in]\ninterval = 1\nto = ask\n[sink out]\n[resource r]\n" units                        \
    "\n[queue a]\nservers = unlimited\nservice = 2\nto = b: 0.5, back: 0.5\n[path b]\nlength = "   \
    "4\nspeed = 1\nto = back\n[release back]\nto = c\n[queue c]\nservers = unlimited\nservice = "  \
    "50\nto = out\n[seize ask]\nresources = r: 2\nto = a\n" keys
    assert_int_equal(warnings_with(LOADED("capacity = 7", ""), "at least 8 units"), 1);
    assert_int_equal(warnings_with(LOADED("capacity = 8", ""), "unstable"), 0);
    assert_int_equal(warnings_with(LOADED("shifts = 0: 2, 5: 8", ""), "unstable"), 0);
    assert_int_equal(warnings_with(LOADED("capacity = 7", "capacity = 5"), "unstable"), 0);
    assert_int_equal(warnings_with(LOADED("capacity = 7", "patience = 5"), "unstable"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_are_held_from_the_seize_to_the_release),
        cmocka_unit_test(a_request_is_met_whole_or_not_at_all_and_a_small_one_overtakes),
        cmocka_unit_test(among_seizes_priority_goes_first_and_then_the_longest_wait),
        cmocka_unit_test(an_items_own_priority_counts_among_seizes_whatever_their_discipline),
        cmocka_unit_test(what_is_released_together_is_offered_together),
        cmocka_unit_test(a_release_may_return_some_of_the_units),
        cmocka_unit_test(without_waiting_places_an_item_is_lost_or_waits_its_turn_outside),
        cmocka_unit_test(a_full_line_lets_the_blocked_in_as_items_are_served_or_give_up),
        cmocka_unit_test(an_item_that_ends_in_any_way_returns_what_it_holds),
        cmocka_unit_test(an_item_that_gives_up_for_another_stop_keeps_what_it_holds),
        cmocka_unit_test(holders_finish_past_their_shift_and_the_next_shift_serves_the_line),
        cmocka_unit_test(shifts_that_only_touch_serve_nobody_and_do_not_keep_a_run_going),
        cmocka_unit_test(misuse_is_refused_with_its_line),
        cmocka_unit_test(check_warns_of_a_resource_that_is_surely_overloaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
