/* Tanks, pipes, valves and pumps, as on a piping diagram. */
#include "draw/block_symbols.h"
#include "draw/numerals.h"

#include <math.h>

double stream_width(double flow)
{
    return flow == 0 ? 0 : 1 + (DUCT_BORE - 1) * fabs(flow);
}

static rgb edge_of(const symbol_state *look)
{
    return look->deadlocked ? COLOUR_DEADLOCK : look->full ? COLOUR_TROUBLE : COLOUR_MUTED;
}

static void stroke_edge(cairo_t *cr, const symbol_state *look)
{
    canvas_colour(cr, edge_of(look));
    cairo_set_line_width(cr, look->deadlocked || look->full ? 2.2 : 1.6);
    cairo_stroke(cr);
}

/* One without a height has walls that fade out, and no figure at the top. */
static void draw_tank(pen with, const throng_block_def *block, const symbol_state *look,
                      bool worded)
{
    cairo_t *cr = with.cr;
    const box walls = box_inset(block_symbol_box(block), 0.8, 0.8);
    box inside = walls;
    canvas_fill(cr, walls, COLOUR_PAGE);
    box water = box_cut_bottom(&inside, walls.height * look->level, 0);
    canvas_fill(cr, water, rgb_mix(COLOUR_PAGE, COLOUR_FLUID, 0.62));
    canvas_fill(cr, box_cut_top(&water, fmin(1.4, water.height), 0), COLOUR_FLUID);

    const bool has_brim = isfinite(block->height);
    const double top = walls.y + (has_brim ? 0 : 10), foot = walls.y + walls.height;
    cairo_move_to(cr, walls.x, top);
    cairo_line_to(cr, walls.x, foot);
    cairo_line_to(cr, -walls.x, foot);
    cairo_line_to(cr, -walls.x, top);
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cr, side * walls.x, has_brim ? top : top - 3);
        cairo_rel_line_to(cr, has_brim ? -4 * side : 0, has_brim ? 0 : -3);
    }
    stroke_edge(cr, look);
    for (int quarter = 1; has_brim && quarter < 4; quarter++)
        canvas_fill(cr, (box){-walls.x - 5, top + quarter * walls.height / 4 - 0.4, 5, 0.8},
                    COLOUR_MUTED);
    if (!worded)
        return;
    const text_style scale = {FONT_TINY, COLOUR_MUTED, ALIGN_LEFT};
    const double left = 5 - walls.x, room = NODE_WIDTH / 2.0 + 6 - left;
    text_draw(with, (box){left, foot - 9, room, 10}, scale, "0");
    if (has_brim)
        text_draw(with, (box){left, top - 2, room, 10}, scale,
                  quantity_in_words(block->height, "m").text);
}

static void draw_stream(cairo_t *cr, double length, double bore, const symbol_state *look)
{
    canvas_fill(cr, box_around((point){0, 0}, length, bore + 2), COLOUR_LINE);
    canvas_fill(cr, box_around((point){0, 0}, length, bore), COLOUR_PAGE);
    canvas_fill(cr, box_around((point){0, 0}, length, stream_width(look->flow) * bore / DUCT_BORE),
                COLOUR_FLUID);
}

static void draw_pipe(cairo_t *cr, box outline, const symbol_state *look)
{
    draw_stream(cr, outline.width, DUCT_BORE + 6, look);
    for (int side = -1; side <= 1; side += 2)
        canvas_fill_rounded(
            cr, box_around((point){side * (outline.width / 2 - 2), 0}, 4, outline.height - 2), 1,
            edge_of(look));
    const double way = look->flow < 0 ? -1 : 1;
    for (int i = -1; look->flow != 0 && i <= 1; i++) {
        cairo_move_to(cr, 13 * i - 2 * way, -4.5);
        cairo_rel_line_to(cr, 4.5 * way, 4.5);
        cairo_rel_line_to(cr, -4.5 * way, 4.5);
    }
    canvas_colour(cr, COLOUR_TEXT);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
}

static void trace_bow_tie(cairo_t *cr, double reach, double height)
{
    cairo_move_to(cr, -reach, -height);
    cairo_line_to(cr, reach, height);
    cairo_line_to(cr, reach, -height);
    cairo_line_to(cr, -reach, height);
    cairo_close_path(cr);
}

/* It is filled from its axis outwards, as far as it is open. */
static void draw_valve(cairo_t *cr, box outline, const symbol_state *look)
{
    const double reach = outline.width / 2 - 0.8, height = 13;
    trace_bow_tie(cr, reach, height);
    canvas_colour(cr, COLOUR_PAGE);
    cairo_fill(cr);
    trace_bow_tie(cr, reach, height * look->level);
    canvas_colour(cr, rgb_mix(COLOUR_PAGE, COLOUR_FLUID, look->flow != 0 ? 1 : 0.4));
    cairo_fill(cr);
    trace_bow_tie(cr, reach, height);
    cairo_move_to(cr, 0, 0);
    cairo_line_to(cr, 0, -16);
    cairo_move_to(cr, -7, -16);
    cairo_line_to(cr, 7, -16);
    stroke_edge(cr, look);
}

static void draw_pump(cairo_t *cr, box outline, const symbol_state *look)
{
    const double radius = outline.height / 2 - 1;
    draw_stream(cr, outline.width, DUCT_BORE, look);
    canvas_circle(cr, (point){0, 0}, radius);
    canvas_colour(cr, COLOUR_RAISED);
    cairo_fill_preserve(cr);
    stroke_edge(cr, look);
    cairo_move_to(cr, radius - 2, 0);
    cairo_line_to(cr, -0.45 * radius, 0.72 * radius);
    cairo_line_to(cr, -0.45 * radius, -0.72 * radius);
    canvas_colour(cr, look->flow > 0 ? COLOUR_FLUID : COLOUR_LINE);
    cairo_fill(cr);
}

void fluid_symbol_draw(pen with, const throng_block_def *block, const symbol_state *look,
                       int facing, bool worded)
{
    if (block->symbol == THRONG_SYMBOL_TANK) {
        draw_tank(with, block, look, worded);
        return;
    }
    cairo_scale(with.cr, facing, 1);
    if (block->symbol == THRONG_SYMBOL_PIPE)
        draw_pipe(with.cr, block_symbol_box(block), look);
    else if (block->symbol == THRONG_SYMBOL_VALVE)
        draw_valve(with.cr, block_symbol_box(block), look);
    else
        draw_pump(with.cr, block_symbol_box(block), look);
}
