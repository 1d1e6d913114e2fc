/* What an installed program offers around its commands: examples, completion and a manual page. */
#include "support/program.h"

#include "cli/option_table.h"

#include <stdio.h>
#include <string.h>

#define COMPLETIONS(...) (RUN("--complete", __VA_ARGS__)->out)

TEST(an_example_runs_by_its_name_from_anywhere)
{
    const outcome *run = RUN("run", "--example", "Bank", "--engine", "fibers", "--json");
    assert_status(run, 0);
    assert_true(metric_in(report_of(run), "tellers.served") > 0);
    assert_status(RUN("check", "--example", "salps-spring.ini"), 0);
    assert_contains(RUN("help")->out, "/config.\n");
    assert_contains(RUN("help", "examples")->out, "A salp bloom and its parasites");
}

TEST(an_example_never_stands_in_for_a_file)
{
    assert_status(RUN("run", "bank.ini"), 2);
    const outcome *run = RUN("run", model_file("[run]\n"), "--example", "bank");
    assert_status(run, 2);
    assert_contains(run->err, "two models");
    run = RUN("run", "--example", "salsp");
    assert_status(run, 2);
    assert_contains(run->err, "did you mean \"salps\"?");
}

TEST(commands_and_their_own_options_are_completed)
{
    assert_contains(COMPLETIONS("sw"), "sweep\trun it many times");
    assert_contains(COMPLETIONS("sweep", "--va"), "--vary\t");
    assert_string_equal(COMPLETIONS("run", "--va"), "");
    assert_string_equal(COMPLETIONS("run", "--seed", "3", ""), ":files\n");
    assert_string_equal(COMPLETIONS("help", "que"), "queue\n");
    assert_contains(RUN("--complete")->out, "run\t");
}

TEST(values_are_completed)
{
    assert_string_equal(COMPLETIONS("run", "--engine", ""), "threads\nrealtime\nfibers\n");
    assert_string_equal(COMPLETIONS("run", "--engine=f"), "--engine=fibers\n");
    assert_string_equal(COMPLETIONS("run", "--order", "o"), "oldest\n");
    assert_string_equal(COMPLETIONS("run", "--example", "wolf"), "wolf-sheep\n");
    assert_string_equal(COMPLETIONS("run", "--out", ""), ":files\n");
    assert_string_equal(COMPLETIONS("run", "--seed", ""), "");
}

TEST(keys_are_completed_from_the_model_on_the_line)
{
    const char *model = model_file("[source door]\ninterval = 1\nto = way\n[sink way]\n");
    assert_string_equal(COMPLETIONS("run", model, "--set", "d"), "door.\tsource\n");
    assert_contains(COMPLETIONS("run", model, "--set", "door.int"), "door.interval=\t");
    assert_string_equal(COMPLETIONS("run", model, "--set", "door.when_full=w"),
                        "door.when_full=wait\n");
    assert_contains(COMPLETIONS("sweep", "--example", "bank", "--vary", "t"), "tellers.\t");
    assert_string_equal(COMPLETIONS("run", "absent.ini", "--set", ""), "");
}

TEST(the_manual_page_has_every_option_and_no_fault_of_roff)
{
    write_file("throng.1", RUN("--man-page")->out);
    const char *page = output_of("groff -man -ww -Tascii -P-cbou throng.1 >said 2>warnings");
    assert_string_equal(read_file("warnings", 0), "");
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        char option[64];
        snprintf(option, sizeof option, "--%s", option_defs[i].name);
        assert_contains(page, option);
    }
    assert_contains(page, "[queue NAME]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(an_example_runs_by_its_name_from_anywhere),
        PROGRAM_TEST(an_example_never_stands_in_for_a_file),
        PROGRAM_TEST(commands_and_their_own_options_are_completed),
        PROGRAM_TEST(values_are_completed),
        PROGRAM_TEST(keys_are_completed_from_the_model_on_the_line),
        PROGRAM_TEST(the_manual_page_has_every_option_and_no_fault_of_roff),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
