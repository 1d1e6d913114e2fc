/* Places that queues share, against timelines worked out by hand. */
#include "network/worked.h"

#define TWO_QUEUES                                                                                 \
    "[source a]\ntimes = 0, 1, 2\nto = left\n"                                                     \
    "[source b]\ntimes = 3, 4\nto = right\n"                                                       \
    "[queue left]\nbuffer = room\nservice = 10\nto = out\n"                                        \
    "[queue right]\nbuffer = room\nservice = 10\nto = out\n"                                       \
    "[sink out]\n"                                                                                 \
    "[buffer room]\n"

TEST(a_full_buffer_still_lets_an_item_go_straight_to_a_server)
{
    /* left's second and third wait 1-10 and 2-20; right serves one at once, and loses the next. */
    WORKS_OUT(TWO_QUEUES "capacity = 2", {"b.lost", 1}, {"room.found_full", 1},
              {"right.found_full", 1}, {"room.present.max", 2}, {"room.present.mean", 27.0 / 30},
              {"room.time.mean", 27.0 / 4}, {"room.utilization", 27.0 / 60});
}

TEST(where_all_count_an_item_keeps_its_place_until_it_leaves)
{
    WORKS_OUT(TWO_QUEUES "capacity = 3\ncounts = all", {"b.lost", 2}, {"room.found_full", 2},
              {"room.present.mean", (10 + 19 + 28) / 30.0}, {"room.time.max", 28});
}

TEST(a_move_within_a_full_buffer_needs_no_new_place)
{
    WORKS_OUT("[source in]\ntimes = 0\nto = left\n"
              "[buffer room]\ncapacity = 1\ncounts = all\n"
              "[queue left]\nbuffer = room\nservice = 2\nto = right\n"
              "[queue right]\nbuffer = room\nservice = 3\nto = out\n"
              "[sink out]\n",
              {"out.last", 5}, {"room.time.mean", 5}, {"room.present.max", 1},
              {"room.found_full", 0});
}

TEST(the_longest_blocked_gets_the_place_whichever_queue_it_wants)
{
    /* The place is freed at 10, 20 and 30. */
    WORKS_OUT("[buffer room]\ncapacity = 1\ncounts = all\n"
              "[queue left]\nbuffer = room\ninitial = 1\nservice = 10\nto = out\n"
              "[queue right]\nbuffer = room\nservice = 10\nto = out\n"
              "[source a]\ntimes = 2\nwhen_full = wait\nto = left\n"
              "[source b]\ntimes = 1\nwhen_full = wait\nto = right\n"
              "[source c]\ntimes = 3\nwhen_full = wait\nto = right\n"
              "[sink out]\n",
              {"out.from.b.time.mean", 19}, {"out.from.a.time.mean", 28},
              {"out.from.c.time.mean", 37});
}

TEST(one_whose_own_queue_is_full_does_not_hold_up_the_others)
{
    /* a waits for left until 20. b, blocked later, gets the place that right frees at 5. */
    WORKS_OUT("[buffer room]\ncapacity = 2\ncounts = all\n"
              "[queue left]\nbuffer = room\ncapacity = 0\ninitial = 1\nservice = 20\nto = out\n"
              "[queue right]\nbuffer = room\ninitial = 1\nservice = 5\nto = out\n"
              "[source a]\ntimes = 1\nwhen_full = wait\nto = left\n"
              "[source b]\ntimes = 2\nwhen_full = wait\nto = right\n"
              "[sink out]\n",
              {"out.from.b.time.mean", 8}, {"out.from.a.time.mean", 39});
}

TEST(giving_up_frees_a_place_for_another_queue)
{
    /* left's second gives up at 4, and b enters right's line then. */
    WORKS_OUT("[buffer room]\ncapacity = 1\n"
              "[queue left]\nbuffer = room\ninitial = 2\nservice = 10\npatience = 4\nto = out\n"
              "[queue right]\nbuffer = room\ninitial = 1\nservice = 10\nto = out\n"
              "[source b]\ntimes = 1\nwhen_full = wait\nto = right\n"
              "[sink out]\n",
              {"right.wait.max", 6}, {"left.reneged", 1}, {"room.present.mean", 0.5});
}

TEST(initial_items_must_fit)
{
    check_refusal("[buffer room]\ncapacity = 3\ncounts = all\n"
                  "[queue left]\nbuffer = room\ninitial = 2\nservice = 1\nto = out\n"
                  "[queue right]\nbuffer = room\ninitial = 2\nservice = 1\nto = out\n"
                  "[sink out]\n",
                  "need 4 places");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_buffer_still_lets_an_item_go_straight_to_a_server),
        cmocka_unit_test(where_all_count_an_item_keeps_its_place_until_it_leaves),
        cmocka_unit_test(a_move_within_a_full_buffer_needs_no_new_place),
        cmocka_unit_test(the_longest_blocked_gets_the_place_whichever_queue_it_wants),
        cmocka_unit_test(one_whose_own_queue_is_full_does_not_hold_up_the_others),
        cmocka_unit_test(giving_up_frees_a_place_for_another_queue),
        cmocka_unit_test(initial_items_must_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
