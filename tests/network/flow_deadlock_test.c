/* Deadlocks over resources: when they are found, when none is claimed, and what `check` foresees.
 */
#include "network/worked.h"

/* Takes `first` at `time`, asks for `second` 2 later, and ends 1 after it has that. */
#define TAKES_TWO(name, time, first, second)                                                       \
    "[source " name "]\ntimes = " time "\nto = " name "1\n"                                        \
    "[seize " name "1]\nresources = " first "\nto = " name "_reach\n"                              \
    "[queue " name "_reach]\nservers = 9\nservice = 2\nto = " name "2\n"                           \
    "[queue " name "_use]\nservers = 9\nservice = 1\nto = out\n"                                   \
    "[seize " name "2]\nresources = " second "\nto = " name "_use\n"
#define TWO_TOOLS "[sink out]\n[resource y]\n[resource x]\n"
#define CROSSED TAKES_TWO("a", "0", "x", "y") TAKES_TWO("b", "1", "y", "x")

TEST(crossed_requests_deadlock_as_the_second_is_made)
{
    check_deadlock(TWO_TOOLS CROSSED, 3, "b2 -> x -> a2 -> y -> b2");
}

TEST(it_is_found_where_clocks_run_free)
{
    const trial run = trial_run(TWO_TOOLS TAKES_TWO("a", "0", "x", "x"),
                                (trial_setup){.engine = THRONG_REALTIME, .set = {"run.pace=1ms"}});
    assert_int_equal(run.result->stop, THRONG_STOP_DEADLOCK);
    assert_contains(run.result->deadlock, "a2 -> x -> a2");
    trial_end(run);
}

TEST(an_item_can_wait_for_itself)
{
    check_deadlock(TWO_TOOLS TAKES_TWO("a", "0", "x", "x"), 2, "a2 -> x -> a2");
}

TEST(no_deadlock_is_claimed_while_a_way_out_remains)
{
    WORKS_OUT(TWO_TOOLS CROSSED "patience = 5", {"b2.reneged", 1}, {"out.last", 9});
    /* A third holder returns the other unit of x at 10. */
    WORKS_OUT(TWO_TOOLS "capacity = 2\n" CROSSED "[source c]\ntimes = 0\nto = c1\n"
                        "[seize c1]\nresources = x\nto = long\n"
                        "[queue long]\nservice = 10\nto = out",
              {"out.count", 3}, {"out.last", 12});
    WORKS_OUT(TWO_TOOLS "shifts = 0: 1, 50: 2\n" CROSSED, {"out.last", 52});
}

TEST(a_holder_that_will_finish_does_not_help_a_request_that_needs_more)
{
    check_deadlock(TWO_TOOLS "capacity = 2\n" TAKES_TWO("a", "0", "x", "y")
                       TAKES_TWO("b", "1", "y", "x: 2") "[source c]\ntimes = 0\nto = c1\n"
                                                        "[seize c1]\nresources = x\nto = long\n"
                                                        "[queue long]\nservice = 10\nto = out",
                   3, "x -> a2");
}

TEST(the_passing_of_the_last_shift_that_could_help_completes_a_deadlock)
{
    /* b needs a second x and z together, and their shifts never meet. */
    check_deadlock(TWO_TOOLS "shifts = 0: 1, 10: 2, 20: 1\n[resource z]\nshifts = 30: 1\n" /* */
                   TAKES_TWO("a", "0", "x", "y") TAKES_TWO("b", "1", "y", "x, z"),
                   20, "x -> a2");
}

/* The first has the tool, and at 2 is blocked by `prepare`, where the second has waited since 1. */
#define HOLDER_AND_ROOM(room)                                                                      \
    "[resource tool]\n[sink out]\n[source a]\ntimes = 0\nto = a1\n"                                \
    "[seize a1]\nresources = tool\nto = work\n[queue work]\nservice = 2\nto = clean\n"             \
    "[source b]\ntimes = 0\nto = prepare\n"                                                        \
    "[seize b1]\nresources = tool\ncapacity = 0\nto = out\n" room

TEST(resources_deadlock_with_full_queues_and_buffers)
{
    check_deadlock(HOLDER_AND_ROOM("[branch clean]\nto = prepare\n"
                                   "[queue prepare]\ncapacity = 0\nservice = 1\nto = b1"),
                   2, "prepare -> b1 -> tool");
    check_deadlock(HOLDER_AND_ROOM("[buffer room]\ncapacity = 1\ncounts = all\n"
                                   "[queue clean]\nbuffer = room\nservice = 1\nto = out\n"
                                   "[queue prepare]\nbuffer = room\nservice = 1\nto = b1"),
                   2, "room -> b1 -> tool");
}

TEST(a_holder_in_an_unlimited_line_can_be_stuck_behind_one_that_needs_its_resource)
{
    check_deadlock(HOLDER_AND_ROOM("[branch clean]\nto = prepare\n"
                                   "[queue prepare]\nservice = 1\nto = b1"),
                   2, "prepare -> b1 -> tool");
}

TEST(a_part_that_waits_at_its_join_with_what_its_sibling_needs_is_a_deadlock)
{
    check_deadlock("[resource tool]\n[source in]\ntimes = 0\nto = fork\n"
                   "[split fork]\nto = left, delay\n[queue delay]\nservice = 1\nto = right\n"
                   "[seize left]\nresources = tool\nto = work\n"
                   "[queue work]\nservice = 4\nto = both\n"
                   "[seize right]\nresources = tool\nto = both\n"
                   "[join both]\nof = fork\nto = out\n[sink out]",
                   4, "both -> right -> tool -> both");
}

TEST(so_is_a_part_that_needs_what_its_whole_holds)
{
    check_deadlock("[resource tool]\n[source in]\ntimes = 0\nto = get\n"
                   "[seize get]\nresources = tool\nto = fork\n"
                   "[split fork]\nto = both, delay\n[queue delay]\nservice = 1\nto = again\n"
                   "[seize again]\nresources = tool\nto = both\n"
                   "[join both]\nof = fork\nto = out\n[sink out]",
                   1, "again -> tool -> both");
}

TEST(and_a_pack_that_needs_what_is_held_inside_it)
{
    check_deadlock("[resource tool]\n[source in]\ntimes = 3\nto = get\n"
                   "[seize get]\nresources = tool\nto = box\n[pack box]\nsize = 1\nto = crate\n"
                   "[pack crate]\nsize = 1\nto = free\n[release free]\nto = again\n"
                   "[seize again]\nresources = tool\nto = out\n[sink out]",
                   3, "again -> tool");
}

TEST(full_gates_packs_splits_and_joins_take_part_in_loops_of_blocking)
{
#define LOOP_THROUGH(section)                                                                      \
    "[source in]\ninterval = 1\nlimit = 9\nwhen_full = wait\nto = desk\n"                          \
    "[queue desk]\ncapacity = 0\nservice = 2\nto = turn\n" section
    /* The first goes round at 3, and finds that the second has taken the desk; that is done at 5.
     */
    check_deadlock(LOOP_THROUGH("[gate turn]\nopen = 1\ncapacity = 0\nto = desk"), 5, "turn");
    check_deadlock(LOOP_THROUGH("[split turn]\nto = desk"), 5, "turn");
    check_deadlock(LOOP_THROUGH("[unpack turn]\nto = desk"), 5, "turn");
    /* With room for one more, the loop turns twice more before the third item gets in, at 7. */
    check_deadlock(LOOP_THROUGH("[split turn]\nto = both\n[join both]\nof = turn\nto = desk"), 9,
                   "both");
    check_deadlock(LOOP_THROUGH("[pack turn]\nsize = 1\ncapacity = 1\nto = desk"), 9, "turn");
}

TEST(check_warns_of_conflicting_orders_and_not_of_one_order)
{
    assert_int_equal(warnings_with(TWO_TOOLS CROSSED, "one order everywhere"), 1);
    assert_int_equal(warnings_with(TWO_TOOLS "[resource z]\n" TAKES_TWO("a", "0", "x", "y")
                                       TAKES_TWO("b", "0", "y", "z") TAKES_TWO("c", "0", "z", "x"),
                                   "one order everywhere"),
                     1);
    assert_int_equal(warnings_with(TWO_TOOLS TAKES_TWO("a", "0", "x", "y")
                                       TAKES_TWO("b", "1", "x", "y"),
                                   "deadlock"),
                     0);
}

TEST(check_warns_of_a_resource_that_is_carried_round_a_loop)
{
#define REWORK(after_work)                                                                         \
    "[resource tool]\ncapacity = 4\n[source in]\ntimes = 0\nto = get\n[sink out]\n"                \
    "[queue work]\nservice = 1\nto = next\n[branch test]\nto = get: 0.1, out: 0.9\n"               \
    "[seize get]\nresources = tool: 2\nto = work\npatience = 1\nreneged_to = test\n" after_work
    static const char *const words = "still holding tool from get";
    assert_int_equal(warnings_with(REWORK("[branch next]\nto = test"), words), 1);
    assert_int_equal(warnings_with(REWORK("[release next]\nresources = tool\nto = test"), words),
                     1);
    assert_int_equal(warnings_with(REWORK("[release next]\nto = test"), words), 0);
    assert_int_equal(warnings_with(REWORK("[release next]\nresources = tool\nto = rest\n"
                                          "[release rest]\nresources = tool\nto = test"),
                                   words),
                     0);
    assert_int_equal(warnings_with(REWORK("[pack next]\nsize = 1\nto = open\n"
                                          "[unpack open]\nto = free\n[release free]\nto = test"),
                                   words),
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossed_requests_deadlock_as_the_second_is_made),
        cmocka_unit_test(it_is_found_where_clocks_run_free),
        cmocka_unit_test(an_item_can_wait_for_itself),
        cmocka_unit_test(no_deadlock_is_claimed_while_a_way_out_remains),
        cmocka_unit_test(a_holder_that_will_finish_does_not_help_a_request_that_needs_more),
        cmocka_unit_test(the_passing_of_the_last_shift_that_could_help_completes_a_deadlock),
        cmocka_unit_test(resources_deadlock_with_full_queues_and_buffers),
        cmocka_unit_test(
            a_holder_in_an_unlimited_line_can_be_stuck_behind_one_that_needs_its_resource),
        cmocka_unit_test(a_part_that_waits_at_its_join_with_what_its_sibling_needs_is_a_deadlock),
        cmocka_unit_test(so_is_a_part_that_needs_what_its_whole_holds),
        cmocka_unit_test(and_a_pack_that_needs_what_is_held_inside_it),
        cmocka_unit_test(full_gates_packs_splits_and_joins_take_part_in_loops_of_blocking),
        cmocka_unit_test(check_warns_of_conflicting_orders_and_not_of_one_order),
        cmocka_unit_test(check_warns_of_a_resource_that_is_carried_round_a_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
