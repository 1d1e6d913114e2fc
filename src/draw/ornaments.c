/* Pictures first, then outlines, then labels. */
#include "draw/ornaments.h"

#include "draw/courses.h"

#include <math.h>
#include <string.h>

/* In pixels. A picture is kept no larger than the first, so that it is quick to draw. */
enum { LONGEST_SIDE = 2048, MOST_PIXELS = 1 << 25 };
/* Of a line in FONT_TITLE. */
static const double line_height = 28, letter_width = 13;

typedef struct {
    const char *next;
    size_t left;
} png_reader;

static cairo_status_t read_png(void *context, unsigned char *into, unsigned wanted)
{
    png_reader *from = context;
    if (wanted > from->left)
        return CAIRO_STATUS_READ_ERROR;
    memcpy(into, from->next, wanted);
    from->next += wanted;
    from->left -= wanted;
    return CAIRO_STATUS_SUCCESS;
}

/* From its header. A picture without one is a frame of the usual shape. */
static point size_of_png(const char *png, size_t size)
{
    enum { SIZE_OFFSET = 16 };
    if (size < SIZE_OFFSET + 8)
        return (point){4, 3};
    double sides[2] = {0, 0};
    for (size_t i = 0; i < 8; i++)
        sides[i / 4] = 256 * sides[i / 4] + (unsigned char)png[SIZE_OFFSET + i];
    return (point){fmax(1, sides[0]), fmax(1, sides[1])};
}

static cairo_surface_t *shrunk(cairo_surface_t *whole, point size)
{
    const double scale = LONGEST_SIDE / fmax(size.x, size.y);
    cairo_surface_t *small = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)ceil(scale * size.x), (int)ceil(scale * size.y));
    cairo_t *cr = cairo_create(small);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, whole, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(whole);
    return small;
}

cairo_surface_t *picture_decode(const char *png, size_t size)
{
    const point pixels = size_of_png(png, size);
    if (!png || pixels.x * pixels.y > MOST_PIXELS)
        return NULL;
    cairo_surface_t *picture =
        cairo_image_surface_create_from_png_stream(read_png, &(png_reader){png, size});
    if (!cairo_surface_status(picture) && fmax(pixels.x, pixels.y) > LONGEST_SIDE)
        picture = shrunk(picture, pixels);
    if (!cairo_surface_status(picture))
        return picture;
    cairo_surface_destroy(picture);
    return NULL;
}

/* In letters of the Latin alphabet: those of three bytes or more may be twice as wide. */
static double width_in_letters(const char *text)
{
    double width = 1;
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        width += *byte >= 0xe0 ? 1.7 : *byte >= 'A' && *byte <= 'Z' ? 1.25 : (*byte & 0xc0) != 0x80;
    return width;
}

static point size_unturned(projection onto, const throng_ornament *shown)
{
    const double size = fmin(FARTHEST_ON_PLAN, shown->size * onto.scale);
    if (shown->text)
        return (point){size * width_in_letters(shown->text) * letter_width / line_height, size};
    const point pixels = size_of_png(shown->png, shown->png_size);
    return (point){size, size * pixels.y / pixels.x};
}

box ornament_box(projection onto, const throng_ornament *shown)
{
    const point size = size_unturned(onto, shown), middle = projected(onto, shown->middle);
    return rotation_is_upright(shown->rotation) ? box_around(middle, size.y, size.x)
                                                : box_around(middle, size.x, size.y);
}

point outline_corner(const diagram *plan, size_t part, size_t corner)
{
    const throng_point offset = plan->scenery->nodes[part].outline.items[corner];
    const point centre = plan->spots[part].centre;
    return (point){centre.x + plan->onto.scale * offset.x, centre.y + plan->onto.scale * offset.y};
}

static void draw_picture(cairo_t *cr, cairo_surface_t *picture, point size, double opacity)
{
    cairo_translate(cr, -size.x / 2, -size.y / 2);
    cairo_rectangle(cr, 0, 0, size.x, size.y);
    if (!picture) {
        canvas_tint(cr, COLOUR_RULE, 0.4);
        cairo_fill(cr);
        return;
    }
    cairo_clip(cr);
    cairo_scale(cr, size.x / cairo_image_surface_get_width(picture),
                size.y / cairo_image_surface_get_height(picture));
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint_with_alpha(cr, opacity);
}

static void draw_ornament(pen with, const network_drawing *drawing, size_t index)
{
    enum { SMALLEST = 3, LARGEST_WORDS = 2000 };
    const throng_ornament *shown = &drawing->plan.scenery->ornaments[index];
    const box area = drawing_box(drawing, ornament_box(drawing->plan.onto, shown));
    const point middle = box_centre(area), size = size_unturned(drawing->plan.onto, shown);
    if (!box_overlaps(area, drawing->window) || drawing->zoom * fmin(size.x, size.y) < SMALLEST ||
        (shown->text && drawing->zoom * size.y > LARGEST_WORDS))
        return;
    cairo_save(with.cr);
    cairo_translate(with.cr, middle.x, middle.y);
    if (shown->rotation > THRONG_ROTATION_0)
        cairo_rotate(with.cr, M_PI_2 * (shown->rotation - THRONG_ROTATION_0));
    cairo_scale(with.cr, drawing->zoom, drawing->zoom);
    if (shown->text) {
        cairo_scale(with.cr, size.y / line_height, size.y / line_height);
        text_draw(with, box_around((point){0, 0}, 2 * size.x * line_height / size.y, line_height),
                  (text_style){FONT_TITLE, COLOUR_TEXT, ALIGN_CENTRE}, shown->text);
    } else {
        draw_picture(with.cr, drawing->pictures[index], size, shown->opacity);
    }
    cairo_restore(with.cr);
}

static void draw_outline(cairo_t *cr, const network_drawing *drawing, size_t part)
{
    for (size_t i = 0; i < drawing->plan.scenery->nodes[part].outline.count; i++) {
        const point at = drawing_point(drawing, outline_corner(&drawing->plan, part, i));
        cairo_line_to(cr, at.x, at.y);
    }
    cairo_close_path(cr);
    canvas_tint(cr, COLOUR_SHARED, 0.08);
    cairo_fill_preserve(cr);
    canvas_tint(cr, COLOUR_SHARED, 0.7);
    cairo_set_line_width(cr, fmax(1, 1.4 * drawing->zoom));
    cairo_stroke(cr);
}

void ornaments_draw(pen with, const network_drawing *drawing)
{
    const diagram *plan = &drawing->plan;
    if (!plan->planned)
        return;
    for (size_t i = 0; i < plan->scenery->ornament_count; i++)
        if (!plan->scenery->ornaments[i].text)
            draw_ornament(with, drawing, i);
    for (size_t part = 0; part < plan->scenery->node_count; part++)
        if (plan->scenery->nodes[part].outline.count > 1 && plan->spots[part].cell.width > 0)
            draw_outline(with.cr, drawing, part);
    for (size_t i = 0; i < plan->scenery->ornament_count; i++)
        if (plan->scenery->ornaments[i].text)
            draw_ornament(with, drawing, i);
}
