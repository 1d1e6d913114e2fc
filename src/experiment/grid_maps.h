/* `--netcdf`: grids.nc has a map of each kind of creature and each field, at the times of the
 * time series. */
#ifndef EXPERIMENT_GRID_MAPS_H
#define EXPERIMENT_GRID_MAPS_H

#include "base/futex.h"
#include "experiment/cf_coordinates.h"
#include "experiment/results_folder.h"
#include "experiment/series.h"
#include "throng/lineage.h"

/* A field, or a count of creatures. */
typedef struct {
    int variable;
    size_t field;
    const throng_kind *kind; /* NULL for a field */
    const char *part;        /* NULL for all of the kind */
} grid_map;

/* Zeroed, it is closed. It must not move while the model runs. */
typedef struct {
    throng_model *model;
    const throng_grid *grid;
    series times;
    draft file;
    netcdf_file *netcdf;
    cf_time time;
    ARRAY_OF(grid_map) maps;
    double *values; /* one map */
    size_t records;
    throng_time latest;
    wall_time flushed;
    throng_error failure; /* the first, which ended the run */
} grid_maps;

/* Before the run. Close it whatever this returns. */
bool grid_maps_open(grid_maps *maps, results_folder *folder, const series_request *request,
                    const char *title, throng_error *error);
/* After the run, however it ended. */
bool grid_maps_conclude(grid_maps *maps, throng_error *error);
void grid_maps_close(grid_maps *maps);

#endif
