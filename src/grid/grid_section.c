/* The [grid] section: its keys and its metrics. */
#include "base/array.h"
#include "grid/grid.h"

static double occupied(throng_agent *self, const void *grid)
{
    return (double)throng_grid_occupied(self, grid);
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
                                             .portray = grid_portray,
                                             .destroy = destroy,
                                             .prepare = prepare,
                                             .keep = keep};
    throng_grid *grid = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    grid->sim = sim;
    if (!grid_survey(section, grid))
        return false;
    if (grid->extent.many) {
        grid->seen = throng_alloc(sim, grid_bitmap_words(grid), sizeof *grid->seen);
    } else {
        grid->looks = throng_alloc(sim, grid->extent.locations, sizeof *grid->looks);
        grid->occupants = throng_alloc(sim, grid->extent.locations, sizeof *grid->occupants);
    }
    if (throng_failure(sim) || !grid_guard(grid))
        return false;
    for (size_t i = 0; grid->looks && grid->water_layers && i < grid->extent.locations; i++)
        if (!throng_grid_is_water(grid, throng_grid_place(grid, i)))
            grid->looks[i] = THRONG_LAND;
    throng_label_add(sim, &(throng_label_def){"the mark of a collision", &grid->collided,
                                              .size = sizeof grid->collided});
    throng_scenery_set_grid(sim, grid->extent.width, grid->extent.height);
    throng_scenery_set_relief(
        sim, (throng_relief){grid->extent.depth, grid->water_layers, grid->extent.layer_thickness});
    if (grid->water_layers) /* for legends */
        throng_scenery_add_look(sim, (throng_look_def){"land", THRONG_LAND_COLOUR,
                                                       THRONG_SHAPE_BLOCK, THRONG_LAND_GLYPH});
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

static void review(throng_section *section)
{
    static const char *const needs[][2] = {{"land_is", "land"}, {"bathymetry_is", "bathymetry"}};
    const throng_grid *grid = throng_section_object(section);
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (throng_section_has(section, needs[i][0]) && !throng_section_has(section, needs[i][1]))
            throng_section_warn(section, needs[i][0], "there is no such map\n  add `%s = FILE`",
                                needs[i][1]);
    if (grid->extent.is_open && !throng_section_first(section, "current"))
        throng_section_warn(section, "edges",
                            "only a current passes open edges, so these are walls\n"
                            "  add a [current]");
}

static const throng_key_def keys[] = {
    {"width", THRONG_KEY_INTEGER, offsetof(throng_grid, keys.width), .fixed = true, .min = 1,
     .max = INT32_MAX, .help = "Locations from west to east; needed unless a map gives the size.",
     .topic = "Size", .usual_max = 600},
    {"height", THRONG_KEY_INTEGER, offsetof(throng_grid, keys.height), .fixed = true, .min = 1,
     .max = INT32_MAX, .help = "Locations from north to south; needed unless a map gives the size.",
     .topic = "Size", .usual_max = 600},
    {"depth", THRONG_KEY_INTEGER, offsetof(throng_grid, keys.depth), .fixed = true, .fallback = "1",
     .min = 1, .max = 10000, .help = "Layers from the surface down.", .topic = "Size",
     .usual_max = 30},
    {"cell_size", THRONG_KEY_NUMBER, offsetof(throng_grid, keys.cell_size), .fixed = true,
     .unit = "m", .min = 1e-9, .max = 1e9,
     .help = "The side of a location; without it, as an ESRI map says, or else 1 m.",
     .topic = "Scale"},
    {"layer_thickness", THRONG_KEY_NUMBER, offsetof(throng_grid, keys.layer_thickness),
     .fixed = true, .unit = "m", .min = 1e-9, .max = 1e9,
     .help = "Without it, the layers reach the deepest point of an ESRI bathymetry, or else are "
             "1 m each.",
     .topic = "Scale"},
    {"land", THRONG_KEY_RASTER, offsetof(throng_grid, keys.land), .fixed = true,
     .help = "A map of coasts and obstacles, which fill all layers; north is at the top.",
     .topic = "Maps"},
    {"land_is", THRONG_KEY_CHOICE, offsetof(throng_grid, keys.land_is), .fixed = true,
     .fallback = "auto", .words = "auto dark light not_blue positive zero data nodata",
     .help = "Which cells of that map are land; auto takes positive numbers, or what is not blue, "
             "or else what is dark.",
     .topic = "Maps"},
    {"bathymetry", THRONG_KEY_RASTER, offsetof(throng_grid, keys.bathymetry), .fixed = true,
     .help = "A map of the sea floor, in metres, or from black at the grid's bottom to white at "
             "the surface; NODATA is land.",
     .topic = "Maps"},
    {"bathymetry_is", THRONG_KEY_CHOICE, offsetof(throng_grid, keys.bathymetry_is), .fixed = true,
     .fallback = "auto", .words = "auto elevation depth",
     .help = "Whether its values count upwards or downwards; auto takes elevation if any is "
             "negative, and for a picture.",
     .topic = "Maps"},
    {"coordinates", THRONG_KEY_CHOICE, offsetof(throng_grid, keys.coordinates), .fixed = true,
     .fallback = "auto", .words = "auto metres degrees",
     .help = "The unit of an ESRI map's header; auto takes degrees if cellsize is under 1 and the "
             "map fits on the globe.",
     .topic = "Maps"},
    {"obstacles", THRONG_KEY_TEXT, offsetof(throng_grid, keys.obstacles), .fixed = true,
     .family = THRONG_BY_ROW, .pigment = THRONG_LAND_PIGMENT, .max = 1,
     .help = "Land in those rows, as in `obstacles.y10-12 = 3-9, 14`; an amount of 0 makes water."},
    {"edges", THRONG_KEY_CHOICE, offsetof(throng_grid, keys.edges), .fixed = true,
     .fallback = "reflect", .words = "reflect wrap open",
     .help = "Whether the edges are walls, join up into a torus, or let the [current] through.",
     .topic = "Rules"},
    {"occupancy", THRONG_KEY_CHOICE, offsetof(throng_grid, keys.occupancy), .fixed = true,
     .fallback = "one", .words = "one many", .help = "How many creatures a location can hold.",
     .topic = "Rules"},
    {0}};

const throng_section_kind throng_grid_kind = {.name = "grid",
                                              .help = "The space that creatures live in.",
                                              .single = true,
                                              .object_size = sizeof(throng_grid),
                                              .keys = keys,
                                              .metrics = metrics,
                                              .build = build,
                                              .review = review,
                                              .palette = {.heading = "Grid",
                                                          .starter = "width = 160\nheight = 120",
                                                          .glyph = "▦",
                                                          .colour = 0x97a6ba}};
