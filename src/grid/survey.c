/* From the keys of [grid] to its extent: size, scale, and where the land is. */
#include "grid/grid.h"

#include <inttypes.h>
#include <math.h>

#define MAX_LOCATIONS (INT64_C(1) << 31)
#define METRES_PER_DEGREE 111195.0 /* on a sphere of the Earth's mean radius */

/* ---- Size and scale ---- */

static int64_t in_proportion(int64_t given, int32_t of_given, int32_t of_wanted)
{
    return (int64_t)fmin(fmax(round((double)given * of_wanted / of_given), 1), INT32_MAX);
}

static bool measure(const throng_section *section, throng_grid *grid)
{
    const grid_keys *keys = &grid->keys;
    const throng_raster *map = keys->bathymetry ? keys->bathymetry : keys->land;
    int64_t width = keys->width, height = keys->height;
    if (!map && (!width || !height))
        return throng_section_error(section, NULL,
                                    "it needs the key \"%s\"\n"
                                    "  add a line `%s = ...`, or take the size from a map with "
                                    "`land = FILE`",
                                    width ? "height" : "width", width ? "height" : "width");
    if (!width)
        width = height ? in_proportion(height, map->height, map->width) : map->width;
    if (!height)
        height = in_proportion(width, map->width, map->height);

    const bool too_wide = width * height > MAX_LOCATIONS;
    const int64_t locations = width * height * (too_wide ? 1 : keys->depth);
    if (locations > MAX_LOCATIONS)
        return throng_section_error(section, too_wide ? "height" : "depth",
                                    "the grid has %" PRId64 " locations, and the limit is 2^31\n"
                                    "  make it smaller, with each location standing for more",
                                    locations);
    grid->extent = (throng_extent){.width = (int32_t)width,
                                   .height = (int32_t)height,
                                   .depth = (int32_t)keys->depth,
                                   .area = (size_t)(width * height),
                                   .locations = (size_t)locations,
                                   .water = (size_t)locations,
                                   .wraps = keys->edges == EDGES_WRAP,
                                   .is_open = keys->edges == EDGES_OPEN,
                                   .many = keys->occupancy == OCCUPANCY_MANY};
    grid->open_width = (uint64_t)width;
    return true;
}

static void locate(throng_extent *extent, const grid_keys *keys)
{
    const throng_raster *map =
        keys->bathymetry && keys->bathymetry->georeference.known ? keys->bathymetry : keys->land;
    throng_georeference *where = &extent->georeference;
    if (map)
        *where = grid_georeference_from(extent, map);
    if (keys->coordinates != COORDINATES_AUTO)
        where->in_degrees = keys->coordinates == COORDINATES_DEGREES;

    extent->cell_width = extent->cell_height = keys->cell_size > 0 ? keys->cell_size : 1;
    if (keys->cell_size > 0 || !where->known)
        return;
    extent->cell_width = where->cell_width;
    extent->cell_height = where->cell_height;
    if (where->in_degrees) {
        const double latitude = where->north - where->cell_height * extent->height / 2;
        extent->cell_width *= METRES_PER_DEGREE * fabs(cos(latitude * M_PI / 180));
        extent->cell_height *= METRES_PER_DEGREE;
    }
}

/* ---- What a map's cells mean ---- */

typedef struct {
    const throng_raster *map;
    land_rule rule;
} coast;

static bool is_land(const coast *shore, size_t cell)
{
    const throng_raster *map = shore->map;
    const double value = map->values[cell];
    switch (shore->rule) {
    case LAND_DARK:
        return value < 0.5;
    case LAND_LIGHT:
        return value >= 0.5;
    case LAND_NOT_BLUE:
        return !isnan(value) && !(map->blue && map->blue[cell]);
    case LAND_ZERO:
        return value == 0;
    case LAND_DATA:
        return !isnan(value);
    case LAND_NODATA:
        return isnan(value);
    case LAND_POSITIVE:
    case LAND_AUTO:
        break;
    }
    return value > 0;
}

/* One shape on a clear ground is land, unless it is blue. */
static land_rule usual_land_rule(const throng_raster *map)
{
    if (!map->is_picture)
        return LAND_POSITIVE;
    const size_t cells = (size_t)map->width * (size_t)map->height;
    size_t blue = 0, clear = 0;
    for (size_t i = 0; i < cells; i++) {
        clear += isnan(map->values[i]) != 0;
        blue += map->blue && map->blue[i];
    }
    if (blue > 0)
        return clear > 0 && blue + clear == cells ? LAND_NODATA : LAND_NOT_BLUE;
    return clear > 0 && map->high - map->low < 0.5 ? LAND_DATA : LAND_DARK;
}

static bool choose_land_rule(const throng_section *section, coast *shore)
{
    const throng_raster *map = shore->map;
    if (shore->rule != LAND_AUTO)
        return true;
    shore->rule = usual_land_rule(map);
    return !map->blue || shore->rule != LAND_DARK ||
           throng_section_error(section, "land",
                                "%s is in colour, but has no blue to show where the water is\n"
                                "  add `land_is = dark` or `land_is = light`",
                                map->name);
}

/* A tie goes to land. */
static bool is_mostly_land(const throng_grid *grid, const coast *shore, throng_place place)
{
    const footprint cells = grid_footprint(grid, shore->map, place);
    int64_t lead = 0;
    for (int32_t y = cells.top; y < cells.bottom; y++)
        for (int32_t x = cells.left; x < cells.right; x++)
            lead += is_land(shore, (size_t)y * (size_t)shore->map->width + (size_t)x) ? 1 : -1;
    return lead >= 0;
}

/* The floor's depth in metres is `offset + scale * value`. */
typedef struct {
    double offset, scale;
} sounding;

static sounding choose_sounding(throng_extent *extent, const grid_keys *keys)
{
    const throng_raster *map = keys->bathymetry;
    const bool heights = keys->bathymetry_is == SOUNDING_AUTO
                             ? map->is_picture || map->low < 0
                             : keys->bathymetry_is == SOUNDING_ELEVATION;
    if (map->is_picture) {
        const double bottom = extent->depth * extent->layer_thickness;
        return heights ? (sounding){bottom, -bottom} : (sounding){0, bottom};
    }
    const double deepest = heights ? -map->low : map->high;
    if (keys->layer_thickness == 0 && deepest > 0)
        extent->layer_thickness = deepest / extent->depth;
    return (sounding){0, heights ? -1 : 1};
}

/* A layer is water if its middle is; the top one, wherever there is any water. */
static uint16_t layers_above(const throng_extent *extent, double floor_depth)
{
    return floor_depth > 0 ? (uint16_t)fmin(fmax(round(floor_depth / extent->layer_thickness), 1),
                                            extent->depth)
                           : 0;
}

/* Over what the maps gave. Where it turns land into water, that is as deep as the grid. */
static void paint_land(throng_grid *grid, uint16_t *layers, double *floors)
{
    throng_extent *extent = &grid->extent;
    const throng_painting *painting = &grid->keys.obstacles;
    for (size_t k = 0; k < painting->streak_count; k++) {
        const throng_streak *streak = &painting->streaks[k];
        const size_t first = throng_grid_index(grid, streak->first);
        const uint16_t water = streak->amount > 0 ? 0 : (uint16_t)extent->depth;
        for (size_t i = first; i < first + (size_t)streak->length; i++) {
            if (water && layers[i])
                continue;
            extent->water = extent->water - layers[i] + water;
            layers[i] = water;
            if (floors)
                floors[i] = water * extent->layer_thickness;
        }
    }
}

static uint8_t one_beyond(uint8_t own, const uint8_t *beside, const uint8_t *row_middle)
{
    int least = *beside;
    for (int i = -1; i <= 1; i++)
        least = row_middle[i] < least ? row_middle[i] : least;
    return least < own ? (uint8_t)(least + 1) : own;
}

/* A pass from each of two opposite corners gives the exact number of steps. */
static void measure_clearance(const throng_grid *grid, int32_t z, uint8_t *layer)
{
    const size_t width = (size_t)grid->extent.width, height = (size_t)grid->extent.height;
    for (size_t i = 0; i < grid->extent.area; i++)
        layer[i] = z < grid->water_layers[i];
    for (size_t y = 1; y + 1 < height; y++)
        for (uint8_t *at = layer + y * width + 1; at + 1 < layer + (y + 1) * width; at++)
            *at = one_beyond(*at * UINT8_MAX, at - 1, at - width);
    for (size_t y = height - 1; y-- > 1;)
        for (uint8_t *at = layer + (y + 1) * width - 2; at > layer + y * width; at--)
            *at = one_beyond(*at, at + 1, at + width);
}

static bool mark_coast(throng_grid *grid, const uint16_t *layers)
{
    uint8_t *clearance = throng_alloc(grid->sim, grid->extent.locations, 1);
    if (!clearance)
        return false;
    grid->water_layers = layers;
    grid->open_width = 0;
    grid->clearance = clearance;
    for (int32_t z = 0; z < grid->extent.depth; z++)
        measure_clearance(grid, z, clearance + (size_t)z * grid->extent.area);
    return true;
}

static bool refuse_dryness(const throng_section *section, const grid_keys *keys, bool by_paint)
{
    if (by_paint)
        return throng_section_error(section, "obstacles",
                                    "they cover the whole grid\n  leave some water");
    return throng_section_error(section, keys->land ? "land" : "bathymetry",
                                "the grid is all land\n  say how to read the map, with `%s`",
                                keys->land ? "land_is" : "bathymetry_is");
}

static bool lay_land(const throng_section *section, throng_grid *grid)
{
    const grid_keys *keys = &grid->keys;
    throng_extent *extent = &grid->extent;
    coast shore = {keys->land, keys->land_is};
    const coast uncharted = {keys->bathymetry, LAND_NODATA};
    if ((keys->bathymetry && !throng_grid_fits(grid, section, "bathymetry", keys->bathymetry)) ||
        (keys->land && !(throng_grid_fits(grid, section, "land", keys->land) &&
                         choose_land_rule(section, &shore))))
        return false;
    uint16_t *layers = throng_alloc(grid->sim, extent->area, sizeof *layers);
    double *floors =
        keys->bathymetry ? throng_alloc(grid->sim, extent->area, sizeof *floors) : NULL;
    if (!layers || (keys->bathymetry && !floors))
        return false;
    grid->floor_depths = floors;

    const sounding lead = keys->bathymetry ? choose_sounding(extent, keys) : (sounding){0};
    extent->water = 0;
    for (size_t i = 0; i < extent->area; i++) {
        const throng_place place = throng_grid_place(grid, i);
        if (keys->land && is_mostly_land(grid, &shore, place))
            continue;
        if (!keys->bathymetry) {
            layers[i] = (uint16_t)extent->depth;
        } else if (!is_mostly_land(grid, &uncharted, place)) {
            floors[i] =
                lead.offset + lead.scale * throng_grid_sample(grid, keys->bathymetry, place);
            layers[i] = layers_above(extent, floors[i]);
        }
        extent->water += layers[i];
    }
    const size_t charted_water = extent->water;
    paint_land(grid, layers, floors);
    if (extent->water == 0)
        return refuse_dryness(section, keys, charted_water > 0);
    if (extent->water < extent->locations && !mark_coast(grid, layers))
        return false;
    if (keys->land && charted_water == extent->locations)
        throng_section_warn(section, "land",
                            "%s shows no land\n  say how to read it, with `land_is`",
                            keys->land->name);
    return true;
}

double throng_grid_floor_depth(const throng_grid *grid, throng_place place)
{
    place.z = 0;
    return grid->floor_depths ? grid->floor_depths[throng_grid_index(grid, place)]
                              : grid->extent.depth * grid->extent.layer_thickness;
}

bool grid_survey(const throng_section *section, throng_grid *grid)
{
    grid_keys *keys = &grid->keys;
    if (!measure(section, grid) ||
        !throng_grid_spread(grid, section, THRONG_LAND_PIGMENT, &keys->obstacles))
        return false;
    locate(&grid->extent, keys);
    grid->extent.layer_thickness = keys->layer_thickness > 0 ? keys->layer_thickness : 1;
    const bool has_maps = keys->land || keys->bathymetry;
    keys->obstacles.work = (throng_brushwork){
        .most = 1, .has_undercoat = has_maps, .undercoat = throng_grid_rectangle(grid)};
    return (!has_maps && !keys->obstacles.streak_count) || lay_land(section, grid);
}
