/* Refuses a command. It is false. */
#ifndef DEBUG_REFUSAL_H
#define DEBUG_REFUSAL_H

#include "throng/base.h"

#define REFUSE(error, ...) throng_error_set((error), THRONG_BAD_MODEL, __VA_ARGS__)

#endif
