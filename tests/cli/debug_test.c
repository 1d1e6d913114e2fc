/* `throng debug` on its standard streams. */
#include "support/program.h"

#include <signal.h>
#include <string.h>

static const char DESK[] = "[run]\nuntil = 100\n[source in]\ninterval = 1\nto = desk\n"
                           "[queue desk]\nservice = 2.5\nto = out\n[sink out]\n";

static const char CROWD[] = "[run]\nuntil = 12\n[grid]\nwidth = 6\nheight = 6\n"
                            "[species ants]\ncount = 12\nbirth = 0.2\nmortality = 0.1\n";

static surroundings script(const char *commands)
{
    write_file("script", commands);
    return (surroundings){.input = "script"};
}

TEST(a_script_is_obeyed_in_order_and_a_mistake_does_not_end_it)
{
    const outcome *run = RUN_IN(script("\xEF\xBB\xBF# a comment\r\nbreak out.count >= 2\r\n\r\n"
                                       "continue\r\nprnt now\r\nprint now\r\nback\r\nprint now"),
                                "debug", model_file(DESK));
    assert_status(run, 0);
    assert_contains(run->out, "break 1 is set\nbreak 1: out.count >= 2\nafter 6 s, step ");
    assert_contains(run->out, "\nnow = 6\nafter 5 s, step ");
    assert_string_equal(strstr(run->out, "\nnow = 5"), "\nnow = 5\n");
    assert_contains(run->err, "did you mean \"print\"");
}

TEST(quit_leaves_the_rest_unread_and_json_reports_that_point)
{
    const outcome *run = RUN_IN(script("goto 7\nquit\ngoto 9\n"), "debug", model_file(DESK),
                                "--json", "--require", "out.count == 2");
    assert_status(run, 0);
    assert_contains(run->out, "\"run.time\": 7,");
    assert_status(RUN_IN(script("goto 9\n"), "debug", "model.ini", "--require", "out.count == 2"),
                  3);
}

TEST(pause_and_a_signal_reach_a_run_that_would_never_end)
{
    const char *model = model_file(DESK);
    const outcome *paused =
        RUN_IN(script("pace 1 h\ncontinue\npause\nprint out.count\n"), "debug", model);
    assert_contains(paused->out, "paused ");
    assert_contains(paused->out, "out.count = 0");

    surroundings where = script("pace 1 h\ncontinue\nprint now\n");
    where.out = TO_PIPE;
    outcome *run = START(where, "debug", model);
    await_text(run, "takes 3600 s");
    kill(run->id, SIGINT);
    assert_status(program_finish(run), 130);
}

TEST(a_recording_is_stepped_backwards_and_ends_as_it_did)
{
    const outcome *raced = RUN("run", model_file(CROWD), "--record", "race", "--json");
    const outcome *run = RUN_IN(script("goto 9\nstep 5\nback step 3\nback 4\ncontinue\n"
                                       "print ants.births * 1000 + ants.count\n"),
                                "debug", "race");
    assert_status(run, 0);
    assert_contains(run->out, "last: on lane ");
    char expected[64];
    snprintf(expected, sizeof expected, "ants.count = %.0f\n",
             metric_in(report_of(raced), "ants.births") * 1000 +
                 metric_in(report_of(raced), "ants.count"));
    assert_contains(run->out, expected);
    assert_contains(RUN("debug", "race", "--seed", "2")->err, "repeated exactly");
}

TEST(threads_are_recorded_first_and_set_branches_from_the_race)
{
    const outcome *run = RUN_IN(script("goto 5\nset ants.mortality = 1\nnext\nprint ants.count\n"),
                                "debug", model_file(CROWD), "--engine", "threads");
    assert_status(run, 0);
    assert_contains(run->out, "ants.count = 0\n");
}

TEST(a_line_past_the_limit_is_refused_and_the_next_is_read)
{
    static char commands[20000];
    memset(commands, 'x', sizeof commands - 20);
    strcat(commands, "\nprint 1 + 1\n"); /* NOLINT(clang-analyzer-security.insecureAPI.strcpy) */
    const outcome *run = RUN_IN(script(commands), "debug", model_file(DESK));
    assert_contains(run->err, "at most 4000 bytes");
    assert_string_equal(run->out, "1 + 1 = 2\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_script_is_obeyed_in_order_and_a_mistake_does_not_end_it),
        PROGRAM_TEST(quit_leaves_the_rest_unread_and_json_reports_that_point),
        PROGRAM_TEST(pause_and_a_signal_reach_a_run_that_would_never_end),
        PROGRAM_TEST(a_recording_is_stepped_backwards_and_ends_as_it_did),
        PROGRAM_TEST(threads_are_recorded_first_and_set_branches_from_the_race),
        PROGRAM_TEST(a_line_past_the_limit_is_refused_and_the_next_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
