/* Folds a layering into rows. Every second row is turned half round, so links between rows are
 * nested bends that cross nothing. */
#include "draw/automatic_layout.h"

#include "draw/routes.h"

#include <math.h>
#include <stdlib.h>

static const double least_gap = 64, widest_gap = 130, row_gap = 10, margin = 44;
/* One row is easier to follow, so fold only what is small, and only for a real gain. */
static const double legible_zoom = 0.8, worthwhile_gain = 1.12;
/* Down to this zoom, less room folds nothing more, so a panel that opens does not move the nodes.
 */
static const double bearable_zoom = 0.55;

typedef struct layer_span {
    double top, bottom;
    double x, level; /* of its centre line, and of a slot at height 0 */
    int facing;
} layer_span;

static void measure_layers(diagram *plan)
{
    const layering *layers = &plan->layers;
    for (size_t i = 0; i < layers->layer_count; i++)
        plan->spans[i] = (layer_span){.top = INFINITY, .bottom = -INFINITY};
    for (size_t i = 0; i < layers->slots.count; i++) {
        const layer_slot slot = layers->slots.items[i];
        layer_span *span = &plan->spans[slot.layer];
        span->top = fmin(span->top, slot.y - layering_slot_height(layers, i) / 2);
        span->bottom = fmax(span->bottom, slot.y + layering_slot_height(layers, i) / 2);
    }
}

bool rows_prepare(diagram *plan)
{
    if (!layering_make(&plan->layers, plan->scenery))
        return false;
    plan->spans = calloc(plan->layers.layer_count + 1, sizeof(layer_span));
    if (plan->spans)
        measure_layers(plan);
    return plan->spans != NULL;
}

static layer_span row_from(const diagram *plan, size_t first, size_t columns)
{
    layer_span row = {.top = INFINITY, .bottom = -INFINITY};
    for (size_t i = first; i < first + columns && i < plan->layers.layer_count; i++) {
        row.top = fmin(row.top, plan->spans[i].top);
        row.bottom = fmax(row.bottom, plan->spans[i].bottom);
    }
    return row.top < row.bottom ? row : (layer_span){0};
}

static double height_with(const diagram *plan, size_t columns)
{
    double height = -row_gap;
    for (size_t first = 0; first < plan->layers.layer_count; first += columns) {
        const layer_span row = row_from(plan, first, columns);
        height += row.bottom - row.top + row_gap;
    }
    return height;
}

static double width_with(size_t columns, double gap)
{
    return (double)columns * (NODE_WIDTH + gap) - gap + 2 * margin;
}

static double zoom_with(const diagram *plan, box area, size_t columns)
{
    return fmin(area.width / width_with(columns, least_gap),
                area.height / height_with(plan, columns));
}

static size_t best_columns(const diagram *plan, box area)
{
    const size_t all = plan->layers.layer_count;
    const double unfolded = zoom_with(plan, area, all);
    size_t best = all;
    double best_zoom = unfolded * worthwhile_gain;
    for (size_t columns = all; unfolded < legible_zoom && columns > 2;) {
        columns -= 1 + columns / 32;
        const double zoom = zoom_with(plan, area, columns);
        if (zoom > best_zoom) {
            best = columns;
            best_zoom = zoom;
        }
        if (zoom >= 1)
            break;
    }
    return best;
}

static void place_layers(diagram *plan, box area, size_t columns)
{
    const double spare =
        area.width / zoom_with(plan, area, columns) - width_with(columns, least_gap);
    const double gap = fmin(widest_gap, least_gap + spare / (double)columns);
    double top = 0;
    int facing = 1;
    for (size_t first = 0; first < plan->layers.layer_count; first += columns) {
        const layer_span row = row_from(plan, first, columns);
        for (size_t i = 0; i < columns && first + i < plan->layers.layer_count; i++) {
            layer_span *span = &plan->spans[first + i];
            span->facing = facing;
            span->x = facing * ((double)i - (double)(columns - 1) / 2) * (NODE_WIDTH + gap);
            span->level = top + (facing > 0 ? -row.top : row.bottom);
        }
        top += row.bottom - row.top + row_gap;
        facing = -facing;
    }
}

void rows_arrange(diagram *plan, box area)
{
    const size_t best = best_columns(plan, area);
    if (plan->columns < best || zoom_with(plan, area, plan->columns) < bearable_zoom)
        plan->columns = best;
    place_layers(plan, area, plan->columns);
    for (size_t i = 0; i < plan->layers.slots.count; i++) {
        const layer_slot slot = plan->layers.slots.items[i];
        const layer_span span = plan->spans[slot.layer];
        const point centre = {span.x, span.level + span.facing * slot.y};
        plan->spots[i] = (node_spot){.centre = centre,
                                     .facing = span.facing,
                                     .cell = box_around(centre, NODE_WIDTH, NODE_HEIGHT)};
    }
    routes_trace(plan, margin);
}
