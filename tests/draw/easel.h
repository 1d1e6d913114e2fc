/* An image to draw on, and to read back. */
#ifndef DRAW_EASEL_H
#define DRAW_EASEL_H

#include "draw/text.h"
#include "support/testing.h"

/* Black to begin with. */
static inline pen easel_open(int width, int height)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    const pen with = {cairo_create(image), typesetter_create()};
    cairo_surface_destroy(image);
    assert_non_null(with.type);
    return with;
}

static inline void easel_close(pen with)
{
    assert_int_equal(cairo_status(with.cr), CAIRO_STATUS_SUCCESS);
    cairo_destroy(with.cr);
    typesetter_destroy(with.type);
}

static inline rgb pixel_of(cairo_surface_t *image, point at)
{
    const rgb *pixels = (const rgb *)cairo_image_surface_get_data(image);
    return pixels[(int)at.y * cairo_image_surface_get_width(image) + (int)at.x] & 0xffffff;
}

static inline int pixels_in(cairo_surface_t *image, box area, rgb colour)
{
    int count = 0;
    for (int y = 0; y < (int)area.height; y++)
        for (int x = 0; x < (int)area.width; x++)
            count += pixel_of(image, (point){area.x + x, area.y + y}) == colour;
    return count;
}

static inline int pixels_that_differ(cairo_surface_t *a, cairo_surface_t *b)
{
    int count = 0;
    for (int y = 0; y < cairo_image_surface_get_height(a); y++)
        for (int x = 0; x < cairo_image_surface_get_width(a); x++)
            count += pixel_of(a, (point){x, y}) != pixel_of(b, (point){x, y});
    return count;
}

#endif
