/* Maps for tests, which need a scratch folder to write them in. */
#ifndef GRID_MAPS_H
#define GRID_MAPS_H

#include "support/program.h"
#include "support/trial.h"

#include <stdio.h>

/* Writes `floor.asc`, with cells of 1 m and depths in metres. */
static inline void chart_floor(int width, int height, int (*depth_at)(int x, int y))
{
    FILE *file = fopen("floor.asc", "w");
    assert_non_null(file);
    fprintf(file, "ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ncellsize 1\n", width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            fprintf(file, "%d%c", depth_at(x, y), x + 1 < width ? ' ' : '\n');
    assert_int_equal(fclose(file), 0);
}

/* Of a model whose first section is its grid. */
static inline throng_grid *grid_in(trial run)
{
    return throng_grid_of(throng_model_section(run.model, 0));
}

/* At a safepoint or after the run. */
static inline throng_keyframe *frame_from(trial run, throng_side side, int32_t slice)
{
    throng_set_focus(run.sim, &(throng_focus){.viewpoint = {side, slice}});
    throng_keyframe *frame = throng_keyframe_make(run.sim);
    assert_non_null(frame);
    return frame;
}

#endif
