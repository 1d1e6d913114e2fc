/* A sweep as one JSON object, written a point at a time. Each is false if memory ran out. */
#ifndef EXPERIMENT_SWEEP_JSON_H
#define EXPERIMENT_SWEEP_JSON_H

#include "experiment/sweep_design.h"

bool sweep_json_begin(FILE *file, const sweep_design *design);
bool sweep_json_point(FILE *file, const sweep_design *design, size_t index,
                      const sweep_point *point, bool imprecise);
/* `stop` is done, interrupted or failed. */
bool sweep_json_end(FILE *file, const sweep_summary *summary, const char *stop);

#endif
