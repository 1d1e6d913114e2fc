/* Turns SDL's events into inputs, on the main thread. */
#ifndef SCREEN_INPUT_READER_H
#define SCREEN_INPUT_READER_H

#include "screen/input.h"

union SDL_Event;

typedef struct {
    double pixels_in_point;
    point pointer;
    bool repeating; /* the latest key, which any text comes from */
} input_reader;

/* INPUT_NONE for an event that means nothing here. See input_release. */
input input_read(input_reader *reader, const union SDL_Event *event);
/* As Ctrl+V gives it. */
input input_read_clipboard(void);

#endif
