/* A scene on a surface of its own, for a file rather than a window. */
#ifndef DRAW_SLIDE_H
#define DRAW_SLIDE_H

#include "draw/scene.h"

enum { SLIDE_WIDTH = 1920, SLIDE_HEIGHT = 1080 };

typedef struct {
    scene *picture;
    pen with;
} slide;

/* The size is in the surface's own units. False if memory runs out; close it either way. */
bool slide_open(slide *opened, cairo_surface_t *surface, int width, int height,
                const throng_sim *sim, const char *title);
void slide_close(slide *opened);

#endif
