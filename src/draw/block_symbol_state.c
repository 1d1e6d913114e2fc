/* Turns a block's numbers into shares and words. */
#include "draw/block_symbol_state.h"

#include "draw/numerals.h"

#include <math.h>
#include <stdio.h>

#define WRITE(text, ...) snprintf(text, sizeof(text), __VA_ARGS__)

float block_share(double value, const throng_block_state *state)
{
    const double share = state->scale > 0 && !isnan(value) ? value / state->scale : 0;
    if (fabs(share) < 1e-6)
        return 0;
    return (float)copysign(ceil(200 * fmin(1, fabs(share))) / 200, share);
}

const char *tank_extreme(const throng_block_def *block, double level)
{
    if (block->symbol != THRONG_SYMBOL_TANK)
        return NULL;
    return level >= block->height * (1 - 1e-6) ? "full" : level <= 1e-9 ? "empty" : NULL;
}

static void write_aside(const throng_block_def *block, const throng_block_state *state,
                        symbol_state *look)
{
    if (block->symbol < THRONG_SYMBOL_TANK) {
        if (block->symbol != THRONG_SYMBOL_FORMULA)
            WRITE(look->second_caption, "%.60s", block->formula);
    } else if (look->average || isnan(state->aside) || block->symbol == THRONG_SYMBOL_TANK) {
        return;
    } else if (block->symbol == THRONG_SYMBOL_VALVE && state->aside <= 0) {
        WRITE(look->second_caption, "shut");
    } else if (block->symbol == THRONG_SYMBOL_VALVE) {
        WRITE(look->second_caption, "%.12s%% open", numeral_fixed(100 * state->aside, 0).text);
    } else {
        const bool is_pump = block->symbol == THRONG_SYMBOL_PUMP;
        WRITE(
            look->second_caption, "%s%.40s", is_pump ? "head " : "",
            quantity_in_words(is_pump ? state->aside : fabs(state->aside), block->aside_unit).text);
    }
}

static rgb dot_colour(const throng_block_def *block, const symbol_state *look)
{
    if (look->deadlocked || look->full)
        return look->deadlocked ? COLOUR_DEADLOCK : COLOUR_TROUBLE;
    if (block->symbol >= THRONG_SYMBOL_TANK)
        return rgb_mix(COLOUR_RULE, COLOUR_FLUID,
                       0.3 + 0.7 * fmaxf(look->level, fabsf(look->flow)));
    return block->symbol == THRONG_SYMBOL_INTEGRAL ? COLOUR_MUTED : COLOUR_LINE;
}

void block_symbol_state_of(const network_drawing *drawing, size_t part, bool told,
                           symbol_state *look)
{
    const throng_block_def *block = drawing->folds.nodes[part].block;
    const throng_block_state *state = drawing_block(drawing, drawing->folds.parts[part].node);
    const double value = look->average ? state->mean : state->value;
    const char *extreme = tank_extreme(block, value);
    const bool is_breakpoint = block->symbol == THRONG_SYMBOL_BREAKPOINT && !look->average;
    look->full = extreme || (is_breakpoint && value > 0);
    if (block->symbol == THRONG_SYMBOL_TANK)
        look->level = block_share(value, state);
    else if (block->symbol > THRONG_SYMBOL_TANK)
        look->flow = block_share(value, state);
    if (block->symbol == THRONG_SYMBOL_VALVE)
        look->level = block_share(state->aside, &(throng_block_state){.scale = 1});
    if (drawing_detail(drawing) == DETAIL_DOTS)
        look->colour = dot_colour(block, look);
    if (drawing_detail(drawing) < DETAIL_BRIEF || !drawing->options.labels)
        return;
    write_aside(block, state, look);
    if (isnan(value) || is_breakpoint || (told && block->symbol != THRONG_SYMBOL_TANK))
        return;
    WRITE(look->brief_caption, "%.30s%s%.5s", quantity_in_words(value, block->unit).text,
          extreme ? ", " : "", extreme ? extreme : "");
}
