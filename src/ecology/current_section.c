/* The [current] section: its speeds along each axis, and the fastest of them. */
#include "ecology/current_parts.h"
#include "ecology/place_names.h"

#include <math.h>

typedef struct {
    const char *forward, *backward, *raster;
    double raster_sign; /* along the axis */
} axis_keys;

static unsigned dependence_of(const component *part)
{
    return part->formula ? throng_formula_varies_with(part->formula) : 0;
}

static bool read_raster(current *flow, component *part, const char *key,
                        const throng_raster *raster, double factor)
{
    const size_t area = throng_grid_extent(flow->grid)->area;

    if (!throng_grid_fits(flow->grid, flow->section, key, raster))
        return false;
    part->from_raster = throng_alloc(throng_section_sim(flow->section), area, sizeof(double));
    for (size_t i = 0; part->from_raster && i < area; i++) {
        const double value =
            throng_grid_sample(flow->grid, raster, throng_grid_place(flow->grid, i));
        part->from_raster[i] = isnan(value) ? 0 : value * factor;
    }
    return part->from_raster != NULL;
}

static bool read_axis(current *flow, grid_axis axis)
{
    static const axis_keys named[] = {{"east", "west", "east_raster", 1},
                                      {"south", "north", "north_raster", -1},
                                      {"down", "up", "up_raster", -1}};
    const throng_extent *extent = throng_grid_extent(flow->grid);
    const throng_formula *forward[] = {flow->keys.east, flow->keys.south, flow->keys.down};
    const throng_formula *backward[] = {flow->keys.west, flow->keys.north, flow->keys.up};
    const throng_raster *rasters[] = {flow->keys.east_raster, flow->keys.north_raster,
                                      flow->keys.up_raster};
    const int32_t lengths[] = {extent->width, extent->height, extent->depth};
    const double metres[] = {extent->cell_width, extent->cell_height, extent->layer_thickness};
    const double sign = backward[axis] ? -1 : 1;

    if (forward[axis] && backward[axis])
        return throng_section_error(flow->section, named[axis].backward,
                                    "`%s` already gives the speed along that line\n"
                                    "  keep one of them; a negative speed goes the other way",
                                    named[axis].forward);
    flow->along[axis] = (component){.key = backward[axis]  ? named[axis].backward
                                           : forward[axis] ? named[axis].forward
                                                           : named[axis].raster,
                                    .formula = backward[axis] ? backward[axis] : forward[axis],
                                    .scale = sign / metres[axis],
                                    .length = lengths[axis]};
    flow->along[axis].varies_along =
        (rasters[axis] && axis != AXIS_DOWN) ||
        (dependence_of(&flow->along[axis]) &
         (THRONG_WITH_STATE | (axis == AXIS_DOWN ? THRONG_WITH_DEPTH : THRONG_WITH_POSITION)));
    return !rasters[axis] ||
           read_raster(flow, &flow->along[axis], named[axis].raster, rasters[axis],
                       sign * named[axis].raster_sign * flow->keys.raster_unit);
}

/* Of a speed that never changes; else INFINITY. */
static double fastest_along(const current *flow, grid_axis axis)
{
    const component *part = &flow->along[axis];
    const throng_extent *extent = throng_grid_extent(flow->grid);
    const unsigned varies = dependence_of(part);
    throng_agent *observer = throng_observer(throng_section_sim(flow->section));
    double fastest = 0;

    if (varies & ~(unsigned)THRONG_WITH_PLACE)
        return INFINITY;
    for (size_t i = 0; i < extent->locations; i++) {
        const throng_site site = {.place = throng_grid_place(flow->grid, i)};
        if (!throng_grid_is_water(flow->grid, site.place))
            continue;
        fastest = fmax(fastest, fabs(current_speed_at(observer, flow, axis, NULL, &site)));
        if (!varies && !part->from_raster)
            break;
    }
    return fastest;
}

static bool build(throng_section *section)
{
    current *flow = throng_section_object(section);

    flow->section = section;
    flow->grid = throng_grid_of(section);
    flow->units_per_tick =
        1 / (double)throng_sim_settings(throng_section_sim(section))->ticks_per_unit;
    for (grid_axis axis = 0; axis < GRID_AXES; axis++)
        if (!flow->grid || !read_axis(flow, axis))
            return false;
    flow->fastest = throng_section_has(section, "fastest")
                        ? flow->keys.fastest
                        : fmax(fastest_along(flow, AXIS_EAST), fastest_along(flow, AXIS_SOUTH));
    return true;
}

static void review(throng_section *section)
{
    const current *flow = throng_section_object(section);
    const component *vertical = &flow->along[AXIS_DOWN];
    const throng_extent *extent = throng_grid_extent(flow->grid);

    if (isfinite(flow->fastest) && flow->fastest > fmax(extent->width, extent->height) &&
        !extent->georeference.known &&
        !throng_section_has(throng_section_first(section, throng_grid_kind.name), "cell_size"))
        throng_section_warn(section, NULL,
                            "it crosses the whole grid in a time unit, as a location is 1 m wide\n"
                            "  set [grid] cell_size");
    if (vertical->length == 1 && (vertical->formula || vertical->from_raster))
        throng_section_warn(section, vertical->key,
                            "the grid has one layer, so nothing can rise or sink\n"
                            "  set [grid] depth");
}

#define SPEED_KEY(way, text)                                                                       \
    {                                                                                              \
#way, THRONG_KEY_FORMULA, offsetof(current, keys.way),                                     \
            .unit = "m/time", .vocabulary = &place_names, .help = (text)                           \
    }
#define RASTER_KEY(way, text)                                                                      \
    {                                                                                              \
#way, THRONG_KEY_RASTER, offsetof(current, keys.way), .help = (text)                       \
    }

static const throng_key_def keys[] = {
    SPEED_KEY(east, "The water's speed toward the east, where x rises."),
    SPEED_KEY(west, "In place of `east`: its speed toward the west."),
    SPEED_KEY(north, "Its speed toward the north, where y falls."),
    SPEED_KEY(south, "In place of `north`: its speed toward the south."),
    SPEED_KEY(up, "Its speed toward the surface."),
    SPEED_KEY(down, "In place of `up`: its speed toward the bottom."),
    RASTER_KEY(east_raster, "A map of eastward speeds, added to any formula; no data is 0."),
    RASTER_KEY(north_raster, "The same, northward."),
    RASTER_KEY(up_raster, "The same, upward."),
    {"raster_unit", THRONG_KEY_NUMBER, offsetof(current, keys.raster_unit), .unit = "m/time",
     .fallback = "1 m/s", .help = "The speed that 1 stands for in those maps."},
    {"fastest", THRONG_KEY_NUMBER, offsetof(current, keys.fastest), .unit = "m/time",
     .max = INFINITY,
     .help = "A speed that it never passes along x or y. If it changes with time, creatures take "
             "their turns on several cores only with this."},
    {0}};

const throng_section_kind current_kind = {
    .name = "current",
    .help = "Moving water, which carries all creatures on the grid, and fields that are `carried`.",
    .single = true,
    .object_size = sizeof(current),
    .keys = keys,
    .build = build,
    .review = review,
    .palette = {.heading = "Grid", .starter = "east = 0.5", .glyph = "≈", .colour = 0x3f9fe8}};
