/* Explains where the grammar of expressions got stuck. Each returns false. */
#ifndef MODEL_SYNTAX_ERRORS_H
#define MODEL_SYNTAX_ERRORS_H

#include "model/term.h"

/* `rest` is the unread end of `whole`. */
bool syntax_refuse_operand(compilation *job, span whole, span rest);
/* A complete operand is followed by neither an operator nor the right ending. */
bool syntax_refuse_leftover(compilation *job, span whole, span rest);
bool syntax_refuse_function(compilation *job, span name);

#endif
