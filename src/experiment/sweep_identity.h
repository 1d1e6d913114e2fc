/* All that a sweep's results rest on, by which its folder and its ranks know it. */
#ifndef EXPERIMENT_SWEEP_IDENTITY_H
#define EXPERIMENT_SWEEP_IDENTITY_H

#include "experiment/sweep_design.h"

/* The text of sweep.json, which the caller frees. NULL if memory runs out. */
char *sweep_identity(const sweep_design *design);
/* Writes the name of the first member in which two such texts differ. False if memory runs out. */
bool identity_difference(const char *own, span other, char *name, size_t size);
/* The rules that such a text names; 0 if it cannot be read, or they are unknown. */
uint8_t identity_rules(span text);

#endif
