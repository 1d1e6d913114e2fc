/* A model file as it was typed: headers, keys and raw values with their lines. It knows nothing of
 * kinds, and every span points into the text, so an editor can change one and keep the rest. */
#ifndef MODEL_DOCUMENT_H
#define MODEL_DOCUMENT_H

#include "base/array.h"
#include "model/span.h"
#include "throng/base.h"

enum { DOCUMENT_MAX_BYTES = 64 << 20, DOCUMENT_MAX_SECTIONS = 1000000 };

typedef struct {
    span key, value;
    uint32_t line;
    /* A comment's ; touches the value, so it may have been meant to separate a list. */
    bool cut_by_semicolon;
} document_entry;

typedef struct {
    span header;     /* from its opening bracket, without a comment */
    span kind, name; /* the name is empty in [KIND] */
    uint32_t line;
    uint32_t first_entry, entry_count;
} document_section;

typedef struct {
    ARRAY_OF(document_section) sections;
    ARRAY_OF(document_entry) entries;
    uint32_t line_count;
} document;

/* `text` must outlive the document, which must be freed even if this fails. */
bool document_parse(document *parsed, const char *path, span text, throng_error *error);
void document_free(document *parsed);

/* Told of each line that cannot be read, with a cause and a cure. `notice` may be NULL. */
typedef struct {
    void (*notice)(void *context, uint32_t line, const char *cause);
    void *context;
} document_critic;

/* As document_parse, but it goes on past such lines. A faulty header still opens a section. */
bool document_salvage(document *parsed, const char *path, span text, const document_critic *critic,
                      throng_error *error);

/* Moves a line, without its end, out of the text. Lines end with LF, CRLF or a lone CR. */
span document_take_line(span *unread);
/* What comes before a line's comment. A value that is wholly in quotes may hold ; and #. */
span document_uncommented(span line);

#endif
