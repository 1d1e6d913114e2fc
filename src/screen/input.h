/* What the user does, in terms that need no SDL. */
#ifndef SCREEN_INPUT_H
#define SCREEN_INPUT_H

#include "draw/canvas.h"

/* Those from MOVE to WHEEL are the pointer's. */
typedef enum {
    INPUT_NONE,
    INPUT_MOVE,
    INPUT_LEAVE, /* the pointer has left the window */
    INPUT_PRESS, /* of the left button */
    INPUT_RELEASE,
    INPUT_RIGHT_PRESS,
    INPUT_RIGHT_RELEASE,
    INPUT_MIDDLE_PRESS,
    INPUT_MIDDLE_RELEASE,
    INPUT_WHEEL,
    INPUT_KEY,  /* one that types nothing, or a letter, a digit, + or - with Ctrl */
    INPUT_TEXT, /* typed, as the keyboard's layout has it */
    INPUT_PASTE,
    INPUT_COMPOSE, /* what an input method has so far, which is not yet typed */
    INPUT_DROP     /* the path of a file */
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
    KEY_HELP, /* F1 */
    KEY_F2,
    KEY_F3,
    KEY_F4,
    KEY_F5,
    KEY_F6,
    KEY_F7,
    KEY_F8,
    KEY_F9,
    KEY_F10,
    KEY_F11,
    KEY_F12
};

enum { INPUT_TEXT_SIZE = 256 };

typedef struct {
    input_type type;
    point at;        /* the window gives pixels, and widgets take units of drawing */
    int clicks;      /* of a press: 2 for a double click */
    double turns;    /* of the wheel, away from the user */
    double sideways; /* the same, to the right */
    int32_t key;
    bool shift, control, alt, repeated;
    /* Read these through input_text. Copies share the second, which holds what the first cannot. */
    char text[INPUT_TEXT_SIZE];
    char *long_text;
} input;

/* INPUT_NONE if memory runs out. Whoever obeys it releases it afterwards. */
input input_with_text(input_type type, const char *text);
const char *input_text(const input *event);
void input_release(input *event);

#endif
