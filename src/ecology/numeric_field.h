/* A [field] with a number at each location, as creatures see it. */
#ifndef ECOLOGY_NUMERIC_FIELD_H
#define ECOLOGY_NUMERIC_FIELD_H

#include "throng/grid.h"

typedef struct numeric_field numeric_field;

/* Once keys are filled. NULL unless the section is a [field] of numbers. All amounts below are in
 * its unit. */
numeric_field *numeric_field_of(const throng_section *section);
bool numeric_field_is_changeable(const numeric_field *field);
/* From a `connect` hook, for a kind that takes from the field or adds to it. One that a formula
 * gives cannot be changed: that is an error on the kind's key. */
bool numeric_field_open_to(numeric_field *field, throng_kind *kind, const throng_section *section,
                           const char *key);

/* Each is one protected operation. */
double numeric_field_read(throng_agent *self, numeric_field *field, throng_place place);
/* Takes up to `wanted`, which may be INFINITY, leaving at least the field's `min`. Returns that. */
double numeric_field_take(throng_agent *self, numeric_field *field, throng_place place,
                          double wanted);
/* The result stays between the field's `min` and `max`. */
void numeric_field_add(throng_agent *self, numeric_field *field, throng_place place, double amount);

#endif
