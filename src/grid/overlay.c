/* Lays a raster over the grid. */
#include "grid/grid.h"

#include <math.h>

/* Whether one scale turns the raster into the grid, but for rounding to whole cells. */
static bool has_same_shape(const throng_extent *extent, const throng_raster *raster)
{
    const int64_t skew =
        (int64_t)extent->width * raster->height - (int64_t)extent->height * raster->width;
    return 2 * fabs((double)skew) <=
           fmax(fmax(extent->width, extent->height), fmax(raster->width, raster->height));
}

throng_georeference grid_georeference_from(const throng_extent *extent, const throng_raster *raster)
{
    throng_georeference stretched = raster->georeference;
    stretched.cell_width *= (double)raster->width / extent->width;
    stretched.cell_height *= (double)raster->height / extent->height;
    return stretched;
}

/* Each edge may be off by just over half a cell, as when a centre is given for a corner. */
static bool lies_in_same_place(const throng_extent *extent, const throng_raster *raster)
{
    const throng_georeference ours = extent->georeference;
    const throng_georeference its = grid_georeference_from(extent, raster);
    if (!ours.known || !its.known)
        return true;
    const double across = 0.51 * fmax(ours.cell_width, raster->georeference.cell_width);
    const double down = 0.51 * fmax(ours.cell_height, raster->georeference.cell_height);
    const double west = its.west - ours.west, north = its.north - ours.north;
    return fabs(west) <= across && fabs(north) <= down &&
           fabs(west + (its.cell_width - ours.cell_width) * extent->width) <= across &&
           fabs(north - (its.cell_height - ours.cell_height) * extent->height) <= down;
}

bool throng_grid_fits(const throng_grid *grid, const throng_section *section, const char *key,
                      const throng_raster *raster)
{
    const throng_extent *extent = &grid->extent;
    if (!has_same_shape(extent, raster))
        return throng_section_error(
            section, key,
            "%s is %d x %d, which is not the shape of the %d x %d grid\n"
            "  crop it, or give the grid its shape; a finer or coarser map is resampled",
            raster->name, raster->width, raster->height, extent->width, extent->height);
    if (lies_in_same_place(extent, raster))
        return true;
    const throng_georeference *ours = &extent->georeference, *its = &raster->georeference;
    return throng_section_error(
        section, key,
        "%s covers %.8g x %.8g from %.10g, %.10g in the north-west, but the grid covers "
        "%.8g x %.8g from %.10g, %.10g\n"
        "  export all maps with one extent and projection",
        raster->name, its->cell_width * raster->width, its->cell_height * raster->height, its->west,
        its->north, ours->cell_width * extent->width, ours->cell_height * extent->height,
        ours->west, ours->north);
}

/* The cells whose centres lie in a location; if there is none, the one under its own centre. */
static void cover(int64_t at, int64_t locations, int64_t cells, int32_t *first, int32_t *end)
{
    *first = (int32_t)((2 * at * cells + locations - 1) / (2 * locations));
    *end = (int32_t)((2 * (at + 1) * cells + locations - 1) / (2 * locations));
    if (*first == *end) {
        *first = (int32_t)((2 * at + 1) * cells / (2 * locations));
        *end = *first + 1;
    }
}

footprint grid_footprint(const throng_grid *grid, const throng_raster *raster, throng_place place)
{
    footprint cells;
    cover(place.x, grid->extent.width, raster->width, &cells.left, &cells.right);
    cover(place.y, grid->extent.height, raster->height, &cells.top, &cells.bottom);
    return cells;
}

double throng_grid_sample(const throng_grid *grid, const throng_raster *raster, throng_place place)
{
    const footprint cells = grid_footprint(grid, raster, place);
    double sum = 0, count = 0;
    for (int32_t y = cells.top; y < cells.bottom; y++)
        for (int32_t x = cells.left; x < cells.right; x++) {
            const double value = raster->values[(size_t)y * (size_t)raster->width + (size_t)x];
            if (!isnan(value)) {
                sum += value;
                count++;
            }
        }
    return count > 0 ? sum / count : NAN;
}
