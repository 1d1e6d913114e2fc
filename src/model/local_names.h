/* The names and functions that a key's vocabulary supplies, and the terms that read them. */
#ifndef MODEL_LOCAL_NAMES_H
#define MODEL_LOCAL_NAMES_H

#include "model/term.h"

typedef enum { LOCAL_UNKNOWN, LOCAL_COMPILED, LOCAL_REFUSED } local_outcome;

/* A word, or words joined by dots. */
local_outcome local_compile_name(compilation *job, span name, term *result);
/* `rest` follows the opening bracket, and is moved up to the closing one. */
local_outcome local_compile_call(compilation *job, span name, span *rest, term *result);
/* Offers the job's functions, or else its plain names. */
void local_offer(const compilation *job, bool functions, guess *nearest);

#endif
