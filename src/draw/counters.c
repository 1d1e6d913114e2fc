/* Sets out the figures that change as a run goes on. */
#include "draw/counters.h"

#include "draw/numerals.h"

#include <math.h>
#include <stdio.h>

enum { MAX_ROWS = 3, MAX_COLUMNS = 16 };

static const double tile_height = 52, least_tile_width = 108, roomy_tile_width = 140,
                    widest_tile = 220;

static size_t totals_of(const throng_scenery *scenery)
{
    return throng_station_count(scenery) > 0 ? TOTALS : 0;
}

size_t counters_count(const throng_scenery *scenery)
{
    return scenery->gauge_count + totals_of(scenery);
}

static size_t columns_in(const throng_scenery *scenery, double width)
{
    const size_t room = (size_t)fmin(MAX_COLUMNS, fmax(1, width / least_tile_width)),
                 count = counters_count(scenery);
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

typedef struct {
    const char *label, *unit;
    double value;
    rgb colour;
} counter;

typedef struct {
    counter items[MAX_ROWS * MAX_COLUMNS];
    size_t count;
} counter_list;

static void draw_counter(pen with, box tile, counter one)
{
    const char *label = one.label, *unit = one.unit;
    const double value = one.value;
    canvas_fill_rounded(with.cr, box_inset(box_cut_left(&tile, 3, 8), 0, 2), 1.5, one.colour);
    const bool wordy = text_width(with, FONT_SMALL, label) > tile.width;
    text_draw(with, box_cut_top(&tile, 17, 0),
              (text_style){wordy ? FONT_TINY : FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, label);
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

static throng_node_state as_played(const shown_node *node)
{
    return (throng_node_state){.count = node->total,
                               .lost = node->lost,
                               .waiting = node->counts[THRONG_WAITING],
                               .working = node->counts[THRONG_WORKING],
                               .blocked = node->counts[THRONG_BLOCKED]};
}

network_totals counters_total(const throng_scenery *scenery, const throng_keyframe *frame,
                              const shown_state *played)
{
    network_totals all = {.labels = {"arrived", "inside", "departed", "lost"}};
    int64_t *totals = all.values;
    for (size_t i = 0; i < throng_station_count(scenery); i++) {
        const throng_node_state state = played ? as_played(&played->nodes[i]) : frame->nodes[i];
        const throng_node_type type = scenery->nodes[i].type;
        totals[ARRIVED] += type == THRONG_NODE_SOURCE ? state.count : 0;
        totals[DEPARTED] += type == THRONG_NODE_SINK ? state.count : 0;
        totals[LOST] += state.lost;
        if (type != THRONG_NODE_SOURCE && type != THRONG_NODE_BUFFER &&
            type != THRONG_NODE_RESOURCE)
            totals[INSIDE] += state.waiting + state.working + state.blocked;
    }
    return all;
}

/* Where some must go, those with a curve stay, since they are what the model is about. */
static counter_list choose(const throng_scenery *scenery, const char *const *units,
                           const throng_keyframe *frame, const shown_state *played, size_t room)
{
    counter_list list = {0};
    size_t spare = room;
    for (size_t i = 0; i < scenery->gauge_count; i++)
        spare -= spare > 0 && scenery->gauges[i].plotted;
    const network_totals totals = counters_total(scenery, frame, played);
    for (size_t i = 0; i < totals_of(scenery) && spare > 0; i++, spare--)
        list.items[list.count++] =
            (counter){totals.labels[i], NULL, (double)totals.values[i], COLOUR_RULE};
    for (size_t i = 0; i < scenery->gauge_count && list.count < room; i++) {
        const throng_gauge *gauge = &scenery->gauges[i];
        if (!gauge->plotted && spare == 0)
            continue;
        spare -= !gauge->plotted;
        list.items[list.count++] = (counter){gauge->label, units[i], frame->gauges[i],
                                             gauge->plotted ? gauge->colour : COLOUR_RULE};
    }
    return list;
}

/* A network's run down the columns, which keeps its totals' short labels together. */
static size_t column_of(size_t index, size_t rows, size_t columns, bool downwards)
{
    return downwards ? index / rows : index % columns;
}

void counters_draw(pen with, box area, const throng_scenery *scenery, const char *const *units,
                   const throng_keyframe *frame, const shown_state *played)
{
    const size_t count = counters_count(scenery), columns = columns_in(scenery, area.width);
    const size_t rows = (size_t)fmin(fmin(MAX_ROWS, area.height / tile_height + 0.01),
                                     ceil((double)count / (double)columns));
    if (rows == 0 || columns == 0)
        return;
    const bool downwards = scenery->width == 0;
    const counter_list list =
        choose(scenery, units, frame, played, count > rows * columns ? rows * columns - 1 : count);

    /* Each column has a share of the width in proportion to its longest label. */
    double edges[MAX_COLUMNS + 1] = {0};
    for (size_t i = 0; i < list.count; i++) {
        double *need = &edges[1 + column_of(i, rows, columns, downwards)];
        *need =
            fmax(*need, fmin(widest_tile, 18 + text_width(with, FONT_SMALL, list.items[i].label)));
    }
    for (size_t column = 1; column <= columns; column++)
        edges[column] = edges[column - 1] + fmax(edges[column], least_tile_width - 12);
    const double scale = fmin(area.width, widest_tile * (double)columns) / edges[columns];

    for (size_t i = 0; i < list.count + (list.count < count); i++) {
        const size_t column = column_of(i, rows, columns, downwards);
        const size_t row = downwards ? i % rows : i / columns;
        const box tile = {area.x + round(scale * edges[column]),
                          area.y + (double)row * tile_height + 4,
                          scale * (edges[column + 1] - edges[column]) - 5, tile_height - 8};
        char more[64];
        snprintf(more, sizeof more, "and %s more", numeral_full((double)(count - list.count)).text);
        if (i < list.count)
            draw_counter(with, tile, list.items[i]);
        else
            text_draw(with, tile, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, more);
    }
}
