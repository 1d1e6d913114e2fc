/* An expression from outside the model file, as a debugger needs it. */
#ifndef MODEL_CONDITION_H
#define MODEL_CONDITION_H

#include "model/term.h"

struct throng_condition {
    const throng_model *model;
    const char *origin, *text;
    const node *root;
    const metric_mention *mentions; /* in the order of the text */
};

/* As throng_model_condition, but of any dimension: a time is in time units, a length in metres. */
const throng_condition *model_quantity(throng_model *model, const char *origin, const char *text,
                                       throng_error *error);
/* The same in a unit, which a bare number has too. */
const throng_condition *model_quantity_in(throng_model *model, const char *origin, const char *text,
                                          unit wanted, throng_error *error);
/* The metric that it names, if it is no more than that name; else NULL. */
const metric_mention *condition_lone_metric(const throng_condition *condition);

/* At a safepoint. NAN is no data. */
double condition_value(const throng_condition *condition);
/* The same, except that a lone metric is in its own unit, as in results. */
double condition_reading(const throng_condition *condition);

#endif
