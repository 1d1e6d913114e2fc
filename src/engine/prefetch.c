/* Prefetching the layers that a cohort's kinds read. */
#include "engine/prefetch.h"

#include "kernel/sim.h"

enum { LINES_PER_AGENT = 8 };

typedef struct {
    size_t first, count;
} stretch;

/* Roughly a tile's coordinates along one axis, and what its agents can reach. */
static stretch stretch_of(const tile_axis *axis, size_t tile, size_t length, size_t reach)
{
    const size_t count = length / axis->tiles + 2 * reach + 1;
    if (count >= length)
        return (stretch){0, length};
    const uint64_t angle = tile * (UINT64_MAX / axis->tiles) - axis->first_angle;
    return (stretch){(angle / axis->angle_per_location + length - reach) % length, count};
}

bool prefetch_list_tile(prefetch_list *list, const cohort *group, const throng_sim *sim,
                        size_t tile, size_t agents)
{
    const size_t width = (size_t)sim->scenery.view.width;
    const size_t height = (size_t)sim->scenery.view.height;
    const tiling *tiles = &group->tiles;
    const stretch across =
        stretch_of(&tiles->x, tile % tiles->x.tiles, width, (size_t)group->reach);
    const stretch down = stretch_of(&tiles->y, tile / tiles->x.tiles, height, (size_t)group->reach);
    size_t lines = 0;
    for (size_t i = 0; i < group->layers.count; i++)
        lines += down.count * (across.count * group->layers.items[i].element_size / CACHE_LINE + 2);
    list->count = 0;
    if (sim->scenery.view.relief.depth > 1 || lines > agents * LINES_PER_AGENT ||
        lines > MAX_PREFETCHED_LINES)
        return false;

    for (size_t i = 0; i < group->layers.count; i++) {
        const layer_hint layer = group->layers.items[i];
        for (size_t row = down.first; row < down.first + down.count; row++) {
            const size_t start = (row < height ? row : row - height) * width + across.first;
            const size_t end = start + across.count < width * height ? start + across.count : start;
            for (size_t at = start * layer.element_size / CACHE_LINE * CACHE_LINE;
                 at < end * layer.element_size; at += CACHE_LINE)
                list->lines[list->count++] = layer.base + at;
        }
    }
    list->fetched = 0;
    list->per_burst = (list->count * BURST + agents - 1) / agents;
    return true;
}

HOT void prefetch_next_lines(prefetch_list *list)
{
    size_t next = list->fetched;
    const size_t end = next + list->per_burst < list->count ? next + list->per_burst : list->count;
    for (; next < end; next++)
        prefetch(list->lines[next]);
    list->fetched = next;
}

HOT void prefetch_rest_of_record(const cohort *group, const throng_agent *lane, ticket coming)
{
    const char *start = (const char *)record_of(lane, (throng_handle)coming);
    for (size_t at = CACHE_LINE; at < group->record_size; at += CACHE_LINE)
        prefetch(start + at);
    prefetch(start + group->record_size - 1);
}

void prefetch_location(const cohort *group, const throng_agent *lane, ticket coming)
{
    const throng_place place = record_of(lane, (throng_handle)coming)->place;
    const size_t index = scenery_index(&lane->sim->scenery, place);
    for (size_t i = 0; i < group->layers.count; i++)
        prefetch(group->layers.items[i].base + index * group->layers.items[i].element_size);
}
