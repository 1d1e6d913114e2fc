/* The random draws of expressions. */
#ifndef MODEL_DRAWS_H
#define MODEL_DRAWS_H

#include "model/bounds.h"
#include "model/functions.h"

extern const function_def DRAWS[];
extern const size_t DRAW_COUNT;

/* One choice of a `discrete` whose weights are constant. */
typedef struct outcome {
    double weight_so_far; /* this one's included */
    const node *value;
} outcome;

/* Says in `cause` what is wrong with the parameters of a draw, if anything. */
bool draw_accepts(const function_def *function, const double *parameter, throng_error *cause);
extern const char DISCRETE_OBJECTION[];

/* Whether a node draws with constant parameters, and so depends on nothing but the stream. */
bool draw_is_plain(const node *at);
/* Whether it draws at all, whatever its operands do. */
bool node_is_draw(const node *at);
/* Whether it is a draw that gives no one value, such as 0, with any chance. */
bool draw_is_continuous(const node *at);
/* What a plain draw can give. */
bounds draw_bounds(const node *at);
/* Whether it is a plain one of those; its mean is then its first parameter. */
bool draw_is_exponential(const node *at);

/* Evaluates and checks the parameters of `function` each time, and then draws. */
evaluator draw_varying;
/* `discrete` from its operands, and from `outcomes`. */
evaluator draw_discrete, draw_outcome;

#endif
