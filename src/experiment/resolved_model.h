/* resolved.ini: a model as it was run, in a file that needs nothing from outside its folder. */
#ifndef EXPERIMENT_RESOLVED_MODEL_H
#define EXPERIMENT_RESOLVED_MODEL_H

#include "throng/model.h"

#define RESOLVED_MODEL_NAME "resolved.ini"

/* Writes the model's text with the overrides and the seed in it, and copies of its data files. It
 * replaces no file but an earlier resolved.ini, so write other results first. `command`, which
 * repeats the run, goes into the opening comment. */
bool resolved_model_write(const throng_model *model, const char *const *changes, size_t count,
                          const char *command, const char *folder, throng_error *error);

#endif
