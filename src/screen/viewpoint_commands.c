/* Slicing begins at the surface, or through the middle of the grid. */
#include "screen/viewpoint_commands.h"

#include "kernel/viewpoint.h"

static int32_t first_slice(const throng_scenery *scenery, throng_side side)
{
    return side == THRONG_FROM_ABOVE ? 1 : viewpoint_size(scenery, side).z / 2 + 1;
}

throng_viewpoint viewpoint_turned(const throng_scenery *scenery, throng_viewpoint from,
                                  throng_side side)
{
    return (throng_viewpoint){side, from.slice ? first_slice(scenery, side) : 0};
}

throng_viewpoint viewpoint_after(const throng_scenery *scenery, throng_viewpoint from,
                                 command order)
{
    throng_viewpoint next = from;
    if (order == COMMAND_TURN)
        next = viewpoint_turned(scenery, from, (throng_side)((from.side + 1) % THRONG_SIDES));
    else if (!from.slice)
        next.slice = first_slice(scenery, from.side);
    else if (order == COMMAND_SLICE)
        next.slice = 0;
    else if (order == COMMAND_NEXT_SLICE)
        next.slice += from.slice < INT32_MAX;
    else
        next.slice -= from.slice > 1;
    return viewpoint_within(scenery, next);
}
