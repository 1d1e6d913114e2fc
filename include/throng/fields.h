/* Whatever has a value at each location: every [field], the spatial game and the sea's food. */
#ifndef THRONG_FIELDS_H
#define THRONG_FIELDS_H

#include "throng/model.h"

THRONG_BEGIN_API

typedef struct {
    const char *name; /* its section's, or "food" */
    const char *unit; /* as a model file spells it; NULL for a pure number */
    const char *help;
} throng_field_info;

/* Count up from 0 until it returns false. */
bool throng_field_describe(const throng_model *model, size_t index, throng_field_info *info);
/* At a safepoint or after the run: a value for each location, in the order of throng_grid_index.
 * Land is NAN. A field that ripens is 1 where it is ripe, and else 0. */
void throng_field_read(const throng_model *model, size_t index, throng_agent *self, double *values);

THRONG_END_API

#endif
