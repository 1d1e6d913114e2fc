/* `--view terminal`: what it displays, its keys, and that the terminal always comes back. */
#include "console.h"
#include "models.h"

/* Four items come at once: two are served for ever, and two wait, with room for three more. */
#define STANDSTILL(desk)                                                                           \
    "[source door]\ntimes = 0, 0, 0, 0\nto = " desk "\n"                                           \
    "[queue " desk "]\nservers = 2\ncapacity = 5\nservice = 1e6\nto = exit\n[sink exit]\n"

static console at;

static void assert_quits(void)
{
    console_type(&at, "q");
    assert_int_equal(WEXITSTATUS(console_await_release(&at)), 130);
    assert_contains(at.plain, "was interrupted at");
}

TEST(a_network_shows_as_bars)
{
    CONSOLE_START(&at, NULL, model_file(STANDSTILL("desk")));
    const int row = console_await(&at, "##==... ");
    assert_int_equal(console_column_of(&at, row, "desk"), 0);
    assert_true(at.coloured);
    assert_quits();
}

TEST(a_grid_shows_a_glyph_for_each_creature_and_a_legend)
{
    CONSOLE_START(&at, "NO_COLOR=1",
                  model_file("[grid]\nwidth = 12\nheight = 8\n[species ants]\ncount = 30\n"));
    console_await(&at, "a ants");
    console_type(&at, " ");
    console_await(&at, "space go");
    const int top = console_await(&at, "+------------------------+");
    console_await_in(&at, top + 9, "+------------------------+");
    int ants = 0;
    for (int row = top + 1; row <= top + 8; row++)
        for (int column = 1; column <= 24; column++)
            ants += at.cells[row][column] == 'a';
    assert_int_equal(ants, 30);
    assert_quits();
    assert_false(at.coloured);
}

TEST(keys_pause_and_set_the_pace)
{
    CONSOLE_START(&at, NULL, model_file(BANK), "--until", "1e6", "--set", "run.pace=1s", "--engine",
                  "fibers");
    console_await(&at, "  1 min a second");
    console_type(&at, "++");
    console_await(&at, "  4 min a second");
    console_type(&at, "-");
    console_await(&at, "  2 min a second");
    console_type(&at, "\033[A"); /* an arrow is not Escape */
    console_type(&at, " ");
    console_await(&at, "paused");
    console_type(&at, " F");
    assert_int_equal(console_await_release(&at), 0);
    assert_contains(at.plain, "499,999");
}

TEST(the_view_follows_the_size_of_the_terminal)
{
    CONSOLE_START(&at, NULL, production_line(100), "--until", "1e6");
    console_await_in(&at, 23, "q quit");
    console_await(&at, "fullest of 102");
    console_resize(&at, 1, 1);
    while (console_row_of(&at, "q quit") >= 0)
        console_read(&at, 50);
    console_resize(&at, 120, 50);
    console_await_in(&at, 49, "q quit");
    assert_quits();
}

TEST(names_in_any_script_keep_the_columns_straight)
{
    write_file("a\033]0;x\a\x9B.ini",
               "[source 入口]\ntimes = 0\nto = דלפק\n[queue דלפק]\nservice = 1e6\nto = exit\n"
               "[sink exit]\n");
    CONSOLE_START(&at, NULL, "a\033]0;x\a\x9B.ini");
    console_await(&at, "a?]0;x??.ini");
    const int row = console_await(&at, "sink");
    assert_int_equal(console_column_of(&at, row - 2, "source"), 6);
    assert_int_equal(console_column_of(&at, row - 1, "queue"), 6);
    assert_int_equal(console_column_of(&at, row, "sink"), 6);
    assert_quits();
}

TEST(ctrl_z_gives_the_terminal_back_until_the_run_goes_on)
{
    CONSOLE_START(&at, NULL, model_file(ENDLESS));
    console_await(&at, "q quit");
    kill(at.id, SIGTSTP);
    assert_true(WIFSTOPPED(console_await_release(&at)));
    kill(at.id, SIGCONT);
    console_await(&at, "space pause");
    assert_quits();
}

TEST(every_ending_gives_the_terminal_back)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGABRT};
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        CONSOLE_START(&at, NULL, model_file(ENDLESS));
        console_await(&at, "q quit");
        kill(at.id, signals[i]);
        const int status = console_await_release(&at);
        assert_int_equal(i < 2 ? WEXITSTATUS(status) : WTERMSIG(status), i < 2 ? 130 : signals[i]);
    }
    CONSOLE_START(&at, NULL, model_file(BANK), "--set", "desk.service=1 - now");
    assert_int_equal(WEXITSTATUS(console_await_release(&at)), 2);
    assert_contains(at.plain, "negative");
}

TEST(without_a_terminal_the_last_picture_is_printed_plainly)
{
    const outcome *run =
        RUN("run", model_file(STANDSTILL("desk")), "--until", "9", "--view", "terminal");
    assert_status(run, 0);
    assert_contains(run->out, "##==...\n");
    assert_null(strchr(run->out, '\033'));
    run = RUN("run", model_file(BANK), "--view", "terminal", "--json");
    assert_close(metric_in(report_of(run), "exit.count"), 11, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_network_shows_as_bars),
        PROGRAM_TEST(a_grid_shows_a_glyph_for_each_creature_and_a_legend),
        PROGRAM_TEST(keys_pause_and_set_the_pace),
        PROGRAM_TEST(the_view_follows_the_size_of_the_terminal),
        PROGRAM_TEST(names_in_any_script_keep_the_columns_straight),
        PROGRAM_TEST(ctrl_z_gives_the_terminal_back_until_the_run_goes_on),
        PROGRAM_TEST(every_ending_gives_the_terminal_back),
        PROGRAM_TEST(without_a_terminal_the_last_picture_is_printed_plainly),
    };
    if (!realpath(THRONG_PROGRAM, console_program))
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
