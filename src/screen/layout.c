/* Scales in quarters, so that text does not change with every pixel of a resize. */
#include "screen/layout.h"

#include "draw/scene.h"

#include <math.h>

static const double margin = 14, drawer_width = 316, least_scale = 0.8, least_width = 1000;
static const double timeline_height = 36;

window_layout window_layout_for(int width, int height, bool has_drawer)
{
    const double room =
        fmin((double)width / SCENE_WIDTH, (double)height / (SCENE_HEIGHT + TOOLBAR_HEIGHT));
    const double snug = floor(20 * fmin(width / least_width, height / 650.0)) / 20;
    window_layout layout = {.scale = fmax(floor(room * 4) / 4, fmax(least_scale, fmin(1, snug)))};
    layout.scene = (box){0, 0, width / layout.scale, height / layout.scale};
    layout.toolbar = box_cut_bottom(&layout.scene, TOOLBAR_HEIGHT, 0);
    if (has_drawer)
        layout.drawer = box_cut_right(&layout.scene, drawer_width, 0);

    layout.status = box_inset(layout.toolbar, margin, 4);
    box_cut_top(&layout.status, 3, 0);
    layout.buttons = box_cut_top(&layout.status, 38, 3);
    layout.heartbeat = box_cut_left(&layout.status, 20, 6);
    return layout;
}

void window_layout_add_timeline(window_layout *layout)
{
    layout->scene.height -= timeline_height;
    layout->drawer.height -= layout->drawer.width > 0 ? timeline_height : 0;
    layout->toolbar.y -= timeline_height;
    layout->toolbar.height += timeline_height;
    layout->timeline = (box){margin, layout->toolbar.y + 6, layout->toolbar.width - 2 * margin,
                             timeline_height - 4};
}
