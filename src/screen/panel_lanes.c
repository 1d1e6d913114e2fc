/* The lanes of a metered run, as of the latest keyframe. */
#include "draw/lane_view.h"
#include "screen/panels.h"

void lanes_panel_run(ui *face, const console *desk, box *column)
{
    if (!desk->keyframe)
        return;
    const box area = box_cut_top(column, lane_view_height(desk->keyframe), 0);
    if (face->drawing)
        lane_view_draw(face->with, area, desk->keyframe);
}
