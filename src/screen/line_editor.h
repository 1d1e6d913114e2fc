/* One line of UTF-8 with a caret and a selection. It knows nothing of drawing. */
#ifndef SCREEN_LINE_EDITOR_H
#define SCREEN_LINE_EDITOR_H

#include "screen/input.h"

#include <stddef.h>

/* Start with it zeroed. Invariant: the text is valid, and both offsets are between characters as a
 * reader counts them. The selection lies between the two. */
typedef struct {
    char text[INPUT_TEXT_SIZE];
    size_t caret, anchor;
} line_editor;

void editor_set(line_editor *line, const char *text);
void editor_select_all(line_editor *line);
void editor_select_word(line_editor *line, size_t at);
/* The offset after the character at `at`, with its accents; the length, at the end. */
size_t editor_next(const line_editor *line, size_t at);
/* False, and `into` is untouched, if nothing is selected. */
bool editor_copy(const line_editor *line, char into[INPUT_TEXT_SIZE]);

/* In place of the selection. What does not fit or is not UTF-8 is left out, and line ends and tabs
 * within it become spaces. */
void editor_insert(line_editor *line, const char *text);
/* Moves, selects or deletes. False if it is no key for that. */
bool editor_obey(line_editor *line, const input *key);

#endif
