/* The panes of the builder. Each is a panel of widgets.h: it is run once for each input, and again
 * to draw. Its state is made anew for each file that is opened; NULL means that memory ran out. */
#ifndef EDITOR_PANES_H
#define EDITOR_PANES_H

#include "editor/workbench.h"
#include "screen/widgets.h"

/* ---- The board, on which symbols are placed and linked, and its palette ---- */

typedef struct board board;
board *board_create(void);
void board_destroy(board *drawing);
void board_pane(ui *face, box area, workbench *bench, board *drawing);
/* Call it for each frame. Pans while a drag is held at the edge, and returns whether one is. */
bool board_scroll_at_edge(board *drawing, point pointer, double now);
/* Whether a name or a label's words are being typed, and what entering them does. */
bool board_has_typing(const board *drawing);
bool board_write_typing(const board *drawing, model_text *ini);
void palette_pane(ui *face, box area, workbench *bench, board *drawing);
/* Over the whole window: what is being dragged from the palette. */
void board_draw_carried(ui *face, box window, const board *drawing);

/* ---- The tree of objects, the input panel, the matrices and the list of findings ---- */

typedef struct forms forms;
forms *forms_create(void);
void forms_destroy(forms *sheets);
void tree_pane(ui *face, box area, workbench *bench, forms *sheets);
void input_pane(ui *face, box area, workbench *bench, forms *sheets);
void matrix_pane(ui *face, box area, workbench *bench, forms *sheets);
void findings_pane(ui *face, box area, workbench *bench, forms *sheets);
/* For an input, before any pane. */
void forms_begin_input(ui *face, workbench *bench, forms *sheets);

/* Writes what has been typed into any field, and not yet entered, to the model text. Call it before
 * a save, a run, an undo or a question about unsaved work. */
void forms_commit(workbench *bench, forms *sheets);
/* Whether there is any such text; and the same for a copy, which leaves the fields as they are. */
bool forms_have_typing(const forms *sheets);
void forms_write_typing(const forms *sheets, model_text *copy);

rgb finding_colour(finding_severity severity);
/* Whether the findings list any text that was typed and refused. */
bool forms_hold_refusals(const workbench *bench);
/* Has the input panel give the focus to the name of what is selected. */
void forms_seek_name(forms *sheets);

typedef struct {
    section_id id; /* NO_SECTION: the section of `kind`, which is added when a value is set */
    const throng_section_kind *kind;
    const char *key;    /* in full, such as route.north */
    const char *label;  /* NULL shows the key */
    bool for_selection; /* it edits all that are selected, of which `id` is one */
    bool omits_help;    /* since a neighbour shows the same */
} key_row;

/* Shows and edits one key of one section, in rows that it cuts from the column: its label, field,
 * unit, default, help and finding. It needs the workbench's `sheets`. What is entered reaches the
 * model text in the next pass. */
void key_row_run(ui *face, box *column, workbench *bench, key_row row);

/* ---- The grid, with its brushes and parameter windows ---- */

typedef struct grid_editor grid_editor;
grid_editor *grid_editor_create(void);
void grid_editor_destroy(grid_editor *editor);
void grid_editor_pane(ui *face, box area, workbench *bench, grid_editor *editor);

#endif
