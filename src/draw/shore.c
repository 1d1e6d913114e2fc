/* The coast is where the cells of land, interpolated between their centres, come to a half. So it
 * rounds off steps, and never covers the centre of a cell of water. */
#include "draw/shore.h"

#include "base/compare.h"

#include <math.h>

enum { ALL_LAND = UINT8_MAX, COLOUR_COAST = 0xc2b088 };
/* The opacity of land that lies behind or under water, if it fills the line of sight. */
static const double shallows = 0.42;
static const double coast_pixels = 1.6;

/* The two cells between whose centres a pixel lies. */
typedef struct {
    size_t before, after;
    double share; /* of the second */
} straddle;

static straddle straddle_at(int pixel, double origin, double cell, int32_t cells, bool smooth)
{
    const double at = clamp(origin + (pixel + 0.5) / cell - 0.5, 0, cells - 1);
    const double before = floor(at);
    /* A sharp edge is still as wide as the coast's line. */
    const double share = smooth ? at - before : 0.5 + (at - before - 0.5) * cell / 6;
    return (straddle){(size_t)before, (size_t)fmin(before + 1, cells - 1), clamp(share, 0, 1)};
}

static uint32_t premultiplied(rgb colour, double opacity)
{
    return (uint32_t)lround(255 * opacity) << 24 | rgb_mix(0, colour, opacity);
}

static double within_one(double value)
{
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

/* Of the four cells around a pixel, from the upper left. */
static uint32_t blend(const uint8_t land[4], point share, point steepness)
{
    const double weights[4] = {(1 - share.x) * (1 - share.y), share.x * (1 - share.y),
                               (1 - share.x) * share.y, share.x * share.y};
    double dry[4], height = 0, behind = 0;
    for (int i = 0; i < 4; i++) {
        dry[i] = land[i] == ALL_LAND;
        height += weights[i] * dry[i];
        behind += weights[i] * land[i];
    }
    const point slope = {
        ((dry[1] - dry[0]) * (1 - share.y) + (dry[3] - dry[2]) * share.y) * steepness.x,
        ((dry[2] - dry[0]) * (1 - share.x) + (dry[3] - dry[1]) * share.x) * steepness.y};
    const double inland = (height - 0.5) / (hypot(slope.x, slope.y) + 1e-9); /* in pixels */
    const double cover = within_one(inland + 0.5), wash = shallows * behind / ALL_LAND;
    const double rim = cover * within_one(coast_pixels + 0.5 - inland);
    return premultiplied(rgb_mix(THRONG_LAND_COLOUR, COLOUR_COAST, rim),
                         cover + (1 - cover) * wash);
}

static void render(cairo_surface_t *image, const throng_keyframe *frame, shore_camera camera)
{
    const int width = cairo_image_surface_get_width(image);
    const int height = cairo_image_surface_get_height(image);
    const point steepness = {camera.smooth ? fmin(1 / camera.cell.x, 0.5) : 1.0 / 6,
                             camera.smooth ? fmin(1 / camera.cell.y, 0.5) : 1.0 / 6};
    uint32_t even[ALL_LAND + 1];
    for (int land = 0; land <= ALL_LAND; land++)
        even[land] =
            premultiplied(THRONG_LAND_COLOUR, land == ALL_LAND ? 1 : shallows * land / ALL_LAND);

    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(image);
    for (int x = 0; x < width; x++) {
        const straddle across =
            straddle_at(x, camera.origin.x, camera.cell.x, frame->columns, camera.smooth);
        for (int y = 0; y < height; y++) {
            const straddle down =
                straddle_at(y, camera.origin.y, camera.cell.y, frame->rows, camera.smooth);
            const uint8_t *upper = frame->land + down.before * (size_t)frame->columns;
            const uint8_t *lower = frame->land + down.after * (size_t)frame->columns;
            const uint8_t land[4] = {upper[across.before], upper[across.after],
                                     lower[across.before], lower[across.after]};
            const bool alike = land[0] == land[1] && land[1] == land[2] && land[2] == land[3];
            pixels[(size_t)y * (size_t)width + (size_t)x] =
                alike ? even[land[0]] : blend(land, (point){across.share, down.share}, steepness);
        }
    }
    cairo_surface_mark_dirty(image);
}

static bool is_current(const shore *kept, cairo_surface_t *target, const throng_keyframe *frame,
                       shore_camera camera)
{
    return kept->image &&
           cairo_image_surface_get_width(kept->image) == cairo_image_surface_get_width(target) &&
           cairo_image_surface_get_height(kept->image) == cairo_image_surface_get_height(target) &&
           point_distance(kept->camera.origin, camera.origin) < 1e-9 &&
           point_distance(kept->camera.cell, camera.cell) < 1e-9 &&
           kept->camera.smooth == camera.smooth && kept->viewpoint.side == frame->viewpoint.side &&
           kept->viewpoint.slice == frame->viewpoint.slice;
}

bool shore_paint(shore *kept, cairo_surface_t *target, const throng_keyframe *frame,
                 shore_camera camera)
{
    if (!frame->land)
        return true;
    if (!is_current(kept, target, frame, camera)) {
        shore_release(kept);
        *kept = (shore){cairo_image_surface_create(CAIRO_FORMAT_ARGB32,
                                                   cairo_image_surface_get_width(target),
                                                   cairo_image_surface_get_height(target)),
                        camera, frame->viewpoint};
        if (cairo_surface_status(kept->image) == CAIRO_STATUS_SUCCESS)
            render(kept->image, frame, camera);
    }
    cairo_t *cr = cairo_create(target);
    cairo_set_source_surface(cr, kept->image, 0, 0);
    cairo_paint(cr);
    const bool painted = cairo_status(cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cr);
    return painted;
}

void shore_release(shore *kept)
{
    cairo_surface_destroy(kept->image);
    kept->image = NULL;
}
