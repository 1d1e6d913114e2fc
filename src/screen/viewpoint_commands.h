/* The commands that turn and slice a grid with depth, for the window and the terminal alike. */
#ifndef SCREEN_VIEWPOINT_COMMANDS_H
#define SCREEN_VIEWPOINT_COMMANDS_H

#include "screen/command.h"
#include "throng/watch.h"

static inline bool command_turns(command order)
{
    return order >= COMMAND_TURN && order <= COMMAND_NEXT_SLICE;
}

throng_viewpoint viewpoint_after(const throng_scenery *scenery, throng_viewpoint from,
                                 command order);
/* From another side, and still a slice if it was one. */
throng_viewpoint viewpoint_turned(const throng_scenery *scenery, throng_viewpoint from,
                                  throng_side side);

#endif
