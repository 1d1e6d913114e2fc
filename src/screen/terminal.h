/* Runs a simulation in a terminal. */
#ifndef SCREEN_TERMINAL_H
#define SCREEN_TERMINAL_H

#include "screen/tty.h"
#include "throng/sim.h"

#include <stdio.h>

/* Call it in place of throng_run, before any other thread exists. It returns when the run has ended
 * and the terminal is as it was. Once `dismissed` is true it gives the terminal back at once. If it
 * cannot start, it sets `error` and returns NULL. */
const throng_result *terminal_run(throng_sim *sim, const char *title, tty *screen,
                                  const atomic_bool *dismissed, throng_error *error);

/* After a run: its last picture as ordinary output. False if memory ran out. */
bool terminal_print(throng_sim *sim, const char *title, FILE *stream);

#endif
