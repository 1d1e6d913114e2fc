/* What a name means where it is written in a manuscript, inside a template or outside all. Each
 * gives NULL if there is none. `plan` is a template, or NULL outside all. */
#ifndef EDITOR_SCOPES_H
#define EDITOR_SCOPES_H

#include "editor/manuscript.h"

/* The template that a section is, or is a part of. */
const passage *passage_scope(const manuscript *script, const passage *section);

const passage_entry *passage_parameter(const passage *plan, span name);
const passage *passage_part(const manuscript *script, const passage *plan, span name);
/* A part of the template, or else a section outside all. */
const passage *passage_find_inside(const manuscript *script, const passage *plan, span name);

/* Of a subnet, or NULL. */
const passage *template_of(const manuscript *script, const passage *subnet);
/* The part that a subnet's name stands for; any other section stands for itself. May be NULL. */
const passage *passage_stood_for(const manuscript *script, const passage *section);
/* What a name without a dot means in a section's keys, if it is a section. */
const passage *passage_seen_from(const manuscript *script, const passage *section, span name);
/* The subnet that a parameter names, by default or in the first subnet that makes it name one. */
const passage *subnet_behind(const manuscript *script, const passage *plan,
                             const passage_entry *parameter);

#endif
