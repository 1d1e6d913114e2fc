/* Options do what they say, and a slip in one is answered with its cause and a cure. */
#include "models.h"

#include "base/array.h"

#include <string.h>

TEST(a_slip_is_refused_with_a_cure)
{
    static const struct {
        const char *arguments[7], *cause, *cure;
    } slips[] = {
        {{NULL}, "a command is needed", "throng run MODEL"},
        {{"rnu", "model.ini"}, "\"rnu\"", "did you mean \"run\"?"},
        {{"model.ini"}, "command", "throng run model.ini"},
        {{"run"}, "needs a model", "throng run --example salps"},
        {{"run", "absent.ini"}, "absent.ini", ""},
        {{"run", "model.ini", "--until", "5", "min"}, "\"min\" is one word too many", "quotes"},
        {{"run", "model.ini", "--engin3=fibers"}, "--engin3\n", "did you mean --engine?"},
        {{"run", "model.ini", "-json"}, "no option -json", "did you mean --json?"},
        {{"run", "model.ini", "--snap", "a.png"}, "--snap\n", "did you mean --snapshot?"},
        {{"run", "model.ini", "--xyzzy"}, "--xyzzy", "throng --help"},
        {{"run", "model.ini", "--engine", "fibres"}, "\"fibres\"", "did you mean \"fibers\"?"},
        {{"run", "model.ini", "--view", "hologram"}, "\"hologram\"", "window, terminal or none"},
        {{"run", "model.ini", "--workers", "0"}, "--workers", "from 1 to 256"},
        {{"run", "model.ini", "--workers", "2x"}, "--workers", "from 1 to 256"},
        {{"run", "model.ini", "--seed", "-1"}, "--seed", "whole number"},
        {{"run", "model.ini", "--seed", "18446744073709551616"}, "--seed", "18446744073709551615"},
        {{"run", "model.ini", "--until"}, "--until needs a value", "--until TIME"},
        {{"run", "model.ini", "--snapshot", "--json"},
         "--snapshot needs a value",
         "--snapshot FILE:"},
        {{"run", "model.ini", "--json=yes"}, "--json takes no value", "leave out"},
        {{"run", "model.ini", "--until", "3 km"}, "until", ""},
        {{"run", "model.ini", "--set", "desk.servise=1"}, "servise", "\"service\""},
        {{"run", "model.ini", "--set", "dsek.service=1"}, "dsek", "desk"},
        {{"run", "model.ini", "--set", "desk"}, "desk", "desk.servers=2"},
        {{"run", "model.ini", "--require", "exit.cuont > 1"}, "--require", "exit.count"},
        {{"run", "model.ini", "--snapshot-at", "3"}, "--snapshot-at", "add --snapshot"},
        {{"run", "model.ini", "--snapshot", "a.jpg"}, "\".jpg\"", ".png"},
        {{"run", "model.ini", "--snapshot", "a.png", "--snapshot-at", "1h"}, "60 min", "--until"},
        {{"run", "model.ini", "--markdown"}, "--markdown", "throng help --markdown"},
        {{"help", "qeue"}, "\"qeue\"", "did you mean \"queue\"?"},
    };
    model_file(BANK);
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        const outcome *run = program_finish(program_start((surroundings){0}, slips[i].arguments));
        assert_contains(run->err, slips[i].cause);
        assert_contains(run->err, "\n  ");
        assert_contains(strstr(run->err, "\n  "), slips[i].cure);
        assert_status(run, 2);
        assert_string_equal(run->out, "");
    }
}

TEST(a_bad_model_gets_file_line_cause_and_cure)
{
    model_file("[source door]\ninterval = 2\nto = desk\n\n[queue desk]\nservise = 1\n");
    const outcome *runs[] = {RUN("run", "model.ini", "--json"), RUN("check", "model.ini")};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_status(runs[i], 2);
        assert_contains(runs[i]->err, "model.ini:6: [queue desk]");
        assert_contains(runs[i]->err, "servise");
        assert_contains(runs[i]->err, "\n  did you mean \"service\"?");
        assert_string_equal(runs[i]->out, "");
    }
}

TEST(until_takes_a_unit)
{
    const json_t *report = report_of(RUN("run", model_file(BANK), "--until", "1h", "--json"));
    assert_close(metric_in(report, "run.time"), 60, 0);
}

TEST(the_last_override_wins)
{
    const json_t *report = report_of(RUN("--json", "--set", "desk.service=2", "run", "--set",
                                         "desk.service=30 s", "--", model_file(BANK)));
    assert_close(metric_in(report, "exit.time.mean"), 0.5, 0);
}

static const json_t *metrics_with_seed(const char *seed)
{
    const outcome *run =
        RUN("run", "model.ini", "--engine=fibers", "--until=200", "--seed", seed, "--json");
    assert_status(run, 0);
    return json_object_get(report_of(run), "metrics");
}

TEST(the_seed_decides_the_run)
{
    model_file(ENDLESS);
    assert_true(json_equal(metrics_with_seed("7"), metrics_with_seed("7")));
    assert_false(json_equal(metrics_with_seed("7"), metrics_with_seed("8")));
    /* A double cannot tell these two apart. */
    assert_false(
        json_equal(metrics_with_seed("9007199254740992"), metrics_with_seed("9007199254740993")));
}

TEST(the_largest_seed_is_reported_exactly)
{
    const outcome *run = RUN("run", model_file(BANK), "--seed", "18446744073709551615", "--json");
    assert_status(run, 0);
    assert_contains(run->out, "\"seed\": 18446744073709551615,");
}

TEST(workers_reach_the_engine)
{
    const json_t *report =
        report_of(RUN("run", model_file(MEADOW), "--engine", "FIBERS", "--workers", "3", "--json"));
    assert_string_equal(text_in(report, "engine"), "fibers");
    assert_close(number_in(json_object_get(report, "system"), "workers"), 3, 0);
}

TEST(requirements_that_hold_are_silent)
{
    const outcome *run = RUN("run", model_file(BANK), "--require", "exit.count == 11", "--require",
                             "exit.time.max < 61 s");
    assert_status(run, 0);
    assert_string_equal(run->err, "");
}

TEST(every_broken_requirement_is_named_after_the_results)
{
    const outcome *run = RUN("run", model_file(BANK), "--json", "--require", "exit.count > 50",
                             "--require", "door.created > 1", "--require", "desk.wait.max > 1");
    assert_status(run, 3);
    assert_contains(run->err, "exit.count > 50");
    assert_contains(run->err, "11");
    assert_contains(run->err, "desk.wait.max > 1");
    assert_null(strstr(run->err, "door.created"));
    assert_string_equal(text_in(report_of(run), "stop"), "until");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_slip_is_refused_with_a_cure),
        PROGRAM_TEST(a_bad_model_gets_file_line_cause_and_cure),
        PROGRAM_TEST(until_takes_a_unit),
        PROGRAM_TEST(the_last_override_wins),
        PROGRAM_TEST(the_seed_decides_the_run),
        PROGRAM_TEST(the_largest_seed_is_reported_exactly),
        PROGRAM_TEST(workers_reach_the_engine),
        PROGRAM_TEST(requirements_that_hold_are_silent),
        PROGRAM_TEST(every_broken_requirement_is_named_after_the_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
