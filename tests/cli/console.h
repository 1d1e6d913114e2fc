/* The program on a pseudo-terminal, and enough of a terminal to see what it would display. A byte
 * or a sequence that the view has no business sending fails the test. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "support/program.h"

#include <limits.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utf8proc.h>

enum { CONSOLE_ROWS = 60, CONSOLE_COLUMNS = 200, CONSOLE_PATIENCE_MS = 60000 };

typedef struct {
    pid_t id;
    int ours, theirs;
    int32_t cells[CONSOLE_ROWS][CONSOLE_COLUMNS]; /* of the alternate screen; 0 after a wide one */
    int row, column;
    bool alternate, cursor_hidden, coloured;
    char plain[1 << 16]; /* what was written outside the alternate screen */
    char pending[1 << 12];
    size_t pending_length;
} console;

/* Set it before a test leaves for its scratch folder. */
static char console_program[PATH_MAX];

static inline void console_resize(console *at, int columns, int rows)
{
    const struct winsize size = {.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns};
    assert_int_equal(ioctl(at->ours, TIOCSWINSZ, &size), 0);
}

#define CONSOLE_START(at, variable, ...)                                                           \
    console_start((at), (variable),                                                                \
                  (const char *const[]){"throng", "run", __VA_ARGS__, "--view", "terminal", NULL})

static inline void console_start(console *at, const char *variable, const char *const *arguments)
{
    *at = (console){0};
    assert_int_equal(openpty(&at->ours, &at->theirs, NULL, NULL, NULL), 0);
    console_resize(at, 80, 24);
    at->id = fork();
    assert_true(at->id >= 0);
    if (at->id)
        return;
    for (int stream = 0; stream < 3; stream++)
        dup2(at->theirs, stream);
    setpgid(0, 0); /* an orphaned group could not be stopped */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGHUP, SIG_DFL);
    signal(SIGTSTP, SIG_DFL);
    const char *const environment[] = {"TERM=xterm", variable, NULL};
    execve(console_program, (char *const *)arguments, (char *const *)environment);
    _exit(127);
}

static inline void console_erase(console *at, int row, int from)
{
    for (int column = from; column < CONSOLE_COLUMNS; column++)
        at->cells[row][column] = ' ';
}

static inline void console_obey(console *at, const char *parameters, char final)
{
    const int number = (int)strtol(parameters + (*parameters == '?'), NULL, 10);
    if (final == 'H') {
        assert_in_range(number, 1, CONSOLE_ROWS);
        at->row = number - 1;
        at->column = 0;
    } else if (final == 'G') {
        at->column = number - 1;
    } else if (final == 'K') {
        if (at->alternate)
            console_erase(at, at->row, at->column);
    } else if (final == 'J') {
        for (int row = 0; row < CONSOLE_ROWS; row++)
            console_erase(at, row, 0);
    } else if (final == 'm') {
        at->coloured |= number != 0;
    } else if (number == 1049) {
        at->alternate = final == 'h';
        console_obey(at, "2", 'J');
    } else if (number == 25) {
        at->cursor_hidden = final == 'l';
    } else {
        assert_int_equal(number, 7);
    }
}

/* Returns the bytes that it used, which are none if more are needed. */
static inline size_t console_take(console *at, const char *bytes, size_t length)
{
    if (*bytes == '\033') {
        size_t end = 2;
        while (end < length && bytes[end] < '@')
            end++;
        if (end >= length)
            return 0;
        assert_int_equal(bytes[1], '[');
        console_obey(at, bytes + 2, bytes[end]);
        return end + 1;
    }
    int32_t character = 0;
    const utf8proc_ssize_t taken =
        utf8proc_iterate((const uint8_t *)bytes, (utf8proc_ssize_t)length, &character);
    if (taken < 0 && length < 4)
        return 0;
    assert_true(taken > 0);
    if (at->alternate || (character != '\r' && character != '\n'))
        assert_int_not_equal(utf8proc_category(character), UTF8PROC_CATEGORY_CC);
    if (!at->alternate) {
        assert_true(strlen(at->plain) + 4 < sizeof at->plain);
        strncat(at->plain, bytes, (size_t)taken);
    }
    for (int i = 0; at->alternate && i < utf8proc_charwidth(character); i++) {
        assert_true(at->column < CONSOLE_COLUMNS);
        at->cells[at->row][at->column++] = i ? 0 : character;
    }
    return (size_t)taken;
}

static inline bool console_read(console *at, int milliseconds)
{
    if (poll(&(struct pollfd){at->ours, POLLIN, 0}, 1, milliseconds) <= 0)
        return false;
    const ssize_t more =
        read(at->ours, at->pending + at->pending_length, sizeof at->pending - at->pending_length);
    assert_true(more > 0);
    at->pending_length += (size_t)more;
    size_t used = 0;
    for (size_t taken = 1; taken && used < at->pending_length; used += taken)
        taken = console_take(at, at->pending + used, at->pending_length - used);
    memmove(at->pending, at->pending + used, at->pending_length -= used);
    return true;
}

/* The column at which an ASCII text starts in that row, or -1. */
static inline int console_column_of(const console *at, int row, const char *text)
{
    for (size_t start = 0; start + strlen(text) <= CONSOLE_COLUMNS; start++) {
        size_t same = 0;
        while (text[same] && at->cells[row][start + same] == text[same])
            same++;
        if (!text[same])
            return (int)start;
    }
    return -1;
}

static inline int console_row_of(const console *at, const char *text)
{
    for (int row = 0; row < CONSOLE_ROWS; row++)
        if (console_column_of(at, row, text) >= 0)
            return row;
    return -1;
}

/* Reads until the text is on that row, or on any if that is -1. Returns the row. */
static inline int console_await_in(console *at, int row, const char *text)
{
    for (int waited = 0;
         row < 0 ? console_row_of(at, text) < 0 : console_column_of(at, row, text) < 0;
         waited += 50) {
        if (waited > CONSOLE_PATIENCE_MS)
            fail_msg("\"%s\" was never displayed; outside the view:\n%.600s", text, at->plain);
        console_read(at, 50);
    }
    return row < 0 ? console_row_of(at, text) : row;
}

static inline int console_await(console *at, const char *text)
{
    return console_await_in(at, -1, text);
}

static inline void console_type(const console *at, const char *keys)
{
    assert_int_equal(write(at->ours, keys, strlen(keys)), strlen(keys));
}

/* Until it ends or stops, by when the terminal must be as it was. Returns waitpid's status. */
static inline int console_await_release(console *at)
{
    int status = 0;
    while (waitpid(at->id, &status, WNOHANG | WUNTRACED) == 0)
        console_read(at, 10);
    while (console_read(at, 20))
        continue;
    struct termios modes;
    assert_int_equal(tcgetattr(at->theirs, &modes), 0);
    assert_int_equal(modes.c_lflag & (ICANON | ECHO), ICANON | ECHO);
    assert_false(at->alternate || at->cursor_hidden);
    assert_null(strstr(at->plain, "Sanitizer"));
    if (!WIFSTOPPED(status)) {
        close(at->ours);
        close(at->theirs);
    }
    return status;
}

#endif
