/* Formulas: the expressions of keys that are evaluated as the model runs. */
#ifndef MODEL_FORMULA_H
#define MODEL_FORMULA_H

#include "model/span.h"
#include "throng/model.h"

/* NULL after failing the model. One that reads a metric has no value until formulas_finish. */
const throng_formula *formula_compile(const throng_section *section, const throng_key_def *key,
                                      span text);
/* Once every metric exists. */
bool formulas_finish(throng_model *model);

/* Warns of a duration that can be negative. */
void formula_review(const throng_formula *formula);

/* Fails the run at the formula's key, and returns NAN. */
double formula_fail(const throng_formula *formula, const char *cause);

/* Whether a value is within the key's range; if not, `cause` says so. */
bool range_admits(const throng_key_def *key, double value, throng_error *cause);
/* Explains why a time, in time units, cannot be counted in ticks. Returns false. */
bool time_refuse(const throng_model *model, double time, throng_error *cause);

#endif
