/* The two ways in which a command is refused. Both are false. */
#ifndef DEBUG_REFUSAL_H
#define DEBUG_REFUSAL_H

#include "throng/base.h"

#define REFUSE(error, ...) throng_error_set((error), THRONG_BAD_MODEL, __VA_ARGS__)
#define LACK_MEMORY(error)                                                                         \
    throng_error_set((error), THRONG_SYSTEM_FAILURE, "out of memory\n  free some")

#endif
