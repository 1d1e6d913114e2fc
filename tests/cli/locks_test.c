/* --unprotected and --locks, as a user meets them. */
#include "support/program.h"

#include <stdio.h>

static const char bloom[] = "[run]\ntime_unit = day\nuntil = 14\n[grid]\nwidth = 30\nheight = 20\n"
                            "[sea]\nfood_width = 30\nfood_height = 20\n[salps]\nfounders = 40\n"
                            "[vibilia]\nfounders = 12\nstart = 4 day\n";
static const char bank[] = "[run]\nuntil = 50\n[source door]\ninterval = 1\nto = desk\n"
                           "[queue desk]\nservice = 0.5\nto = exit\n[sink exit]\n";

static void assert_replays(const outcome *original)
{
    const outcome *again = RUN("replay", "run.rec", "--json");
    assert_status(again, original->status);
    assert_true(json_equal(json_object_get(report_of(original), "metrics"),
                           json_object_get(report_of(again), "metrics")));
    assert_int_equal(remove("run.rec"), 0);
}

TEST(every_kind_and_grain_keeps_the_ledger_and_replays)
{
    static const char *const choices[] = {"mutex,grid", "FAIR, tile", "location,spin", "fair"};
    for (size_t i = 0; i < 4; i++) {
        const outcome *run =
            RUN("run", model_file(bloom), "--locks", choices[i], "--json", "--record", "run.rec");
        assert_status(run, 0);
        assert_close(metric_in(report_of(run), "carbon.imbalance"), 0, 0);
        assert_replays(run);
    }
}

TEST(a_lost_update_exits_3_with_a_lesson_and_replays)
{
    for (int i = 0; i < 4; i++) {
        const outcome *run = RUN("run", model_file(bloom), "--unprotected", "--until", "60",
                                 "--json", "--engine", i % 2 ? "realtime" : "threads", "--set",
                                 "run.pace=1ms", "--workers", "8", "--record", "run.rec");
        assert_status(run, 3);
        assert_contains(run->err, "a protected object makes the two one operation");
        assert_replays(run);
    }
}

static void assert_refused(const outcome *run, const char *reason)
{
    assert_status(run, 2);
    assert_contains(run->err, reason);
    assert_string_equal(run->out, "");
}

TEST(where_an_option_would_do_nothing_it_is_refused)
{
    assert_refused(RUN("run", model_file(bloom), "--unprotected", "--engine", "fibers"),
                   "--unprotected would do nothing on fibers");
    assert_refused(RUN("run", "model.ini", "--locks", "fair", "--engine", "fibers"),
                   "--locks would do nothing on fibers");
    assert_refused(RUN("run", model_file(bank), "--unprotected"), "nothing to unprotect");
}

TEST(a_slip_in_the_locks_is_named)
{
    assert_refused(RUN("run", model_file(bank), "--locks", "mutx"), "did you mean \"mutex\"");
    assert_refused(RUN("run", "model.ini", "--locks", "mutex,fair"), "one kind and one grain");
    assert_refused(RUN("run", "model.ini", "--locks", ","), "it takes spin, mutex, fair, row");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(every_kind_and_grain_keeps_the_ledger_and_replays),
        PROGRAM_TEST(a_lost_update_exits_3_with_a_lesson_and_replays),
        PROGRAM_TEST(where_an_option_would_do_nothing_it_is_refused),
        PROGRAM_TEST(a_slip_in_the_locks_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
