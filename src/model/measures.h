/* Metrics that have a unit of their own, and the public form of dimensions. */
#ifndef MODEL_MEASURES_H
#define MODEL_MEASURES_H

#include "model/term.h"
#include "throng/equations.h"

unit unit_of_measure(throng_measure measure);
/* In kilograms, metres and the time unit. */
throng_measure measure_of_term(const term *part);
/* What its values are in. */
unit unit_of_metric(const throng_model *model, throng_metric metric);
/* Gives the term that reads a metric the dimension that its section's kind says it has, if any. */
bool measure_metric(compilation *job, throng_metric metric, term *reader);

#endif
