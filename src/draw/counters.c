/* Sets out the figures that change as a run goes on. */
#include "draw/counters.h"

#include "draw/numerals.h"

#include <math.h>
#include <stdio.h>

enum { MAX_ROWS = 3 };

static const double tile_height = 52, least_tile_width = 108, roomy_tile_width = 150,
                    widest_tile = 220;

static size_t totals_of(const throng_scenery *scenery)
{
    return scenery->node_count > 0 ? TOTALS : 0;
}

size_t counters_count(const throng_scenery *scenery)
{
    return scenery->gauge_count + totals_of(scenery);
}

static size_t columns_in(const throng_scenery *scenery, double width)
{
    const size_t room = (size_t)fmax(1, width / least_tile_width), count = counters_count(scenery);
    const size_t rows = (count + room - 1) / room;
    return rows == 0 ? room : (count + rows - 1) / rows;
}

double counters_height(const throng_scenery *scenery, double width, double room)
{
    const double rows = ceil((double)counters_count(scenery) / (double)columns_in(scenery, width));
    return fmin(fmin(rows, MAX_ROWS), floor(fmax(0, room) / tile_height)) * tile_height;
}

double counters_width(const throng_scenery *scenery, double height, double room)
{
    const double rows = fmin(MAX_ROWS, fmax(1, floor(height / tile_height)));
    return floor(fmin(room, ceil((double)counters_count(scenery) / rows) * roomy_tile_width));
}

static void draw_counter(pen with, box tile, const throng_gauge *gauge, double value,
                         const char *unit)
{
    canvas_fill_rounded(with.cr, box_inset(box_cut_left(&tile, 3, 8), 0, 2), 1.5,
                        gauge->plotted ? gauge->colour : COLOUR_RULE);
    const bool wordy = text_width(with, FONT_SMALL, gauge->label) > tile.width;
    text_draw(with, box_cut_top(&tile, 17, 0),
              (text_style){wordy ? FONT_TINY : FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, gauge->label);
    /* An elided number would mislead, so round it instead. */
    numeral shown = numeral_full(value);
    if (text_width(with, FONT_FIGURE, shown.text) > tile.width)
        shown = numeral_brief(value);
    const bool fits = text_width(with, FONT_FIGURE, shown.text) <= tile.width;
    const text_style style = {fits ? FONT_FIGURE : FONT_STRONG, COLOUR_TEXT, ALIGN_LEFT};
    box_cut_left(&tile, text_draw(with, tile, style, shown.text), 5);
    if (unit && !isnan(value)) {
        tile.y += 3;
        text_draw(with, tile, (text_style){FONT_BODY, COLOUR_MUTED, ALIGN_LEFT},
                  unit_after(value, unit).text);
    }
}

static box tile_at(box area, size_t columns, size_t index)
{
    const double width = fmin(widest_tile, area.width / (double)columns);
    const size_t column = index % columns, row = index / columns;
    return (box){area.x + (double)column * width, area.y + (double)row * tile_height + 4, width - 6,
                 tile_height - 8};
}

network_totals counters_total(const throng_scenery *scenery, const throng_keyframe *frame)
{
    network_totals all = {.labels = {"arrived", "inside", "departed", "lost"}};
    int64_t *totals = all.values;
    for (size_t i = 0; i < scenery->node_count; i++) {
        const throng_node_state *state = &frame->nodes[i];
        const throng_node_type type = scenery->nodes[i].type;
        totals[ARRIVED] += type == THRONG_NODE_SOURCE ? state->count : 0;
        totals[DEPARTED] += type == THRONG_NODE_SINK ? state->count : 0;
        totals[LOST] += state->lost;
        if (type != THRONG_NODE_SOURCE && type != THRONG_NODE_BUFFER &&
            type != THRONG_NODE_RESOURCE)
            totals[INSIDE] += state->waiting + state->working + state->blocked;
    }
    return all;
}

static void draw_totals(pen with, box area, size_t columns, size_t count,
                        const throng_scenery *scenery, const throng_keyframe *frame)
{
    const network_totals totals = counters_total(scenery, frame);
    for (size_t i = 0; i < count; i++)
        draw_counter(with, tile_at(area, columns, i), &(throng_gauge){.label = totals.labels[i]},
                     (double)totals.values[i], NULL);
}

void counters_draw(pen with, box area, const throng_scenery *scenery, const char *const *units,
                   const throng_keyframe *frame)
{
    const size_t columns = columns_in(scenery, area.width);
    const size_t places = columns * (size_t)(area.height / tile_height + 0.01);
    if (places == 0)
        return;

    /* Where some must go, those with a curve stay, since they are what the model is about. */
    const size_t count = counters_count(scenery), room = count > places ? places - 1 : places;
    size_t spare = room;
    for (size_t i = 0; i < scenery->gauge_count; i++)
        spare -= spare > 0 && scenery->gauges[i].plotted;
    size_t shown = spare < totals_of(scenery) ? spare : totals_of(scenery);
    spare -= shown;
    draw_totals(with, area, columns, shown, scenery, frame);
    for (size_t i = 0; i < scenery->gauge_count && shown < room; i++) {
        if (!scenery->gauges[i].plotted && spare == 0)
            continue;
        spare -= !scenery->gauges[i].plotted;
        draw_counter(with, tile_at(area, columns, shown++), &scenery->gauges[i], frame->gauges[i],
                     units[i]);
    }
    if (shown < count) {
        char more[64];
        snprintf(more, sizeof more, "and %s more", numeral_full((double)(count - shown)).text);
        text_draw(with, tile_at(area, columns, shown),
                  (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, more);
    }
}
