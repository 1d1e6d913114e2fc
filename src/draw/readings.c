/* A value is centred on the place that the backdrop has kept for it. */
#include "draw/readings.h"

#include "base/compare.h"
#include "draw/block_symbol_state.h"
#include "draw/block_symbols.h"
#include "draw/numerals.h"

#include <math.h>
#include <stdio.h>

static const double note_height = 11, arrow_spacing = 70;

typedef struct {
    char text[80];
} note;

static text_font font_in(const network_drawing *drawing)
{
    return drawing->zoom >= 1.2                     ? FONT_BODY
           : drawing_detail(drawing) == DETAIL_FULL ? FONT_SMALL
                                                    : FONT_TINY;
}

static double pill_height(const network_drawing *drawing)
{
    return font_in(drawing) == FONT_BODY ? 18 : font_in(drawing) == FONT_SMALL ? 15 : 12;
}

static note note_on(const throng_reading_def *reading)
{
    note words;
    snprintf(words.text, sizeof words.text, "%.30s%s%s%.30s", reading->metric,
             *reading->metric && *reading->key ? " " : "", *reading->key ? "for " : "",
             reading->key);
    return words;
}

box reading_room(pen with, const network_drawing *drawing, const throng_reading_def *reading,
                 bool noted)
{
    const note words = note_on(reading);
    box room = {
        .width =
            text_width(with, font_in(drawing), quantity_in_words(-8.88, reading->unit).text) + 6,
        .height = pill_height(drawing)};
    if (noted && *words.text) {
        room.width = fmax(room.width, text_width(with, FONT_TINY, words.text));
        room.height += 2 * note_height;
    }
    return room;
}

static void draw_reading(pen with, const network_drawing *drawing, const throng_link_def *link,
                         box place)
{
    const bool is_fluid = link->cargo == THRONG_CARRIES_FLUID;
    const double value = drawing->state->keyframe->readings[link->reading->index];
    if (isnan(value))
        return;
    /* Arrows show which way a fluid goes. */
    const quantity_text words =
        quantity_in_words(is_fluid ? fabs(value) : value, link->reading->unit);
    const rgb colour = is_fluid ? COLOUR_FLUID : COLOUR_SIGNAL;
    const text_style style = {font_in(drawing), rgb_mix(colour, COLOUR_TEXT, 0.55), ALIGN_CENTRE};
    const box pill = box_around(
        box_centre(place), text_width(with, style.font, words.text) + pill_height(drawing) / 2 + 1,
        pill_height(drawing));
    canvas_fill_rounded(with.cr, pill, pill.height / 2, rgb_mix(COLOUR_PAGE, colour, 0.2));
    text_draw(with, pill, style, words.text);
    if (place.height <= pill.height + 1)
        return;
    const note said = note_on(link->reading);
    const box line = box_around(box_centre(box_cut_bottom(&place, note_height, 0)),
                                text_width(with, FONT_TINY, said.text) + 2, note_height);
    canvas_fill(with.cr, line, COLOUR_PANEL);
    text_draw(with, line, (text_style){FONT_TINY, COLOUR_MUTED, ALIGN_CENTRE}, said.text);
}

void readings_draw(pen with, const network_drawing *drawing, const placed_labels *placed)
{
    for (size_t i = placed->first_on_link; i < placed->count; i++) {
        const throng_link_def *link = &drawing->plan.scenery->links[placed->links[i]];
        if (link->reading && box_overlaps(placed->boxes[i], drawing->window))
            draw_reading(with, drawing, link, placed->boxes[i]);
    }
}

/* ---- Streams ---- */

/* As a share of the largest. A fluid's reading borrows the text of its unit from the conduit that
 * it is of, which finds that one even within a folded group. */
static double flow_in(const network_drawing *drawing, throng_link_def link)
{
    const folding *folds = &drawing->folds;
    const uint32_t ends[] = {link.from, link.to};
    for (size_t i = 0; link.reading && i < COUNT_OF(ends); i++) {
        for (uint32_t node = folds->parts[ends[i]].node; node != THRONG_NO_NODE;
             node = folds->next_member[node]) {
            const throng_block_def *block = folds->whole->nodes[node].block;
            if (!block || block->unit != link.reading->unit)
                continue;
            const throng_block_state *state = drawing_block(drawing, node);
            return block_share(drawing->options.average ? state->mean : state->value, state);
        }
    }
    return 0;
}

static void draw_arrows(cairo_t *cr, const network_drawing *drawing, route way, double flow)
{
    const double length = diagram_length(&drawing->plan, way), ahead = copysign(3, flow);
    /* An even number leaves the middle to the value. */
    const int count = 2 * (int)clamp(length / arrow_spacing / 2, 1, 100);
    canvas_colour(cr, COLOUR_TEXT);
    for (int i = 0; i < count; i++) {
        const double distance = 9 + (length - 18) * i / (count - 1);
        backdrop_arrowhead(
            cr, drawing_point(drawing, diagram_along(&drawing->plan, way, distance - ahead)),
            drawing_point(drawing, diagram_along(&drawing->plan, way, distance + ahead)),
            6.5 * drawing->zoom);
    }
}

void readings_draw_flows(cairo_t *cr, const network_drawing *drawing)
{
    const diagram *plan = &drawing->plan;
    if (drawing->folds.whole->block_count == 0 || drawing_detail(drawing) == DETAIL_DOTS)
        return;
    cairo_new_path(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    for (size_t i = 0; i < plan->scenery->link_count; i++) {
        const throng_link_def link = plan->scenery->links[i];
        const double flow = link.cargo == THRONG_CARRIES_FLUID ? flow_in(drawing, link) : 0;
        if (flow == 0 || !backdrop_shows(drawing, plan->routes[i]))
            continue;
        backdrop_trace(cr, drawing, plan->routes[i]);
        canvas_colour(cr, COLOUR_FLUID);
        cairo_set_line_width(cr, stream_width(flow) * drawing->zoom);
        cairo_stroke(cr);
        if (drawing_detail(drawing) >= DETAIL_BRIEF)
            draw_arrows(cr, drawing, plan->routes[i], flow);
    }
}
