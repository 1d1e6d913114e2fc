/* The insides of the [current]. */
#ifndef ECOLOGY_CURRENT_PARTS_H
#define ECOLOGY_CURRENT_PARTS_H

#include "ecology/current.h"

/* The speed along one axis, in metres a time unit. */
typedef struct {
    const char *key;
    const throng_formula *formula; /* may be NULL */
    double *from_raster;           /* for each column, or NULL */
    double scale;                  /* see current_scale */
    int32_t length;
    bool varies_along;
} component;

struct current {
    struct {
        const throng_formula *east, *west, *north, *south, *up, *down;
        const throng_raster *east_raster, *north_raster, *up_raster;
        double raster_unit, fastest;
    } keys;
    const throng_section *section;
    throng_grid *grid;
    component along[GRID_AXES];
    double units_per_tick;
    double fastest; /* along x or y, in metres a time unit; INFINITY if that is not known */
};

double current_speed_at(throng_agent *self, const current *flow, grid_axis axis,
                        throng_stream *stream, const throng_site *site);

#endif
