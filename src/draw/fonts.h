/* The system's sans-serif font, and those that stand in for it where it lacks a character. */
#ifndef DRAW_FONTS_H
#define DRAW_FONTS_H

#include <cairo.h>
#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <stdbool.h>

/* One font, as the shaper and as cairo know it. The shaper's lengths are in `em` to the em. */
typedef struct {
    hb_font_t *shaper;
    cairo_font_face_t *drawn;
    double em;
} typeface;

typedef struct {
    FcPattern *wanted;
    FcFontSet *candidates; /* best first */
    typeface *faces;       /* for each of them; opened when first used */
} font_family;

/* False if memory runs out. Release it either way. */
bool font_family_find(font_family *family, bool bold);
void font_family_release(font_family *family);

/* The best face that has a character, or else the best of all. NULL if none can be opened. */
const typeface *font_family_face(font_family *family, uint32_t character);

#endif
