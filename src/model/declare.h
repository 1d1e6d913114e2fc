/* Matches a document and its overrides against the kinds, before any value is read. */
#ifndef MODEL_DECLARE_H
#define MODEL_DECLARE_H

#include "model/document.h"
#include "model/loaded.h"

/* Makes the model's sections, with their settings and zeroed objects. False after failing it. */
bool declare_sections(throng_model *model, const document *parsed,
                      const throng_load_options *options);

#endif
