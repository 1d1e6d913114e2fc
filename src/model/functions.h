/* What expressions can call. To add a function or a draw, add a row to its table. */
#ifndef MODEL_FUNCTIONS_H
#define MODEL_FUNCTIONS_H

#include "model/node.h"
#include "model/spelling.h"

typedef enum {
    RESULT_ALIKE, /* has the dimension that the `x` arguments share */
    RESULT_PLAIN,
    RESULT_ROOT, /* has half of it */
    RESULT_WHOLE /* alike, but counts in whole units, which only times and pure numbers have */
} function_result;

struct function_def {
    const char *name, *parameters, *help;
    /* A letter for each argument: `x` for those that share a dimension, `n` for a pure number. */
    const char *arguments;
    size_t repeats; /* the last so many arguments may be given again and again */
    function_result result;

    /* It has one of these four. */
    double (*of_one)(double x);
    double (*of_two)(double x, double y);
    evaluator *draw; /* finds its arguments among the node's parameters */
    evaluator *lazy; /* evaluates the operands that it needs */

    /* Of a draw: the rule that finite parameters break, or NULL; and its expected value. */
    const char *(*objection)(const double *parameter);
    double (*mean)(const double *parameter);
};

const function_def *function_find(span name);
void function_offer_all(guess *nearest);
bool function_draws(const function_def *function);

#endif
