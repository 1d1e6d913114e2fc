/* Each sign is a few strokes in a rounded square. A reverse is its mirror image. */
#include "draw/machines.h"

#include "draw/item_slots.h"
#include "draw/network_drawing.h"

static void stroke_from(cairo_t *cr, point from, point to)
{
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    cairo_stroke(cr);
}

static void dot_at(cairo_t *cr, point centre, double radius)
{
    canvas_circle(cr, centre, radius);
    cairo_fill(cr);
}

/* A boom on a post, lowered or raised. */
static void draw_gate(cairo_t *cr, bool shut)
{
    const point pivot = {-9, 3};
    stroke_from(cr, pivot, (point){-9, 11});
    canvas_colour(cr, shut ? COLOUR_TROUBLE : COLOUR_BUSY);
    cairo_set_line_width(cr, 3.4);
    stroke_from(cr, pivot, shut ? (point){11, 3} : (point){0, -12});
    canvas_colour(cr, COLOUR_TEXT);
    dot_at(cr, pivot, 2.8);
}

/* A unit of a resource, with a plus or a minus. */
static void draw_unit(cairo_t *cr, bool taken)
{
    canvas_colour(cr, COLOUR_SHARED);
    dot_at(cr, (point){0, 0}, 10);
    canvas_colour(cr, COLOUR_PAGE);
    stroke_from(cr, (point){-5, 0}, (point){5, 0});
    if (taken)
        stroke_from(cr, (point){0, -5}, (point){0, 5});
}

/* Three items, and then a parcel. */
static void draw_packing(cairo_t *cr)
{
    for (int i = -1; i <= 1; i++)
        dot_at(cr, (point){-9, 7.0 * i}, 2.4);
    token_draw(cr, (token){TOKEN_PARCEL, COLOUR_TEXT}, (point){5, 0}, 6.5, 1);
}

static void draw_fork(cairo_t *cr)
{
    stroke_from(cr, (point){-11, 0}, (point){-2, 0});
    for (int i = -1; i <= 1; i += 2) {
        stroke_from(cr, (point){-2, 0}, (point){8, 8.0 * i});
        dot_at(cr, (point){8, 8.0 * i}, 3);
    }
    dot_at(cr, (point){-10, 0}, 3);
}

void machine_draw(cairo_t *cr, throng_node_type type, point centre, bool shut)
{
    cairo_save(cr);
    cairo_translate(cr, centre.x, centre.y);
    canvas_rounded(cr, box_around((point){0, 0}, 2 * MACHINE_RADIUS - 2, 2 * MACHINE_RADIUS - 2),
                   6);
    canvas_colour(cr, COLOUR_RAISED);
    cairo_fill_preserve(cr);
    canvas_colour(cr, COLOUR_MUTED);
    cairo_set_line_width(cr, 1.6);
    cairo_stroke(cr);

    canvas_colour(cr, COLOUR_TEXT);
    cairo_set_line_width(cr, 2.2);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    if (type == THRONG_NODE_UNPACK || type == THRONG_NODE_JOIN)
        cairo_scale(cr, -1, 1);
    if (type == THRONG_NODE_GATE)
        draw_gate(cr, shut);
    else if (type == THRONG_NODE_SEIZE || type == THRONG_NODE_RELEASE)
        draw_unit(cr, type == THRONG_NODE_SEIZE);
    else if (type == THRONG_NODE_PACK || type == THRONG_NODE_UNPACK)
        draw_packing(cr);
    else
        draw_fork(cr);
    cairo_restore(cr);
}
