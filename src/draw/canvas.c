/* Box arithmetic and small cairo idioms. */
#include "draw/canvas.h"

#include <math.h>

double point_distance(point a, point b)
{
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

point point_between(point from, point to, double share)
{
    return (point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

box box_cut_top(box *whole, double height, double gap)
{
    const box strip = {whole->x, whole->y, whole->width, fmin(height, whole->height)};
    const double taken = fmin(height + gap, whole->height);
    whole->y += taken;
    whole->height -= taken;
    return strip;
}

box box_cut_bottom(box *whole, double height, double gap)
{
    const double kept = fmin(height, whole->height);
    const box strip = {whole->x, whole->y + whole->height - kept, whole->width, kept};
    whole->height -= fmin(height + gap, whole->height);
    return strip;
}

box box_cut_left(box *whole, double width, double gap)
{
    const box strip = {whole->x, whole->y, fmin(width, whole->width), whole->height};
    const double taken = fmin(width + gap, whole->width);
    whole->x += taken;
    whole->width -= taken;
    return strip;
}

box box_cut_right(box *whole, double width, double gap)
{
    const double kept = fmin(width, whole->width);
    const box strip = {whole->x + whole->width - kept, whole->y, kept, whole->height};
    whole->width -= fmin(width + gap, whole->width);
    return strip;
}

box box_inset(box outer, double dx, double dy)
{
    return (box){outer.x + dx, outer.y + dy, fmax(0, outer.width - 2 * dx),
                 fmax(0, outer.height - 2 * dy)};
}

point box_centre(box area)
{
    return (point){area.x + area.width / 2, area.y + area.height / 2};
}

box box_around(point centre, double width, double height)
{
    return (box){centre.x - width / 2, centre.y - height / 2, width, height};
}

box box_between(point a, point b)
{
    return (box){fmin(a.x, b.x), fmin(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)};
}

box box_union(box a, box b)
{
    if (a.width <= 0 || b.width <= 0)
        return a.width > 0 ? a : b;
    const double left = fmin(a.x, b.x), top = fmin(a.y, b.y);
    return (box){left, top, fmax(a.x + a.width, b.x + b.width) - left,
                 fmax(a.y + a.height, b.y + b.height) - top};
}

box box_intersection(box a, box b)
{
    const double x = fmax(a.x, b.x), y = fmax(a.y, b.y);
    return (box){x, y, fmax(0, fmin(a.x + a.width, b.x + b.width) - x),
                 fmax(0, fmin(a.y + a.height, b.y + b.height) - y)};
}

bool box_holds(box area, point at)
{
    return at.x >= area.x && at.x < area.x + area.width && at.y >= area.y &&
           at.y < area.y + area.height;
}

bool box_overlaps(box a, box b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

rgb rgb_mix(rgb from, rgb to, double share)
{
    rgb mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        const double low = from >> shift & 0xff, high = to >> shift & 0xff;
        mixed |= (rgb)lround(low + (high - low) * share) << shift;
    }
    return mixed;
}

void canvas_tint(cairo_t *cr, rgb colour, double opacity)
{
    cairo_set_source_rgba(cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                          (colour & 0xff) / 255.0, opacity);
}

void canvas_colour(cairo_t *cr, rgb colour)
{
    canvas_tint(cr, colour, 1);
}

/* On whole pixels, so that a panel that is drawn again leaves no trace of its last edge. */
void canvas_clip(cairo_t *cr, box area)
{
    const cairo_rectangle_int_t pixels = canvas_pixels(cr, area);
    cairo_matrix_t matrix;
    cairo_get_matrix(cr, &matrix);
    cairo_identity_matrix(cr);
    cairo_rectangle(cr, pixels.x, pixels.y, pixels.width, pixels.height);
    cairo_clip(cr);
    cairo_set_matrix(cr, &matrix);
}

void canvas_fill(cairo_t *cr, box area, rgb colour)
{
    canvas_colour(cr, colour);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_fill(cr);
}

void canvas_fill_rounded(cairo_t *cr, box area, double radius, rgb colour)
{
    canvas_colour(cr, colour);
    canvas_rounded(cr, area, radius);
    cairo_fill(cr);
}

void canvas_rounded(cairo_t *cr, box area, double radius)
{
    const double r = fmin(radius, fmin(area.width, area.height) / 2);
    const box core = box_inset(area, r, r);
    cairo_new_sub_path(cr);
    cairo_arc(cr, core.x + core.width, core.y, r, -M_PI_2, 0);
    cairo_arc(cr, core.x + core.width, core.y + core.height, r, 0, M_PI_2);
    cairo_arc(cr, core.x, core.y + core.height, r, M_PI_2, M_PI);
    cairo_arc(cr, core.x, core.y, r, M_PI, 3 * M_PI_2);
    cairo_close_path(cr);
}

void canvas_circle(cairo_t *cr, point centre, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, centre.x, centre.y, radius, 0, 2 * M_PI);
}

bool canvas_is_image(cairo_t *cr)
{
    cairo_surface_t *target = cairo_get_group_target(cr);
    if (cairo_surface_get_type(target) != CAIRO_SURFACE_TYPE_IMAGE)
        return false;
    point offset, scale;
    cairo_surface_get_device_offset(target, &offset.x, &offset.y);
    cairo_surface_get_device_scale(target, &scale.x, &scale.y);
    const cairo_format_t format = cairo_image_surface_get_format(target);
    return (format == CAIRO_FORMAT_RGB24 || format == CAIRO_FORMAT_ARGB32) && offset.x == 0 &&
           offset.y == 0 && scale.x == 1 && scale.y == 1;
}

double canvas_density(cairo_t *cr)
{
    point unit = {1, 0};
    cairo_user_to_device_distance(cr, &unit.x, &unit.y);
    return hypot(unit.x, unit.y);
}

cairo_rectangle_int_t canvas_pixels(cairo_t *cr, box area)
{
    point first = {area.x, area.y}, last = {area.x + area.width, area.y + area.height};
    cairo_user_to_device(cr, &first.x, &first.y);
    cairo_user_to_device(cr, &last.x, &last.y);
    const int x = (int)lround(first.x), y = (int)lround(first.y);
    return (cairo_rectangle_int_t){x, y, (int)lround(last.x) - x, (int)lround(last.y) - y};
}

void canvas_paste(cairo_t *cr, cairo_surface_t *layer, cairo_rectangle_int_t where)
{
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_set_source_surface(cr, layer, where.x, where.y);
    cairo_rectangle(cr, where.x, where.y, where.width, where.height);
    cairo_fill(cr);
    cairo_restore(cr);
}
