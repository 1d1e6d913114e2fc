/* One line of UTF-8 with a caret and a selection. It knows nothing of drawing. */
#ifndef SCREEN_LINE_EDITOR_H
#define SCREEN_LINE_EDITOR_H

#include "model/span.h"
#include "screen/input.h"

#include <stddef.h>

/* Start with it zeroed. Invariant: the text is valid, and both offsets are between characters as a
 * reader counts them. The selection lies between the two. */
typedef struct {
    /* One that grows takes text of any length, is read only through editor_text, and is released.
     * Any other refuses what does not fit. */
    bool grows;
    char text[INPUT_TEXT_SIZE];
    char *long_text;
    size_t caret, anchor;
    uint64_t edits;  /* grows whenever the text changes */
    bool overflowed; /* the latest insertion was refused */
} line_editor;

const char *editor_text(const line_editor *line);
/* Leaves it empty. */
void editor_release(line_editor *line);

void editor_set(line_editor *line, const char *text);
void editor_select_all(line_editor *line);
void editor_select_word(line_editor *line, size_t at);
/* The offset after the character at `at`, with its accents; the length, at the end. */
size_t editor_next(const line_editor *line, size_t at);
span editor_selection(const line_editor *line);

/* In place of the selection, whole or not at all. What is not UTF-8 is left out, and line ends and
 * tabs within it become spaces. */
void editor_insert(line_editor *line, const char *text);
/* Moves, selects or deletes. False if it is no key for that. */
bool editor_obey(line_editor *line, const input *key);

#endif
