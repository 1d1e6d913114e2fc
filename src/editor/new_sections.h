/* What new sections need: a free name, and a place in the file. */
#ifndef EDITOR_NEW_SECTIONS_H
#define EDITOR_NEW_SECTIONS_H

#include "editor/file_style.h"

/* Hands out the names of one edit. Set `fix`, and zero the rest. */
typedef struct {
    correction *fix;
    name_index given, stems; /* a stem's position is the number that it has reached */
    size_t count;
} namer;

/* `wish`, if it is free inside the template, or outside all if that is NULL; else the same with the
 * first number that makes it so. */
span namer_free_name(namer *naming, const text_section *container, span wish);

/* Whether it is one name, without a dot. If not, there is a refusal. */
bool name_is_legal(model_text *ini, span name);
/* The first section of a kind, or NULL. */
const text_section *text_section_of_kind(const model_text *ini, const throng_section_kind *kind);
/* The template that an id names, or NULL for NO_SECTION. False, with a refusal, if it is none. */
bool container_require(model_text *ini, section_id id, const text_section **container);

typedef struct {
    span place; /* empty */
    file_style style;
    bool has_text_above;
} insertion;

/* After the last part of a template, or at the end of the file if that is NULL. */
insertion insertion_find(const model_text *ini, const text_section *container);
/* Sets off the section that is written next. */
void insertion_open(correction *fix, insertion *spot);
void insertion_write(correction *fix, const insertion *spot, span lines);

#endif
