/* cairo writes an SVG's letters as outlines. This lays unpainted text over them, so that it can be
 * found, copied and read aloud, while the picture needs no font. */
#ifndef DRAW_SVG_TEXT_H
#define DRAW_SVG_TEXT_H

#include "draw/text.h"

#include <stdio.h>

/* As character data or an attribute's value, in SVG and in HTML alike. */
void svg_text_escape(FILE *file, const char *text);

/* A text_listener, whose context is the FILE that collects the elements. */
void svg_text_add(void *elements, cairo_t *cr, const text_line *line);

/* Writes cairo's document with those elements at its end. */
void svg_text_merge(FILE *file, const char *document, const char *elements);

#endif
