/* For an image both layers are kept: the backdrop until the camera moves, and each symbol until its
 * symbol state changes. Any other surface gets vectors. */
#include "draw/network_layers.h"

#include "draw/captions.h"
#include "draw/symbols.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool network_layers_make(network_layers *layers, size_t most_parts)
{
    *layers = (network_layers){.likenesses = calloc(most_parts + 1, sizeof(symbol_state))};
    return layers->likenesses != NULL;
}

void network_layers_release(network_layers *layers)
{
    cairo_surface_destroy(layers->backdrop);
    cairo_surface_destroy(layers->still);
    free(layers->likenesses);
    *layers = (network_layers){0};
}

static void draw_backdrop(network_layers *layers, pen with, const network_drawing *drawing,
                          box area)
{
    canvas_fill(with.cr, box_inset(area, -1, -1), COLOUR_PAGE);
    canvas_fill_rounded(with.cr, area, 8, COLOUR_PANEL);
    cairo_save(with.cr);
    canvas_clip(with.cr, drawing->window);
    backdrop_draw(with, drawing, &layers->labels);
    cairo_restore(with.cr);
}

static void draw_dot(cairo_t *cr, const network_drawing *drawing, size_t part, rgb colour)
{
    if (drawing->plan.spots[part].type != SPOT_CELL || drawing->plan.spots[part].track.count > 0)
        return;
    const double pixel = 1 / canvas_density(cr);
    const box dot = box_around(drawing_point(drawing, drawing->plan.spots[part].centre),
                               fmax(pixel, 96 * drawing->zoom), fmax(pixel, 52 * drawing->zoom));
    const cairo_rectangle_int_t pixels = canvas_pixels(cr, dot);
    cairo_save(cr);
    cairo_identity_matrix(cr);
    canvas_fill(cr, (box){pixels.x, pixels.y, pixels.width, pixels.height}, colour);
    cairo_restore(cr);
}

void network_layers_draw_part(pen with, const network_drawing *drawing, size_t part,
                              const symbol_state *look)
{
    const node_spot *at = &drawing->plan.spots[part];
    if (drawing_detail(drawing) == DETAIL_DOTS) {
        draw_dot(with.cr, drawing, part, look->colour);
        return;
    }
    const point centre = drawing_point(drawing, at->centre);
    cairo_save(with.cr);
    cairo_translate(with.cr, centre.x, centre.y);
    cairo_scale(with.cr, drawing->zoom, drawing->zoom);
    if (drawing_is_group(drawing, part))
        symbol_draw_group(with.cr, look);
    else if (at->type == SPOT_CELL)
        symbol_draw_facing(with, &drawing->folds.nodes[part], look, at->facing,
                           drawing_detail(drawing) >= DETAIL_BRIEF);
    cairo_restore(with.cr);
    if (*look->brief_caption || *look->second_caption)
        captions_draw(with, drawing, part, look);
}

/* Whatever else reaches into a patch that has been wiped. */
static void draw_neighbours(const network_layers *layers, const network_drawing *drawing, pen with,
                            size_t part)
{
    const node_spot *spots = drawing->plan.spots;
    for (size_t other = 0; other < drawing->folds.drawn.node_count; other++)
        if (other != part && (spots[part].crowded || spots[other].crowded) &&
            box_overlaps(drawing_patch(drawing, part), drawing_patch(drawing, other)) &&
            box_overlaps(drawing_patch(drawing, other), drawing->window))
            network_layers_draw_part(with, drawing, other, &layers->likenesses[other]);
}

/* With `under`, only those that have changed, each over a fresh patch of it. */
static void draw_parts(network_layers *layers, const network_drawing *drawing, pen with,
                       cairo_surface_t *under)
{
    const bool patches = under && drawing_detail(drawing) != DETAIL_DOTS;
    bool crowded = false;
    for (size_t part = 0; patches && part < drawing->folds.drawn.node_count; part++)
        crowded |= drawing->plan.spots[part].crowded;
    cairo_save(with.cr);
    canvas_clip(with.cr, drawing->window);
    for (size_t part = 0; part < drawing->folds.drawn.node_count; part++) {
        const box patch = drawing_patch(drawing, part);
        if (!box_overlaps(patch, drawing->window))
            continue;
        symbol_state look;
        symbol_state_of(drawing, part, backdrop_tells_value(&layers->labels, drawing, part), &look);
        /* NOLINTNEXTLINE(*-suspicious-memory-comparison, cert-*): the padding is zeroed */
        if (under && memcmp(&look, &layers->likenesses[part], sizeof look) == 0)
            continue;
        memcpy(&layers->likenesses[part], &look, sizeof look);
        cairo_save(with.cr);
        if (drawing_detail(drawing) != DETAIL_DOTS)
            canvas_clip(with.cr, patch);
        if (patches)
            canvas_paste(
                with.cr, under,
                (cairo_rectangle_int_t){0, 0, layers->pixels.width, layers->pixels.height});
        if (patches && crowded)
            draw_neighbours(layers, drawing, with, part);
        network_layers_draw_part(with, drawing, part, &look);
        cairo_restore(with.cr);
    }
    cairo_restore(with.cr);
}

static void size_layers(network_layers *layers, cairo_rectangle_int_t pixels)
{
    layers->outdated |= memcmp(&pixels, &layers->pixels, sizeof pixels) != 0;
    if (!layers->still || pixels.width != layers->pixels.width ||
        pixels.height != layers->pixels.height) {
        cairo_surface_destroy(layers->backdrop);
        cairo_surface_destroy(layers->still);
        layers->backdrop =
            cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels.width, pixels.height);
        layers->still = cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels.width, pixels.height);
    }
    layers->pixels = pixels;
}

static bool paint_in_layers(network_layers *layers, const network_drawing *drawing, pen with,
                            box area)
{
    const cairo_rectangle_int_t pixels = canvas_pixels(with.cr, area);
    size_layers(layers, pixels);
    bool drawn = true;
    const pen above = pen_on(layers->still, with, pixels);
    if (layers->outdated) {
        const pen below = pen_on(layers->backdrop, with, pixels);
        draw_backdrop(layers, below, drawing, area);
        drawn = pen_put_down(below);
        canvas_paste(above.cr, layers->backdrop,
                     (cairo_rectangle_int_t){0, 0, pixels.width, pixels.height});
    }
    draw_parts(layers, drawing, above, layers->outdated ? NULL : layers->backdrop);
    drawn &= pen_put_down(above);
    layers->outdated = !drawn;
    canvas_paste(with.cr, layers->still, pixels);
    return drawn;
}

bool network_layers_paint(network_layers *layers, const network_drawing *drawing, pen with,
                          box area)
{
    if (canvas_is_image(with.cr))
        return paint_in_layers(layers, drawing, with, area);
    draw_backdrop(layers, with, drawing, area);
    draw_parts(layers, drawing, with, NULL);
    layers->outdated = true;
    return true;
}
