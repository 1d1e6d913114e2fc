/* Finds the metrics that expressions name, whatever their letter case. */
#ifndef MODEL_METRIC_NAMES_H
#define MODEL_METRIC_NAMES_H

#include "model/term.h"

/* Makes the term that reads a metric such as desk.wait.mean. */
bool metric_compile(compilation *job, span name, term *result);
/* The section that a name means, if the name alone stands for one of its metrics; else NULL. */
const throng_section *metric_bare_owner(const compilation *job, span name);
bool metric_compile_bare(compilation *job, const throng_section *owner, span name, term *result);

#endif
