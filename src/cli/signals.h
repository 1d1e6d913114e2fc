/* Ctrl-C and SIGTERM end a run cleanly, and a second one kills the program. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include "throng/base.h"

#include <stdatomic.h>

/* Also turns a closed pipe and a limit on file size into errors that a write returns. */
void signals_install(void);

/* Sets the simulation to interrupt. While there is none, a signal ends the program at once. */
void signals_aim(throng_sim *sim);

/* Becomes true at the first signal. */
const atomic_bool *signals_received(void);

#endif
