/* A table of values as shades, which darken steadily, so that they survive any colour vision. */
#include "base/array.h"
#include "draw/graph.h"
#include "draw/numerals.h"
#include "draw/raster.h"

#include <math.h>

static rgb shade_of(double share)
{
    static const rgb stops[] = {0xfdf6c8, 0xb5dfae, 0x52b5b9, 0x2372ad, 0x17235e};
    const size_t last = COUNT_OF(stops) - 1;
    const double place = fmin(fmax(share, 0), 1) * (double)last;
    const size_t below = (size_t)fmin(floor(place), (double)last - 1);
    return rgb_mix(stops[below], stops[below + 1], place - (double)below);
}

void heat_map_draw_scale(pen with, box *area, const graph *shown, extent values)
{
    enum { STEPS = 48 };
    graph_draw_upright_label(with, box_cut_right(area, 16, 4), shown->value_label);
    const box numbers = box_cut_right(area, 44, 4), bar = box_cut_right(area, 12, 14);
    /* Each step runs to the foot, so that no seam shows between two. */
    for (int i = 0; i < STEPS; i++) {
        const double drop = bar.height * i / STEPS;
        canvas_fill(with.cr, (box){bar.x, bar.y + drop, bar.width, bar.height - drop},
                    shade_of(1 - (i + 0.5) / STEPS));
    }
    const double width = values.high - values.low, step = numeral_step(width / 7);
    for (long i = lround(ceil(values.low / step)); (double)i * step <= values.high; i++) {
        const double value = (double)i * step;
        const double y = bar.y + bar.height * (values.high - value) / width;
        canvas_fill(with.cr, (box){bar.x + bar.width, y - 0.5, 3, 1}, INK_MUTED);
        text_draw(with, (box){numbers.x + 2, y - 8, numbers.width, 16},
                  (text_style){FONT_SMALL, INK_TEXT, ALIGN_LEFT},
                  axes_mark((axis){values.low, values.high, step}, value).text);
    }
}

static double share_of(const graph_point *cell, extent values)
{
    return (cell->value - values.low) / (values.high - values.low);
}

/* A cell without data is white. */
static rgb colour_of(const graph_point *cell, extent values)
{
    return isfinite(cell->value) ? shade_of(share_of(cell, values)) : INK_PAPER;
}

/* A pixel for each cell, where that many rectangles would make a file of megabytes. */
static void draw_as_image(cairo_t *cr, box field, const graph *shown, extent values)
{
    const size_t columns = shown->mark_count, rows = shown->line_count;
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)columns, (int)rows);
    rgb *pixels = (rgb *)cairo_image_surface_get_data(image);
    for (size_t row = 0; pixels && row < rows; row++) {
        const graph_line *line = &shown->lines[rows - 1 - row];
        for (const graph_point *each = line->points; each < line->points + line->count; each++)
            pixels[row * columns + (size_t)each->x] = colour_of(each, values);
    }
    cairo_surface_mark_dirty(image);
    cairo_save(cr);
    cairo_translate(cr, field.x, field.y);
    cairo_scale(cr, field.width / (double)columns, field.height / (double)rows);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_destroy(image);
}

/* Cells overlap those that are drawn after them, so that no seam shows. */
void heat_map_draw_cells(pen with, box field, const graph *shown, extent values)
{
    enum { MOST_RECTANGLES = 1600 };
    if (shown->mark_count * shown->line_count > MOST_RECTANGLES &&
        shown->mark_count <= RASTER_LONGEST_SIDE && shown->line_count <= RASTER_LONGEST_SIDE) {
        draw_as_image(with.cr, field, shown, values);
        return;
    }
    const double width = field.width / (double)shown->mark_count;
    const double height = field.height / (double)shown->line_count;
    for (size_t row = 0; row < shown->line_count; row++) {
        const graph_line *line = &shown->lines[shown->line_count - 1 - row];
        for (const graph_point *each = line->points; each < line->points + line->count; each++) {
            const box cell = {field.x + width * each->x, field.y + height * (double)row, width,
                              height};
            canvas_fill(with.cr, (box){cell.x, cell.y, width + 0.5, height + 0.5},
                        colour_of(each, values));
            const rgb ink = share_of(each, values) > 0.62 ? INK_PAPER : INK_TEXT;
            if (width >= 34 && height >= 16)
                text_draw(with, cell, (text_style){FONT_TINY, ink, ALIGN_CENTRE},
                          isfinite(each->value) ? numeral_brief(each->value).text : "–");
        }
    }
}
