/* A terminal, taken over for a full-screen view and given back as it was. */
#ifndef SCREEN_TTY_H
#define SCREEN_TTY_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <termios.h>

typedef struct {
    int out;
    int keys; /* -1 unless standard input is a terminal */
    struct termios before;
    atomic_bool taken;
} tty;

/* Standard output or else standard error. False if neither is a terminal with a cursor. */
bool tty_find(tty *found);

void tty_take(tty *screen);
/* Does nothing unless it is taken. Safe in a signal handler. */
void tty_give_back(tty *screen);

/* 80 by 24 if it does not say. */
void tty_measure(const tty *screen, int *columns, int *rows);
void tty_write(const tty *screen, const char *bytes, size_t length);
/* Waits for keys, and returns how many came. Keys that send a sequence, as arrows do, are dropped.
 */
size_t tty_read_keys(tty *screen, char *keys, size_t room, double seconds);

#endif
