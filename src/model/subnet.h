/* The [subnet] section: one use of a template. Both fail the model when they return false. */
#ifndef MODEL_SUBNET_H
#define MODEL_SUBNET_H

#include "model/loaded.h"

/* Once its own keys are filled: gives it its template, and each parameter a value. */
bool subnet_bind(throng_section *subnet);
/* Once it has its parts, and the subnets among them have their entries. */
bool subnet_find_entry(throng_section *subnet);

#endif
