/* What is laid over the whole window and takes all input: its frame, and a question. */
#ifndef EDITOR_DIALOG_H
#define EDITOR_DIALOG_H

#include "screen/widgets.h"
#include "throng/base.h"

/* Dims the window, and returns the room under the title. */
box dialog_frame(ui *face, box window, point size, const char *title);
/* At the right end of a row, from which it is cut. Its key is one of input.h, or a small letter. */
bool dialog_button(ui *face, box *row, button def, int32_t key);

enum { DIALOG_BUTTON_HEIGHT = 40, MAX_ANSWERS = 3, NO_ANSWER = -1 };

typedef struct {
    const char *label, *keycap;
    int32_t key;
} answer;

typedef struct {
    char title[256], text[2 * THRONG_MESSAGE_SIZE];
    const answer *answers; /* MAX_ANSWERS, of which the last may have no label */
} question;

/* The index of the answer that this input gave, or NO_ANSWER. */
int question_run(ui *face, box window, const question *asked);

/* The height that ui_paragraph takes for it. */
double paragraph_height(ui *face, double width, const char *text);
/* A message as a sentence or two, without the program's name or the cure's indentation. */
void message_in_prose(char *into, size_t size, const char *message);

#endif
