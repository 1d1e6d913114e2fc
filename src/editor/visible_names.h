/* The sections and parameters that a value can name, from where it is written. */
#ifndef EDITOR_VISIBLE_NAMES_H
#define EDITOR_VISIBLE_NAMES_H

#include "editor/model_text.h"

typedef struct {
    span name;                       /* as it is written there; it lasts only through the visit */
    const text_section *section;     /* NULL for a parameter */
    const throng_section_kind *kind; /* for a subnet, that of its entry; NULL if it is not known */
    bool is_in_subnet;
} visible_name;

typedef void visible_name_visitor(void *context, const visible_name *found);

/* `kinds` is as a key's `words`: NULL allows any. `container` is a template, or NO_SECTION. Its
 * parameters come first, then its parts, and then the rest, each in file order. */
void visible_names_visit(const model_text *ini, section_id container, const char *kinds,
                         visible_name_visitor *visit, void *context);

/* Whether that key of a template is one of its parameters. */
bool is_parameter(const text_entry *entry);

#endif
