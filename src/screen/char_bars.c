/* Chooses the stations that fit, and draws all their bars to one scale. */
#include "screen/char_bars.h"

#include "draw/numerals.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { HEADINGS = 1, KEY = 1, FIGURE_WIDTH = 9, KIND_WIDTH = 10, LEAST_BAR = 12, GAP = 2 };
enum { GLYPH_WORKING = '#', GLYPH_BLOCKED = '!', GLYPH_WAITING = '=', GLYPH_ROOM = '.' };

typedef enum { FIGURE_TOTAL, FIGURE_WAITING, FIGURE_BUSY, FIGURE_LOST, FIGURES } figure_column;

static const char *const FIGURE_NAMES[FIGURES] = {"total", "waiting", "busy", "lost"};

static const char *const KIND_NAMES[] = {
    [THRONG_NODE_SOURCE] = "source", [THRONG_NODE_QUEUE] = "queue",
    [THRONG_NODE_SINK] = "sink",     [THRONG_NODE_PATH] = "path",
    [THRONG_NODE_GATE] = "gate",     [THRONG_NODE_SEIZE] = "seize",
    [THRONG_NODE_PACK] = "pack",     [THRONG_NODE_UNPACK] = "unpack",
    [THRONG_NODE_SPLIT] = "split",   [THRONG_NODE_JOIN] = "join",
    [THRONG_NODE_BRANCH] = "branch", [THRONG_NODE_RELEASE] = "release",
    [THRONG_NODE_BUFFER] = "buffer", [THRONG_NODE_RESOURCE] = "resource",
};

typedef struct {
    uint32_t nodes[PAGE_MOST_ROWS]; /* in file order */
    int count;
    int name_width, kind_width, figures, bar_left, bar_width;
    double items_per_glyph;
} chart;

int char_bars_height(const throng_scenery *scenery)
{
    const int stations = (int)throng_station_count(scenery);
    return stations > 0 ? stations + HEADINGS + KEY : 0;
}

static int64_t held(const throng_node_state *state)
{
    return state->waiting + state->working + state->blocked;
}

/* Keeps the `room` fullest seen so far. Of equals, the earliest stay. */
static void choose(chart *shown, const throng_scenery *scenery, const throng_keyframe *frame,
                   int room)
{
    int emptiest = 0;
    for (uint32_t node = 0; node < throng_station_count(scenery) && room > 0; node++) {
        if (shown->count == room) {
            if (held(&frame->nodes[node]) <= held(&frame->nodes[shown->nodes[emptiest]]))
                continue;
            memmove(&shown->nodes[emptiest], &shown->nodes[emptiest + 1],
                    (size_t)(--shown->count - emptiest) * sizeof *shown->nodes);
        }
        shown->nodes[shown->count++] = node;
        emptiest = 0;
        for (int i = 1; i < shown->count; i++)
            if (held(&frame->nodes[shown->nodes[i]]) <= held(&frame->nodes[shown->nodes[emptiest]]))
                emptiest = i;
    }
}

static void lay_out(chart *shown, const page *sheet, const throng_scenery *scenery,
                    const throng_keyframe *frame)
{
    int widest = 0;
    double fullest = 1;
    for (int i = 0; i < shown->count; i++) {
        const int width = page_width_of(scenery->nodes[shown->nodes[i]].name);
        widest = width > widest ? width : widest;
        fullest = fmax(fullest, (double)held(&frame->nodes[shown->nodes[i]]));
    }
    shown->name_width = widest < sheet->columns / 3 ? widest : sheet->columns / 3;
    int room = sheet->columns - shown->name_width - GAP - LEAST_BAR;
    shown->figures = room < 0 ? 0 : room / FIGURE_WIDTH < FIGURES ? room / FIGURE_WIDTH : FIGURES;
    room -= shown->figures * FIGURE_WIDTH;
    shown->kind_width = room >= KIND_WIDTH ? KIND_WIDTH : 0;
    shown->bar_left = shown->name_width + shown->kind_width + shown->figures * FIGURE_WIDTH + GAP;
    shown->bar_width = sheet->columns - shown->bar_left;
    /* Each of a bar's three parts may be rounded up. */
    shown->items_per_glyph = numeral_step(fmax(1, fullest / fmax(1, shown->bar_width - 2)));
}

static void put_figure(page *sheet, int row, const chart *shown, int column, rgb ink,
                       const char *text)
{
    if (column >= shown->figures || !*text)
        return;
    const int right = shown->name_width + shown->kind_width + (column + 1) * FIGURE_WIDTH;
    page_move(sheet, row, right - page_width_of(text));
    page_put(sheet, row, ink, FIGURE_WIDTH, text);
}

static numeral count_unless_zero(int64_t count)
{
    return count ? numeral_brief((double)count) : (numeral){""};
}

static void draw_bar(page *sheet, int row, const chart *shown, const throng_node_def *node,
                     const throng_node_state *state)
{
    const double scale = shown->items_per_glyph;
    const bool has_limit = node->capacity != INT64_MAX && node->type != THRONG_NODE_SOURCE &&
                           node->type != THRONG_NODE_SINK;
    const int64_t used = node->type == THRONG_NODE_QUEUE ? state->waiting : held(state);
    const double room = has_limit ? ceil((double)(node->capacity - used) / scale) : 0;
    if (!held(state) && room <= 0)
        return;
    page_move(sheet, row, shown->bar_left);
    page_repeat(sheet, row, COLOUR_TROUBLE, GLYPH_BLOCKED,
                (int)ceil((double)state->blocked / scale));
    page_repeat(sheet, row, COLOUR_BUSY, GLYPH_WORKING, (int)ceil((double)state->working / scale));
    page_repeat(sheet, row, COLOUR_ITEM, GLYPH_WAITING, (int)ceil((double)state->waiting / scale));
    page_repeat(sheet, row, COLOUR_LINE, GLYPH_ROOM, (int)fmin(room, shown->bar_width));
}

static void draw_station(page *sheet, int row, const chart *shown, const throng_node_def *node,
                         const throng_node_state *state)
{
    page_put(sheet, row, state->deadlocked ? COLOUR_TROUBLE : COLOUR_TEXT, shown->name_width,
             node->name);
    if (shown->kind_width) {
        page_move(sheet, row, shown->name_width + GAP);
        const char *kind = node->palette ? "station" : KIND_NAMES[node->type];
        page_put(sheet, row, COLOUR_MUTED, KIND_WIDTH, state->halted.count ? "halted" : kind);
    }
    char busy[16] = "";
    const bool is_shared = node->type == THRONG_NODE_BUFFER || node->type == THRONG_NODE_RESOURCE;
    if ((is_shared || node->type == THRONG_NODE_QUEUE) && !isnan(state->utilization))
        snprintf(busy, sizeof busy, "%.0f%%", 100 * state->utilization);
    put_figure(sheet, row, shown, FIGURE_TOTAL, COLOUR_TEXT,
               node->type == THRONG_NODE_BUFFER ? "" : numeral_brief((double)state->count).text);
    put_figure(sheet, row, shown, FIGURE_WAITING, COLOUR_ITEM,
               count_unless_zero(state->waiting).text);
    put_figure(sheet, row, shown, FIGURE_BUSY, COLOUR_BUSY, busy);
    put_figure(sheet, row, shown, FIGURE_LOST, COLOUR_TROUBLE, count_unless_zero(state->lost).text);
    draw_bar(sheet, row, shown, node, state);
}

static void draw_key(page *sheet, int row, const chart *shown, size_t stations)
{
    char text[96];
    page_put(sheet, row, COLOUR_BUSY, sheet->columns, "# working");
    page_put(sheet, row, COLOUR_TROUBLE, sheet->columns, "  ! blocked");
    page_put(sheet, row, COLOUR_ITEM, sheet->columns, "  = waiting");
    page_put(sheet, row, COLOUR_MUTED, sheet->columns, "  . room");
    if (shown->items_per_glyph > 1) {
        snprintf(text, sizeof text, "  (x %s)", numeral_brief(shown->items_per_glyph).text);
        page_put(sheet, row, COLOUR_MUTED, sheet->columns, text);
    }
    if ((size_t)shown->count < stations) {
        snprintf(text, sizeof text, "  the %d fullest of %s", shown->count,
                 numeral_full((double)stations).text);
        page_put(sheet, row, COLOUR_MUTED, sheet->columns, text);
    }
}

void char_bars_draw(page *sheet, int top, int rows, const throng_scenery *scenery,
                    const throng_keyframe *frame)
{
    chart shown = {0};
    choose(&shown, scenery, frame, rows - HEADINGS - KEY);
    if (!shown.count)
        return;
    lay_out(&shown, sheet, scenery, frame);
    for (int column = 0; column < FIGURES; column++)
        put_figure(sheet, top, &shown, column, COLOUR_MUTED, FIGURE_NAMES[column]);
    for (int i = 0; i < shown.count; i++)
        draw_station(sheet, top + HEADINGS + i, &shown, &scenery->nodes[shown.nodes[i]],
                     &frame->nodes[shown.nodes[i]]);
    draw_key(sheet, top + HEADINGS + shown.count, &shown, throng_station_count(scenery));
}
