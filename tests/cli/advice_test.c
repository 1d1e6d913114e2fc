/* Warnings, hints and the summary's advice each point the user the right way. */
#include "models.h"

#include <string.h>

#define BLOOM                                                                                      \
    "[run]\ntime_unit = day\nuntil = 30\n[grid]\nwidth = 99\nheight = 99\n[salps]\n[vibilia]\n"
#define LOOP "[queue a]\nservice = 1\nto = b\n[queue b]\nservice = 1\nto = a\n"

static const char *complaint(const char *model, const char *option, const char *value, int status)
{
    const outcome *run = RUN("check", model_file(model), option, value);
    assert_status(run, status);
    return run->err;
}

static const char *warnings(const char *model, const char *override)
{
    return complaint(model, "--set", override, 0);
}

static const char *refusal(const char *model, const char *override)
{
    return complaint(model, "--set", override, 2);
}

TEST(run_prints_the_first_warnings_and_counts_the_rest)
{
    const outcome *run = RUN("run", model_file(BANK "[sink a]\n[sink b]\n[sink c]\n[sink d]\n"),
                             "--set", "desk.service=3", "--json");
    assert_status(run, 0);
    assert_non_null(report_of(run));
    assert_contains(run->err, "it is unstable");
    assert_contains(run->err, "and 2 more; `throng check` lists them");
    assert_null(strstr(run->err, "[sink c]"));
}

TEST(founders_that_will_not_arrive_draw_a_warning)
{
    assert_contains(warnings(BLOOM, "salps.founders=1682"), "room for 1681 ");
    assert_contains(warnings(BLOOM, "vibilia.founders=5000"), "the rest are dropped");
    assert_contains(warnings(BLOOM, "vibilia.start=30"), "never arrive");
    assert_string_equal(warnings(BLOOM, "salps.founders=1681"), "");
    assert_string_equal(warnings(BLOOM, "vibilia.start=29"), "");
}

TEST(a_species_that_may_live_for_ever_needs_an_end)
{
    assert_contains(warnings(MEADOW, "run.until=never"), "may never die out");
    assert_string_equal(warnings(MEADOW "cost = 1\n", "run.until=never"), "");
    assert_string_equal(warnings(MEADOW "mortality = 0.1\n", "run.until=never"), "");
}

TEST(a_loop_without_a_way_out_is_suspect_only_if_it_is_fed_for_ever)
{
    const char *model = "[run]\nuntil = 9\n[source door]\ninterval = 2\nto = a\n" LOOP;
    const char *said = warnings(model, "door.interval=0.5");
    assert_contains(said, "no item can reach a sink");
    assert_null(strstr(said, "unstable"));
    assert_string_equal(warnings(model, "door.limit=3"), "");
}

TEST(a_duration_that_can_be_negative_draws_a_warning)
{
    static const char *const risky[] = {
        "desk.service=normal(1, 0.5)", "desk.service=normal(60, 30) s",
        "desk.service=1 - uniform(0, 2)", "desk.service=min(1, normal(1, 1))",
        "desk.service=discrete(-1, 1, 1, 9)"};
    static const char *const safe[] = {
        "desk.service=max(0, normal(1, 1))", "desk.service=normal(1, 0.01)",
        "desk.service=abs(normal(1, 1))", "desk.service=1 - uniform(0, 1)",
        "desk.service=1 - desk.length"};
    for (size_t i = 0; i < sizeof risky / sizeof *risky; i++)
        assert_contains(warnings(BANK, risky[i]), "can give a negative time");
    for (size_t i = 0; i < sizeof safe / sizeof *safe; i++)
        assert_string_equal(warnings(BANK, safe[i]), "");
}

TEST(a_cure_fits_the_mistake)
{
    assert_contains(refusal(BANK, "door.interval=exponential(24/h)"), "not the rate");
    assert_contains(refusal(BANK, "door.to=nowhere"), "or name a queue, a sink, ");
    assert_null(strstr(refusal(BLOOM, "salps.mortality=0.02/day"), "now"));
    assert_contains(refusal(BLOOM "[species fish]\ncount = 1\n", "fish.eats=salps"),
                    "only a field, a species or a stage");
    assert_contains(refusal(BLOOM "[sea]\n", "sea.temperature=60F"), "`throng help units`");
    assert_contains(complaint(BANK, "--require", "desk.wait.mean", 2), "add a comparison");
    assert_contains(complaint(BANK, "--until", "5x", 2), "--until 5x: ");
    assert_contains(complaint(BANK, "--seed", "x", 2), "--seed ");
}

TEST(a_failed_requirement_gives_six_digits)
{
    const outcome *run =
        RUN("run", model_file(BANK), "--until", "21", "--require", "exit.throughput > 1");
    assert_status(run, 3);
    assert_contains(run->err, "is 0.428571 per min");
}

TEST(help_lists_the_metrics_of_the_run_and_of_carbon)
{
    assert_contains(RUN("help", "run")->out, "deadlock_at: time");
    assert_contains(RUN("help", "carbon")->out, "carbon.respired");
    assert_contains(RUN("help", "--markdown")->out, "`carbon.imbalance`");
}

TEST(the_summary_leaves_out_idle_zeros_and_says_which_engine_repeats)
{
    const char *summary = RUN("run", model_file(BANK))->out;
    assert_contains(summary, "`--engine fibers`");
    assert_null(strstr(summary, "reneged"));
    assert_null(strstr(summary, "down_fraction"));
    assert_null(strstr(summary, "\n  last"));
    assert_null(strstr(RUN("run", model_file(BANK), "--engine", "fibers")->out, "ties"));
}

TEST(missed_deadlines_come_with_a_slower_pace)
{
    const outcome *run =
        RUN("run", model_file(MEADOW), "--engine", "realtime", "--set", "run.pace=1us");
    assert_contains(run->out, "could not keep the pace");
    assert_contains(run->out, "run.pace=2e-06s");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(run_prints_the_first_warnings_and_counts_the_rest),
        PROGRAM_TEST(founders_that_will_not_arrive_draw_a_warning),
        PROGRAM_TEST(a_species_that_may_live_for_ever_needs_an_end),
        PROGRAM_TEST(a_loop_without_a_way_out_is_suspect_only_if_it_is_fed_for_ever),
        PROGRAM_TEST(a_duration_that_can_be_negative_draws_a_warning),
        PROGRAM_TEST(a_cure_fits_the_mistake),
        PROGRAM_TEST(a_failed_requirement_gives_six_digits),
        PROGRAM_TEST(help_lists_the_metrics_of_the_run_and_of_carbon),
        PROGRAM_TEST(the_summary_leaves_out_idle_zeros_and_says_which_engine_repeats),
        PROGRAM_TEST(missed_deadlines_come_with_a_slower_pace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
