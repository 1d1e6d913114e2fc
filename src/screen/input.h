/* What the user does, in terms that need no SDL. */
#ifndef SCREEN_INPUT_H
#define SCREEN_INPUT_H

#include "draw/canvas.h"

typedef enum {
    INPUT_NONE,
    INPUT_MOVE,
    INPUT_LEAVE, /* the pointer has left the window */
    INPUT_PRESS,
    INPUT_RELEASE,
    INPUT_WHEEL,
    INPUT_KEY,  /* one that types nothing, or a letter with Ctrl */
    INPUT_TEXT, /* typed, as the keyboard's layout has it */
    INPUT_PASTE
} input_type;

/* Beyond Unicode, so that a key and a character can be told apart. */
enum {
    KEY_LEFT = 0x110000,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_BACKSPACE,
    KEY_DELETE,
    KEY_TAB,
    KEY_ENTER,
    KEY_ESCAPE,
    KEY_HELP
};

enum { INPUT_TEXT_SIZE = 256 };

typedef struct {
    input_type type;
    point at;     /* the window gives pixels, and widgets take units of drawing */
    int clicks;   /* of a press: 2 for a double click */
    double turns; /* of the wheel, away from the user */
    int32_t key;
    bool shift, control, repeated;
    char text[INPUT_TEXT_SIZE];
} input;

#endif
