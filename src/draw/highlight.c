/* Follows the shape of what it marks, and stays within its cell, clear of the words. */
#include "draw/highlight.h"

#include "draw/backdrop.h"

#include <math.h>

static const double margin = 2.2;

static void trace_server(cairo_t *cr, const network_drawing *drawing, size_t part,
                         const item_slots *places, uint32_t server)
{
    canvas_circle(
        cr, drawing_point(drawing, drawing_within(drawing, part, item_slot_at(places, server))),
        drawing->zoom * (places->area.height / places->rows / 2 + 1));
}

static void trace_station(cairo_t *cr, const network_drawing *drawing, size_t part)
{
    const throng_node_def *def = &drawing->folds.nodes[part];
    const point centre = drawing->plan.spots[part].centre;
    if (def->block) {
        const box symbol = box_inset(diagram_symbol_box(def, centre), -margin - 1, -margin);
        canvas_rounded(cr, drawing_box(drawing, symbol), 7 * drawing->zoom);
        return;
    }
    const bool wide = drawing_is_group(drawing, part) || node_is_store(def);
    if (!wide && !has_tray(def)) {
        canvas_circle(cr, drawing_point(drawing, centre),
                      fmax(4, drawing->zoom * (TERMINAL_RADIUS + margin)));
        return;
    }
    const double reach = (wide ? STATION_REACH : station_reach(def)) + margin;
    const double breadth = 2 * MACHINE_RADIUS + 3;
    const box symbol = node_is_upright(def) ? box_around(centre, breadth, 2 * reach)
                                            : box_around(centre, 2 * reach, breadth);
    canvas_rounded(cr, drawing_box(drawing, symbol), 8 * drawing->zoom);
}

void highlight_draw(cairo_t *cr, const network_drawing *drawing)
{
    const network_options *options = &drawing->options;
    if (!options->has_chosen)
        return;
    const size_t part = drawing->folds.part_of[options->chosen_node];
    const route track = drawing->plan.spots[part].track;
    cairo_new_path(cr);
    if (track.count > 0) {
        backdrop_trace(cr, drawing, track);
        canvas_tint(cr, COLOUR_MARK, 0.35);
        cairo_set_line_width(cr, fmax(3, TRACK_WIDTH * drawing->zoom));
        cairo_stroke(cr);
        return;
    }
    const item_slots places = drawing_server_slots(drawing, part);
    if (options->chosen_server < (uint32_t)places.count)
        trace_server(cr, drawing, part, &places, options->chosen_server);
    else
        trace_station(cr, drawing, part);
    canvas_colour(cr, COLOUR_MARK);
    cairo_set_line_width(cr, fmax(2, 1.6 * drawing->zoom));
    cairo_stroke(cr);
}
