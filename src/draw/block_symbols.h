/* The symbols of blocks, tanks and conduits. */
#ifndef DRAW_BLOCK_SYMBOLS_H
#define DRAW_BLOCK_SYMBOLS_H

#include "draw/symbol_state.h"

/* The inner width of a pipe, and of a link that carries fluid. */
enum { DUCT_BORE = 8 };

static inline bool is_signal_block(const throng_node_def *node)
{
    return node->block && node->block->symbol < THRONG_SYMBOL_TANK;
}

/* In the diagram's units, centred on the origin. */
box block_symbol_box(const throng_block_def *block);
/* The same. Words and graphs are never mirrored, so it is told which way it faces. */
void block_symbol_draw(pen with, const throng_block_def *block, const symbol_state *look,
                       int facing, bool worded);

/* fluid_symbols.c */
void fluid_symbol_draw(pen with, const throng_block_def *block, const symbol_state *look,
                       int facing, bool worded);
/* The width of a stream whose flow is this share of the largest. */
double stream_width(double flow);

#endif
