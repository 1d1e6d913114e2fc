/* The operators of expressions: how they are written, how tightly they bind, and what they do. */
#ifndef MODEL_OPERATORS_H
#define MODEL_OPERATORS_H

#include "model/term.h"

typedef enum {
    BINDS_AS_OR,
    BINDS_AS_AND,
    BINDS_AS_COMPARISON,
    BINDS_AS_SUM,
    BINDS_AS_PRODUCT,
    BINDS_AS_POWER
} binding;

typedef struct {
    const char *spelling;
    binding binds;
    arithmetic operation;           /* of a sum or a product */
    const function_def *comparison; /* of a comparison */
} infix;

/* The operator that the text starts with, or NULL. */
const infix *infix_at(span text);
/* `pair` holds the two operands; the result replaces the first. */
bool infix_apply(compilation *job, const infix *sign, term *pair);
bool is_comparison(const function_def *function);
bool operator_not(compilation *job, term *part);

#endif
