/* The [grid] section: its keys, its metric and its picture. */
#include "grid/grid.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define MAX_LOCATIONS (INT64_C(1) << 31)

static double occupied(throng_agent *self, const void *grid)
{
    const int64_t count = throng_grid_occupied(self, grid);
    return count < 0 ? NAN : (double)count;
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const throng_grid *grid = object;
    herds_portray(self, grid, frame);
    const throng_look *look = grid->looks;
    if (look && frame->scale == 1) {
        memcpy(frame->looks, look, grid->extent.locations);
        return;
    }
    for (int32_t y = 0; look && y < grid->extent.height; y++)
        for (int32_t x = 0; x < grid->extent.width; x++, look++)
            if (*look != THRONG_EMPTY)
                throng_paint_look(frame, (throng_place){x, y, 0}, *look);
}

static void keep(throng_archive *archive, void *object)
{
    throng_grid *grid = object;
    const size_t count = grid->extent.many ? 0 : grid->extent.locations;
    throng_keep_array(archive, "looks", grid->looks, count, sizeof *grid->looks);
    throng_keep_agents(archive, "occupants", NULL, grid->occupants, count);
}

static void prepare(throng_agent *self, void *grid)
{
    (void)self;
    herds_prepare(grid);
}

static void destroy(void *grid)
{
    herds_free(grid);
}

static const throng_metric_def metrics[] = {
    {"occupied", THRONG_METRIC_DERIVED, 0, occupied, 0, "Locations that hold a creature now."},
    {0}};

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {.metrics = metrics,
                                             .portray = portray,
                                             .destroy = destroy,
                                             .prepare = prepare,
                                             .keep = keep};
    throng_grid *grid = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    const int64_t locations = grid->keys.width * grid->keys.height;
    if (locations > MAX_LOCATIONS)
        return throng_section_error(section, "height",
                                    "the grid has %" PRId64 " locations, and the limit is 2^31\n"
                                    "  make it smaller, with each location standing for more",
                                    locations);

    grid->sim = sim;
    grid->extent = (throng_extent){.width = (int32_t)grid->keys.width,
                                   .height = (int32_t)grid->keys.height,
                                   .locations = (size_t)locations,
                                   .wraps = grid->keys.edges == EDGES_WRAP,
                                   .many = grid->keys.occupancy == OCCUPANCY_MANY};
    if (!grid->extent.many) {
        grid->looks = throng_alloc(sim, grid->extent.locations, sizeof *grid->looks);
        grid->occupants = throng_alloc(sim, grid->extent.locations, sizeof *grid->occupants);
    }
    if (throng_failure(sim) || !grid_guard(grid))
        return false;
    throng_label_add(sim, &(throng_label_def){"the mark of a collision", &grid->collided,
                                              .size = sizeof grid->collided});
    throng_scenery_set_grid(sim, grid->extent.width, grid->extent.height);
    return throng_entity_add(sim, throng_section_name(section), &entity, grid, NULL);
}

throng_grid *throng_grid_of(const throng_section *section)
{
    const throng_section *found = throng_section_first(section, throng_grid_kind.name);
    if (found)
        return throng_section_object(found);
    throng_section_error(section, NULL,
                         "there is no grid to live on\n"
                         "  add a [grid] section with a width and a height");
    return NULL;
}

static const throng_key_def keys[] = {
    {"width", THRONG_KEY_INTEGER, offsetof(throng_grid, keys.width), .fixed = true,
     .required = true, .min = 1, .max = INT32_MAX, .help = "Locations from west to east."},
    {"height", THRONG_KEY_INTEGER, offsetof(throng_grid, keys.height), .fixed = true,
     .required = true, .min = 1, .max = INT32_MAX, .help = "Locations from north to south."},
    {"edges", THRONG_KEY_CHOICE, offsetof(throng_grid, keys.edges), .fixed = true,
     .fallback = "reflect", .words = "reflect wrap",
     .help = "Whether the edges are walls, or join up into a torus."},
    {"occupancy", THRONG_KEY_CHOICE, offsetof(throng_grid, keys.occupancy), .fixed = true,
     .fallback = "one", .words = "one many", .help = "How many creatures a location can hold."},
    {0}};

const throng_section_kind throng_grid_kind = {.name = "grid",
                                              .help = "The space that creatures live in.",
                                              .single = true,
                                              .object_size = sizeof(throng_grid),
                                              .keys = keys,
                                              .metrics = metrics,
                                              .build = build};
