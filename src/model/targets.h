/* Finds the sections that keys name. Those that return a bool fail the model when it is false. */
#ifndef MODEL_TARGETS_H
#define MODEL_TARGETS_H

#include "model/loaded.h"

/* `name` is all or part of the setting's value. */
bool target_of_value(const throng_section *section, const setting *given, span name,
                     throng_section **target);
/* `name` follows the dot of the setting's key. */
bool target_of_member(const throng_section *section, const setting *given, span name,
                      throng_section **target);

typedef struct {
    char text[160];
} kinds_phrase;

/* Such as "a queue or a sink". NULL is any kind. */
kinds_phrase describe_kinds(const char *kinds);

/* Whether a key with these `words` may name a section of that kind. */
bool kind_is_among(const throng_section_kind *kind, const char *kinds);

#endif
