/* How sections name each other, as the schema has it, and the edits that must keep that true. Each
 * edit is one step of undo, and fails as those of model_text.h do. */
#ifndef EDITOR_REFERENCES_H
#define EDITOR_REFERENCES_H

#include "base/array.h"
#include "editor/model_text.h"

typedef enum {
    TIE_FLOW,      /* items or a fluid go from one to the other */
    TIE_SIGNAL,    /* a formula of the second reads the first */
    TIE_MEMBERSHIP /* the first serves, belongs to or uses the second */
} tie_type;

typedef struct {
    tie_type type;
    section_id from, to;
    section_id written_in; /* one of the two */
    span key;              /* of that one */
    span share;            /* the number that goes with it in a list; may be empty */
} tie;

typedef ARRAY_OF(tie) tie_list;

/* Replaces `into` with all ties of the model text, which last until its next edit. */
bool ties_collect(const model_text *ini, tie_list *into);

/* What a drag from one symbol to another could mean, the likeliest first. */
typedef struct {
    tie_type type;
    section_id from, to, written_in;
    const throng_key_def *key;
    /* Of a subnet: its parameter that leads to that key of a part. It lasts until the next edit. */
    span parameter;
} tie_offer;
enum { MAX_TIE_OFFERS = 8 };
size_t ties_offer(const model_text *ini, section_id from, section_id to,
                  tie_offer offers[MAX_TIE_OFFERS]);
/* Whether the entry, which may be NULL, has a tie of that type with the other section. */
bool entry_names(const model_text *ini, const text_section *section, const text_entry *entry,
                 section_id wanted, tie_type type);
/* Both keep a list's shares adding up. */
bool tie_make(model_text *ini, const tie_offer *offer);
bool tie_cut(model_text *ini, const tie *unwanted);

/* Every reference follows, in lists, formulas, keys such as route.NAME, and a template's parts. */
bool text_section_rename(model_text *ini, section_id id, const char *name);
/* Lists and plain references lose them. Formulas stay, for the user to mend. */
bool sections_delete(model_text *ini, const section_id *ids, size_t count);

/* A flag for each id, set for these and for the parts of those that are templates. The caller frees
 * it. NULL if memory runs out. */
bool *sections_mark(const model_text *ini, const section_id *ids, size_t count);
/* Their text, with their comments, for the caller to free. NULL if memory runs out. */
char *sections_copy(const model_text *ini, const section_id *ids, size_t count);
/* Adds the sections in any model text, under free names, with the references among them following
 * and their points on the plan shifted. `pasted` is replaced with their ids. */
bool sections_paste(model_text *ini, span text, section_id container, throng_point shift,
                    section_ids *pasted);

/* Makes them the parts of a new template, and returns the subnet that takes their place, at a point
 * on the plan. All links stay. */
section_id sections_group(model_text *ini, const section_id *ids, size_t count, throng_point at);

#endif
