/* A model file that is being edited. Its text is the only state: an edit replaces the few bytes
 * that it must, so comments, order, spelling and line ends stay. It need not be a valid model. */
#ifndef EDITOR_MANUSCRIPT_H
#define EDITOR_MANUSCRIPT_H

#include "base/array.h"
#include "model/span.h"
#include "throng/model.h"

typedef struct manuscript manuscript;
/* The path of one that has yet to be saved. */
#define UNTITLED_PATH "untitled.ini"

/* A section. It keeps its id through every edit, a renaming and an undone deletion included. */
typedef uint32_t passage_id;
#define NO_PASSAGE ((passage_id)0)
typedef ARRAY_OF(passage_id) passage_list;

typedef struct {
    span key, value; /* as they are spelt, without a comment */
    uint32_t line;
} passage_entry;

/* It and its spans last until the next edit. */
typedef struct {
    passage_id id;
    const throng_section_kind *kind; /* NULL if no kind has that name */
    span header;                     /* with its brackets */
    span kind_name;
    span name;            /* in full, such as lane.booth; the kind's name in [KIND] */
    passage_id container; /* the [template] that it is a part of, or NO_PASSAGE */
    uint32_t line;
    const passage_entry *entries;
    size_t entry_count;
} passage;

/* `kinds` ends with NULL, and must outlive it. NULL, with `error` set, if it is no text at all. */
manuscript *manuscript_create(span text, const throng_section_kind *const *kinds,
                              throng_error *error);
/* With the same ids and path, and nothing to undo. NULL if memory runs out. */
manuscript *manuscript_copy(const manuscript *script);
void manuscript_destroy(manuscript *script);
/* Tells it the path of its file, beside which its data files are. `path` must stay in place. */
void manuscript_set_path(manuscript *script, const char *path);

/* ---- Reading ---- */

span manuscript_text(const manuscript *script);
/* Grows with each edit, undo and redo. */
uint64_t manuscript_revision(const manuscript *script);
/* Those that it was given, and [run], [template] and [subnet]. It ends with NULL. */
const throng_section_kind *const *manuscript_kinds(const manuscript *script);

/* One of those, or NULL. */
const throng_section_kind *manuscript_kind(const manuscript *script, span name);
/* In file order. */
size_t manuscript_count(const manuscript *script);
const passage *manuscript_at(const manuscript *script, size_t index);
/* These three are quick, and give NULL if there is none. Letter case is free. */
const passage *manuscript_passage(const manuscript *script, passage_id id);
const passage *manuscript_find(const manuscript *script, span name);
const passage *manuscript_holding(const manuscript *script, uint32_t line);
/* These three give the first, or NULL; and `section` may be NULL. Letter case is free. */
const passage_entry *passage_entry_alike(const passage *section, span key);
const passage_entry *passage_entry_named(const passage *section, const char *key);
const passage_entry *passage_entry_on(const passage *section, uint32_t line);
/* Without its quotes. It is empty if the key is not given. */
span passage_value(const passage *section, const char *key);
/* Whether its header has only a kind, as [grid] has. */
bool passage_is_bare(const passage *section);
/* Whether it is a [set] section, which has no kind: its keys are NAME.KEY. */
bool passage_is_overrides(const passage *section);
/* Without its template's name. */
span passage_own_name(const passage *section);
/* Counted from 1, and without its end. Past the last it is empty. */
span manuscript_line(const manuscript *script, uint32_t line);

/* ---- Editing. A failure changes nothing, and leaves its cause and cure in manuscript_refusal. */

const char *manuscript_refusal(const manuscript *script);

/* The edits between these two are one step of undo, called `deed`. Pairs may nest. An edit outside
 * any pair is a step of its own. */
void manuscript_begin(manuscript *script, const char *deed);
void manuscript_end(manuscript *script);
/* In place of manuscript_end: takes back the pair's edits, and leaves no trace of them. */
void manuscript_abandon(manuscript *script);
/* Ends the pair if it is `done`, and else abandons it. Returns `done`. */
bool manuscript_conclude(manuscript *script, bool done);

/* A section with the starting keys of its kind, under a free name that is made from `name`, or from
 * its kind if that is NULL. */
passage_id manuscript_add(manuscript *script, const throng_section_kind *kind, const char *name,
                          passage_id container);
/* A NULL or empty value removes the key. Text that a line cannot hold bare is quoted. */
bool manuscript_set(manuscript *script, passage_id id, const char *key, const char *value);

typedef struct {
    passage_id id;
    const char *key, *value;
} manuscript_change;
/* The same for many at once, in a time that grows only with their number and the text's size. */
bool manuscript_set_many(manuscript *script, const manuscript_change *changes, size_t count);

/* For a line that is no key and no header, or a faulty one. NULL removes it. */
bool manuscript_set_line(manuscript *script, uint32_t line, const char *text);
/* Replaces only the lines from the first difference to the last, so other sections keep their ids.
 */
bool manuscript_set_text(manuscript *script, span next, const char *deed);

/* The deed that each would take back or repeat, or NULL if there is none. */
const char *manuscript_undoable(const manuscript *script);
const char *manuscript_redoable(const manuscript *script);
bool manuscript_undo(manuscript *script);
bool manuscript_redo(manuscript *script);

/* A home is the caller's number for a folder, from which the paths in the text start; the first is
 * 0. The edits of `make` suit the text to another. They are no step of undo, and are taken back if
 * it fails. An undo or a redo may bring back the text of an earlier home, to be moved again. */
bool manuscript_move(manuscript *script, size_t home, bool (*make)(void *context), void *context);
size_t manuscript_home(const manuscript *script);

#endif
