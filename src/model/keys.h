/* Turns the text of keys into the fields of a section's object, as its schema says. */
#ifndef MODEL_KEYS_H
#define MODEL_KEYS_H

#include "model/loaded.h"

/* All return false after failing the model. */
bool keys_fill(throng_section *section);
/* Of a section that is about to be expanded: all but formulas and the keys that name sections,
 * which keys_fill adds later. */
bool keys_fill_constants(throng_section *section);
/* Warns of what is suspect in the formulas that a section was given, whatever its kind. */
void keys_review(const throng_section *section);
/* One key, from its setting or else its default. */
bool key_fill(throng_section *section, const throng_key_def *key);

/* A constant in the key's unit and range, for keys that no type describes fully. */
bool key_read_number(const throng_section *section, const throng_key_def *key, span text,
                     number *value);
/* The same for `text`, which is all or part of a setting's value. */
bool setting_read_number(const throng_section *section, const setting *given, span text,
                         number *value);

#endif
