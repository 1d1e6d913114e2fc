/* Applies functions and draws to terms. */
#ifndef MODEL_CALL_H
#define MODEL_CALL_H

#include "model/term.h"

/* Whether the job may draw, if the function does. */
bool call_is_allowed(compilation *job, const function_def *function);
bool call_takes_count(const function_def *function, size_t count);
/* The result replaces the first argument. */
bool call_compile(compilation *job, const function_def *function, term *arguments, size_t count);

#endif
