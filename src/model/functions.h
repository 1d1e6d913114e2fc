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

/* How the result moves with the arguments, which tells its range from theirs. */
typedef enum {
    TREND_UNKNOWN,
    TREND_MONOTONE,      /* in each argument */
    TREND_TURNS_AT_ZERO, /* monotone on either side */
    TREND_EQUALITY,
    TREND_POWER,
    TREND_REMAINDER,
    TREND_WAVE,
    TREND_TANGENT,
    TREND_ANGLE
} function_trend;

struct function_def {
    const char *name, *parameters, *help;
    /* A letter for each argument: `x` for those that share a dimension, `n` for a pure number. */
    const char *arguments;
    size_t repeats; /* the last so many arguments may be given again and again */
    function_result result;
    function_trend trend;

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
