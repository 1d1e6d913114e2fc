/* Wakes the main thread from its wait for input. A process has one window, and so one of these. */
#ifndef SCREEN_DOORBELL_H
#define SCREEN_DOORBELL_H

#include <stdbool.h>

/* On the main thread, before any wait. False, with errno set, if it cannot be had. */
bool doorbell_fit(void);
/* From any thread, or a signal handler. It does nothing until there is one. */
void doorbell_ring(void);
/* Until a ring since the last wait, until `file` can be read, or for so long. A negative file or
 * time is none. */
void doorbell_wait(int file, int milliseconds);

#endif
