/* What the panes of the builder share: the model text, the selection and the verdict. It belongs to
 * the thread that draws. */
#ifndef EDITOR_WORKBENCH_H
#define EDITOR_WORKBENCH_H

#include "editor/references.h"
#include "editor/verifier.h"

enum { NOTICE_SIZE = 400, REVEALED_KEY_SIZE = 80 };

typedef struct {
    model_text *ini;
    struct forms *sheets; /* see panes.h */
    const char *path;     /* NULL until it has been saved */
    const verdict *found; /* it may be a few edits behind */

    section_ids selection; /* the last is the one that the input panel shows */
    uint64_t selections;   /* grows whenever that changes */
    section_id inside;     /* the template whose parts are on the board, or NO_SECTION */

    /* Grows when the selection should be brought into sight, and that key of it be focused. */
    uint64_t revelations;
    char revealed_key[REVEALED_KEY_SIZE];

    char notice[NOTICE_SIZE]; /* for the status line, about the latest thing that was asked for */
    bool notice_is_refusal;

    /* From any thread, until the panes are destroyed: has them all drawn again. */
    void (*wake)(void *context);
    void *wake_context;
} workbench;

bool workbench_is_selected(const workbench *bench, section_id id);
/* The one that the input panel shows, or NULL. */
const text_section *workbench_current(const workbench *bench);
/* In place of the selection. */
void workbench_select(workbench *bench, const section_id *ids, size_t count);
void workbench_toggle(workbench *bench, section_id id);
/* Selects it, opens its template if it has one, and asks for a revelation. `key` may be NULL. */
void workbench_reveal(workbench *bench, section_id id, const char *key);
/* After an undo or a deletion: drops what is gone from the selection. */
void workbench_tidy(workbench *bench);

/* As text_section_rename, but spaces around the name are dropped, and those within it become _. */
bool text_section_rename_as_typed(model_text *ini, section_id id, const char *typed);

void workbench_say(workbench *bench, const char *format, ...) THRONG_PRINTF(2, 3);
/* Returns `done`, the result of an edit. If that failed, the model text's refusal is the notice. */
bool workbench_report(workbench *bench, bool done);

#endif
