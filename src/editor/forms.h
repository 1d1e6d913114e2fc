/* The state of the tree, the input panel, the matrices and the findings, and what they share. */
#ifndef EDITOR_FORMS_H
#define EDITOR_FORMS_H

#include "editor/key_order.h"
#include "editor/matrix.h"
#include "editor/panes.h"
#include "editor/tree_rows.h"
#include "editor/typing_check.h"
#include "experiment/schema_words.h"

typedef struct {
    text_field query;
    tree_rows shown;
    row_list list;
    bool has_keys;     /* it was the last pane to be clicked */
    size_t anchor;     /* the row from which Shift selects */
    bool seeks_cursor; /* which is to be scrolled into sight */
    uint64_t selections;
} tree_state;

typedef struct {
    scroller pane;
    uint64_t selections, revelations;
    const throng_section_kind *kind; /* of the one that is shown; its header may be retyped */
    ARRAY_OF(const throng_section_kind *) kinds; /* of the selection, each once */
    /* Keys that have come before the folds stay there until the selection changes, so that no row
     * moves away while it is being worked on. */
    key_order order;
    uint64_t ordered_for;        /* a hash of all that can bring a key out of its fold */
    ARRAY_OF(widget_id) toggled; /* the folds that are not as they began */
    field_place pending;         /* a key that has been named, and awaits its value */
} input_state;

typedef struct {
    size_t tab;
    matrix table;
    scroller pane;
    double left;        /* how far it is scrolled sideways */
    size_t row, column; /* the cursor */
    bool seeks_cursor;
    double longest_row, longest_column; /* of the names, as they are drawn */
    uint64_t measured;
} matrix_state;

struct forms {
    field_pool fields;
    typing_check reader;
    char sought[KEY_NAME_SIZE]; /* the key whose row is to take the focus */
    bool seeks_name;
    /* From a press to its release no row changes its height, or the click would miss. */
    bool is_held;
    bool only_points; /* this input is a move or a turn of the wheel */

    tree_state tree;
    input_state inputs;
    matrix_state matrices;
    scroller findings;
};

/* If a new key of that section has just been named, it becomes `pending` and gets the focus. */
void forms_take_named_key(forms *sheets, section_id id, field_place *pending);

/* In place of its backticks. */
phrase with_quotation_marks(const char *text);

/* A round mark for an error, and a triangle for a warning. */
void finding_mark(ui *face, point at, finding_severity severity);
/* In the terms of the window, where the loader speaks of lines. */
phrase finding_cure(const finding *found);
/* Its cause and its cure, in lines that it cuts from the column. */
void finding_paragraphs(ui *face, box *column, const finding *found);

/* ---- Parts of the input panel, which cut their rows from the column ---- */

/* `section` is NULL for a [run] that the file leaves out, and `kind` for an unknown one. */
void input_head_run(ui *face, box *column, workbench *bench, const text_section *section,
                    const throng_section_kind *kind);

/* A field for the name of a new member of a family; with NULL, for that of any new key. */
void new_key_row_run(ui *face, box *column, workbench *bench, key_row row,
                     const throng_key_def *family);

#endif
