/* How a file is laid out, so that what is written into it looks like what is there. */
#ifndef EDITOR_FILE_STYLE_H
#define EDITOR_FILE_STYLE_H

#include "editor/correction.h"

/* The line end that a text finishes with, or nothing. */
span line_end_before(span text);
/* That of the line before a place, else of the one after it, else LF. */
span line_end_near(span text, const char *place);
/* The line that a place is on, with its end and without a byte-order mark. */
span line_in_full(span text, const char *place);
/* A section's lines, with the comments that touch it above and below. */
span text_section_extent(const model_text *ini, const text_section *section);
/* The same with the blank lines that set it off, which go when it does: those above it, and
 * those below too if all that is above goes as well. */
span text_section_footprint(const model_text *ini, const text_section *section, bool goes_first);

typedef enum { LETTERS_AS_GIVEN, LETTERS_CAPITALISED, LETTERS_UPPER } lettering;

typedef struct {
    span line_end;
    span header_indent, after_bracket, before_bracket;
    lettering of_kinds, of_keys;
    bool sets_off; /* a blank line parts sections */
    span indent;
    span before_sign, from_sign; /* such as " " and "= " */
    size_t sign_column;          /* counted from the key's start; 0 unless signs are aligned */
} file_style;

/* Those of a section, or of the nearest that has any. `near` is NULL in a file without sections. */
file_style file_style_near(const model_text *ini, const text_section *near, const char *place);
/* Each is a line with its end. A NULL kind, or a key that it lacks, keeps the key's letters. */
span file_style_header(correction *fix, const file_style *style, const throng_section_kind *kind,
                       span name);
span file_style_entry(correction *fix, const file_style *style, const throng_section_kind *kind,
                      span key, span value);

/* These go into a correction. A comment that stands in a column stays there. */
void entry_rewrite(correction *fix, const text_section *section, const text_entry *entry,
                   span value);
void entry_remove(correction *fix, const text_entry *entry);

#endif
