/* One line of plain text, in any script, elided to fit its box. */
#ifndef DRAW_TEXT_H
#define DRAW_TEXT_H

#include "draw/canvas.h"

#include <stddef.h>

/* Fonts and their caches, for one thread at a time. */
typedef struct typesetter typesetter;

typedef enum {
    FONT_TINY,
    FONT_SMALL,
    FONT_BODY,
    FONT_STRONG,
    FONT_FIGURE,
    FONT_TITLE,
    FONT_COUNT
} text_font;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } text_align;

typedef struct {
    text_font font;
    rgb colour;
    text_align align;
} text_style;

/* What a panel draws with. */
typedef struct {
    cairo_t *cr;
    typesetter *type;
} pen;

/* Draws on a layer in the coordinates of the drawing that it will be pasted into. */
pen pen_on(cairo_surface_t *layer, pen with, cairo_rectangle_int_t pixels);
/* Ends that. False if its drawing failed. */
bool pen_put_down(pen with);

/* NULL if memory runs out. */
typesetter *typesetter_create(void);
void typesetter_destroy(typesetter *type);
/* From now on nothing is fitted to pixels. */
void typesetter_suit_print(typesetter *type);

/* A line as it is drawn, from the origin of user space. The text is valid UTF-8, and elided. */
typedef struct {
    const char *text;
    double size, width;
} text_line;

typedef void text_listener(void *context, cairo_t *cr, const text_line *line);
/* Tells of each line that is drawn from now on. */
void typesetter_listen(typesetter *type, text_listener *listener, void *context);

/* Centres the line on the box's height, and returns the width that it took. */
double text_draw(pen with, box area, text_style style, const char *text);
double text_width(pen with, text_font font, const char *text);

typedef struct {
    char text[512];
} wrapped_line;

/* Takes from `*rest` as many whole words as fit one line, or else one. */
wrapped_line text_wrap(pen with, text_font font, double width, const char **rest);
/* Where a caret stands before the byte at `offset`, from the left end of the line. */
double text_caret(pen with, text_font font, const char *text, size_t offset);
/* Fills the ground of the bytes between two offsets, for a line that starts at the box's left.
 * Where directions are mixed it is in several pieces. */
void text_highlight(pen with, box area, text_style style, const char *text, size_t from, size_t to);

#endif
