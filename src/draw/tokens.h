/* The shapes of items: as paths, and as small images that are quick to stamp in thousands. */
#ifndef DRAW_TOKENS_H
#define DRAW_TOKENS_H

#include "draw/canvas.h"

typedef enum {
    TOKEN_DISC,
    TOKEN_SQUARE,
    TOKEN_DIAMOND,
    TOKEN_TRIANGLE,
    TOKEN_PARCEL, /* a pack */
    TOKEN_SHAPES
} token_shape;

typedef struct {
    token_shape shape;
    rgb colour;
} token;

void token_draw(cairo_t *cr, token look, point centre, double radius, double opacity);

enum { TOKEN_SIZES = 32 };

/* Start with it zeroed. Between token_press_begin and token_press_end, draw nothing else. */
typedef struct {
    cairo_surface_t *sheets[TOKEN_SHAPES][TOKEN_SIZES]; /* by half pixels of radius */
    cairo_t *cr;
    uint32_t *pixels; /* NULL unless the target is an image */
    int stride;
    cairo_rectangle_int_t clip;
    cairo_matrix_t to_pixels;
} token_press;

void token_press_begin(token_press *press, cairo_t *cr);
void token_stamp(token_press *press, token look, point centre, double radius, double opacity);
void token_press_end(token_press *press);
void token_press_release(token_press *press);

#endif
