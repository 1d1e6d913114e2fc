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
    /* `third` frees its place at 5. The source has waited longest and takes it, for a line that
     * will never move. */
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
        cmocka_unit_test(check_warns_of_just_the_loops_that_can_deadlock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
