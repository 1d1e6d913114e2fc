/* A bound field is a text field that is bound to one place in the model text. It keeps that place
 * whatever is selected later, so what was typed into it can land nowhere else. */
#ifndef EDITOR_BOUND_FIELD_H
#define EDITOR_BOUND_FIELD_H

#include "editor/value_plot.h"
#include "editor/workbench.h"
#include "screen/widgets.h"

typedef enum {
    BOUND_VALUE,
    BOUND_NAME,
    BOUND_SHARE,  /* of one stop, in a key's list */
    BOUND_LINE,   /* a whole line of the file */
    BOUND_NEW_KEY /* what follows `key` in the name of a key that has no value yet */
} field_purpose;

enum { KEY_NAME_SIZE = 128, STOP_NAME_SIZE = 512 };

typedef struct {
    field_purpose purpose;
    section_id id; /* NO_SECTION: the section of `kind`, which is added with its first value */
    const throng_section_kind *kind;
    bool for_selection; /* it stands for all that are selected */
    char key[KEY_NAME_SIZE];
    char stop[STOP_NAME_SIZE];
    uint32_t line;
} field_place;

typedef struct {
    field_place place;
    char name[24]; /* as a widget */
    text_field field;
    box area;

    /* What the model text had at that revision. */
    uint64_t revision;
    char *filled;
    bool is_given, is_mixed;

    bool is_dirty; /* it has text that the model text has yet to get */
    bool is_due;   /* and that is not to wait until it loses the focus */
    section_ids targets;
    char refusal[NOTICE_SIZE]; /* why the model text would not take it */

    double notes_height; /* of what is shown under it */
    value_plot shape;
    uint64_t hash, seen;
} bound_field;

/* Start with it zeroed. */
typedef struct {
    ARRAY_OF(bound_field *) all;
    uint64_t pass;
    /* The key that was last named in a BOUND_NEW_KEY, until a pane takes it up. */
    field_place named;
} field_pool;

void bound_fields_release(field_pool *pool);
/* At the start of an input's pass: writes those that are due or have lost the focus, and drops
 * those that are no longer shown. No other pass edits the model text, so its sections last through
 * it. */
void bound_fields_settle(field_pool *pool, workbench *bench, const ui *face);
void bound_fields_commit(field_pool *pool, workbench *bench);

/* Whether its text was refused, and is kept, in sight or not, until the user mends or drops it. */
bool bound_field_awaits_mending(const bound_field *bound, const model_text *ini);

/* The section that a place is in, or NULL. */
const text_section *bound_field_section(const model_text *ini, const field_place *place);
/* Finds or makes it, with the model text's present text. NULL if memory runs out. */
bound_field *bound_field_at(field_pool *pool, const workbench *bench, const field_place *place);

/* `def.name` is not needed. */
field_news bound_field_run(ui *face, box area, const workbench *bench, bound_field *bound,
                           button def);
/* After a change to its field's text. */
void bound_field_note_edit(const workbench *bench, bound_field *bound);
/* Gives it back the model text's text. */
void bound_field_revert(const workbench *bench, bound_field *bound);
/* As if that were typed and entered. */
void bound_field_enter(const workbench *bench, bound_field *bound, const char *text);
/* Writes its text to these sections, of this model text or of a copy. */
bool bound_field_write(const bound_field *bound, model_text *ini, const section_id *ids,
                       size_t count);
/* The same for all that it stands for. */
bool bound_field_write_all(const bound_field *bound, model_text *ini);

#endif
