/* Finds the metrics that expressions name, whatever their letter case. */
#ifndef MODEL_METRIC_NAMES_H
#define MODEL_METRIC_NAMES_H

#include "model/term.h"

/* Makes the term that reads a metric such as desk.wait.mean. */
bool metric_compile(compilation *job, span name, term *result);

#endif
