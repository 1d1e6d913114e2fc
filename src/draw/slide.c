/* Scales the scene's design to a surface, and lets it spread along the longer side. */
#include "draw/slide.h"

#include <math.h>

bool slide_open(slide *opened, cairo_surface_t *surface, int width, int height,
                const throng_sim *sim, const char *title)
{
    *opened = (slide){scene_create(sim, title), {cairo_create(surface), typesetter_create()}};
    if (!opened->picture || !opened->with.type ||
        cairo_status(opened->with.cr) != CAIRO_STATUS_SUCCESS)
        return false;
    const double scale = fmin((double)width / SCENE_WIDTH, (double)height / SCENE_HEIGHT);
    cairo_scale(opened->with.cr, scale, scale);
    scene_arrange(opened->picture, opened->with, (box){0, 0, width / scale, height / scale});
    return true;
}

void slide_close(slide *opened)
{
    cairo_destroy(opened->with.cr);
    typesetter_destroy(opened->with.type);
    scene_destroy(opened->picture);
}
