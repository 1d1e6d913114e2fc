/* Follows the shape of what it marks, and stays within its cell, clear of the words. */
#include "draw/highlight.h"

#include "draw/backdrop.h"

#include <math.h>

static const double margin = 2.2;

static void trace_server(cairo_t *cr, const network_stage *stage, size_t part,
                         const item_slots *places, uint32_t server)
{
    canvas_circle(cr, stage_point(stage, stage_within(stage, part, item_slot_at(places, server))),
                  stage->zoom * (places->area.height / places->rows / 2 + 1));
}

static void trace_station(cairo_t *cr, const network_stage *stage, size_t part)
{
    const throng_node_def *def = &stage->folds.nodes[part];
    const point centre = stage->plan.spots[part].centre;
    if (def->block) {
        const box symbol = box_inset(diagram_symbol_box(def, centre), -margin - 1, -margin);
        canvas_rounded(cr, stage_box(stage, symbol), 7 * stage->zoom);
        return;
    }
    const bool wide = stage_is_group(stage, part) || node_is_store(def);
    if (!wide && !has_tray(def)) {
        canvas_circle(cr, stage_point(stage, centre),
                      fmax(4, stage->zoom * (TERMINAL_RADIUS + margin)));
        return;
    }
    const double reach = (wide ? STATION_REACH : station_reach(def)) + margin;
    const double breadth = 2 * MACHINE_RADIUS + 3;
    const box symbol = node_is_upright(def) ? box_around(centre, breadth, 2 * reach)
                                            : box_around(centre, 2 * reach, breadth);
    canvas_rounded(cr, stage_box(stage, symbol), 8 * stage->zoom);
}

void highlight_draw(cairo_t *cr, const network_stage *stage)
{
    const network_options *options = &stage->options;
    if (!options->has_chosen)
        return;
    const size_t part = stage->folds.part_of[options->chosen_node];
    const route track = stage->plan.spots[part].track;
    cairo_new_path(cr);
    if (track.count > 0) {
        backdrop_trace(cr, stage, track);
        canvas_tint(cr, COLOUR_MARK, 0.35);
        cairo_set_line_width(cr, fmax(3, TRACK_WIDTH * stage->zoom));
        cairo_stroke(cr);
        return;
    }
    const item_slots places = stage_server_slots(stage, part);
    if (options->chosen_server < (uint32_t)places.count)
        trace_server(cr, stage, part, &places, options->chosen_server);
    else
        trace_station(cr, stage, part);
    canvas_colour(cr, COLOUR_MARK);
    cairo_set_line_width(cr, fmax(2, 1.6 * stage->zoom));
    cairo_stroke(cr);
}
