/* The symbols of stations, without the items in them. */
#ifndef DRAW_SYMBOLS_H
#define DRAW_SYMBOLS_H

#include "draw/symbol_state.h"
#include "throng/model.h"

typedef enum {
    SERVER_IDLE,
    SERVER_BUSY,
    SERVER_BLOCKED,
    SERVER_BROKEN,
    SERVER_OFF_DUTY,
    SERVER_STATES
} server_state;

/* In the diagram's units, centred on the origin, with items flowing to the right. A path has none
 * but its track. It may leave the origin moved. */
void symbol_draw(cairo_t *cr, const throng_node_def *node, const symbol_state *look);
/* Any station or block, turned as its rotation says, and mirrored if `facing` is -1. */
void symbol_draw_facing(pen with, const throng_node_def *node, const symbol_state *look, int facing,
                        bool worded);
/* That of a kind which has no other: its outline or else a disc, with its glyph. */
void symbol_draw_emblem(pen with, const throng_palette_entry *entry, double radius, bool worded);
void symbol_draw_group(cairo_t *cr, const symbol_state *look);
void symbol_draw_server(cairo_t *cr, point centre, double radius, server_state state);

#endif
