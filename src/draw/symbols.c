/* A source is an arrow in a ring, a queue is a tray of items before its servers, and a sink is a
 * square in a ring. */
#include "draw/symbols.h"

#include "draw/diagram.h"

#include <math.h>

enum { TRAY_PLACES = 6, TRAY_SLIVERS = 24, MAX_SERVERS_SHOWN = 9 };
static const box tray = {-56, -12, 72, 24};
static const point servers_centre = {38, 0};
static const double servers_radius = 18;

static void draw_ring(cairo_t *cr, point centre, double radius, rgb colour)
{
    const double width = fmin(1.8, radius / 4);
    canvas_circle(cr, centre, radius - width / 2);
    canvas_colour(cr, COLOUR_RAISED);
    cairo_fill_preserve(cr);
    canvas_colour(cr, colour);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

void symbol_draw_server(cairo_t *cr, point centre, double radius, server_state state)
{
    if (state == SERVER_IDLE) {
        draw_ring(cr, centre, radius, COLOUR_LINE);
        return;
    }
    canvas_colour(cr, state == SERVER_BUSY ? COLOUR_BUSY : COLOUR_TROUBLE);
    canvas_circle(cr, centre, radius);
    cairo_fill(cr);
    if (state == SERVER_BLOCKED)
        canvas_fill(
            cr,
            (box){centre.x - 0.62 * radius, centre.y - 0.18 * radius, 1.24 * radius, 0.36 * radius},
            COLOUR_TEXT);
}

/* Too many to count by eye: the shares that are busy and blocked, as slices of one disc. */
static void draw_server_pool(cairo_t *cr, int64_t servers, const throng_node_state *state)
{
    draw_ring(cr, servers_centre, servers_radius, COLOUR_LINE);
    const int64_t taken = state->working + state->blocked;
    const double all = servers == INT64_MAX ? (double)taken + 8 : (double)servers;
    const double edges[] = {0, (double)state->working / all, (double)taken / all};
    for (int slice = 0; slice < 2; slice++) {
        cairo_move_to(cr, servers_centre.x, servers_centre.y);
        cairo_arc(cr, servers_centre.x, servers_centre.y, servers_radius - 3,
                  2 * M_PI * edges[slice] - M_PI_2, 2 * M_PI * edges[slice + 1] - M_PI_2);
        canvas_colour(cr, slice == 0 ? COLOUR_BUSY : COLOUR_TROUBLE);
        cairo_fill(cr);
    }
}

static void draw_servers(cairo_t *cr, int64_t servers, const throng_node_state *state)
{
    if (servers > MAX_SERVERS_SHOWN) {
        draw_server_pool(cr, servers, state);
        return;
    }
    const int64_t across = servers <= 1 ? 1 : servers <= 4 ? 2 : 3;
    const int64_t columns = (servers + across - 1) / across;
    const double pitch = (servers > 1 ? 1.8 : 2) * servers_radius / (double)across;
    if (servers > 1)
        canvas_fill_rounded(cr, box_inset((box){servers_centre.x, 0, 0, 0}, -18, -18), 8,
                            COLOUR_RULE);
    for (int64_t i = 0; i < servers; i++) {
        const int64_t column = i / across, row = i % across;
        const int64_t rows = column == columns - 1 ? servers - column * across : across;
        const point centre = {servers_centre.x +
                                  pitch * ((double)column - (double)(columns - 1) / 2),
                              servers_centre.y + pitch * ((double)row - (double)(rows - 1) / 2)};
        symbol_draw_server(cr, centre, pitch / 2 - 0.6,
                           i < state->blocked                    ? SERVER_BLOCKED
                           : i < state->blocked + state->working ? SERVER_BUSY
                                                                 : SERVER_IDLE);
    }
}

/* Items stand at the servers' end. The tray shows a small capacity place by place, a large one as
 * the share that is taken, and no limit as items that pack closer. */
static void draw_waiting(cairo_t *cr, box inside, int64_t capacity, int64_t waiting)
{
    const bool packed = capacity == INT64_MAX ? waiting > TRAY_PLACES : capacity > TRAY_PLACES;
    const int64_t places = capacity < TRAY_SLIVERS ? capacity : packed ? TRAY_SLIVERS : TRAY_PLACES;
    const double share = capacity == INT64_MAX ? 1 : (double)places / (double)capacity;
    const double filled = ceil((double)waiting * share - 1e-9);
    const double pitch = inside.width / (double)places;
    for (int64_t i = 0; i < places; i++) {
        const box place = box_cut_right(&inside, pitch, 0);
        const bool taken = (double)i < filled;
        if (!taken && capacity == INT64_MAX)
            break;
        canvas_colour(cr, taken ? COLOUR_ITEM : COLOUR_RULE);
        if (packed)
            cairo_rectangle(cr, place.x + 0.5, place.y, pitch - 1, place.height);
        else
            canvas_circle(cr, box_centre(place), 4.6);
        cairo_fill(cr);
    }
}

static void draw_tray(cairo_t *cr, int64_t capacity, int64_t waiting)
{
    box walls = tray;
    if (capacity < TRAY_PLACES)
        box_cut_left(&walls, (double)(TRAY_PLACES - capacity) * 11, 0);
    canvas_fill(cr, (box){tray.x, -0.75, tray.width + 4, 1.5}, COLOUR_LINE);
    if (capacity == 0)
        return;
    canvas_fill(cr, walls, COLOUR_RAISED);
    cairo_move_to(cr, walls.x, walls.y);
    cairo_rel_line_to(cr, walls.width, 0);
    cairo_rel_line_to(cr, 0, walls.height);
    cairo_rel_line_to(cr, -walls.width, 0);
    if (capacity != INT64_MAX)
        cairo_close_path(cr);
    canvas_colour(cr, waiting >= capacity ? COLOUR_TROUBLE : COLOUR_LINE);
    cairo_set_line_width(cr, 1.6);
    cairo_stroke(cr);
    draw_waiting(cr, box_inset(walls, 3, 4), capacity, waiting);
}

void symbol_draw(cairo_t *cr, const throng_node_def *node, const throng_node_state *state)
{
    switch (node->type) {
    case THRONG_NODE_SOURCE:
        draw_ring(cr, (point){0, 0}, TERMINAL_RADIUS,
                  state->blocked > 0 ? COLOUR_TROUBLE : COLOUR_MUTED);
        cairo_move_to(cr, 9, 0);
        cairo_line_to(cr, -5, 8);
        cairo_line_to(cr, -5, -8);
        canvas_colour(cr, symbol_colour(node, state));
        cairo_fill(cr);
        break;
    case THRONG_NODE_QUEUE:
        draw_tray(cr, node->capacity, state->waiting);
        draw_servers(cr, node->servers, state);
        break;
    default:
        draw_ring(cr, (point){0, 0}, TERMINAL_RADIUS, COLOUR_MUTED);
        canvas_fill_rounded(cr, (box){-6.5, -6.5, 13, 13}, 2, COLOUR_TEXT);
        break;
    }
}

rgb symbol_colour(const throng_node_def *node, const throng_node_state *state)
{
    if (state->blocked > 0)
        return COLOUR_TROUBLE;
    if (node->type != THRONG_NODE_QUEUE || state->waiting > 0)
        return node->type == THRONG_NODE_SINK ? COLOUR_TEXT : COLOUR_ITEM;
    return state->working > 0 ? COLOUR_BUSY : COLOUR_LINE;
}
