/* Coordinates are the centres of locations, in the units of the grid's map if it has one. */
#include "experiment/cf_coordinates.h"

#include "base/array.h"
#include "model/series.h"

#include <math.h>
#include <string.h>
#include <time.h>

typedef struct {
    const char *name, *letter;
    const char *standard_name; /* or NULL */
    const char *long_name, *units;
    double edge, step; /* where the first location begins, and the size of each */
} spatial_axis;

netcdf_shape cf_shape_of(const throng_extent *extent)
{
    return (netcdf_shape){
        .names = {"time", extent->depth > 1 ? "depth" : NULL, "y", "x"},
        .lengths = {0, (size_t)extent->depth, (size_t)extent->height, (size_t)extent->width}};
}

static int define_axis(netcdf_file *file, netcdf_axis which, const spatial_axis *axis)
{
    const int variable = netcdf_define(file, axis->name, NETCDF_DOUBLE, 1U << which);
    if (axis->standard_name)
        netcdf_set_text(file, variable, "standard_name", axis->standard_name);
    netcdf_set_text(file, variable, "long_name", axis->long_name);
    netcdf_set_text(file, variable, "units", axis->units);
    netcdf_set_text(file, variable, "axis", axis->letter);
    return variable;
}

/* False, and the text is left as it is, unless a series gives the model a calendar. */
static bool write_start_date(const throng_model *model, char *text, size_t size)
{
    double seconds = 0;
    struct tm date;
    if (!series_start_date(model, &seconds) || !gmtime_r(&(time_t){llround(seconds)}, &date))
        return false;
    return strftime(text, size, "%F %T", &date) > 0;
}

/* Readers know no weeks, and a model's year has 365 days. */
cf_time cf_define_time(netcdf_file *file, const throng_model *model)
{
    const throng_sim_def *settings = throng_sim_settings(throng_model_sim(model));
    static const struct {
        const char *ours, *theirs;
        double size;
    } UNITS[] = {{"s", "seconds", 1},       {"ns", "seconds", 1e-9}, {"us", "microseconds", 1},
                 {"ms", "milliseconds", 1}, {"min", "minutes", 1},   {"h", "hours", 1},
                 {"day", "days", 1},        {"week", "days", 7},     {"year", "days", 365}};
    size_t which = COUNT_OF(UNITS) - 1;
    while (which > 0 && strcmp(UNITS[which].ours, settings->time_unit) != 0)
        which--;
    char start[32] = "2000-01-01 00:00:00", units[64];
    const bool is_dated = write_start_date(model, start, sizeof start);
    snprintf(units, sizeof units, "%s since %s", UNITS[which].theirs, start);
    const int variable = define_axis(
        file, NETCDF_TIME, &(spatial_axis){"time", "T", "time", "time of the run", .units = units});
    netcdf_set_text(file, variable, "calendar",
                    !is_dated && strcmp(settings->time_unit, "year") == 0 ? "365_day"
                                                                          : "proleptic_gregorian");
    if (!is_dated)
        netcdf_set_text(file, variable, "comment",
                        "The date is nominal: it is time 0 of the model.");
    return (cf_time){variable, (double)settings->ticks_per_unit / UNITS[which].size};
}

static int put_axis(netcdf_file *file, netcdf_axis which, const spatial_axis *axis, int32_t length,
                    double *values)
{
    const int variable = define_axis(file, which, axis);
    for (int32_t i = 0; i < length; i++)
        values[i] = axis->edge + (i + 0.5) * axis->step;
    netcdf_put(file, variable, 0, values);
    return variable;
}

static void put_plane(netcdf_file *file, const throng_extent *extent, double *values)
{
    const throng_georeference *map = &extent->georeference;
    spatial_axis y = {
        "y", "Y", NULL, "distance from the southern edge", "m", 0, extent->cell_height};
    spatial_axis x = {"x", "X", NULL, "distance from the western edge", "m", 0, extent->cell_width};
    if (map->known && map->in_degrees) {
        y = (spatial_axis){"y", "Y", "latitude", "latitude", .units = "degrees_north"};
        x = (spatial_axis){"x", "X", "longitude", "longitude", .units = "degrees_east"};
    } else if (map->known) {
        y = (spatial_axis){"y", "Y", "projection_y_coordinate", "northing", .units = "m"};
        x = (spatial_axis){"x", "X", "projection_x_coordinate", "easting", .units = "m"};
    }
    if (map->known) {
        y.edge = map->north - extent->height * map->cell_height;
        y.step = map->cell_height;
        x.edge = map->west;
        x.step = map->cell_width;
    }
    put_axis(file, NETCDF_Y, &y, extent->height, values);
    put_axis(file, NETCDF_X, &x, extent->width, values);
}

static void put_land(netcdf_file *file, const throng_grid *grid, double *values)
{
    const throng_extent *extent = throng_grid_extent(grid);
    const int variable = netcdf_define(file, "land", NETCDF_BYTE, CF_SPACE);
    netcdf_set_text(file, variable, "long_name", "land, or ground under the water");
    netcdf_set_numbers(file, variable, "flag_values", NETCDF_BYTE, (const double[]){0, 1}, 2);
    netcdf_set_text(file, variable, "flag_meanings", "water land");
    for (size_t i = 0; i < extent->locations; i++)
        values[i] = !throng_grid_is_water(grid, throng_grid_place(grid, i));
    cf_turn_northward(extent, values);
    netcdf_put(file, variable, 0, values);
}

void cf_put_space(netcdf_file *file, const throng_grid *grid, double *values)
{
    const throng_extent *extent = throng_grid_extent(grid);
    const spatial_axis down = {
        "depth", "Z", "depth", "depth of the middle of a layer", "m", 0, extent->layer_thickness};
    if (extent->depth > 1)
        netcdf_set_text(file, put_axis(file, NETCDF_DEPTH, &down, extent->depth, values),
                        "positive", "down");
    put_plane(file, extent, values);
    put_land(file, grid, values);
}

void cf_turn_northward(const throng_extent *extent, double *values)
{
    const size_t width = (size_t)extent->width;
    for (double *layer = values; layer < values + extent->locations; layer += extent->area)
        for (double *north = layer, *south = layer + extent->area - width; north < south;
             north += width, south -= width)
            for (size_t x = 0; x < width; x++) {
                const double kept = north[x];
                north[x] = south[x];
                south[x] = kept;
            }
}
