/* The file as it will be saved, line by line, each of which can be typed over. */
#ifndef EDITOR_TEXT_PANE_H
#define EDITOR_TEXT_PANE_H

#include "editor/workbench.h"
#include "screen/widgets.h"

/* Start with it zeroed. */
typedef struct {
    scroller pane;
    uint32_t line_count, typed_in; /* the second is a line, or 0 */
    uint64_t counted, followed;    /* a revision plus 1, and a count of selections */
    text_field field;
} text_view;

void text_pane(ui *face, box area, workbench *bench, text_view *view);
/* Whether a line is being typed in, and what leaving it does. */
bool text_view_has_typing(const text_view *view);
bool text_view_write_typing(const text_view *view, model_text *ini);
void text_view_release(text_view *view);

#endif
