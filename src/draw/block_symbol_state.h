/* What a block's symbol and captions show of its state. */
#ifndef DRAW_BLOCK_SYMBOL_STATE_H
#define DRAW_BLOCK_SYMBOL_STATE_H

#include "draw/symbol_state.h"

void block_symbol_state_of(const network_drawing *drawing, size_t part, bool told,
                           symbol_state *look);
/* A tank's level or a conduit's flow as a share of its scale, in steps that the eye can see. */
float block_share(double value, const throng_block_state *state);
/* "full", "empty" or NULL. */
const char *tank_extreme(const throng_block_def *block, double level);

#endif
