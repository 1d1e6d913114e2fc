/* Folds a layering into rows. Every second row is turned half round, so links between rows are
 * nested bends that cross nothing. */
#include "draw/diagram.h"

#include "draw/routes.h"

#include <math.h>
#include <stdlib.h>

static const double least_gap = 64, widest_gap = 130, row_gap = 10, margin = 44;
static const double largest_zoom = 2;
/* One row is easier to follow, so fold only what is small, and only for a real gain. */
static const double legible_zoom = 0.85, worthwhile_gain = 1.12;

typedef struct layer_span {
    double top, bottom;
    double x, level; /* of its centre line, and of a slot at height 0 */
    int facing;
} layer_span;

static int by_ends(const void *first, const void *second)
{
    const link_key *a = first, *b = second;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    return a->to < b->to ? -1 : a->to > b->to;
}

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

bool diagram_make(diagram *plan, const throng_scenery *scenery)
{
    *plan = (diagram){.scenery = scenery};
    if (!layering_make(&plan->layers, scenery))
        return false;
    plan->keys = calloc(scenery->link_count + 1, sizeof(link_key));
    plan->spans = calloc(plan->layers.layer_count + 1, sizeof(layer_span));
    plan->spots = calloc(plan->layers.slots.count + 1, sizeof(spot));
    plan->routes = calloc(scenery->link_count + 1, sizeof(route));
    if (!plan->keys || !plan->spans || !plan->spots || !plan->routes)
        return false;
    for (uint32_t i = 0; i < scenery->link_count; i++)
        plan->keys[i] = (link_key){scenery->links[i].from, scenery->links[i].to, i};
    qsort(plan->keys, scenery->link_count, sizeof(link_key), by_ends);
    measure_layers(plan);
    return true;
}

void diagram_release(diagram *plan)
{
    layering_release(&plan->layers);
    free(plan->keys);
    free(plan->spans);
    free(plan->spots);
    free(plan->routes);
    free(plan->waypoints.items);
    *plan = (diagram){0};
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
    return fmin(largest_zoom, fmin(area.width / width_with(columns, least_gap),
                                   area.height / height_with(plan, columns)));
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

double diagram_zoom_in(const diagram *plan, box area)
{
    return zoom_with(plan, area, best_columns(plan, area));
}

static void place_layers(diagram *plan, box area, size_t columns)
{
    const double zoom = plan->zoom;
    const double spare = area.width / zoom - width_with(columns, least_gap);
    const double gap = fmin(widest_gap, least_gap + spare / (double)columns);
    const point centre = box_centre(area);
    double top = centre.y - zoom * height_with(plan, columns) / 2;
    int facing = 1;
    for (size_t first = 0; first < plan->layers.layer_count; first += columns) {
        const layer_span row = row_from(plan, first, columns);
        for (size_t i = 0; i < columns && first + i < plan->layers.layer_count; i++) {
            layer_span *span = &plan->spans[first + i];
            const double offset = ((double)i - (double)(columns - 1) / 2) * (NODE_WIDTH + gap);
            span->facing = facing;
            span->x = centre.x + facing * zoom * offset;
            span->level = top + zoom * (facing > 0 ? -row.top : row.bottom);
        }
        top += zoom * (row.bottom - row.top + row_gap);
        facing = -facing;
    }
}

bool diagram_fit(diagram *plan, box area)
{
    const size_t columns = best_columns(plan, area);
    plan->zoom = fmax(1e-6, zoom_with(plan, area, columns));
    place_layers(plan, area, columns);
    for (size_t i = 0; i < plan->layers.slots.count; i++) {
        const layer_slot slot = plan->layers.slots.items[i];
        const layer_span span = plan->spans[slot.layer];
        plan->spots[i] =
            (spot){{span.x, span.level + span.facing * plan->zoom * slot.y}, span.facing};
    }
    return routes_trace(plan, margin);
}

route diagram_route(const diagram *plan, uint32_t from, uint32_t to)
{
    const link_key wanted = {.from = from, .to = to};
    const link_key *found =
        bsearch(&wanted, plan->keys, plan->scenery->link_count, sizeof(link_key), by_ends);
    return found ? plan->routes[found->link] : (route){0};
}

double diagram_length(const diagram *plan, route way)
{
    return plan->waypoints.items[way.first + way.count - 1].distance;
}

point diagram_along(const diagram *plan, route way, double distance)
{
    const waypoint *points = plan->waypoints.items + way.first;
    size_t low = 0, high = way.count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(points[middle].distance <= distance ? &low : &high) = middle;
    }
    const waypoint a = points[low], b = points[high];
    const double share =
        fmin(1, fmax(0, (distance - a.distance) / fmax(b.distance - a.distance, 1e-12)));
    return (point){a.at.x + (b.at.x - a.at.x) * share, a.at.y + (b.at.y - a.at.y) * share};
}
