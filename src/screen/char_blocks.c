/* Chooses the blocks that fit, and writes each with a gauge or with the values on its links. */
#include "screen/char_blocks.h"

#include "draw/block_symbol_state.h"
#include "draw/numerals.h"

#include <math.h>
#include <stdio.h>

enum { GAP = 2, KIND_WIDTH = 10, VALUE_WIDTH = 10, UNIT_WIDTH = 8, GAUGE_WIDTH = 12, WIDE = 60 };

typedef enum { RANK_FAULTY, RANK_COUNTED, RANK_OTHER, RANKS } block_rank;

int char_blocks_height(const throng_scenery *scenery, const throng_keyframe *frame)
{
    return (int)scenery->block_count + (frame->fault != NULL);
}

static block_rank rank_of(const throng_scenery *scenery, const throng_keyframe *frame, size_t index)
{
    const throng_block_def *block = scenery->nodes[throng_station_count(scenery) + index].block;
    if (frame->blocks[index].faulty)
        return RANK_FAULTY;
    for (size_t i = 0; block->units && i < scenery->gauge_count; i++)
        if (scenery->gauges[i].metric.entity == block->chief.entity)
            return RANK_COUNTED;
    return RANK_OTHER;
}

/* In the scenery's order. Returns how many. */
static int choose(const throng_scenery *scenery, const throng_keyframe *frame, int room,
                  uint32_t chosen[PAGE_MOST_ROWS])
{
    int quotas[RANKS] = {0}, count = 0;
    for (size_t i = 0; i < scenery->block_count; i++)
        quotas[rank_of(scenery, frame, i)]++;
    for (int rank = 0; rank < RANKS; rank++) {
        quotas[rank] = quotas[rank] < room ? quotas[rank] : room;
        room -= quotas[rank];
    }
    for (uint32_t i = 0; i < scenery->block_count; i++)
        if (quotas[rank_of(scenery, frame, i)]-- > 0)
            chosen[count++] = i;
    return count;
}

static void put(page *sheet, int row, rgb ink, const char *text)
{
    page_put(sheet, row, ink, sheet->columns, text);
}

/* A tank's level, or the size and the direction of a flow. */
static void put_gauge(page *sheet, int row, const throng_block_def *block,
                      const throng_block_state *state)
{
    const double share = block_share(state->value, state);
    const int filled = (int)ceil(fabs(share) * GAUGE_WIDTH - 1e-6);
    const bool is_tank = block->symbol == THRONG_SYMBOL_TANK;
    put(sheet, row, COLOUR_LINE, "[");
    page_repeat(sheet, row, COLOUR_FLUID, (char)(is_tank ? '#' : share < 0 ? '<' : '>'), filled);
    page_repeat(sheet, row, COLOUR_LINE, '.', GAUGE_WIDTH - filled);
    put(sheet, row, COLOUR_LINE, "] ");
    char words[64] = "";
    const char *extreme = tank_extreme(block, state->value);
    if (extreme)
        snprintf(words, sizeof words, "%s  ", extreme);
    else if (is_tank && isfinite(block->height))
        snprintf(words, sizeof words, "of %s m  ", numeral_brief(block->height).text);
    else if (block->symbol == THRONG_SYMBOL_VALVE && !isnan(state->aside))
        snprintf(words, sizeof words, "%.0f%% open  ", 100 * state->aside);
    put(sheet, row, extreme ? COLOUR_TROUBLE : COLOUR_TEXT, words);
}

static void put_link(page *sheet, int row, const char *lead, const char *name, const char *part)
{
    put(sheet, row, COLOUR_LINE, lead);
    put(sheet, row, COLOUR_MUTED, name);
    put(sheet, row, COLOUR_MUTED, *part ? "." : "");
    put(sheet, row, COLOUR_MUTED, part);
    put(sheet, row, COLOUR_MUTED, " ");
}

/* What it reads, and then the stations that read it, which have no such list. */
static void put_links(page *sheet, int row, const throng_scenery *scenery, uint32_t node)
{
    const throng_link_def *end = scenery->links + scenery->link_count;
    const char *lead = "<- ";
    for (const throng_link_def *link = scenery->links; link < end; link++) {
        if (link->to != node)
            continue;
        put_link(sheet, row, lead, scenery->nodes[link->from].name, link->reading->metric);
        lead = "";
    }
    for (const throng_link_def *link = scenery->links; link < end; link++)
        if (link->from == node && !scenery->nodes[link->to].block)
            put_link(sheet, row, "-> ", scenery->nodes[link->to].name, link->reading->key);
}

static void draw_block(page *sheet, int row, int name_width, const throng_scenery *scenery,
                       uint32_t node, const throng_block_state *state)
{
    const throng_block_def *block = scenery->nodes[node].block;
    page_put(sheet, row, state->faulty ? COLOUR_TROUBLE : COLOUR_TEXT, name_width,
             scenery->nodes[node].name);
    int column = name_width + GAP;
    if (sheet->columns >= WIDE || state->faulty) {
        page_move(sheet, row, column);
        page_put(sheet, row, state->faulty ? COLOUR_TROUBLE : COLOUR_MUTED, KIND_WIDTH,
                 state->faulty ? "at fault" : block->kind);
        column += KIND_WIDTH;
    }
    if (!isnan(state->value)) {
        const numeral value = numeral_brief(state->value);
        page_move(sheet, row, column + VALUE_WIDTH - page_width_of(value.text));
        put(sheet, row, COLOUR_TEXT, value.text);
        put(sheet, row, COLOUR_MUTED, " ");
        put(sheet, row, COLOUR_MUTED, block->unit);
        put(sheet, row, COLOUR_MUTED, " ");
    }
    page_move(sheet, row, column + VALUE_WIDTH + 1 + UNIT_WIDTH);
    if (block->symbol >= THRONG_SYMBOL_TANK)
        put_gauge(sheet, row, block, state);
    put_links(sheet, row, scenery, node);
}

void char_blocks_draw(page *sheet, int top, int rows, const throng_scenery *scenery,
                      const throng_keyframe *frame)
{
    if (scenery->block_count == 0 || rows < 1)
        return;
    const int room = rows - (char_blocks_height(scenery, frame) > rows) - (frame->fault != NULL);
    const uint32_t first = (uint32_t)throng_station_count(scenery);
    uint32_t chosen[PAGE_MOST_ROWS];
    const int count = choose(scenery, frame, room > 0 ? room : 0, chosen);
    int widest = 0;
    for (int i = 0; i < count; i++) {
        const int width = page_width_of(scenery->nodes[first + chosen[i]].name);
        widest = width > widest ? width : widest;
    }
    for (int i = 0; i < count; i++)
        draw_block(sheet, top + i, widest < sheet->columns / 3 ? widest : sheet->columns / 3,
                   scenery, first + chosen[i], &frame->blocks[chosen[i]]);
    int row = top + count;
    char words[96];
    snprintf(words, sizeof words, "%d of %s blocks", count,
             numeral_full((double)scenery->block_count).text);
    if ((size_t)count < scenery->block_count)
        put(sheet, row++, COLOUR_MUTED, words);
    if (frame->fault && row < top + rows)
        put(sheet, row, COLOUR_TROUBLE,
            "Those at fault form an algebraic loop that cannot be solved.");
}
