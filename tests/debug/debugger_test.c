/* The session's inbox. */
#include "debug/debugger.h"
#include "support/trial.h"

static void count_answer(void *context, const navigator *nav, const char *line, const char *text,
                         const throng_error *error, bool more)
{
    (void)nav, (void)line, (void)text, (void)error, (void)more;
    ++*(int *)context;
}

/* As when Ctrl-D has ended the input during a `continue`, and Ctrl-C follows. */
TEST(a_halt_drops_the_commands_that_wait_but_still_obeys_a_quit)
{
    const trial original = trial_load("[run]\nuntil = 9\n[source in]\ninterval = 1\nto = out\n"
                                      "[sink out]\n",
                                      (trial_setup){.engine = THRONG_FIBERS});
    const debug_subject subject = {original.model, .load = {.kinds = throng_builtin_kinds()}};
    int answers = 0;
    debugger *opened = debugger_open(&subject, (debug_client){count_answer, .context = &answers},
                                     &(throng_error){0});
    assert_non_null(opened);
    assert_true(debugger_post(opened, "next"));
    debugger_halt(opened, false);
    assert_true(debugger_post(opened, "quit"));
    debugger_halt(opened, false);
    assert_false(debugger_await_room(opened));
    debugger_serve(opened);
    assert_int_equal(answers, 0);
    debugger_close(opened);
    trial_end(original);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_halt_drops_the_commands_that_wait_but_still_obeys_a_quit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
