/* Runs the commands of docs/lesson.md that repeat, and compares what they print with the page.
 * There a line of `...` stands for the rest of a command's output. */
#include "support/program.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char top[PATH_MAX];

/* So that a slow build's search is not cut short, `throng` is a function that gives it time. */
static void check_command(const char *command, const char *expected)
{
    char *script = NULL;
    assert_true(asprintf(&script,
                         "throng() { [ $1 != explore ] || set -- \"$@\" --seconds 250; "
                         "./program \"$@\"; }; { %s; } >printed 2>&1",
                         command) > 0);
    /* NOLINTNEXTLINE(cert-env33-c, concurrency-mt-unsafe): the page's commands are the shell's */
    assert_int_not_equal(system(script), -1);
    free(script);

    const char *printed = read_file("printed", 1);
    const char *gap = strstr(expected, "\n...\n");
    if (gap ? strncmp(printed, expected, (size_t)(gap - expected) + 1) != 0
            : strcmp(printed, expected) != 0)
        fail_msg("`%s` printed\n%s\nbut the lesson shows\n%s", command, printed, expected);
}

/* The block is whole lines. Returns how many commands it has. */
static int check_block(char *block)
{
    int count = 0;
    for (char *prompt = block; prompt; count++) {
        assert_memory_equal(prompt, "$ ", 2);
        char *end = strchr(prompt, '\n');
        char *next = strstr(end, "\n$ ");
        char *expected = strndup(end + 1, next ? (size_t)(next - end) : SIZE_MAX);
        *end = '\0';
        check_command(prompt + 2, expected);
        free(expected);
        prompt = next ? next + 1 : NULL;
    }
    return count;
}

static void link_to(const char *name, const char *path)
{
    char target[2 * PATH_MAX];
    snprintf(target, sizeof target, "%s/%s", top, path);
    assert_int_equal(symlink(target, name), 0);
}

TEST(the_lesson_shows_what_its_commands_print)
{
    static const char opening[] = "```console\n";
    link_to("config", "config");
    link_to("program", THRONG_PROGRAM);
    link_to("lesson.md", "docs/lesson.md");
    int commands = 0;
    for (const char *at = read_file("lesson.md", 1); (at = strstr(at, opening));) {
        at += strlen(opening);
        char *block = strndup(at, (size_t)(strstr(at, "```") - at));
        commands += check_block(block);
        free(block);
    }
    assert_true(commands >= 10);
}

int main(void)
{
    if (!getcwd(top, sizeof top))
        return 1;
    const struct CMUnitTest tests[] = {PROGRAM_TEST(the_lesson_shows_what_its_commands_print)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
