/* The formulas of `set.NAME` keys, which give each attribute its dimension. */
#ifndef MODEL_SETTERS_H
#define MODEL_SETTERS_H

#include "model/formula.h"

/* The result is in time units, metres and grams. */
bool setter_compile(compilation *job, const throng_formula *setter, term *result);
/* Keeps one that reads a metric or an attribute for setters_settle. */
void setter_postpone(throng_formula *setter);

/* Once every metric exists: works out the dimensions, and leaves any fault for setter_compile. */
void setters_settle(throng_model *model);
/* Once all are compiled. False after failing the model. */
bool setters_check(const throng_model *model);

#endif
