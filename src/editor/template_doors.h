/* The ways in and out that a new template still lacks, and gets when its subnet is first linked. */
#ifndef EDITOR_TEMPLATE_DOORS_H
#define EDITOR_TEMPLATE_DOORS_H

#include "editor/model_text.h"

/* Of a subnet whose template has no entry: the part that `key` could best name. Else NULL. */
const text_section *door_in(const model_text *ini, const text_section *subnet,
                            const throng_key_def *key);
/* The key `to` of a part of the template, if it has one that is not given. Else NULL. */
const throng_key_def *loose_end(const text_section *plan, const text_section *part);
/* A name for a parameter that would hide nothing inside the template. It may be empty. */
span door_out_name(const model_text *ini, const text_section *plan);

#endif
