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
/* At a safepoint. NAN is no data. */
double condition_value(const throng_condition *condition);

#endif
