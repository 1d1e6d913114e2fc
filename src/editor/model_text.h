/* A model file that is being edited. Its text is the only state: an edit replaces the few bytes
 * that it must, so comments, order, spelling and line ends stay. It need not be a valid model. */
#ifndef EDITOR_MODEL_TEXT_H
#define EDITOR_MODEL_TEXT_H

#include "base/array.h"
#include "model/span.h"
#include "throng/model.h"

typedef struct model_text model_text;
/* The path of one that has yet to be saved. */
#define UNTITLED_PATH "untitled.ini"

/* A section. It keeps its id through every edit, a renaming and an undone deletion included. */
typedef uint32_t section_id;
#define NO_SECTION ((section_id)0)
typedef ARRAY_OF(section_id) section_ids;

typedef struct {
    span key, value; /* as they are spelt, without a comment */
    uint32_t line;
} text_entry;

/* It and its spans last until the next edit. */
typedef struct {
    section_id id;
    const throng_section_kind *kind; /* NULL if no kind has that name */
    span header;                     /* with its brackets */
    span kind_name;
    span name;            /* in full, such as lane.booth; the kind's name in [KIND] */
    section_id container; /* the [template] that it is a part of, or NO_SECTION */
    uint32_t line;
    const text_entry *entries;
    size_t entry_count;
} text_section;

/* `kinds` ends with NULL, and must outlive it. NULL, with `error` set, if it is no text at all. */
model_text *model_text_create(span text, const throng_section_kind *const *kinds,
                              throng_error *error);
/* With the same ids and path, and nothing to undo. NULL if memory runs out. */
model_text *model_text_copy(const model_text *ini);
void model_text_destroy(model_text *ini);
/* Tells it the path of its file, beside which its data files are. `path` must stay in place. */
void model_text_set_path(model_text *ini, const char *path);

/* ---- Reading ---- */

span model_text_bytes(const model_text *ini);
/* Grows with each edit, undo and redo. */
uint64_t model_text_revision(const model_text *ini);
/* Those that it was given, and [run], [template] and [subnet]. It ends with NULL. */
const throng_section_kind *const *model_text_kinds(const model_text *ini);

/* One of those, or NULL. */
const throng_section_kind *model_text_kind(const model_text *ini, span name);
/* In file order. */
size_t model_text_count(const model_text *ini);
const text_section *model_text_at(const model_text *ini, size_t index);
/* These three are quick, and give NULL if there is none. Letter case is free. */
const text_section *model_text_section(const model_text *ini, section_id id);
const text_section *model_text_find(const model_text *ini, span name);
const text_section *model_text_holding(const model_text *ini, uint32_t line);
/* These three give the first, or NULL; and `section` may be NULL. Letter case is free. */
const text_entry *text_entry_alike(const text_section *section, span key);
const text_entry *text_entry_named(const text_section *section, const char *key);
const text_entry *text_entry_on(const text_section *section, uint32_t line);
/* Without its quotes. It is empty if the key is not given. */
span text_section_value(const text_section *section, const char *key);
/* Whether its header has only a kind, as [grid] has. */
bool text_section_is_bare(const text_section *section);
/* Whether it is a [set] section, which has no kind: its keys are NAME.KEY. */
bool text_section_is_overrides(const text_section *section);
/* Without its template's name. */
span text_section_own_name(const text_section *section);
/* Counted from 1, and without its end. Past the last it is empty. */
span model_text_line(const model_text *ini, uint32_t line);

/* ---- Editing. A failure changes nothing, and leaves its cause and cure in model_text_refusal. */

const char *model_text_refusal(const model_text *ini);

/* The edits between these two are one step of undo, called `deed`. Pairs may nest. An edit outside
 * any pair is a step of its own. */
void model_text_begin(model_text *ini, const char *deed);
void model_text_end(model_text *ini);
/* In place of model_text_end: takes back the pair's edits, and leaves no trace of them. */
void model_text_abandon(model_text *ini);
/* Ends the pair if it is `done`, and else abandons it. Returns `done`. */
bool model_text_conclude(model_text *ini, bool done);

/* A section with the starting keys of its kind, under a free name that is made from `name`, or from
 * its kind if that is NULL. */
section_id model_text_add(model_text *ini, const throng_section_kind *kind, const char *name,
                          section_id container);
/* A NULL or empty value removes the key. Text that a line cannot hold bare is quoted. */
bool model_text_set(model_text *ini, section_id id, const char *key, const char *value);

typedef struct {
    section_id id;
    const char *key, *value;
} key_change;
/* The same for many at once, in a time that grows only with their number and the text's size. */
bool model_text_set_many(model_text *ini, const key_change *changes, size_t count);

/* For a line that is no key and no header, or a faulty one. NULL removes it. */
bool model_text_set_line(model_text *ini, uint32_t line, const char *text);
/* Replaces only the lines from the first difference to the last, so other sections keep their ids.
 */
bool model_text_set_text(model_text *ini, span next, const char *deed);

/* The deed that each would take back or repeat, or NULL if there is none. */
const char *model_text_undoable(const model_text *ini);
const char *model_text_redoable(const model_text *ini);
bool model_text_undo(model_text *ini);
bool model_text_redo(model_text *ini);

/* A home is the caller's number for a folder, from which the paths in the text start; the first is
 * 0. The edits of `make` suit the text to another. They are no step of undo, and are taken back if
 * it fails. An undo or a redo may bring back the text of an earlier home, to be moved again. */
bool model_text_move(model_text *ini, size_t home, bool (*make)(void *context), void *context);
size_t model_text_home(const model_text *ini);

#endif
