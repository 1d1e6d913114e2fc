/* When deadlocks over queues and buffers are found, and when none is claimed. */
#include "network/worked.h"

#include <string.h>

#define EAST_AND_WEST                                                                              \
    "[queue west]\ninitial = 1\ncapacity = 0\nservice = 2\nto = east\n"                            \
    "[queue east]\ninitial = 1\nservice = 1\nto = west\n"

TEST(a_loop_through_a_buffer_deadlocks_though_its_second_queue_is_idle)
{
    /* The second enters the buffer at 1 and is blocked at 2; the first wants it back at 4. */
    check_deadlock("[source in]\ntimes = 0, 0\nwhen_full = wait\nto = first\n"
                   "[buffer room]\ncapacity = 1\ncounts = all\n"
                   "[queue first]\nbuffer = room\nservice = 1\nto = outside\n"
                   "[queue outside]\ncapacity = 0\nservice = 3\nto = second\n"
                   "[queue second]\nbuffer = room\nservice = 1\nto = out\n"
                   "[sink out]\n",
                   4, "room -> outside");
}

TEST(filling_the_last_place_of_a_buffer_can_complete_a_deadlock)
{
    /* The third queue frees its place at 5. The source has waited longest and takes it, for a line
     * that will never move. */
    check_deadlock("[buffer room]\ncapacity = 2\ncounts = all\n"
                   "[queue first]\nbuffer = room\ninitial = 1\nservice = 1\nto = outside\n"
                   "[queue third]\nbuffer = room\ninitial = 1\nservice = 5\nto = out\n"
                   "[source in]\ntimes = 0.5\nwhen_full = wait\nto = first\n"
                   "[queue outside]\ninitial = 1\ncapacity = 0\nservice = 2\nto = second\n"
                   "[queue second]\nbuffer = room\nservice = 1\nto = out\n"
                   "[sink out]\n",
                   5, "room");
}

TEST(resends_and_calendars_do_not_keep_a_deadlocked_run_going)
{
    check_deadlock(EAST_AND_WEST "capacity = 0\nresend = 0.3", 2, "east -> west");
    check_deadlock(EAST_AND_WEST "capacity = 0\nuptime = 5\nrepair = 1\nwears = always", 2, "west");
    check(EAST_AND_WEST "capacity = 0\nshifts = 0: 1, 5: 0\ncycle = 10\n[run]\nuntil = 100",
          THRONG_STOP_DEADLOCK, (answer[]){{"run.time", 2}, {0}});
}

TEST(none_is_claimed_while_a_later_shift_brings_another_server)
{
    /* The second server lets the two items go round for ever. */
    check(EAST_AND_WEST "capacity = 0\nshifts = 0: 1, 50: 2\n[run]\nuntil = 100", THRONG_STOP_UNTIL,
          (answer[]){{"run.deadlock_at", NAN}, {0}});
}

TEST(it_forms_when_the_last_free_server_goes_home_for_good)
{
    /* east's second server is down from 0.5, and its shift ends at 30. */
    check_deadlock("[queue west]\ninitial = 1\ncapacity = 0\nservice = 2\nto = east\n"
                   "[queue east]\ninitial = 1\ncapacity = 0\nservice = 1\nto = west\n"
                   "[server one]\nqueue = east\n"
                   "[server two]\nqueue = east\nuptime = 0.5\nrepair = 100\nwears = always\nshifts "
                   "= 0: 1, 30: 0\n",
                   30, "east");
}

TEST(none_is_claimed_while_an_item_of_the_cycle_will_give_up)
{
    /* Both are blocked from 2. east's waiting item leaves at 9, and west's gets in. */
    check("[run]\nuntil = 10\n"
          "[queue west]\ninitial = 1\ncapacity = 0\nservice = 2\nto = east\n"
          "[queue east]\ninitial = 2\ncapacity = 1\npatience = 9\nservice = 1\nto = west\n",
          THRONG_STOP_UNTIL, (answer[]){{"run.deadlock_at", NAN}, {"east.reneged", 1}, {0}});
}

TEST(a_branch_on_the_way_hides_nothing)
{
    check_deadlock("[queue west]\ninitial = 1\ncapacity = 0\nservice = 2\nto = turn\n"
                   "[branch turn]\nto = west\n",
                   2, "west -> west");
}

TEST(a_loop_that_closes_by_balking_deadlocks)
{
    check_deadlock("[queue west]\ninitial = 1\ncapacity = 0\nservice = 2\nto = east\n"
                   "[queue east]\nservice = 1\nbalk = 1\nbalked_to = west\nto = out\n[sink out]\n",
                   2, "west -> west");
}

TEST(a_holder_that_rides_up_behind_those_who_wait_for_it_deadlocks)
{
    /* The first takes the crane at 1 and comes round at 5. The second is at the end since 3. */
    check_deadlock("[resource crane]\n[source in]\ntimes = 0, 2\nto = belt\n"
                   "[path belt]\nlength = 1\nspeed = 1\nto = take\n"
                   "[seize take]\nresources = crane\ncapacity = 0\nto = lift\n"
                   "[queue lift]\nservice = 4\nto = belt\n",
                   5, "take -> crane -> belt");
}

TEST(taking_the_last_place_between_two_resends_completes_a_deadlock)
{
    /* b's second item is blocked on a at 4. The place that it left in b's line is taken at 5. */
    check_deadlock("[source in]\ntimes = 5\nto = b\n"
                   "[queue a]\ncapacity = 0\ninitial = 1\nservice = 1\nresend = 100\nto = b\n"
                   "[queue b]\ncapacity = 1\ninitial = 2\nservice = 2\nwhen.out = now < 3\nto = a\n"
                   "[sink out]\n",
                   5, "a -> b");
}

TEST(an_older_claimant_can_take_the_waiting_place_that_a_loop_needed)
{
    check_deadlock("[buffer hall]\ncapacity = 1\n"
                   "[source in]\ntimes = 1\nwhen_full = wait\nto = a\n"
                   "[queue a]\nbuffer = hall\ninitial = 1\nservice = 2\nto = b\n"
                   "[queue b]\nbuffer = hall\ninitial = 1\nservice = 2\nto = a\n"
                   "[queue c]\nbuffer = hall\ninitial = 2\nservice = 10\nto = out\n"
                   "[sink out]\n",
                   10, "a");
}

TEST(a_split_before_a_line_that_all_balk_at_can_close_a_loop)
{
    check_deadlock("[queue a]\ncapacity = 0\ninitial = 1\nservice = 1\nto = fork\n"
                   "[split fork]\nto = shunned: 3\n"
                   "[queue shunned]\nbalk = 1\nbalked_to = a\nservice = 1\nto = out\n"
                   "[sink out]\n",
                   2, "fork");
}

TEST(none_is_claimed_while_a_server_that_works_late_has_a_shift_to_come)
{
    WORKS_OUT("[source in]\ntimes = 0, 0.1, 0.2\nto = q\n"
              "[queue q]\nshifts = 0: 2, 10: 0, 20: 1\ncapacity = 1\nservice = if(now < 0.05, 30, "
              "1)\nwhen.r = now < 5\nto = out\n"
              "[queue r]\ninitial = 1\ncapacity = 0\nservice = 15\nto = q\n"
              "[sink out]\n",
              {"out.count", 4});
}

TEST(a_run_that_only_a_count_would_end_stops_at_a_deadlock)
{
    check_deadlock("[run]\nuntil_exits = 5\n"
                   "[sink out]\n"
                   "[source in]\ninterval = 1\nto = west\n"
                   "[queue west]\ncapacity = 0\nservice = 0.5\nto = west\n",
                   1.5, "west");
}

static size_t count_warnings_of_deadlock(const char *model)
{
    return warnings_with(model, "can deadlock");
}

TEST(check_warns_of_just_the_loops_that_can_deadlock)
{
#define FED                                                                                        \
    "[source in]\ninterval = 1\nto = west\n"                                                       \
    "[sink out]\n"                                                                                 \
    "[queue west]\ncapacity = 2\nservice = 2\nto = east: 0.5, out: 0.5\n"                          \
    "[queue east]\nservice = 1\nto = west\n"
    assert_int_equal(count_warnings_of_deadlock(FED "capacity = 3"), 1);
    assert_int_equal(count_warnings_of_deadlock(FED), 0);
    assert_int_equal(count_warnings_of_deadlock(FED "capacity = 3\nwhen_full = lose"), 0);
    assert_int_equal(count_warnings_of_deadlock(FED "capacity = 3\npatience = 5"), 0);
    assert_int_equal(count_warnings_of_deadlock(FED "buffer = room\n[buffer room]\ncapacity = 4"),
                     1);
    assert_int_equal(
        count_warnings_of_deadlock(FED "buffer = room\n[buffer room]\ncapacity = 4\ncounts = all"),
        1);
    /* Two items cannot fill three places. */
    assert_int_equal(count_warnings_of_deadlock(EAST_AND_WEST "capacity = 0"), 1);
    assert_int_equal(count_warnings_of_deadlock(EAST_AND_WEST "capacity = 1"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_through_a_buffer_deadlocks_though_its_second_queue_is_idle),
        cmocka_unit_test(filling_the_last_place_of_a_buffer_can_complete_a_deadlock),
        cmocka_unit_test(resends_and_calendars_do_not_keep_a_deadlocked_run_going),
        cmocka_unit_test(none_is_claimed_while_a_later_shift_brings_another_server),
        cmocka_unit_test(it_forms_when_the_last_free_server_goes_home_for_good),
        cmocka_unit_test(none_is_claimed_while_an_item_of_the_cycle_will_give_up),
        cmocka_unit_test(a_branch_on_the_way_hides_nothing),
        cmocka_unit_test(a_loop_that_closes_by_balking_deadlocks),
        cmocka_unit_test(a_holder_that_rides_up_behind_those_who_wait_for_it_deadlocks),
        cmocka_unit_test(taking_the_last_place_between_two_resends_completes_a_deadlock),
        cmocka_unit_test(an_older_claimant_can_take_the_waiting_place_that_a_loop_needed),
        cmocka_unit_test(a_split_before_a_line_that_all_balk_at_can_close_a_loop),
        cmocka_unit_test(none_is_claimed_while_a_server_that_works_late_has_a_shift_to_come),
        cmocka_unit_test(a_run_that_only_a_count_would_end_stops_at_a_deadlock),
        cmocka_unit_test(check_warns_of_just_the_loops_that_can_deadlock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
