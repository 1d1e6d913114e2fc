/* Compiles the text of an expression. */
#ifndef MODEL_EXPRESSION_H
#define MODEL_EXPRESSION_H

#include "model/loaded.h"
#include "model/term.h"

/* `unit_name` is a key's unit, as in throng_key_def. */
bool compilation_start(compilation *job, throng_model *model, expression_use use,
                       const char *unit_name);
/* The same for a setting's value. */
bool compilation_start_for(compilation *job, const throng_section *section, const setting *given,
                           expression_use use, const char *unit_name);
/* Gives a tree that is measured in `unit_name` its dimension, and the units of expressions. */
bool expression_give_unit(compilation *job, term *part, const char *unit_name);
bool expression_give_measure(compilation *job, term *part, unit measure);
/* Fails the model with the job's cause. Returns false. */
bool compilation_blame(const compilation *job, const throng_section *section,
                       const throng_key_def *key);

/* The result keeps its own dimension, in time units, metres and grams. */
bool expression_read(compilation *job, span text, term *result);
/* The result is in the job's unit, and finite if it is constant. */
bool expression_compile(compilation *job, span text, term *result);
/* For a job of USE_CONSTANT. */
bool expression_constant(compilation *job, span text, number *value);
/* Rounds a time in time units to ticks. It must not be negative, and must fit. */
bool expression_ticks(compilation *job, number time, throng_time *ticks);

#endif
