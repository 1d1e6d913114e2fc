/* What a simulation may take of the machine. Past it a run fails with its results so far, before
 * the system kills the process or can start no other program. */
#ifndef BASE_ALLOWANCE_H
#define BASE_ALLOWANCE_H

#include <stddef.h>

/* Bytes: three quarters of the machine's memory, or of the process's control group's. */
size_t memory_allowance(void);
/* All process ids but a couple of thousand. */
size_t thread_allowance(void);
/* The cores that the calling thread may run on. */
int core_allowance(void);

#endif
