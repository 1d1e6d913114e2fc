/* One line of plain text, in any script, elided to fit its box. */
#ifndef DRAW_TEXT_H
#define DRAW_TEXT_H

#include "draw/canvas.h"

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

/* NULL if memory runs out. */
typesetter *typesetter_create(void);
void typesetter_destroy(typesetter *type);

/* Centres the line on the box's height, and returns the width that it took. */
double text_draw(pen with, box area, text_style style, const char *text);
double text_width(pen with, text_font font, const char *text);

#endif
