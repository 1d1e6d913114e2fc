/* Tells whose stack has overflowed, once throng_explain_overflows has been called. */
#ifndef KERNEL_OVERFLOW_H
#define KERNEL_OVERFLOW_H

#include "kernel/sim.h"

/* For the signal's handler, which cannot use the stack that is full. */
enum { OVERFLOW_ROOM = 64 << 10 };

typedef struct {
    throng_sim *sim;
    /* If the thread is an agent's: that agent, and its stack, which begins with a guard page. */
    record *_Atomic const *agent;
    const char *stack;
    size_t stack_size;
} overflow_watch;

/* Whether the threads of this simulation are to be watched. */
bool overflow_is_explained(const throng_sim *sim);
/* Watches the calling thread until it ends or calls the second; both arguments must last as long.
 * False if it has room for handlers already, or the system refuses. */
bool overflow_watch_begin(const overflow_watch *watch, char *room);
void overflow_watch_end(void);

#endif
