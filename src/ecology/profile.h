/* Formulas over the whole of the water: stretches of a row, and values kept for each location. */
#ifndef ECOLOGY_PROFILE_H
#define ECOLOGY_PROFILE_H

#include "throng/grid.h"
#include "throng/vocabulary.h"

typedef enum { AXIS_EAST, AXIS_SOUTH, AXIS_DOWN, GRID_AXES } grid_axis;

enum { LONGEST_STRETCH = 128 };

/* Locations of water that follow each other in a row. */
typedef struct {
    throng_place first;
    size_t index, count;
} stretch;

typedef void stretch_task(throng_agent *self, void *context, size_t worker, stretch water);
/* Runs the task once for each stretch, on all workers: see throng_share_work. */
void each_stretch(throng_agent *self, const throng_grid *grid, stretch_task *task, void *context);
/* The draws of a stretch at the present time, the same whichever worker has it. */
throng_stream stretch_stream(const throng_agent *self, throng_key key, stretch water);

/* A formula at every location. */
typedef struct {
    const throng_formula *formula; /* NULL is 0 */
    const double *added;           /* to it, for each column; may be NULL */
    const throng_grid *grid;
    throng_key key;
    double *values;    /* NULL if it is the same everywhere */
    double everywhere; /* and then this */
    bool is_fresh;
} profile;

/* Before the run, with its first four members set. False after failing the simulation. */
bool profile_open(throng_sim *sim, profile *kept);
/* Brings it to a time `ahead` of now. */
void profile_refresh(throng_agent *self, profile *kept, throng_time ahead);

static inline double profile_at(const profile *kept, size_t index)
{
    return kept->values ? kept->values[index] : kept->everywhere;
}

static inline bool profile_is_zero(const profile *kept)
{
    return !kept->values && kept->everywhere == 0;
}

#endif
