/* Finds all that the loader has against a model's text. */
#ifndef EDITOR_FAULT_SEARCH_H
#define EDITOR_FAULT_SEARCH_H

#include "editor/findings.h"

#include <stdatomic.h>

/* Adds to `found`, with the ids that `ini` has. Returns the model if there is no error. Once
 * `hurry` is set, the first error will do. */
throng_model *fault_search_run(const model_text *ini, const char *path, const atomic_bool *hurry,
                               findings *found);

#endif
