/* Named servers, shifts and failures, against timelines worked out by hand. */
#include "network/worked.h"

#define TWO_SERVERS                                                                                \
    "[queue desk]\nto = out\n"                                                                     \
    "[sink out]\n"                                                                                 \
    "[server fast]\nqueue = desk\nservice = 2\n"                                                   \
    "[server slow]\nqueue = desk\nservice = 4\n"

TEST(the_longest_idle_server_takes_the_next_item)
{
    /* fast 0-2, slow 3-7, fast 8-10. */
    WORKS_OUT(TWO_SERVERS "[source in]\ntimes = 0, 3, 8\nto = desk\n", {"fast.served", 2},
              {"slow.served", 1}, {"fast.utilization", 0.4}, {"slow.idle_fraction", 0.6},
              {"desk.utilization", 0.4});
}

TEST(servers_that_finish_together_take_items_in_file_order)
{
    /* Both finish at 4, with one item waiting; or with none until 5. */
    for (int repeat = 0; repeat < 10; repeat++) {
        WORKS_OUT(TWO_SERVERS "[source in]\ntimes = 0, 0, 0, 0\nto = desk\n", {"fast.served", 3},
                  {"out.last", 6});
        WORKS_OUT(TWO_SERVERS "[source in]\ntimes = 0, 0, 0, 5\nto = desk\n", {"fast.served", 3},
                  {"out.last", 7});
    }
}

TEST(named_servers_keep_their_own_shifts_or_their_queues)
{
    /* Only slow is there until 5: 0-4 and 4-8. Then fast: 5-7. */
    WORKS_OUT("[source in]\ntimes = 0, 0, 0\nto = desk\n"
              "[queue desk]\nservice = 4\nto = out\n"
              "[sink out]\n"
              "[server slow]\nqueue = desk\n"
              "[server fast]\nqueue = desk\nservice = 2\nshifts = 5: 1\n",
              {"slow.served", 2}, {"fast.utilization", 2.0 / 3}, {"desk.on_duty.mean", 11.0 / 8});
    /* The first in the file is on duty: 0-2, 2-4 and 4-6. The second comes at 3: 3-7. */
    WORKS_OUT("[source in]\ntimes = 0, 0, 0, 0\nto = desk\n"
              "[queue desk]\nshifts = 0: 1, 3: 2\nto = out\n"
              "[sink out]\n"
              "[server fast]\nqueue = desk\nservice = 2\n"
              "[server slow]\nqueue = desk\nservice = 4\n",
              {"fast.served", 3}, {"slow.utilization", 1}, {"out.last", 7});
}

#define THREE_ITEMS                                                                                \
    "[source in]\ntimes = 0, 1, 2\nto = desk\n"                                                    \
    "[sink out]\n"                                                                                 \
    "[queue desk]\nservice = 6\nto = out\n"

TEST(those_that_stay_on_to_finish_count_as_on_duty)
{
    /* They work 0-6, 1-7 and 2-8; the first is there to the end. */
    WORKS_OUT(THREE_ITEMS "shifts = 0: 3, 4: 1", {"desk.on_duty.mean", 23.0 / 8},
              {"desk.utilization", 18.0 / 23}, {"desk.idle_fraction", 5.0 / 23});
}

TEST(a_shift_can_cut_services_short)
{
    /* The newer two are put back at 4, with 3 and 4 left. */
    WORKS_OUT(THREE_ITEMS "shifts = 0: 3, 4: 1\nat_shift_end = resume", {"out.last", 13},
              {"desk.interrupted", 2}, {"desk.set_aside.max", 5}, {"desk.wait.max", 0});
    WORKS_OUT(THREE_ITEMS "shifts = 0: 3, 4: 1\nat_shift_end = restart", {"out.last", 18});
}

TEST(a_service_that_ends_with_its_shift_is_complete)
{
    /* 0-6, and after each pause 10-16 and 20-26. The calendar does not keep the run going. */
    WORKS_OUT(THREE_ITEMS "shifts = 0: 1, 6: 0\ncycle = 10\nat_shift_end = restart",
              {"out.count", 3}, {"desk.interrupted", 0}, {"run.time", 26}, {"desk.utilization", 1});
}

TEST(the_idle_and_the_finishing_go_home_before_those_at_work)
{
    WORKS_OUT(THREE_ITEMS "shifts = 0: 5, 3: 3, 6: 2\nat_shift_end = restart",
              {"desk.interrupted", 0}, {"out.last", 8});
}

TEST(one_that_is_still_finishing_takes_the_next_shift)
{
    /* One server throughout: 0-6 over the break, 6-12 and 12-18. */
    WORKS_OUT(THREE_ITEMS "shifts = 0: 1, 3: 0, 4: 1", {"out.last", 18}, {"desk.on_duty.max", 1});
}

TEST(a_cycle_begins_with_its_last_shift_unless_it_lists_time_0)
{
    /* On duty from 8 to 12 (that is, 2), so services start at 0, 8 and 18. */
    WORKS_OUT(THREE_ITEMS "shifts = 2: 0, 8: 1\ncycle = 10", {"out.first", 6}, {"out.last", 24});
}

TEST(a_shift_that_ends_on_a_blocked_item_waits_for_it)
{
    /* The first is blocked from 1 to 10, and its server goes home then. The second waits for 20. */
    WORKS_OUT(
        "[source in]\ntimes = 0, 0\nto = desk\n"
        "[queue desk]\nservice = 1\nshifts = 0: 1, 5: 0, 20: 1\nat_shift_end = resume\nto = next\n"
        "[queue next]\ninitial = 1\ncapacity = 0\nservice = 10\nto = out\n"
        "[sink out]\n",
        {"desk.wait.max", 20}, {"desk.interrupted", 0}, {"out.last", 31},
        {"desk.blocked_fraction", 9.0 / 21}, {"desk.utilization", 2.0 / 21});
}

TEST(resumed_work_goes_before_better_items_unless_they_may_displace_it)
{
#define OVER_A_BREAK                                                                               \
    "[source a]\ntimes = 0\npriority = 2\nto = desk\n"                                             \
    "[source b]\ntimes = 3\npriority = 1\nto = desk\n"                                             \
    "[sink out]\n"                                                                                 \
    "[queue desk]\nservice = 4\nshifts = 0: 1, 2: 0, 5: 1\nat_shift_end = resume\ndiscipline = "   \
    "priority\nto = out\n"
    WORKS_OUT(OVER_A_BREAK, {"out.from.a.time.mean", 7}, {"out.from.b.time.mean", 8});
    WORKS_OUT(OVER_A_BREAK "preempt = resume", {"out.from.a.time.mean", 11},
              {"out.from.b.time.mean", 6});
}

TEST(a_closed_queue_offers_only_its_waiting_places)
{
    WORKS_OUT(THREE_ITEMS "capacity = 1\nshifts = 0: 0, 5: 2", {"in.lost", 2}, {"out.last", 11});
}

#define TWO_VISITS                                                                                 \
    "[source in]\ntimes = 0, 20\nto = desk\n"                                                      \
    "[sink out]\n"                                                                                 \
    "[queue desk]\nservice = 6\nto = out\n"

TEST(a_server_wears_by_its_work_or_by_the_calendar)
{
    /* Work 0-4, down to 7, work to 9. Then 20-22, down to 25, and work to 29, where it fails. */
    WORKS_OUT(TWO_VISITS "uptime = 4\nrepair = 3", {"out.first", 9}, {"out.last", 29},
              {"desk.down_fraction", 6.0 / 29}, {"desk.utilization", 12.0 / 29}, {"run.time", 29});
    /* Down 4-7, 11-14, 18-21 and 25-28: the second waits until 21, and ends at 30. */
    WORKS_OUT(TWO_VISITS "uptime = 4\nrepair = 3\nwears = always", {"out.first", 9},
              {"out.last", 30}, {"desk.wait.max", 1}, {"desk.down_fraction", 12.0 / 30},
              {"run.time", 30});
}

TEST(a_repair_that_overlaps_a_break_counts_only_on_duty)
{
    /* Work 0-4, down 4-9, off 5-7, and the rest 9-11. */
    WORKS_OUT("[source in]\ntimes = 0\nto = desk\n"
              "[sink out]\n"
              "[queue desk]\nservice = 6\nuptime = 4\nrepair = 5\nshifts = 0: 1, 5: 0, 7: "
              "1\nat_shift_end = resume\nto = out\n",
              {"out.last", 11}, {"desk.down_fraction", 3.0 / 9}, {"desk.utilization", 6.0 / 9});
}

TEST(an_urgent_item_displaces_a_paused_one_at_the_repair)
{
    /* a works 0-4; the repair ends at 6; b 6-7; a 7-9. */
    WORKS_OUT("[source a]\ntimes = 0\npriority = 2\nto = desk\n"
              "[source b]\ntimes = 5\npriority = 1\nto = desk\n"
              "[sink out]\n"
              "[queue desk]\nservice = if(item.priority == 1, 1, 6)\nuptime = if(now < 1, 4, "
              "99)\nrepair = 2\npreempt = resume\nto = out\n",
              {"out.from.b.time.mean", 2}, {"out.from.a.time.mean", 9});
}

TEST(a_blocked_item_leaves_a_server_that_is_down)
{
    /* Blocked from 1, down from 3 to 23; the item moves on at 10. */
    WORKS_OUT("[source in]\ntimes = 0\nto = desk\n"
              "[queue desk]\nservice = 1\nuptime = 3\nrepair = 20\nwears = always\nto = next\n"
              "[queue next]\ninitial = 1\ncapacity = 0\nservice = 10\nto = out\n"
              "[sink out]\n",
              {"out.last", 20}, {"desk.blocked_fraction", 0.1}, {"desk.down_fraction", 0.85});
}

static void check_on_many_seeds(const char *model, const char *metric, double value)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        const trial run =
            trial_run(model, (trial_setup){.engine = all_engines[seed % 2], .seed = seed});
        assert_close(trial_metric(run, metric), value, 0);
        trial_end(run);
    }
}

TEST(all_changes_of_an_instant_come_before_any_new_service)
{
    /* The night server resumes the first item, which has 1 left. */
    check_on_many_seeds("[source in]\ntimes = 0, 1\nto = desk\n"
                        "[queue desk]\nservice = 6\nat_shift_end = resume\nto = out\n"
                        "[sink out]\n"
                        "[server day]\nqueue = desk\nshifts = 0: 1, 5: 0\n"
                        "[server night]\nqueue = desk\nshifts = 5: 1\n",
                        "out.first", 6);
    /* The repair ends with the shift, so the item waits for the next. */
    check_on_many_seeds("[source in]\ntimes = 3\nto = desk\n"
                        "[sink out]\n"
                        "[queue desk]\nservice = 1\nshifts = 0: 1, 5: 0, 20: 1\nuptime = if(now < "
                        "1, 2, 99)\nrepair = 3\nwears = always\nto = out\n",
                        "out.last", 21);
    check_on_many_seeds("[source in]\ntimes = 3\nto = door\n"
                        "[gate door]\ntimetable = 5: 1\nto = desk\n"
                        "[sink out]\n"
                        "[queue desk]\nservice = 1\nshifts = 0: 1, 5: 0, 20: 1\nto = out\n",
                        "out.last", 21);
}

TEST(warm_up_restarts_a_named_servers_shares)
{
    check("[run]\nwarmup = 1\nuntil = 5\n" TWO_SERVERS "[source in]\ntimes = 0\nto = desk\n",
          THRONG_STOP_UNTIL,
          (answer[]){{"fast.utilization", 0.25},
                     {"slow.idle_fraction", 1},
                     {"desk.utilization", 0.125},
                     {0}});
}

TEST(terms_that_make_no_sense_are_refused)
{
    check_refusal(THREE_ITEMS "uptime = 3", "repair");
    check_refusal(THREE_ITEMS "wears = always", "uptime");
    check_refusal(THREE_ITEMS "cycle = 24", "nothing to repeat");
    check_refusal(THREE_ITEMS "shifts = 0: 1, 24: 2\ncycle = 24", "within one cycle");
    check_refusal(THREE_ITEMS "shifts = 0: 1.5", "whole number");
    check_refusal(THREE_ITEMS "shifts = 0: 1\nservers = 4", "shifts");
    check_refusal(THREE_ITEMS "at_shift_end = resume", "shifts");
    check_refusal(THREE_ITEMS "servers = unlimited\nuptime = 1\nrepair = 1", "unlimited");
    check_refusal(THREE_ITEMS "uptime = 0\nrepair = 0", "without end");
    check_refusal(THREE_ITEMS "servers = 3\n[server one]\nqueue = desk", "[server] sections");
    check_refusal(THREE_ITEMS "[server one]\nqueue = desk\nshifts = 0: 2", "1 or 0");
    check_refusal("[source in]\ntimes = 0\nto = desk\n"
                  "[sink out]\n"
                  "[queue desk]\nto = out\n"
                  "[server one]\nqueue = desk\n",
                  "no service time");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_longest_idle_server_takes_the_next_item),
        cmocka_unit_test(servers_that_finish_together_take_items_in_file_order),
        cmocka_unit_test(named_servers_keep_their_own_shifts_or_their_queues),
        cmocka_unit_test(those_that_stay_on_to_finish_count_as_on_duty),
        cmocka_unit_test(a_shift_can_cut_services_short),
        cmocka_unit_test(a_service_that_ends_with_its_shift_is_complete),
        cmocka_unit_test(the_idle_and_the_finishing_go_home_before_those_at_work),
        cmocka_unit_test(one_that_is_still_finishing_takes_the_next_shift),
        cmocka_unit_test(a_cycle_begins_with_its_last_shift_unless_it_lists_time_0),
        cmocka_unit_test(a_shift_that_ends_on_a_blocked_item_waits_for_it),
        cmocka_unit_test(resumed_work_goes_before_better_items_unless_they_may_displace_it),
        cmocka_unit_test(a_closed_queue_offers_only_its_waiting_places),
        cmocka_unit_test(a_server_wears_by_its_work_or_by_the_calendar),
        cmocka_unit_test(a_repair_that_overlaps_a_break_counts_only_on_duty),
        cmocka_unit_test(an_urgent_item_displaces_a_paused_one_at_the_repair),
        cmocka_unit_test(a_blocked_item_leaves_a_server_that_is_down),
        cmocka_unit_test(all_changes_of_an_instant_come_before_any_new_service),
        cmocka_unit_test(warm_up_restarts_a_named_servers_shares),
        cmocka_unit_test(terms_that_make_no_sense_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
