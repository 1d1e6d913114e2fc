/* The grammar of expressions. */
#ifndef MODEL_GRAMMAR_H
#define MODEL_GRAMMAR_H

#include "model/term.h"

/* Reads all the text as one term, whatever its place needs. */
bool grammar_read(compilation *job, span text, term *result);

#endif
