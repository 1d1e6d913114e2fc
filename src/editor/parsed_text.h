/* One state of a model text: its bytes, the sections in it, and their names. */
#ifndef EDITOR_PARSED_TEXT_H
#define EDITOR_PARSED_TEXT_H

#include "base/array.h"
#include "editor/model_text.h"
#include "model/names.h"

typedef struct {
    size_t at, removed; /* in the text as it was */
    span inserted;
} text_splice;

/* Starts zeroed. It may be filled again and again, and then keeps its memory. */
typedef struct {
    ARRAY_OF(char) text; /* a zero follows it */
    ARRAY_OF(text_section) sections;
    ARRAY_OF(text_entry) entries;
    name_index names;
    arena memory; /* of the names */
} parsed_text;

/* Who the sections are whose headers come and go, in file order. */
typedef struct {
    const section_id *given; /* for those that come; if NULL they count up from `next` */
    section_id next;
    section_ids born, gone;
} id_changes;

/* Makes `next` from `last`, and reads again only the sections from the first splice to the last.
 * There is at least one splice; they are in order, and do not overlap. */
bool parsed_text_derive(parsed_text *next, const parsed_text *last, const text_splice *splices,
                        size_t count, const throng_section_kind *const *kinds, id_changes *ids,
                        throng_error *error);
void parsed_text_free(parsed_text *sheet);

span parsed_text_text(const parsed_text *sheet);
const text_section *parsed_text_find(const parsed_text *sheet, span name);
/* The whole line, without its end, that a place in the text is on. */
span line_around(span text, const char *place);
/* Whether two of a user's names are the same but for letter case and the writing of accents. */
bool names_alike(span one, span other);
/* NULL if none has that name. */
const throng_section_kind *kind_named(const throng_section_kind *const *kinds, span name);
/* Byte for byte. */
bool spans_equal(span one, span other);

#endif
