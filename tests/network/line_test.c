/* Disciplines, pre-emption, patience and balking, against timelines worked out by hand. */
#include "network/worked.h"

#define THREE_JOBS                                                                                 \
    "[source a]\ntimes = 0\nset.work = 6\npriority = 3\nto = desk\n"                               \
    "[source b]\ntimes = 1\nset.work = 4\npriority = 2\nto = desk\n"                               \
    "[source c]\ntimes = 2\nset.work = 1\npriority = 1\nto = desk\n"                               \
    "[sink out]\n"                                                                                 \
    "[queue desk]\nservice = item.work\nto = out\n"
#define TIMES(a, b, c)                                                                             \
    {"out.from.a.time.mean", a}, {"out.from.b.time.mean", b},                                      \
    {                                                                                              \
        "out.from.c.time.mean", c                                                                  \
    }

TEST(each_discipline_picks_its_own_next_item)
{
    WORKS_OUT(THREE_JOBS, TIMES(6, 9, 9));
    /* All three put c (6-7) before b (7-11). */
    WORKS_OUT(THREE_JOBS "discipline = lifo", TIMES(6, 10, 5));
    WORKS_OUT(THREE_JOBS "discipline = priority", TIMES(6, 10, 5));
    WORKS_OUT(THREE_JOBS "discipline = shortest", TIMES(6, 10, 5));
    WORKS_OUT(THREE_JOBS "priority = -item.work", TIMES(6, 9, 9));
    WORKS_OUT(THREE_JOBS "priority = 0.5", TIMES(6, 9, 9));
}

TEST(a_displaced_item_resumes_or_starts_again)
{
    /* a 0-1, b 1-2, c 2-3, b 3-6, a 6-11. */
    WORKS_OUT(THREE_JOBS "preempt = resume", TIMES(11, 5, 1), {"desk.interrupted", 2},
              {"desk.wait.max", 0}, {"desk.set_aside.mean", 3}, {"desk.length.mean", 6.0 / 11},
              {"desk.served", 3});
    /* b 3-7, a 7-13. */
    WORKS_OUT(THREE_JOBS "preempt = restart", TIMES(13, 6, 1), {"desk.utilization", 1});
    WORKS_OUT(THREE_JOBS "preempt = resume\ndiscipline = lifo", TIMES(11, 5, 1));
}

TEST(a_restart_keeps_its_service_time_and_a_resample_does_not)
{
#define LATE_IS_QUICK                                                                              \
    "[source a]\ntimes = 0\npriority = 2\nto = desk\n"                                             \
    "[source b]\ntimes = 1\npriority = 1\nto = desk\n"                                             \
    "[sink out]\n"                                                                                 \
    "[queue desk]\nservice = if(now < 1, 10, 2)\nto = out\n"
    WORKS_OUT(LATE_IS_QUICK "preempt = restart", {"out.last", 13});
    WORKS_OUT(LATE_IS_QUICK "preempt = resample", {"out.last", 5});
}

TEST(the_shortest_job_displaces_only_one_with_more_left)
{
    /* At 3, a has 2 left and keeps its server from b's 3. At 6, b has 2 left and yields to c's 1.
     */
    WORKS_OUT(
        "[source a]\ntimes = 0\nset.work = 5\nto = desk\n"
        "[source b]\ntimes = 3\nset.work = 3\nto = desk\n"
        "[source c]\ntimes = 6\nset.work = 1\nto = desk\n"
        "[queue desk]\nservice = item.work\ndiscipline = shortest\npreempt = resume\nto = out\n"
        "[sink out]\n",
        TIMES(5, 6, 1), {"desk.interrupted", 1});
}

TEST(the_worst_and_then_the_newest_is_displaced)
{
    /* b yields from 2 to 3; a, which is as bad but older, and d, which is better, go on. */
    WORKS_OUT("[source a]\ntimes = 0\npriority = 5\nto = desk\n"
              "[source b]\ntimes = 1\npriority = 5\nto = desk\n"
              "[source d]\ntimes = 1.5\npriority = 4\nto = desk\n"
              "[source c]\ntimes = 2\npriority = 1\nto = desk\n"
              "[queue desk]\nservers = 3\nservice = if(item.priority == 1, 1, 10)\npreempt = "
              "resume\nto = out\n"
              "[sink out]\n",
              TIMES(10, 11, 1), {"out.from.d.time.mean", 10});
}

TEST(nobody_is_displaced_while_another_service_ends_in_that_instant)
{
    WORKS_OUT("[source a]\ntimes = 0\npriority = 5\nset.work = 9\nto = desk\n"
              "[source b]\ntimes = 0\npriority = 3\nset.work = 4\nto = desk\n"
              "[source c]\ntimes = 0\npriority = 1\nset.work = 1\nto = before\n"
              "[queue before]\nservice = 4\nto = desk\n"
              "[queue desk]\nservers = 2\nservice = item.work\npreempt = restart\nto = out\n"
              "[sink out]\n",
              TIMES(9, 4, 5), {"desk.interrupted", 0});
}

TEST(a_blocked_item_is_not_displaced)
{
    /* a is served by 1 and blocked until 10; b has its turn then. */
    WORKS_OUT("[source a]\ntimes = 0\npriority = 2\nto = desk\n"
              "[source b]\ntimes = 2\npriority = 1\nto = desk\n"
              "[queue desk]\nservice = 1\npreempt = resume\nto = next\n"
              "[queue next]\ninitial = 1\ncapacity = 0\nservice = 10\nto = out\n"
              "[sink out]\n",
              {"desk.interrupted", 0}, {"desk.wait.max", 8}, {"out.from.a.time.mean", 20});
}

TEST(patience_runs_out_after_completions_and_before_arrivals)
{
    /* The second is served as its patience ends. */
    WORKS_OUT("[source in]\ntimes = 0, 1\nto = desk\n"
              "[queue desk]\nservice = 5\npatience = 4\nto = out\n"
              "[sink out]\n",
              {"desk.reneged", 0}, {"out.count", 2});
    /* The second gives up at 4, which makes room for the third. That gives up at 7. */
    WORKS_OUT("[source in]\ntimes = 0, 1, 4\nto = desk\n"
              "[queue desk]\ncapacity = 1\nservice = 10\npatience = 3\nto = out\n"
              "[sink out]\n",
              {"in.lost", 0}, {"desk.reneged", 2}, {"desk.reneged_fraction", 2.0 / 3},
              {"desk.reneged_after.mean", 3}, {"desk.present", 0}, {"run.time", 10});
}

TEST(the_patience_of_served_items_does_not_prolong_a_run)
{
    WORKS_OUT("[source in]\ntimes = 0, 1, 2\nto = desk\n"
              "[queue desk]\nservice = 2\npatience = 1000\nto = out\n"
              "[sink out]\n",
              {"run.time", 6});
}

TEST(a_displaced_item_does_not_give_up)
{
    WORKS_OUT(THREE_JOBS "preempt = resume\npatience = 0.5", TIMES(11, 5, 1), {"desk.reneged", 0});
}

TEST(one_that_gives_up_frees_its_place_even_if_its_next_stop_is_full)
{
    /* The second gives up at 2, and waits for the other queue until 8. The third takes its place
     * at 3, gives up at 4, and follows it at 16. */
    WORKS_OUT(
        "[source in]\ntimes = 0, 1, 3\nto = desk\n"
        "[queue desk]\ncapacity = 1\nservice = 30\npatience = 1\nreneged_to = other\nto = out\n"
        "[queue other]\ninitial = 1\ncapacity = 0\nservice = 8\nto = gone\n"
        "[sink out]\n"
        "[sink gone]\n",
        {"in.lost", 0}, {"gone.count", 3}, {"gone.last", 24}, {"other.found_full", 2},
        {"desk.present.mean", (30 + 7 + 13) / 30.0});
}

TEST(an_item_balks_by_a_condition_and_goes_elsewhere_or_leaves)
{
#define CHOOSY                                                                                     \
    "[source in]\ntimes = 0, 1, 2, 3\nto = desk\n"                                                 \
    "[sink out]\n"                                                                                 \
    "[sink away]\n"                                                                                \
    "[queue desk]\nservice = 10\nbalk = desk.length >= 1\nto = out\n"
    WORKS_OUT(CHOOSY "balked_to = away", {"desk.balked", 2}, {"away.count", 2}, {"away.last", 3},
              {"out.last", 20}, {"in.lost", 0});
    WORKS_OUT(CHOOSY, {"desk.balked", 2}, {"away.count", 0}, {"out.count", 2});
}

#define BEFORE_A_SLOW_ONE                                                                          \
    "[source in]\ntimes = 0, 0, 0\nto = first\n"                                                   \
    "[queue second]\ncapacity = 0\nservice = 2.5\nto = out\n"                                      \
    "[sink out]\n"                                                                                 \
    "[queue first]\nservice = 1\nto = second\n"

TEST(a_blocked_item_can_be_lost_or_sent_to_the_back)
{
    WORKS_OUT(BEFORE_A_SLOW_ONE "when_full = lose", {"first.lost", 2}, {"out.count", 1},
              {"first.blocked_fraction", 0}, {"second.found_full", 2}, {"first.present", 0});
    /* Services end at 1 (in), 2, 3, 4 (in), 5, 6 and 7 (in). */
    WORKS_OUT(BEFORE_A_SLOW_ONE "when_full = requeue", {"first.served", 7}, {"out.count", 3},
              {"out.last", 9.5}, {"second.found_full", 4});
}

TEST(a_resend_finds_room_that_is_made_in_the_same_instant)
{
    /* The second is blocked at 2, and tries at 2.75 and 3.5. The third: 4.5, 5.25 and 6. */
    WORKS_OUT(BEFORE_A_SLOW_ONE "resend = 0.75", {"out.last", 8.5}, {"second.found_full", 4},
              {"first.blocked_fraction", 3 / 8.5});
}

TEST(a_job_that_would_end_past_the_clock_is_refused)
{
    check_refusal("[source in]\ntimes = 0, 0\nto = desk\n"
                  "[sink out]\n"
                  "[queue desk]\ndiscipline = shortest\nservice = 5e9\nto = out\n",
                  "tick");
}

TEST(resending_to_a_gate_that_has_shut_for_good_does_not_keep_a_run_going)
{
    WORKS_OUT("[source in]\ntimes = 2\nto = desk\n"
              "[queue desk]\nservice = 1\nresend = 1\nto = door\n"
              "[gate door]\nopen = now < 1\ncapacity = 0\nto = out\n"
              "[sink out]\n",
              {"run.time", 3}, {"desk.present", 1});
    WORKS_OUT("[source in]\ntimes = 2\nto = desk\n"
              "[queue desk]\nservice = 1\nresend = 1\nto = door\n"
              "[gate door]\nopen = now > 9.5\ncapacity = 0\nto = out\n"
              "[sink out]\n",
              {"out.last", 10});
}

TEST(keys_that_contradict_each_other_are_refused)
{
    check_refusal(THREE_JOBS "preempt = resume\ndiscipline = fifo", "preempt");
    check_refusal(THREE_JOBS "priority = 1\ndiscipline = lifo", "priority");
    check_refusal(THREE_JOBS "reneged_to = out", "patience");
    check_refusal(THREE_JOBS "balk = 0.5\nbalked_to = desk", "same line");
    check_refusal(THREE_JOBS "resend = 0", "resend");
    check_refusal(THREE_JOBS "resend = 1\nwhen_full = lose", "resend");
    check_refusal("[source in]\ntimes = 0, 0\nto = desk\n"
                  "[sink out]\n"
                  "[queue desk]\nservice = 1\npatience = 0\nreneged_to = desk\nto = out\n",
                  "takes no time");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_discipline_picks_its_own_next_item),
        cmocka_unit_test(a_displaced_item_resumes_or_starts_again),
        cmocka_unit_test(a_restart_keeps_its_service_time_and_a_resample_does_not),
        cmocka_unit_test(the_shortest_job_displaces_only_one_with_more_left),
        cmocka_unit_test(the_worst_and_then_the_newest_is_displaced),
        cmocka_unit_test(nobody_is_displaced_while_another_service_ends_in_that_instant),
        cmocka_unit_test(a_blocked_item_is_not_displaced),
        cmocka_unit_test(patience_runs_out_after_completions_and_before_arrivals),
        cmocka_unit_test(the_patience_of_served_items_does_not_prolong_a_run),
        cmocka_unit_test(a_displaced_item_does_not_give_up),
        cmocka_unit_test(one_that_gives_up_frees_its_place_even_if_its_next_stop_is_full),
        cmocka_unit_test(an_item_balks_by_a_condition_and_goes_elsewhere_or_leaves),
        cmocka_unit_test(a_blocked_item_can_be_lost_or_sent_to_the_back),
        cmocka_unit_test(a_resend_finds_room_that_is_made_in_the_same_instant),
        cmocka_unit_test(a_job_that_would_end_past_the_clock_is_refused),
        cmocka_unit_test(resending_to_a_gate_that_has_shut_for_good_does_not_keep_a_run_going),
        cmocka_unit_test(keys_that_contradict_each_other_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
