/* Makes sections, with their settings and zeroed objects, before any value is read. All fail the
 * model when they return false or NULL. */
#ifndef MODEL_DECLARE_H
#define MODEL_DECLARE_H

#include "model/document.h"
#include "model/loaded.h"

/* Those outside templates, and [run] in any case. */
bool declare_sections(throng_model *model, const document *parsed,
                      const throng_section_kind *const *kinds);
/* One, as `name` inside `parent` if that is not NULL. */
throng_section *declare_section(throng_model *model, const document *parsed,
                                const document_section *header, throng_section *parent, span name);

setting setting_of_entry(const throng_key_def *key, const document_entry *entry);
/* Gives the section a value for the key called `name`, in place of any that it has. */
bool declare_override(throng_section *section, span name, span value, const char *origin);

/* NULL if there is none. */
kind_roll *model_find_roll(const throng_model *model, span kind);
void roll_append(kind_roll *roll, throng_section *section);

#endif
