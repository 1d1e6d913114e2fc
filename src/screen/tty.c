/* The terminal's modes, and the few ECMA-48 and xterm sequences that change them. */
#include "screen/tty.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24, ESCAPE = '\033' };

/* The alternate screen, without a cursor and without wrapping; and back. */
static const char TAKE[] = "\033[?1049h\033[?25l\033[?7l";
static const char GIVE_BACK[] = "\033[0m\033[?7h\033[?25h\033[?1049l";

bool tty_find(tty *found)
{
    *found = (tty){.out = isatty(STDOUT_FILENO) ? STDOUT_FILENO : STDERR_FILENO,
                   .keys = isatty(STDIN_FILENO) ? STDIN_FILENO : -1};
    const char *name = getenv("TERM");
    return isatty(found->out) && !(name && strcmp(name, "dumb") == 0);
}

void tty_write(const tty *screen, const char *bytes, size_t length)
{
    while (length) {
        const ssize_t written = write(screen->out, bytes, length);
        if (written > 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){screen->out, POLLOUT, 0}, 1, -1);
        } else if (errno != EINTR) {
            return;
        }
    }
}

void tty_take(tty *screen)
{
    /* Taken again after a stop, it has had its modes reset by the shell. */
    if (screen->keys >= 0 && !atomic_load(&screen->taken) &&
        tcgetattr(screen->keys, &screen->before) != 0)
        screen->keys = -1;
    atomic_store(&screen->taken, true);
    if (screen->keys >= 0) {
        struct termios raw = screen->before;
        raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        raw.c_iflag &= ~(tcflag_t)IXON;
        raw.c_cc[VMIN] = 1;
        raw.c_cc[VTIME] = 0;
        tcsetattr(screen->keys, TCSANOW, &raw);
    }
    tty_write(screen, TAKE, sizeof TAKE - 1);
}

void tty_give_back(tty *screen)
{
    if (!atomic_exchange(&screen->taken, false))
        return;
    if (screen->keys >= 0)
        tcsetattr(screen->keys, TCSANOW, &screen->before);
    tty_write(screen, GIVE_BACK, sizeof GIVE_BACK - 1);
}

void tty_measure(const tty *screen, int *columns, int *rows)
{
    struct winsize size = {0};
    ioctl(screen->out, TIOCGWINSZ, &size);
    *columns = size.ws_col ? size.ws_col : USUAL_COLUMNS;
    *rows = size.ws_row ? size.ws_row : USUAL_ROWS;
}

/* Escape by itself is a key. */
static size_t drop_sequences(char *keys, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (keys[i] != ESCAPE || i + 1 == count)
            keys[kept++] = keys[i];
        else if (keys[++i] == '[' || keys[i] == 'O')
            while (++i < count && keys[i] < '@')
                continue;
    }
    return kept;
}

size_t tty_read_keys(tty *screen, char *keys, size_t room, double seconds)
{
    const int milliseconds = (int)(1000 * seconds) + 1;
    struct pollfd wanted = {screen->keys, POLLIN, 0};
    if (poll(&wanted, 1, milliseconds) <= 0)
        return 0;
    const ssize_t count = read(screen->keys, keys, room);
    if (count <= 0) {
        poll(NULL, 0, milliseconds); /* it has hung up */
        return 0;
    }
    return drop_sequences(keys, (size_t)count);
}
