/* Schedules, timetables and conditions as people type them. */
#include "network/worked.h"

#define IN_HOURS "[run]\ntime_unit = h\n[sink out]\n[source in]\ntimes = 1, 12, 23\nto = stop\n"
#define DESK(lines) IN_HOURS "[queue stop]\nservice = 1\nto = out\n" lines "\n"
#define GATE(lines) IN_HOURS "[gate stop]\nto = out\n" lines "\n"

TEST(a_shift_may_run_across_midnight)
{
    /* Served 1-2, 22-23 and 23-24. */
    WORKS_OUT(DESK("shifts = 22:00: 1, 6:00: 0\ncycle = 24"), {"stop.wait.mean", 10.0 / 3},
              {"out.last", 24});
    WORKS_OUT(GATE("timetable = 10pm: 1, 2am: 0, 3am: 1, 6am: 0\ncycle = 1 day"),
              {"stop.wait.mean", 10.0 / 3});
}

TEST(times_that_go_back_in_an_unclear_way_are_refused)
{
    check_refusal(DESK("shifts = 22:00: 1, 6:00: 0"), "add `cycle = 24 h`");
    check_refusal(DESK("shifts = 22:00: 1, 6:00: 0\ncycle = 1 week"), "next day or the next cycle");
    check_refusal(DESK("shifts = 9:00: 1, 5:00: 0\ncycle = 24"), "write 17:00 or 5 pm");
    check_refusal(DESK("shifts = 22:00: 1, 30:00: 0\ncycle = 24"), "30:00 is 6:00");
    check_refusal(DESK("shifts = 22: 1, 6: 0, 23: 1\ncycle = 24"), "reaches the first again");
    check_refusal(DESK("shifts = 22: 1, 6: 0, 5: 1\ncycle = 24"), "earlier than");
    check_refusal(DESK("shifts = 0: 1, 8: 0, 5: 1\ncycle = 24"), "earlier than");
}

#define CLERK "\n[server clerk]\nqueue = stop\nshifts = 8: 1, 17: 0"

TEST(a_server_takes_the_cycle_of_its_queue)
{
    /* The last item waits for the second shift. */
    WORKS_OUT(DESK("cycle = 24" CLERK), {"out.last", 33});
    WORKS_OUT(DESK("cycle = 24" CLERK "\ncycle = 20\n[server night]\nqueue = stop\nshifts = 0: 0"),
              {"out.last", 29});
    check_refusal(DESK("cycle = 12" CLERK), "[server clerk] shifts: the times");
    check_refusal(DESK("cycle = 24\n[server clerk]\nqueue = stop"), "nothing to repeat");
}

TEST(a_forgotten_cycle_is_named_in_the_warning)
{
#define BUSY(lines) DESK(lines) "[source more]\ninterval = 2\nto = stop\n"
    assert_int_equal(warnings_with(BUSY("shifts = 8:00: 3, 17:00: 0"), "`cycle = 24 h`"), 1);
    assert_int_equal(warnings_with(BUSY(CLERK), "`cycle = 24 h`"), 1);
    assert_int_equal(warnings_with(BUSY("cycle = 24" CLERK), "add servers"), 1);
}

TEST(departures_need_a_unit_on_each_or_on_none)
{
    check_refusal(IN_HOURS "[pack stop]\nto = out\ndepartures = 1, 2 day\n", "as in 1 day");
    WORKS_OUT(IN_HOURS "[pack stop]\nto = out\ndepartures = 6, 13, 24 h\n", {"out.last", 24});
}

TEST(a_chance_is_not_a_condition)
{
    check_refusal(DESK("when.scrap = 10%\n[sink scrap]"), "when.scrap: 0.1 is neither true nor");
    check_refusal(DESK("when.scrap = if(item.age > 1, 0, 0.2)\n[sink scrap]"), "0.2 is neither");
    check_refusal(DESK("when.scrap = uniform(0, 1)\n[sink scrap]"), "that draw is never 0");
    check_refusal(DESK("when.scrap = normal(item.age, 1)\n[sink scrap]"), "that draw is never 0");
    WORKS_OUT(DESK("when.scrap = uniform(0, 1) < 2\n[sink scrap]"), {"scrap.count", 3});
    check_refusal(GATE("open = 8"), "open: 8 is neither");
    WORKS_OUT(DESK("when.scrap = true\n[sink scrap]"), {"scrap.count", 3});
    WORKS_OUT(GATE("open = if(now < 2, 0, 1)"), {"stop.wait.max", 1});
}

TEST(a_condition_in_which_now_cancels_itself_ends_the_run)
{
    check_refusal(GATE("open = now - now == 0"), "`now` seems to cancel itself");
    check_refusal(GATE("open = now > now + 1"), "`now` seems to cancel itself");
    /* Searches give up here too, but they do reach the end. */
    check("[run]\nuntil = 3e6\n[sink out]\n[source in]\ntimes = 1\nto = stop\n"
          "[gate stop]\nto = out\nopen = now > now + 1\n",
          THRONG_STOP_UNTIL, (answer[]){{"out.count", 0}, {0}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shift_may_run_across_midnight),
        cmocka_unit_test(times_that_go_back_in_an_unclear_way_are_refused),
        cmocka_unit_test(a_server_takes_the_cycle_of_its_queue),
        cmocka_unit_test(a_forgotten_cycle_is_named_in_the_warning),
        cmocka_unit_test(departures_need_a_unit_on_each_or_on_none),
        cmocka_unit_test(a_chance_is_not_a_condition),
        cmocka_unit_test(a_condition_in_which_now_cancels_itself_ends_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
