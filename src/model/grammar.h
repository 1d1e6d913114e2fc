/* The grammar of expressions. */
#ifndef MODEL_GRAMMAR_H
#define MODEL_GRAMMAR_H

#include "model/term.h"

/* Reads all the text as one term, whatever its place needs. */
bool grammar_read(compilation *job, span text, term *result);

/* The names joined by dots that a text starts with, or nothing. A name may start with a digit, so
 * 2nd.length is one, but 1.5 and 1.e3 are numbers. */
span dotted_name(span text);

#endif
