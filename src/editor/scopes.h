/* What a name means where it is written in a model text, inside a template or outside all. Each
 * gives NULL if there is none. `plan` is a template, or NULL outside all. */
#ifndef EDITOR_SCOPES_H
#define EDITOR_SCOPES_H

#include "editor/model_text.h"

/* The template that a section is, or is a part of. */
const text_section *text_section_scope(const model_text *ini, const text_section *section);

const text_entry *text_section_parameter(const text_section *plan, span name);
const text_section *text_section_part(const model_text *ini, const text_section *plan, span name);
/* A part of the template, or else a section outside all. */
const text_section *text_section_find_inside(const model_text *ini, const text_section *plan,
                                             span name);

/* Of a subnet, or NULL. */
const text_section *template_of(const model_text *ini, const text_section *subnet);
/* The part that a subnet's name stands for; any other section stands for itself. May be NULL. */
const text_section *text_section_stood_for(const model_text *ini, const text_section *section);
/* What a name without a dot means in a section's keys, if it is a section. */
const text_section *text_section_seen_from(const model_text *ini, const text_section *section,
                                           span name);
/* The subnet that a parameter names, by default or in the first subnet that makes it name one. */
const text_section *subnet_behind(const model_text *ini, const text_section *plan,
                                  const text_entry *parameter);

#endif
