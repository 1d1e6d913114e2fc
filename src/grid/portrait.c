/* Paints the grid's occupants and grounds into a keyframe, from its viewpoint. */
#include "grid/grid.h"

#include <string.h>

void grid_portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const throng_grid *grid = object;
    const throng_extent *extent = &grid->extent;
    herds_portray(self, grid, frame);
    const throng_look *look = grid->looks;
    if (!look)
        return;
    if (frame->scale == 1 && extent->depth == 1 && !grid->water_layers) {
        memcpy(frame->looks, look, extent->locations);
        return;
    }
    for (throng_place at = {0}; at.z < extent->depth; at.z++)
        for (at.y = 0; at.y < extent->height; at.y++)
            for (at.x = 0; at.x < extent->width; at.x++, look++)
                if (*look != THRONG_EMPTY && *look != THRONG_LAND)
                    throng_paint_look(frame, at, *look);
}

/* The mean, along the line of sight, of the water where anything grows. */
void throng_grid_paint_ground(throng_agent *self, const throng_grid *grid, throng_keyframe *frame,
                              throng_shader shade_of, const void *object)
{
    const throng_viewpoint view = frame->viewpoint;
    const int32_t first = view.slice ? view.slice - 1 : 0;
    const int32_t end = view.slice ? view.slice : frame->planes;
    uint8_t *cell = frame->ground;
    for (int32_t row = 0; row < frame->rows; row++)
        for (int32_t column = 0; column < frame->columns; column++) {
            uint64_t sum = 0, count = 0;
            for (int32_t plane = first; plane < end; plane++) {
                const throng_place place = throng_unproject(
                    view.side, (throng_place){column * frame->scale, row * frame->scale, plane});
                const uint8_t shade = throng_grid_is_water(grid, place)
                                          ? shade_of(self, object, throng_grid_index(grid, place))
                                          : 0;
                sum += shade;
                count += shade > 0;
            }
            *cell++ = (uint8_t)(count > 1 ? (sum + count / 2) / count : sum);
        }
}
