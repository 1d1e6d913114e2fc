/* The coordinates of a grid and its run, as the CF conventions have them. Rows run from the south,
 * so that x, y and up are right-handed, and plots come out the right way up. */
#ifndef EXPERIMENT_CF_COORDINATES_H
#define EXPERIMENT_CF_COORDINATES_H

#include "experiment/netcdf_file.h"
#include "throng/grid.h"

enum {
    CF_SPACE = 1 << NETCDF_DEPTH | 1 << NETCDF_Y | 1 << NETCDF_X,
    CF_SPACE_AND_TIME = CF_SPACE | 1 << NETCDF_TIME
};

typedef struct {
    int variable;
    double ticks_per_value;
} cf_time;

/* A flat grid has no depth. */
netcdf_shape cf_shape_of(const throng_extent *extent);
cf_time cf_define_time(netcdf_file *file, const throng_model *model);
/* Defines and writes them, and the land. `values` has room for each location. */
void cf_put_space(netcdf_file *file, const throng_grid *grid, double *values);
/* Turns an array with an element for each location from the grid's order into the file's. */
void cf_turn_northward(const throng_extent *extent, double *values);

#endif
