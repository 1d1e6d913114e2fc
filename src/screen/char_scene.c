/* Shares out a page's lines: the clock and counters on top, the keys at the foot. */
#include "screen/char_scene.h"

#include "draw/counters.h"
#include "draw/numerals.h"
#include "draw/viewpoint_labels.h"
#include "screen/char_bars.h"
#include "screen/char_blocks.h"
#include "screen/char_grid.h"
#include "throng/sim.h"

#include <math.h>
#include <stdio.h>

enum { GAP = 3, VALUE_WIDTH = 7, MOST_COUNTER_ROWS = 3, ROWS_FOR_A_COUNTER_ROW = 8 };

typedef struct {
    char text[96];
} phrase;

static phrase time_in_words(const throng_sim_def *settings, throng_time ticks)
{
    const double time = (double)ticks / (double)settings->ticks_per_unit;
    phrase words;
    snprintf(words.text, sizeof words.text, "%s %s", numeral_full(time).text,
             unit_after(time, settings->time_unit).text);
    return words;
}

static phrase state_in_words(const throng_sim_def *settings, throng_progress progress)
{
    phrase words = {"ended"};
    if (progress.state == THRONG_PAUSED || progress.state == THRONG_STEPPING)
        words = (phrase){"paused"};
    else if (progress.state == THRONG_RUNNING)
        words = (phrase){"full speed"};
    else if (progress.state == THRONG_PACED)
        snprintf(words.text, sizeof words.text, "%s %s a second",
                 numeral_brief(1 / progress.pace).text,
                 unit_after(1 / progress.pace, settings->time_unit).text);
    return words;
}

static void draw_clock(page *sheet, const throng_sim_def *settings, const char *title,
                       const throng_keyframe *frame, throng_progress progress)
{
    page_put(sheet, 0, COLOUR_TEXT, sheet->columns / 3, title);
    page_repeat(sheet, 0, 0, ' ', GAP);
    page_put(sheet, 0, COLOUR_ACCENT, sheet->columns, time_in_words(settings, frame->time).text);
    if (settings->until != THRONG_NEVER) {
        page_put(sheet, 0, COLOUR_MUTED, sheet->columns, " of ");
        page_put(sheet, 0, COLOUR_MUTED, sheet->columns,
                 time_in_words(settings, settings->until).text);
    }
    page_repeat(sheet, 0, 0, ' ', GAP);
    page_put(sheet, 0, COLOUR_TEXT, sheet->columns, state_in_words(settings, progress).text);
}

/* Where the next counter goes. */
typedef struct {
    page *sheet;
    int row, last_row, left;
} counter_flow;

/* A value gets a steady width, so that the lines do not jump. */
static void put_counter(counter_flow *flow, const char *label, double value, const char *unit)
{
    page *sheet = flow->sheet;
    const int width = page_width_of(label) + 1 + VALUE_WIDTH + page_width_of(unit);
    if (flow->left && flow->left + width > sheet->columns) {
        if (flow->row == flow->last_row)
            return;
        flow->row++;
        flow->left = 0;
    }
    const numeral full = numeral_full(value);
    page_move(sheet, flow->row, flow->left);
    page_put(sheet, flow->row, COLOUR_MUTED, sheet->columns / 2, label);
    page_repeat(sheet, flow->row, 0, ' ', 1);
    page_put(sheet, flow->row, COLOUR_TEXT, sheet->columns,
             page_width_of(full.text) > VALUE_WIDTH ? numeral_brief(value).text : full.text);
    page_put(sheet, flow->row, COLOUR_MUTED, sheet->columns, isnan(value) ? "" : unit);
    flow->left += width + 1;
}

/* Returns the row after its last. */
static int draw_counters(page *sheet, int row, const throng_sim *sim, const throng_keyframe *frame)
{
    const throng_scenery *scenery = throng_scenery_of(sim);
    const int more_rows = sheet->rows / ROWS_FOR_A_COUNTER_ROW;
    counter_flow flow = {
        sheet, row, row + (more_rows < MOST_COUNTER_ROWS ? more_rows : MOST_COUNTER_ROWS - 1), 0};
    const network_totals totals = counters_total(scenery, frame, NULL);
    for (size_t i = 0; throng_station_count(scenery) && i < TOTALS; i++)
        put_counter(&flow, totals.labels[i], (double)totals.values[i], "");
    for (size_t i = 0; i < scenery->gauge_count; i++) {
        if (throng_scenery_unit(scenery, scenery->gauges[i].metric))
            continue; /* a block has a line of its own */
        const int power = throng_metric_describe(sim, scenery->gauges[i].metric).time_power;
        phrase unit = {""};
        if (power)
            snprintf(unit.text, sizeof unit.text, "%c%s", power < 0 ? '/' : ' ',
                     throng_sim_settings(sim)->time_unit);
        put_counter(&flow, scenery->gauges[i].label, frame->gauges[i], unit.text);
    }
    return flow.row + (flow.left > 0);
}

static void draw_keys(page *sheet, throng_engine engine, throng_run_state state)
{
    page_put(sheet, sheet->rows - 1, COLOUR_MUTED, sheet->columns,
             state == THRONG_PAUSED ? "q quit  space go     " : "q quit  space pause  ");
    page_put(sheet, sheet->rows - 1, COLOUR_MUTED, sheet->columns, "+ faster  - slower  d default");
    if (engine != THRONG_REALTIME)
        page_put(sheet, sheet->rows - 1, COLOUR_MUTED, sheet->columns, "  f full speed  s step");
}

static void draw_viewpoint(page *sheet, int row, const throng_scenery *scenery,
                           throng_viewpoint viewpoint)
{
    const viewpoint_words words = viewpoint_in_words(scenery, viewpoint);
    page_put(sheet, row, COLOUR_TEXT, sheet->columns, words.side);
    page_put(sheet, row, COLOUR_TEXT, sheet->columns, ", ");
    page_put(sheet, row, COLOUR_TEXT, sheet->columns, words.planes);
    if (sheet->live)
        page_put(sheet, row, COLOUR_MUTED, sheet->columns, "   t turn  y slice  [ ] move it");
}

void char_scene_draw(page *sheet, const throng_sim *sim, const char *title,
                     const throng_keyframe *frame, throng_progress progress)
{
    const throng_sim_def *settings = throng_sim_settings(sim);
    const throng_scenery *scenery = throng_scenery_of(sim);
    draw_clock(sheet, settings, title, frame, progress);
    int row = draw_counters(sheet, 1, sim, frame);
    if (frame->deadlock) {
        page_put(sheet, row, COLOUR_TROUBLE, sheet->columns, "Deadlock: ");
        page_put(sheet, row++, COLOUR_TROUBLE, sheet->columns, frame->deadlock);
    }
    const int end = sheet->rows - sheet->live;
    if (scenery->relief.depth > 1 && row < end)
        draw_viewpoint(sheet, row++, scenery, frame->viewpoint);
    const int bars = char_bars_height(scenery), blocks = char_blocks_height(scenery, frame);
    if (scenery->width) {
        const int rows =
            end - row - (bars + blocks < (end - row) / 2 ? bars + blocks : (end - row) / 2);
        row += char_grid_draw(sheet, row, rows, scenery, frame);
    } else if (bars + blocks < end - row) {
        row++;
    }
    /* Where both do not fit, neither takes more than half from the other. */
    const int left = end - row - (blocks < (end - row) / 2 ? blocks : (end - row) / 2);
    char_bars_draw(sheet, row, bars < left ? bars : left, scenery, frame);
    row += bars < left ? bars : left;
    row += bars > 0 && row + blocks < end;
    char_blocks_draw(sheet, row, end - row, scenery, frame);
    if (sheet->live && row <= end)
        draw_keys(sheet, settings->engine, progress.state);
}
