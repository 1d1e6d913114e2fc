/* Timers, against worked timelines. */
#include "network/worked.h"

#include <stdio.h>
#include <stdlib.h>

/* Services at `a` run 0-3 and 3-6, and at `b` 3-7 and 7-11. */
#define TANDEM                                                                                     \
    "[source in]\ntimes = 0, 1\nto = a\n[queue a]\nservice = 3\nto = via\n[branch via]\nto = b\n"  \
    "[queue b]\nservice = 4\nto = out\n[sink out]\n"

TEST(each_end_may_be_entering_starting_or_leaving)
{
    WORKS_OUT(TANDEM "[timer stay]\nfrom = a\nto = a\n"
                     "[timer wait]\nfrom = a\nto = a\nstop_on = starting\n"
                     "[timer work]\nfrom = a\nstart_on = starting\nto = b\nstop_on = starting\n"
                     "[timer rest]\nfrom = a\nstart_on = leaving\nto = out\n"
                     "[timer half]\nfrom = in\nto = via\n[timer all]\nfrom = in\nto = out",
              {"stay.time.mean", 4}, {"stay.count", 2}, {"wait.time.mean", 1},
              {"work.time.mean", 3.5}, {"rest.time.mean", 4.5}, {"half.time.mean", 4},
              {"all.time.mean", 8.5});
}

#define THREE_LAPS                                                                                 \
    "[source in]\ntimes = 0\nto = a\n[queue a]\nservice = 2\nwhen.a = now < 6\nto = out\n"         \
    "[sink out]\n"

TEST(in_a_loop_a_start_is_timed_once_and_the_latest_counts)
{
    WORKS_OUT(THREE_LAPS "[timer once]\nfrom = in\nto = a\n[timer last]\nfrom = a\nto = out",
              {"once.count", 1}, {"once.time.max", 2}, {"last.time.max", 2});
    WORKS_OUT(THREE_LAPS "[timer once]\nfrom = in\nto = a\n[timer all]\nfrom = in\nto = out\n"
                         "[timer lap]\nfrom = a\nto = a\nstop_on = entering",
              {"once.count", 1}, {"all.time.max", 6}, {"lap.count", 2}, {"lap.time.mean", 2});
}

TEST(an_item_that_misses_either_point_is_not_timed)
{
    WORKS_OUT("[source in]\ntimes = 0, 0\nto = a\n[source side]\ntimes = 0\nto = out\n"
              "[queue a]\nservice = 3\npatience = 1\nto = out\n[sink out]\n"
              "[timer t]\nfrom = a\nto = out\n[timer stay]\nfrom = a\nto = a",
              {"t.count", 1}, {"t.time.max", 3}, {"stay.count", 2}, {"stay.time.min", 1});
}

TEST(contents_are_timed_wherever_their_pack_goes)
{
    WORKS_OUT("[source in]\ntimes = 0, 2\nto = box\n[pack box]\nsize = 2\nto = crate\n"
              "[pack crate]\nsize = 1\nto = van\n[queue van]\nservice = 5\nto = open\n"
              "[unpack open]\nto = out\n[sink out]\n"
              "[timer cars]\nfrom = in\nto = van\n[timer whole]\nfrom = in\nto = out\n"
              "[timer stay]\nfrom = box\nto = box\n[timer trip]\nfrom = van\nto = open\n"
              "[timer at_open]\nfrom = open\nto = open",
              {"cars.count", 2}, {"cars.time.mean", 6}, {"whole.time.mean", 6}, {"stay.count", 2},
              {"stay.time.mean", 1}, {"trip.count", 1}, {"trip.time.max", 5}, {"at_open.count", 1});
}

TEST(across_a_split_an_item_is_timed_once_and_within_it_each_part)
{
    /* Two rounds of 3 each. */
    WORKS_OUT("[source in]\ntimes = 0\nto = fork\n[split fork]\nto = a, b: 2\n"
              "[queue a]\nservice = 3\nto = both\n[queue b]\nservice = 1\nto = both\n"
              "[join both]\nof = fork\nwhen.fork = now < 6\nto = out\n[sink out]\n"
              "[timer round]\nfrom = fork\nto = both\n[timer parts]\nfrom = in\nto = b\n"
              "[timer tail]\nfrom = b\nstart_on = leaving\nto = out",
              {"round.count", 2}, {"round.time.mean", 3}, {"parts.count", 2},
              {"parts.time.mean", 1.5}, {"tail.count", 1}, {"tail.time.max", 2});
}

TEST(an_item_carries_any_number_of_timers)
{
    enum { STOPS = 60 };
    char *model = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&model, &size);
    fprintf(text, "[source in]\ntimes = 0, 0.5\nto = q0\n[sink q%d]\n", STOPS);
    for (int i = 0; i < STOPS; i++)
        fprintf(text,
                "[queue q%d]\nservers = 2\nservice = 1\nto = q%d\n"
                "[timer rest%d]\nfrom = q%d\nto = q%d\n"
                "[timer some%d]\nfrom = q%d\nstart_on = starting\nto = q%d\nstop_on = entering\n",
                i, i + 1, i, i, STOPS, i, i, i + 1 + i * 7 % (STOPS - i));
    fclose(text);
    const trial run = trial_run(model, (trial_setup){.engine = THRONG_FIBERS});
    for (int i = 0; i < STOPS; i++) {
        char name[32];
        snprintf(name, sizeof name, "rest%d.time.mean", i);
        assert_close(trial_metric(run, name), STOPS - i, 0);
        snprintf(name, sizeof name, "some%d.time.mean", i);
        assert_close(trial_metric(run, name), 1 + i * 7 % (STOPS - i), 0);
        snprintf(name, sizeof name, "some%d.count", i);
        assert_close(trial_metric(run, name), 2, 0);
    }
    trial_end(run);
    free(model);
}

TEST(starting_is_refused_where_there_is_no_line)
{
    check_refusal(TANDEM "[timer t]\nfrom = via\nstart_on = starting\nto = out", "via has no line");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_end_may_be_entering_starting_or_leaving),
        cmocka_unit_test(in_a_loop_a_start_is_timed_once_and_the_latest_counts),
        cmocka_unit_test(an_item_that_misses_either_point_is_not_timed),
        cmocka_unit_test(contents_are_timed_wherever_their_pack_goes),
        cmocka_unit_test(across_a_split_an_item_is_timed_once_and_within_it_each_part),
        cmocka_unit_test(an_item_carries_any_number_of_timers),
        cmocka_unit_test(starting_is_refused_where_there_is_no_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
