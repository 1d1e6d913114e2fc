/* Ctrl-C and SIGTERM end a run cleanly, and a second one kills the program. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include "screen/tty.h"
#include "throng/base.h"

#include <stdatomic.h>

/* Also turns a closed pipe and a limit on file size into errors that a write returns. */
void signals_install(void);

/* Sets the simulation to interrupt. While there is none, a signal ends the program at once. */
void signals_aim(throng_sim *sim);

/* From now on the first signal is only noted, even while there is no simulation. A Ctrl-C that
 * finds the returned flag clear does not even count as that: it only sets the flag. */
atomic_bool *signals_await(void);

/* Sets a terminal to give back before a signal kills the program, or NULL for none. */
void signals_guard(tty *screen);

/* Becomes true at the first signal. */
const atomic_bool *signals_received(void);

#endif
