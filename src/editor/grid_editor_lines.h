/* Writes a stroke into the lines of a painting. */
#ifndef EDITOR_GRID_EDITOR_LINES_H
#define EDITOR_GRID_EDITOR_LINES_H

#include "editor/grid_editor_stroke.h"
#include "editor/workbench.h"
#include "model/patches.h"

typedef struct {
    section_id id;
    const throng_key_def *family;
    int32_t layer; /* or THRONG_NO_LAYER, for all */
    double amount; /* NAN erases */
    /* Where erasing must write a 0, as other keys give some there; may be NULL. */
    const throng_rectangle *undercoat;
} paint_order;

/* Only lines with a row that changes are written anew. A failure leaves a notice. */
bool paint_order_apply(workbench *bench, paint_order paint, const stroke *drawn);

/* The family of keys that paints a kind; NULL if it has none, or is NULL. */
const throng_key_def *painting_key_of(const throng_section_kind *kind);
/* Whether it goes with a grid, by its heading in the palette or by its being painted. */
bool kind_is_on_grid(const throng_section_kind *kind);
/* Whether a key, as a file spells it, is a line of that painting. */
bool is_painted_line(const throng_key_def *family, span key);

#endif
