/* Pictures of the window, which are brought up to date zone by zone. */
#include "screen/frame.h"

#include <stdlib.h>
#include <string.h>

int zones_to_copy(const zone_map *old, const zone_map *latest, cairo_rectangle_int_t areas[ZONES])
{
    int count = 0;
    for (zone each = ZONE_PAGE; each < ZONES; each++) {
        if (old->versions[each] == latest->versions[each] || latest->pixels[each].width <= 0)
            continue;
        areas[count++] = latest->pixels[each];
        if (each == ZONE_PAGE)
            break;
    }
    return count;
}

void zones_note(zone_map *zones, zone which, cairo_rectangle_int_t drawn)
{
    zones->pixels[which] = drawn;
    zones->versions[which]++;
}

cairo_rectangle_int_t image_extent(cairo_surface_t *image)
{
    return (cairo_rectangle_int_t){0, 0, cairo_image_surface_get_width(image),
                                   cairo_image_surface_get_height(image)};
}

bool image_has_size(cairo_surface_t *image, int width, int height)
{
    return image && image_extent(image).width == width && image_extent(image).height == height;
}

bool image_renew(cairo_surface_t **image, cairo_t **cr, int width, int height, double scale)
{
    cairo_destroy(*cr);
    cairo_surface_destroy(*image);
    *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    *cr = cairo_create(*image);
    cairo_scale(*cr, scale, scale);
    return cairo_status(*cr) == CAIRO_STATUS_SUCCESS;
}

bool image_copy_zones(cairo_surface_t *into, int top, const zone_map *old, const frame *latest)
{
    cairo_rectangle_int_t areas[ZONES];
    const int count = zones_to_copy(old, &latest->zones, areas);
    cairo_t *cr = cairo_create(into);
    cairo_translate(cr, 0, top);
    cairo_set_source_surface(cr, latest->image, 0, 0);
    for (int i = 0; i < count; i++) {
        cairo_rectangle(cr, areas[i].x, areas[i].y, areas[i].width, areas[i].height);
        cairo_fill(cr);
    }
    const bool drawn = cairo_status(cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cr);
    cairo_surface_flush(into);
    return drawn;
}

bool frame_follow(frame *copy, const frame *latest)
{
    char *clipboard = copy->clipboard;
    if (copy->copies != latest->copies) {
        free(clipboard);
        clipboard = strdup(latest->clipboard ? latest->clipboard : "");
    }
    const cairo_rectangle_int_t size = image_extent(latest->image);
    if (!image_has_size(copy->image, size.width, size.height)) {
        cairo_surface_destroy(copy->image);
        *copy = (frame){
            .image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.width, size.height)};
    }
    cairo_surface_t *own = copy->image;
    const bool drawn = image_copy_zones(own, 0, &copy->zones, latest);
    *copy = *latest;
    copy->image = own;
    copy->clipboard = clipboard;
    return drawn && (clipboard || latest->copies == 0);
}
