/* A source is an arrow in a ring, and a sink a square in one. A station where items stop is a tray
 * before its servers or its machine. Buffers and resources are bar graphs. */
#include "draw/symbols.h"

#include "base/compare.h"
#include "draw/block_symbols.h"
#include "draw/item_slots.h"
#include "draw/machines.h"

#include <math.h>

static const point machine = {MACHINE_X, 0};

static void outline(cairo_t *cr, rgb inside, rgb edge, double width)
{
    canvas_colour(cr, inside);
    cairo_fill_preserve(cr);
    canvas_colour(cr, edge);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void draw_ring(cairo_t *cr, point centre, double radius, rgb colour)
{
    const double width = fmin(1.8, radius / 4);
    canvas_circle(cr, centre, radius - width / 2);
    outline(cr, COLOUR_RAISED, colour, width);
}

static void draw_cross(cairo_t *cr, point centre, double reach)
{
    for (int way = -1; way <= 1; way += 2) {
        cairo_move_to(cr, centre.x - reach, centre.y - way * reach);
        cairo_line_to(cr, centre.x + reach, centre.y + way * reach);
    }
    cairo_set_line_width(cr, reach / 2.5);
    cairo_stroke(cr);
}

void symbol_draw_server(cairo_t *cr, point centre, double radius, server_state state)
{
    const double width = fmin(3, radius / 3.5);
    if (state == SERVER_IDLE) {
        draw_ring(cr, centre, radius, COLOUR_LINE);
    } else if (state == SERVER_BUSY) {
        canvas_circle(cr, centre, radius - width / 2);
        outline(cr, rgb_mix(COLOUR_RAISED, COLOUR_BUSY, 0.22), COLOUR_BUSY, width);
    } else if (state == SERVER_BLOCKED) {
        canvas_rounded(cr, box_around(centre, 1.9 * radius - width, 1.9 * radius - width),
                       radius / 5);
        outline(cr, rgb_mix(COLOUR_RAISED, COLOUR_TROUBLE, 0.3), COLOUR_TROUBLE, width);
    } else if (state == SERVER_BROKEN) {
        draw_ring(cr, centre, radius, COLOUR_TROUBLE);
        draw_cross(cr, centre, 0.62 * radius);
    } else {
        canvas_circle(cr, centre, radius - width / 2);
        cairo_set_dash(cr, (const double[]){M_PI * (radius - width / 2) / 8}, 1, 0);
        outline(cr, COLOUR_PANEL, COLOUR_LINE, fmin(1.4, radius / 4));
        cairo_set_dash(cr, NULL, 0, 0);
    }
}

/* Servers too many to count by eye, or their time on average, as slices of one disc. */
static void draw_shares(cairo_t *cr, time_shares shares)
{
    draw_ring(cr, machine, MACHINE_RADIUS, COLOUR_LINE);
    const double slices[] = {shares.working, shares.blocked, shares.down};
    const rgb colours[] = {COLOUR_BUSY, COLOUR_TROUBLE, COLOUR_TEXT};
    double angle = -M_PI_2;
    for (size_t i = 0; i < COUNT_OF(slices); i++) {
        cairo_move_to(cr, machine.x, machine.y);
        cairo_arc(cr, machine.x, machine.y, MACHINE_RADIUS - 3, angle,
                  angle + 2 * M_PI * slices[i]);
        canvas_colour(cr, colours[i]);
        cairo_fill(cr);
        angle += 2 * M_PI * slices[i];
    }
}

static server_state state_of(const symbol_state *look, int server)
{
    const uint64_t bit = (uint64_t)1 << server;
    return look->halted & bit     ? SERVER_BROKEN
           : look->blocked & bit  ? SERVER_BLOCKED
           : look->busy & bit     ? SERVER_BUSY
           : look->off_duty & bit ? SERVER_OFF_DUTY
                                  : SERVER_IDLE;
}

static void draw_servers(cairo_t *cr, const throng_node_def *node, const symbol_state *look)
{
    const item_slots places = server_slots(node, look->taken);
    const box housing = box_around(machine, 2 * MACHINE_RADIUS, 2 * MACHINE_RADIUS);
    if (node->servers == INT64_MAX) {
        canvas_rounded(cr, housing, 5);
        outline(cr, COLOUR_RAISED,
                look->jammed  ? COLOUR_TROUBLE
                : look->taken ? COLOUR_BUSY
                              : COLOUR_LINE,
                1.4);
        box inside = box_inset(housing, 4, 4);
        canvas_fill(cr, box_cut_bottom(&inside, inside.height * look->level, 0), COLOUR_BUSY);
        return;
    }
    if (places.count == 0 || look->average) {
        draw_shares(cr, look->shares);
        return;
    }
    if (places.count > 1)
        canvas_fill_rounded(cr, housing, 5, COLOUR_RULE);
    const double radius = places.area.height / places.rows / 2 - (places.count > 1 ? 0.3 : 0);
    for (int i = 0; i < places.count; i++)
        symbol_draw_server(cr, item_slot_at(&places, i), radius, state_of(look, i));
}

static void draw_tray(cairo_t *cr, const throng_node_def *node, const symbol_state *look)
{
    const int64_t capacity = tray_capacity(node);
    const item_slots places = tray_slots(node, look->load);
    if (places.count == 0)
        return;
    const box walls = box_inset(places.area, -TRAY_WALL, -2);
    canvas_fill(cr, (box){walls.x + walls.width, -0.75, 6, 1.5}, COLOUR_LINE);
    canvas_fill(cr, walls, COLOUR_RAISED);
    cairo_move_to(cr, walls.x, walls.y);
    cairo_rel_line_to(cr, walls.width, 0);
    cairo_rel_line_to(cr, 0, walls.height);
    cairo_rel_line_to(cr, -walls.width, 0);
    if (capacity != INT64_MAX)
        cairo_close_path(cr);
    canvas_colour(cr, look->full ? COLOUR_TROUBLE : COLOUR_LINE);
    cairo_set_line_width(cr, look->full ? 2.2 : 1.6);
    cairo_stroke(cr);

    box floor = box_inset(places.area, 0, 1);
    if (look->average) {
        canvas_fill(cr, box_cut_right(&floor, floor.width * look->level, 0), COLOUR_ITEM);
    } else if (capacity <= places.count) {
        for (int i = 0; i < places.count; i++)
            canvas_circle(cr, item_slot_at(&places, i), 0.8 * places.radius);
        canvas_colour(cr, COLOUR_RULE);
        cairo_fill(cr);
    } else if (capacity != INT64_MAX) {
        box gauge = {walls.x, walls.y + walls.height + 2.5, walls.width, 2.5};
        canvas_fill(cr, gauge, COLOUR_RULE);
        canvas_fill(cr,
                    box_cut_right(&gauge, gauge.width * (double)look->load / (double)capacity, 0),
                    COLOUR_ITEM);
    }
}

/* A small capacity is shown unit by unit. A resource's units have round ends. */
static void draw_bar(cairo_t *cr, const throng_node_def *node, const symbol_state *look)
{
    enum { MOST_UNITS = 20 };
    const double corner = node->type == THRONG_NODE_RESOURCE ? 9 : 1.5;
    const box frame = box_around((point){0, 0}, 2 * STATION_REACH, 26);
    const box inside = box_inset(frame, 4, 4);
    canvas_rounded(cr, frame, corner + 2);
    outline(cr, COLOUR_RAISED,
            look->full && node->type == THRONG_NODE_BUFFER ? COLOUR_TROUBLE : COLOUR_SHARED, 1.6);
    const int units = node->capacity >= 1 && node->capacity <= MOST_UNITS ? (int)node->capacity : 1;
    const double pitch = (inside.width + 2) / units;
    for (int i = 0; i < units; i++) {
        box unit = {inside.x + i * pitch, inside.y, pitch - 2, inside.height};
        canvas_fill_rounded(cr, unit, corner - 2 > 0 ? corner - 2 : 0.5, COLOUR_RULE);
        unit.width *= fmin(1, (double)look->level * units - i);
        if (unit.width > 0.4)
            canvas_fill_rounded(cr, unit, corner - 2 > 0 ? corner - 2 : 0.5, COLOUR_SHARED);
    }
}

static void draw_halo(cairo_t *cr, double reach)
{
    canvas_rounded(cr, box_around((point){0, 0}, 2 * reach + 10, 2 * MACHINE_RADIUS + 2), 8);
    outline(cr, rgb_mix(COLOUR_PANEL, COLOUR_DEADLOCK, 0.25), COLOUR_DEADLOCK, 1.8);
}

static void draw_small(cairo_t *cr, throng_node_type type, const symbol_state *look)
{
    const point centre = {0, 0};
    if (type == THRONG_NODE_BRANCH) {
        cairo_move_to(cr, -12, 0);
        cairo_line_to(cr, 0, -12);
        cairo_line_to(cr, 12, 0);
        cairo_line_to(cr, 0, 12);
        cairo_close_path(cr);
        outline(cr, COLOUR_RAISED, COLOUR_MUTED, 1.6);
    } else if (type == THRONG_NODE_RELEASE) {
        machine_draw(cr, type, centre, false);
    } else if (type == THRONG_NODE_SINK) {
        draw_ring(cr, centre, TERMINAL_RADIUS, COLOUR_MUTED);
        canvas_fill_rounded(cr, box_around(centre, 13, 13), 2, look->colour);
    } else {
        draw_ring(cr, centre, TERMINAL_RADIUS, look->jammed ? COLOUR_TROUBLE : COLOUR_MUTED);
        if (look->jammed)
            return; /* its item stands there */
        cairo_move_to(cr, 9, 0);
        cairo_line_to(cr, -5, 8);
        cairo_line_to(cr, -5, -8);
        canvas_colour(cr, look->colour);
        cairo_fill(cr);
    }
}

void symbol_draw(cairo_t *cr, const throng_node_def *node, const symbol_state *look)
{
    if (node->type == THRONG_NODE_PATH)
        return;
    const bool store = node_is_store(node);
    if (look->deadlocked)
        draw_halo(cr, store            ? STATION_REACH
                      : has_tray(node) ? station_reach(node)
                                       : TERMINAL_RADIUS);
    if (store) {
        draw_bar(cr, node, look);
    } else if (!has_tray(node)) {
        draw_small(cr, node->type, look);
    } else {
        cairo_translate(cr, station_shift(node), 0);
        draw_tray(cr, node, look);
        if (node->type == THRONG_NODE_QUEUE)
            draw_servers(cr, node, look);
        else if (!node->palette)
            machine_draw(cr, node->type, machine, look->halted != 0);
    }
}

void symbol_draw_emblem(pen with, const throng_palette_entry *entry, double radius, bool worded)
{
    const rgb colour = entry->colour ? entry->colour : COLOUR_MUTED;
    cairo_new_path(with.cr);
    for (size_t i = 0; i < entry->outline.count; i++)
        cairo_line_to(with.cr, radius * clamp(entry->outline.items[i].x, -1, 1),
                      radius * clamp(entry->outline.items[i].y, -1, 1));
    if (entry->outline.count == 0)
        canvas_circle(with.cr, (point){0, 0}, radius - 1);
    cairo_close_path(with.cr);
    outline(with.cr, rgb_mix(COLOUR_RAISED, colour, 0.18), colour, 1.6);
    if (!worded || !entry->glyph)
        return;
    cairo_save(with.cr);
    cairo_scale(with.cr, radius / 21, radius / 21);
    text_draw(with, box_around((point){0, 0}, 48, 24),
              (text_style){FONT_TITLE, COLOUR_TEXT, ALIGN_CENTRE}, entry->glyph);
    cairo_restore(with.cr);
}

void symbol_draw_facing(pen with, const throng_node_def *node, const symbol_state *look, int facing,
                        bool worded)
{
    const throng_palette_entry *own = node->palette;
    const bool has_emblem = own && (own->outline.count > 0 || own->glyph || !node->block);
    cairo_save(with.cr);
    if (node_is_upright(node) && (!node->block || node->block->symbol > THRONG_SYMBOL_TANK))
        cairo_rotate(with.cr, M_PI_2);
    if (!node->block) {
        cairo_scale(with.cr, facing, 1);
        symbol_draw(with.cr, node, look);
    } else if (!has_emblem) {
        block_symbol_draw(with, node->block, look, facing, worded);
    }
    cairo_restore(with.cr);
    if (!has_emblem)
        return;
    /* A station keeps its tray, in which its items stand. */
    const node_spot pose = {.facing = facing, .upright = node_is_upright(node)};
    const point at =
        spot_point(&pose, (point){has_tray(node) ? MACHINE_X + station_shift(node) : 0, 0});
    cairo_save(with.cr);
    cairo_translate(with.cr, at.x, at.y);
    symbol_draw_emblem(with, own, MACHINE_RADIUS, worded);
    cairo_restore(with.cr);
}

/* A stack of cards, the top one with a bar for what it holds. */
void symbol_draw_group(cairo_t *cr, const symbol_state *look)
{
    const rgb edge = look->deadlocked ? COLOUR_DEADLOCK
                     : look->jammed   ? COLOUR_TROUBLE
                                      : COLOUR_MUTED;
    for (int card = 2; card >= 0; card--) {
        const double inset = 4.0 * card;
        canvas_rounded(
            cr, (box){-STATION_REACH + inset, -12 - 3.0 * card, 2 * (STATION_REACH - inset), 29},
            5);
        outline(cr, COLOUR_RAISED, card ? COLOUR_LINE : edge, card ? 1.1 : 1.7);
    }
    box bar = {-STATION_REACH + 28, -2.5, 2 * STATION_REACH - 37, 10};
    canvas_fill_rounded(cr, bar, 2, COLOUR_RULE);
    bar.width *= look->level;
    canvas_fill_rounded(cr, bar, 2, COLOUR_ITEM);
    const point plus = {-STATION_REACH + 14, 2.5};
    canvas_fill(cr, box_around(plus, 12, 2), COLOUR_TEXT);
    canvas_fill(cr, box_around(plus, 2, 12), COLOUR_TEXT);
}
